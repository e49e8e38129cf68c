import WirejigCompiler
import WirejigCore

/// How one language with a garbage collector spells things, in the file of one protocol. What the
/// code does is the plan's business, and every dialect's runtime has the same names.
protocol Dialect: AnyObject {
  var words: Words { get }

  // MARK: Names

  func type(_ sort: Sort) -> String
  /// A class or function of the runtime.
  func runtime(_ name: String) -> String
  /// A method, a property or a variable, from its words.
  func name(_ words: String) -> String
  func isReserved(variable name: String) -> Bool
  func routine(_ type: NamedType, _ purpose: Routine.Purpose) -> String
  /// Declares a constant that is built once, and returns how code names it.
  func declare(table words: String, _ value: String, for owner: NamedType) -> String

  // MARK: Literals and numbers

  func string(_ text: String) -> String
  func list(_ elements: [String]) -> String
  func bytes(_ bytes: [UInt8]) -> String
  func new(_ runtimeClass: String, _ arguments: [String]) -> String
  func empty(_ type: ValueType) -> String
  /// Without its sign.
  func integer(_ digits: String, _ value: WideInteger, _ tier: Tier) -> String
  func float(_ value: Double, bits: Int) -> String
  /// The same integer in another tier. One that does not fit keeps its low bits, or all.
  func converting(_ integer: Term, to tier: Tier) -> Term
  func double(_ number: Term) -> Term
  /// One of `+ - * / % & | << >>`. The operands have the tier of the result, but for a shift's count.
  func operation(_ symbol: String, _ left: Term, _ right: Term) -> (String, Term.Binding)
  /// Nil where a variable of its type can hold nothing else than the integers of some tier.
  func isInteger(_ value: Term) -> Term?
  /// What tells the runtime the type of an integer, where there are several.
  func typeArguments(of integer: Term) -> [String]
  /// What a variable of a tier can hold, if that is limited.
  func limits(of tier: Tier) -> ClosedRange<WideInteger>?

  // MARK: Values

  func choose(_ test: Term, _ first: Term, _ second: Term) -> String
  func absent(_ sort: Sort) -> String
  func isPresent(_ optional: Term) -> Term
  /// The value of an optional that has been found present.
  /// - Parameter isNarrowed: It is a constant that the test has named.
  func unwrapped(_ optional: Term, isNarrowed: Bool) -> String
  /// A value that may be null as one that may also be absent.
  func wrapped(_ value: Term) -> Term
  /// Absent for null.
  func nonNull(_ value: Term) -> Term
  func count(_ value: Term) -> String
  func field(_ name: String, of subject: Term, _ type: NamedType) -> Term.Spelling
  func structure(_ type: NamedType, _ fields: [(name: String, value: Term)]) -> String
  /// A case that has no struct of its own.
  func choice(_ name: String, of type: NamedType, holding value: Term?) -> String
  func isCase(_ subject: Term, _ name: String, of type: NamedType) -> Term
  /// The subject as the case that a test has found it to be.
  func narrowed(_ subject: Term, to name: String, of type: NamedType) -> Term
  /// What a case that has no struct of its own holds, once the subject has been found to be it.
  func held(by subject: Term, _ name: String, of type: NamedType) -> String
  /// Between an alias's type and what it stands for.
  func alias(_ type: NamedType, around value: Term) -> String
  func content(ofAlias value: Term) -> String
  func lambda(_ parameter: String, _ body: Term) -> String
  /// One side of a test for equality.
  func compared(_ value: Term) -> String

  // MARK: Statements

  /// A value that is only computed for what that does.
  func discarding(_ value: Term) -> String
  func declaration(_ name: String, _ sort: Sort?, isVariable: Bool) -> String
  /// A variable that later statements set. An optional one starts out absent.
  func declare(_ name: String, _ sort: Sort, isVariable: Bool) -> String
  func print(_ branches: [(test: Term, body: () -> Void)], else: (() -> Void)?, to code: Code)
  func print(_ arms: [SwitchArm], on subject: String, to code: Code)
  func subject(ofMatch value: Term, _ type: NamedType) -> String
  /// Nil for the case that takes all that the others do not.
  func label(ofCase name: String, of type: NamedType) -> String?
  func print(while test: String, to code: Code, _ body: () -> Void)
  func print(trying body: () -> Void, rethrowing fault: (String) -> String, to code: Code)
  func print(_ function: Function, to code: Code)
  /// Declares a function inside another, and returns it as a value.
  func declare(closure: Function, to code: Code) -> String
  /// A call whose last argument is a closure.
  /// - Parameter head: What stands before the callee.
  func print(
    _ head: String, calling: String, _ arguments: [String], _ last: Function, to code: Code)
  /// Gives a closure's result, as its last statement.
  func result(ofClosure value: Term) -> String
}

/// The keywords and signs of a dialect.
struct Words {
  var truths = (yes: "true", no: "false")
  var null = "null"
  /// For an argument of the runtime that is left out.
  var nothing = "null"
  var not = "!"
  var and = "&&"
  var or = "||"
  var equal = "=="
  var unequal = "!="
  /// The operator for a fallback, if there is one.
  var orElse: String?
  /// What stands before and after an error to throw it.
  var raise = ("throw ", "")
  /// What stands between a receiver and the method that is called.
  var dot = "."
  /// What ends a statement.
  var end = ""
  var hasBlockScope = true
  /// Whether the compiler sees to it that a value is one of its type's cases.
  var hasSealedTypes = false
  var reader = "input"
  var writer = "output"
}

struct SwitchArm {
  /// None for the last arm, which takes all others.
  let labels: [String]
  let body: () -> Void
}

struct Function {
  let name: String
  var parameters: [(name: String, type: String)]
  var result: String?
  let body: Code
  /// The variables of the function around it that it sets.
  var assigned: [String] = []
}

extension Term {
  typealias Spelling = (text: String, binding: Binding)
}

extension Dialect {
  func call(_ function: String, _ arguments: String...) -> String {
    "\(runtime(function))(\(arguments.joined(separator: ", ")))"
  }

  func call(on receiver: String, _ method: String, _ arguments: [String] = []) -> String {
    "\(receiver)\(words.dot)\(name(method))(\(arguments.joined(separator: ", ")))"
  }

  func raising(_ error: String) -> String { words.raise.0 + error + words.raise.1 }
  func discarding(_ value: Term) -> String { value.text }
  func strings(_ texts: [String]) -> String { list(texts.map(string)) }
  func bool(_ value: Bool) -> String { value ? words.truths.yes : words.truths.no }
  func byte(_ value: UInt8?) -> String { value.map { "0x" + $0.hexDigits(2) } ?? words.nothing }
  func bytes(_ bytes: [UInt8]) -> String { call("fromHex", string(Hex.string(bytes))) }

  func compared(_ value: Term) -> String { value.text(atMost: .arithmetic) }
  func wrapped(_ value: Term) -> Term { value }
  func narrowed(_ subject: Term, to name: String, of type: NamedType) -> Term { subject }
  func result(ofClosure value: Term) -> String { "return \(value.text)\(words.end)" }

  /// As the languages with braces have it.
  func print(_ branches: [(test: Term, body: () -> Void)], else last: (() -> Void)?, to code: Code)
  {
    for (index, branch) in branches.enumerated() {
      code.line("\(index == 0 ? "" : "} else ")if (\(branch.test.text)) {")
      code.indented(branch.body)
    }
    if let last {
      code.line("} else {")
      code.indented(last)
    }
    code.line("}")
  }

  func print(while test: String, to code: Code, _ body: () -> Void) {
    code.braces("while (\(test))", body)
  }
}

extension Dialect {
  /// Whether a caller can hand an encoder a value of any type.
  var isLooselyTyped: Bool { isInteger(literal(0)) != nil }

  func typeArguments(of integer: Term) -> [String] { [] }
}
