import WirejigCore

/// A spec as it was written. Only the checker reads this.
struct SpecSyntax {
  let file: SourceFile
  var headers: [ProtocolSyntax] = []
  var imports: [ReferenceSyntax] = []
  var types: [TypeDeclaration] = []
  var bindings: [BindingSyntax] = []
  var tests: [TestSyntax] = []
  var constants: [ConstantSyntax] = []
  var conversations: [ConversationSyntax] = []
  var conversationTests: [ConversationTestSyntax] = []
  /// Types whose declarations did not parse, so that their uses raise no further errors.
  var damagedNames: Set<String> = []
}

struct Name {
  let text: String
  let place: SpecPlace
}

struct ConstantSyntax {
  let name: Name
  let value: ExpressionSyntax
  let documentation: String
}

struct ProtocolSyntax {
  let name: Name
  var documentation: String
  var attributes: [AttributeSyntax] = []
  var settings: [(key: Name, values: [Name])] = []
}

/// `Type`, `Protocol.Type` or `Protocol`, perhaps with `@version`.
struct ReferenceSyntax {
  var path: [Name]
  var version: Name?
}

struct AttributeSyntax {
  let name: Name
  let arguments: [ArgumentSyntax]
  let place: SpecPlace
}

struct ArgumentSyntax {
  var label: Name?
  let value: ExpressionSyntax
}

struct ExpressionSyntax {
  indirect enum Kind {
    case number(Rational)
    case string(String)
    /// A name, or several with dots between them.
    case path([Name])
    case call(Name, [ArgumentSyntax])
    case not(ExpressionSyntax)
    case negation(ExpressionSyntax)
    case complement(ExpressionSyntax)
    case binary(ExpressionSyntax, String, ExpressionSyntax)
    case range(ExpressionSyntax?, ExpressionSyntax?)
    case list([ExpressionSyntax])
  }

  let kind: Kind
  let place: SpecPlace
  /// It is a number written in hex, which may give a value by its bits.
  var isHex = false

  var name: Name? { if case .path(let path) = kind, path.count == 1 { path[0] } else { nil } }
  var string: String? { if case .string(let text) = kind { text } else { nil } }
}

struct TypeSyntax {
  indirect enum Kind {
    case named([Name], arguments: [ArgumentSyntax])
    case list(TypeSyntax, count: ExpressionSyntax?)
    case map(TypeSyntax, key: TypeSyntax)
  }

  let kind: Kind
  let place: SpecPlace
  /// Those written inside a list's brackets, or on an enum's or union's integer.
  var attributes: [AttributeSyntax] = []
}

struct TypeDeclaration {
  enum Body {
    case structure([MemberSyntax])
    case union([CaseSyntax])
    case enumeration([CaseSyntax])
    case alias(TypeSyntax)
  }

  /// Nil for an enum, which serves every format.
  let format: Format?
  let name: Name
  var documentation = ""
  var parameters: [FieldSyntax] = []
  /// What stands after the colon: an enum's values or a union's tag.
  var rawType: TypeSyntax?
  var attributes: [AttributeSyntax] = []
  var body: Body
  /// Part of it did not parse, so that checks of the whole would only mislead.
  var isDamaged = false
}

struct FieldSyntax {
  let name: Name
  var type: TypeSyntax
  var isOptional = false
  /// Set by `let`: it has no bytes, and `value` computes it from other fields.
  var isComputed = false
  var value: ExpressionSyntax?
  var documentation = ""
  var attributes: [AttributeSyntax] = []
}

indirect enum MemberSyntax {
  case field(FieldSyntax)
  case bits(TypeSyntax, [AttributeSyntax], [MemberSyntax])
  case group(ExpressionSyntax, then: [MemberSyntax], else: [MemberSyntax])
  case include([Name], [AttributeSyntax])
  case rule(ExpressionSyntax, documentation: String, [AttributeSyntax])
}

struct CaseSyntax {
  var name: Name
  /// Set for `include Other`, which stands for the cases of another union or enum.
  var isInclude = false
  var documentation = ""
  var tag: ExpressionSyntax?
  var type: TypeSyntax?
  var members: [MemberSyntax] = []
  var attributes: [AttributeSyntax] = []
}

struct BindingSyntax {
  let kind: Name
  let arguments: [ArgumentSyntax]
  /// The conditions of the `if` groups around it, outermost first.
  var groups: [ExpressionSyntax] = []
  var condition: ExpressionSyntax?
  var attributes: [AttributeSyntax] = []
  var entries: [(operation: Name, type: ReferenceSyntax)] = []
}

struct TestSyntax {
  let type: ReferenceSyntax
  let arguments: [ArgumentSyntax]
  let input: ExpressionSyntax
  let expectation: SpecTest.Expectation
  let place: SpecPlace
}
