import WirejigCompiler
import WirejigCore

/// Lua 5.2 and 5.4, with Wireshark's integers of 64 bits. A dissector only reads, and its file has all that it imports.
final class LuaDialect: Dialect {
  private static let keywords = """
    and break do else elseif end false for function goto if in local nil not or repeat return then true until while
    """.wordSet
  private static let ownNames = "error fault routines tables wire".wordSet

  let words = Words(
    null: "wire.null", nothing: "nil", not: "not ", and: "and", or: "or", unequal: "~=",
    raise: ("error(", ")"), dot: ":",
    hasBlockScope: false)
  let tables = Code()
  let fields: DissectorFields
  private let names = Namespace(avoiding: [])

  init(for schema: Schema) { fields = DissectorFields(schema) }

  // MARK: Names

  func type(_ sort: Sort) -> String { "" }
  func runtime(_ name: String) -> String {
    "wire.\(name.first?.isUppercase == true ? name : name.snakeCase)"
  }
  func name(_ words: String) -> String { words.lowerSnakeCase }
  func isReserved(variable name: String) -> Bool {
    Self.keywords.contains(name) || Self.ownNames.contains(name)
  }

  func routine(_ type: NamedType, _ purpose: Routine.Purpose) -> String {
    "routines."
      + names.name(
        for: "\(purpose) \(type.qualifiedName)",
        "\(purpose.verb) \(type.qualifiedName)".lowerSnakeCase)
  }

  func declare(table words: String, _ value: String, for owner: NamedType) -> String {
    let name = "tables." + names.numbered("\(owner.name) \(words)".lowerSnakeCase)
    tables.line("\(name) = \(value)")
    return name
  }

  // MARK: Literals and numbers

  func string(_ text: String) -> String {
    text.quoted { String($0).utf8.map { "\\x" + $0.hexDigits(2) }.joined() }
  }

  func bytes(_ bytes: [UInt8]) -> String { "\"\(bytes.map { "\\x" + $0.hexDigits(2) }.joined())\"" }
  func list(_ elements: [String]) -> String { "{\(elements.joined(separator: ", "))}" }
  func new(_ runtimeClass: String, _ arguments: [String]) -> String {
    "\(runtime(runtimeClass))(\(arguments.joined(separator: ", ")))"
  }

  func empty(_ type: ValueType) -> String { if case .list = type { "{}" } else { "{count = 0}" } }

  func integer(_ digits: String, _ value: WideInteger, _ tier: Tier) -> String {
    guard tier > .medium else { return (value.isNegative ? "-" : "") + digits }
    return "\(tier == .long ? "Int64" : "UInt64").fromhex(\"\(value.bitPattern.hexDigits(1))\")"
  }

  func float(_ value: Double, bits: Int) -> String {
    value.isFinite ? "\(value)" : value < 0 ? "-1 / 0" : "1 / 0"
  }

  func converting(_ integer: Term, to tier: Tier) -> Term {
    guard tier > .medium else {
      return integer.tier > .medium ? integer.spelled(call("small", integer.text)) : integer
    }
    return integer.spelled(call(tier == .long ? "long" : "word", integer.text))
  }

  func double(_ number: Term) -> Term {
    (number.sort.range != nil && number.tier > .medium
      ? number.spelled("\(number.grouped):tonumber()") : number)
      .having(.value(.float64))
  }

  func operation(_ symbol: String, _ left: Term, _ right: Term) -> (String, Term.Binding) {
    let method = ["&": "band", "|": "bor", "<<": "lshift", ">>": "rshift"][symbol]
    if left.tier > .medium, let method {
      return (call(on: left.grouped, method, [right.text]), .atom)
    }
    if left.tier <= .medium,
      let function = ["&": "band", ">>": "rshift", "/": "quotient", "%": "remainder"][symbol]
    {
      return (call(function, left.text, right.text), .atom)
    }
    return ("\(left.grouped) \(symbol) \(right.grouped)", .arithmetic)
  }

  func isInteger(_ value: Term) -> Term? { nil }
  func limits(of tier: Tier) -> ClosedRange<WideInteger>? { tier.range }

  // MARK: Values

  func choose(_ test: Term, _ first: Term, _ second: Term) -> String {
    let (condition, one) = (test.text(atMost: .test), first.text(atMost: .test))
    // The short form would pass over a first value that is false or nil.
    guard first.sort.isOptional || first.sort.type.withoutNull == .bool else {
      return "\(condition) and \(one) or \(second.text(atMost: .test))"
    }
    return "(\(condition) and {\(first.text)} or {\(second.text)})[1]"
  }

  func absent(_ sort: Sort) -> String { "nil" }

  func isPresent(_ optional: Term) -> Term {
    Term(test: "\(optional.grouped) ~= nil", opposite: "\(optional.grouped) == nil")
  }

  func unwrapped(_ optional: Term, isNarrowed: Bool) -> String { optional.grouped }
  func nonNull(_ value: Term) -> Term { value.spelled(call("nonNull", value.text)) }

  func count(_ value: Term) -> String {
    switch value.sort.type {
    case .map, .object: "\(value.grouped).count"
    default: "#\(value.grouped)"
    }
  }

  private func key(_ name: String) -> String {
    name.isPlainIdentifier && !Self.keywords.contains(name) ? name : "[\(string(name))]"
  }

  func field(_ name: String, of subject: Term, _ type: NamedType) -> Term.Spelling {
    (subject.grouped + (key(name) == name ? "." : "") + key(name), .atom)
  }

  func structure(_ type: NamedType, _ fields: [(name: String, value: Term)]) -> String {
    list((type.parent == nil ? [] : [string(type.name)]) + fields.map { "\(key($0)) = \($1.text)" })
  }

  /// A case of a union, and the unknown one of an enum, is a table that starts with its name.
  func choice(_ name: String, of type: NamedType, holding value: Term?) -> String {
    value.map { list([string(name), "value = \($0.text)"]) } ?? string(name)
  }

  func isCase(_ subject: Term, _ name: String, of type: NamedType) -> Term {
    equal(Term(call("caseOf", subject.text), .bool), constant(.string(name), .string))
  }

  func held(by subject: Term, _ name: String, of type: NamedType) -> String {
    "\(subject.grouped).value"
  }
  func alias(_ type: NamedType, around value: Term) -> String { value.grouped }
  func content(ofAlias value: Term) -> String { value.text }
  func lambda(_ parameter: String, _ body: Term) -> String {
    "function(\(parameter)) return \(body.text) end"
  }

  // MARK: Statements

  func discarding(_ value: Term) -> String {
    value.binding == .atom && value.text.hasSuffix(")") && !value.text.hasPrefix("(")
      ? value.text : "wire.ignore(\(value.text))"
  }

  func declaration(_ name: String, _ sort: Sort?, isVariable: Bool) -> String { "local \(name) = " }
  func declare(_ name: String, _ sort: Sort, isVariable: Bool) -> String { "local \(name) = nil" }

  func print(_ branches: [(test: Term, body: () -> Void)], else last: (() -> Void)?, to code: Code)
  {
    for (index, branch) in branches.enumerated() {
      code.line("\(index == 0 ? "if" : "elseif") \(branch.test.text) then")
      code.indented(branch.body)
    }
    if let last {
      code.line("else")
      code.indented(last)
    }
    code.line("end")
  }

  func print(_ arms: [SwitchArm], on subject: String, to code: Code) {
    let branches = arms.dropLast().map { arm in
      (Term(arm.labels.map { "\(subject) == \($0)" }.joined(separator: " or "), .bool), arm.body)
    }
    branches.isEmpty ? arms.last?.body() ?? () : print(branches, else: arms.last?.body, to: code)
  }

  func subject(ofMatch value: Term, _ type: NamedType) -> String { call("caseOf", value.text) }
  func label(ofCase name: String, of type: NamedType) -> String? { string(name) }

  private func block(_ head: String, closing: String = "end", in code: Code, _ body: () -> Void) {
    code.line(head)
    code.indented(body)
    code.line(closing)
  }

  func print(while test: String, to code: Code, _ body: () -> Void) {
    block("while \(test) do", in: code, body)
  }

  func print(trying body: () -> Void, rethrowing fault: (String) -> String, to code: Code) {
    block(
      "return wire.guarded(function(fault) return \(fault("fault")) end, function()",
      closing: "end)", in: code, body)
  }

  func print(_ function: Function, to code: Code) {
    code.gap()
    block(
      "function \(function.name)(\(function.parameters.map(\.name).joined(separator: ", ")))",
      in: code
    ) {
      // A function may have 200 locals. Past that, each call gets a table of its own for them.
      guard function.body.lines.count(where: { $0.text.hasPrefix("local ") }) > 150 else {
        return code.append(function.body)
      }
      code.line("local _ENV = {error = error, Int64 = Int64, UInt64 = UInt64}")
      code.line("-- luacheck: ignore 1..")
      code.append(function.body) { $0.hasPrefix("local ") ? String($0.dropFirst(6)) : $0 }
    }
  }

  func declare(closure: Function, to code: Code) -> String {
    block("local function \(closure.name)()", in: code) { code.append(closure.body) }
    return closure.name
  }

  func print(
    _ head: String, calling callee: String, _ arguments: [String], _ last: Function, to code: Code
  ) {
    let closure = "function(\(last.parameters.map(\.name).joined(separator: ", ")))"
    block(
      "\(head)\(callee)(\((arguments + [closure]).joined(separator: ", "))", closing: "end)",
      in: code
    ) {
      code.append(last.body)
    }
  }
}
