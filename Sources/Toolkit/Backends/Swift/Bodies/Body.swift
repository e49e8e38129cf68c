import WirejigCompiler
import WirejigCore

/// The statements of one function in one version. Each kind of construct has an extension of its own.
///
/// A `read` writes the statements that it needs and returns an expression for the value, which the
/// caller must use at once and only once.
final class Body {
  enum Direction {
    case decode, encode

    var errorType: String { self == .decode ? "DecodeError" : "EncodeError" }
  }

  /// How a field or parameter is reached from here.
  struct Variable {
    let expression: String
    let type: ValueType
    let isOptional: Bool
  }

  let code = Code()
  let writer: TypeWriter
  var scope = ScopedTable<Variable>()
  private(set) var parameterLocals: [String] = []
  /// Each local name, with the last number that has been put after it to make another.
  private var taken = ScopedTable<Int>()

  var names: SwiftNames { writer.names }
  var tables: Tables { writer.tables }
  var owner: NamedType { writer.type }

  init(_ writer: TypeWriter) {
    self.writer = writer
    for parameter in writer.type.parameters {
      let local = local(parameter.name)
      parameterLocals.append(local)
      scope[parameter.name] = Variable(expression: local, type: parameter.type, isOptional: false)
    }
  }

  /// The lines that `build` writes, inside a `catch` that adds the path if they set one.
  func finish(_ direction: Direction?, _ build: () -> Void) -> [Code.Line] {
    var current = #"field = """#
    let lines = code.capture(build).pruned.filter { line in
      guard line.role == .setsPath else { return true }
      // Inside a branch, the path that an earlier branch set cannot be counted on.
      defer { current = line.depth == 0 ? line.text : "" }
      return line.text != current
    }
    guard let direction,
      lines.contains(where: { $0.role == .setsPath && $0.text != #"field = """# })
    else {
      return lines.filter { $0.role != .setsPath }
    }
    code.line(#"var field: StaticString = """#)
    code.block("do throws(\(direction.errorType))", closing: "} catch {") {
      code.append(lines.map { Code.Line(depth: $0.depth, text: $0.text) })
    }
    code.indented { code.line("throw error.within(field)") }
    code.line("}")
    return code.lines
  }

  /// Says where the errors that follow lie.
  func path(_ step: String) { code.line("field = \(step.swiftLiteral)", .setsPath) }

  /// A new local name.
  func local(_ hint: String) -> String {
    var stem = Identifiers.memberName(String(hint.drop { !$0.isLetter }))
    if stem.isEmpty { stem = "value" }
    if Identifiers.keywords.contains(stem) || ["init", "self"].contains(stem) { stem += "Value" }
    var (name, number) = (stem, taken[stem] ?? 1)
    while taken[name] != nil || Identifiers.reservedLocals.contains(name) {
      (name, number) = ("\(stem)\(number + 1)", number + 1)
    }
    taken[name] = 1
    taken[stem] = number
    return name
  }

  /// Runs `build` for a branch or a closure, whose names are free again afterwards.
  func scoped<Value>(_ build: () -> Value) -> Value {
    let marks = (taken.mark, scope.mark)
    defer {
      taken.undo(to: marks.0)
      scope.undo(to: marks.1)
    }
    return build()
  }

  /// Gives an expression a name, unless it is one.
  func bind(_ expression: String, _ hint: String, type: String? = nil) -> String {
    if type == nil, expression.allSatisfy({ $0.isLetter || $0.isNumber || $0 == "_" }) {
      return expression
    }
    let name = local(hint)
    code.line("let \(name)\(type.map { ": \($0)" } ?? "") = \(expression)")
    return name
  }

  /// Notes the current offset, if anything turns out to need it.
  func mark(_ hint: String, in cursor: String, _ property: String = "offset") -> String {
    let name = local(hint)
    code.line("let \(name) = \(cursor).\(property)", .declares(name))
    return name
  }

  func limitingSize(
    to limit: Int?, in cursor: String, start: String = "offset", _ build: () -> Void
  ) {
    guard let limit else { return build() }
    let start = mark("start", in: cursor, start)
    build()
    path("")
    code.line("try \(cursor).expectSize(atMost: \(limit), since: \(start))")
  }

  /// The value of an optional that must have one.
  /// - Parameter reason: The rest of "it is required …"; nil for "in this version".
  func unwrap(_ expression: String, if isOptional: Bool, hint: String, reason: String?) -> String {
    guard isOptional else { return expression }
    let name = local(hint)
    code.require(
      "let \(name) = \(expression)",
      orThrow: ".missingField(\(reason?.swiftLiteral ?? #""in \(version)""#))")
    return name
  }

  /// A value to write as `own`, with a null that only other versions have refused.
  func refusingNull(
    _ expression: String, _ source: ValueType, unlessIn own: ValueType, hint: String
  ) -> (String, ValueType) {
    guard source != source.withoutNull, own == own.withoutNull else { return (expression, source) }
    return (unwrap(expression, if: true, hint: hint, reason: nil), source.withoutNull)
  }

  /// Writes a `switch` over an enum or union, in which the cases that the version lacks throw.
  /// - Parameter held: The cases that have a value.
  func switchOnSelf(
    _ all: [String], present: [String], binding held: [String] = [Shape.unknownKey],
    _ arm: (_ name: String, _ value: String) -> Void
  ) {
    let (present, held) = (Set(present), Set(held))
    code.line("switch self {")
    for name in all {
      scoped {
        let value = local("value")
        let lines = code.capture {
          path("")
          guard present.contains(name) else {
            return code.line("throw EncodeError.notInVersion(version).within(\(name.swiftLiteral))")
          }
          arm(name, value)
        }
        code.line(
          "case .\(names.member(name, of: owner))\(held.contains(name) && lines.uses(value) ? "(let \(value))" : ""):"
        )
        code.indented {
          code.append(lines)
          if !lines.contains(where: { $0.role == .plain }) { code.line("break") }
        }
      }
    }
    code.line("}")
  }

  /// Starts an encoder: it reaches each field through `self`, and refuses those that the version lacks.
  func exposeOwnFields(_ present: [String]) {
    let present = Set(present)
    for field in owner.shape.fields {
      let expression = "self.\(names.member(field.name, of: owner))"
      guard present.contains(field.name) else {
        path(field.name)
        code.require("\(expression) == nil", orThrow: ".notInVersion(version)")
        continue
      }
      scope[field.name] = Variable(
        expression: expression, type: field.type, isOptional: field.isOptional)
    }
  }

  /// Ends a decoder: each property gets its local, or nil if the version lacks it.
  func storeOwnFields(_ present: [String]) {
    let present = Set(present)
    for field in owner.shape.fields {
      let local = present.contains(field.name) ? scope[field.name]?.expression : nil
      code.line("self.\(names.member(field.name, of: owner)) = \(local ?? "nil")")
    }
  }

  /// Gives an encoder a field's default where the value has none, because another version lacks it.
  func fillIn(_ fallback: JSONValue?, for field: String) {
    guard let fallback, let variable = scope[field], variable.isOptional else { return }
    let value = bind(
      "\(variable.expression) ?? \(names.literal(fallback, as: variable.type))", field,
      type: names.type(variable.type))
    scope[field] = Variable(expression: value, type: variable.type, isOptional: false)
  }
}
