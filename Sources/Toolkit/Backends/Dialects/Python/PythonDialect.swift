import WirejigCompiler
import WirejigCore

final class PythonDialect: AdapterDialect {
  let words = Words(
    truths: ("True", "False"), null: "None", nothing: "None", not: "not ", and: "and", or: "or",
    raise: ("raise ", ""),
    hasBlockScope: false, reader: "reader", writer: "writer")
  let names: PythonNames
  /// The protocol whose file this is; nil for an adapter.
  private let schema: Schema?
  let tables = Code()
  /// The fields of the class at hand, which hide built-in types of their names.
  var hidden: Set<String> = []
  /// The last `if` that has no `else`. One that is all of another becomes part of that one's test.
  private var lastIf: (code: Code, lines: Range<Int>, test: Term)?

  init(_ names: PythonNames, in schema: Schema?) { (self.names, self.schema) = (names, schema) }

  // MARK: Names

  private func qualified(_ name: String, in home: Schema) -> String {
    home === schema ? name : "\(names.alias(home)).\(name)"
  }

  private func className(_ type: NamedType) -> String {
    qualified(names.name(of: type), in: type.schema)
  }

  func builtIn(_ name: String) -> String { hidden.contains(name) ? "builtins.\(name)" : name }

  /// None would not tell an absent value from a null.
  private func needsAbsent(_ sort: Sort) -> Bool { sort.isNullable || sort.type == .any }

  func type(_ sort: Sort) -> String {
    if sort.isOptional {
      let own = type(sort.optional(false))
      guard needsAbsent(sort) else { return own + " | None" }
      return sort.isNullable
        ? "\(type(sort.plain)) | \(runtime("Absent")) | None" : "\(own) | \(runtime("Absent"))"
    }
    guard case .value(let value) = sort.base else { return sort.base == .token ? "str" : "int" }
    switch value {
    case .bool: return builtIn("bool")
    case .integer, .steps: return builtIn("int")
    case .float32, .float64: return builtIn("float")
    case .medicalFloat: return runtime("MedicalFloat")
    case .string, .address: return builtIn("str")
    case .uuid: return runtime("UUID")
    case .bytes: return builtIn("bytes")
    case .date: return runtime("Timestamp")
    case .dataURI: return runtime("DataUri")
    case .any: return runtime("JsonValue")
    case .object: return runtime("JsonObject")
    case .list(let element): return "\(builtIn("list"))[\(type(.value(element)))]"
    case .map(let element): return "\(builtIn("dict"))[\(builtIn("str")), \(type(.value(element)))]"
    case .nullable(let inner): return type(.value(inner)) + " | None"
    case .named(let reference):
      guard reference.type.isOpenEnum, let raw = reference.type.heldType(ofCase: Shape.unknownKey)
      else {
        return className(reference.type)
      }
      return "\(className(reference.type)) | \(runtime("Unknown"))[\(type(.value(raw)))]"
    }
  }

  private func spelled(_ name: String) -> String {
    name.first?.isUppercase == true ? name : name.snakeCase
  }

  func runtime(_ name: String) -> String { "wire.\(spelled(name))" }
  func helper(_ name: String) -> String { "answering.\(spelled(name))" }
  func name(_ words: String) -> String { words.lowerSnakeCase }
  func isReserved(variable name: String) -> Bool { PythonNames.variables.contains(name) }

  func routine(_ type: NamedType, _ purpose: Routine.Purpose) -> String {
    qualified(names.routine(purpose, of: type), in: type.schema)
  }

  func declare(table words: String, _ value: String, for owner: NamedType) -> String {
    let name = names.scope(of: owner.schema).numbered(
      "_" + "\(names.name(of: owner)) \(words)".upperSnakeCase)
    tables.line("\(name) = \(value)")
    return name
  }

  // MARK: Literals and numbers

  func string(_ text: String) -> String {
    text.quoted { $0.value > 0xFFFF ? "\\U" + $0.value.hexDigits(8) : $0.escapedUnits }
  }

  func list(_ elements: [String]) -> String { "[\(elements.joined(separator: ", "))]" }
  func new(_ runtimeClass: String, _ arguments: [String]) -> String {
    "\(runtime(runtimeClass))(\(arguments.joined(separator: ", ")))"
  }

  func bytes(_ bytes: [UInt8]) -> String {
    "b\"\(bytes.map { "\\x" + $0.hexDigits(2) }.joined())\""
  }

  func empty(_ type: ValueType) -> String { if case .list = type { "[]" } else { "{}" } }

  func integer(_ digits: String, _ value: WideInteger, _ tier: Tier) -> String {
    (value.isNegative ? "-" : "") + digits
  }

  func float(_ value: Double, bits: Int) -> String {
    value.isFinite ? "\(value)" : value < 0 ? "-math.inf" : "math.inf"
  }

  func converting(_ integer: Term, to tier: Tier) -> Term { integer }

  func double(_ number: Term) -> Term {
    number.sort.type == .float32
      ? Term(call("single", number.text), .value(.float64)) : number.having(.value(.float64))
  }

  func operation(_ symbol: String, _ left: Term, _ right: Term) -> (String, Term.Binding) {
    // Python's own operators round down, and the plan's towards zero.
    if symbol == "/" || symbol == "%", left.range.hull(right.range).hasNegatives {
      return (call(symbol == "/" ? "quotient" : "remainder", left.text, right.text), .atom)
    }
    return (
      "\(left.grouped) \(symbol == "/" ? "//" : symbol) \(right.grouped)",
      "+-*/%".contains(symbol.first ?? " ") ? .arithmetic : .bitwise
    )
  }

  func isInteger(_ value: Term) -> Term? { Term("isinstance(\(value.text), int)", .bool) }
  func limits(of tier: Tier) -> ClosedRange<WideInteger>? { nil }

  // MARK: Values

  func choose(_ test: Term, _ first: Term, _ second: Term) -> String {
    "\(first.text(atMost: .test)) if \(test.text(atMost: .test)) else \(second.text(atMost: .test))"
  }

  func absent(_ sort: Sort) -> String { needsAbsent(sort) ? runtime("ABSENT") : "None" }

  func isPresent(_ optional: Term) -> Term {
    let none = absent(optional.sort)
    return Term(
      test: "\(optional.grouped) is not \(none)", opposite: "\(optional.grouped) is \(none)")
  }

  func unwrapped(_ optional: Term, isNarrowed: Bool) -> String {
    // A checker follows a test of a variable or a field, but not one of a call.
    guard optional.text.contains("(") || optional.text.contains(" ") else { return optional.text }
    return call(needsAbsent(optional.sort) ? "present" : "given", optional.text)
  }

  func nonNull(_ value: Term) -> Term {
    value.sort.isOptional ? value.spelled(call("orNone", value.text)) : value
  }
  func count(_ value: Term) -> String { "len(\(value.text))" }

  func field(_ name: String, of subject: Term, _ type: NamedType) -> Term.Spelling {
    ("\(subject.grouped).\(names.member(name, of: type))", .atom)
  }

  func structure(_ type: NamedType, _ fields: [(name: String, value: Term)]) -> String {
    "\(className(type))(\(fields.map { "\(names.member($0, of: type))=\($1.text)" }.joined(separator: ", ")))"
  }

  private func caseName(_ name: String, of type: NamedType) -> String {
    guard type.isEnum else { return qualified(names.name(ofCase: name, of: type), in: type.schema) }
    return name == Shape.unknownKey
      ? runtime("Unknown") : "\(className(type)).\(names.member(name, of: type))"
  }

  private func isClass(_ name: String, of type: NamedType) -> Bool {
    !type.isEnum || name == Shape.unknownKey
  }

  func choice(_ name: String, of type: NamedType, holding value: Term?) -> String {
    caseName(name, of: type) + (isClass(name, of: type) ? "(\(value?.text ?? ""))" : "")
  }

  func isCase(_ subject: Term, _ name: String, of type: NamedType) -> Term {
    let own = caseName(name, of: type)
    return isClass(name, of: type)
      ? Term("isinstance(\(subject.text), \(own))", .bool)
      : Term(test: "\(subject.grouped) is \(own)", opposite: "\(subject.grouped) is not \(own)")
  }

  func held(by subject: Term, _ name: String, of type: NamedType) -> String {
    "\(subject.grouped).value"
  }
  func alias(_ type: NamedType, around value: Term) -> String {
    "\(className(type))(\(value.text))"
  }
  func content(ofAlias value: Term) -> String { "\(value.grouped).value" }
  func lambda(_ parameter: String, _ body: Term) -> String { "lambda \(parameter): \(body.text)" }

  // MARK: Statements

  func declaration(_ name: String, _ sort: Sort?, isVariable: Bool) -> String {
    "\(name)\(sort.map { ": " + type($0) } ?? "") = "
  }

  func declare(_ name: String, _ sort: Sort, isVariable: Bool) -> String {
    "\(name): \(type(sort))\(sort.isOptional ? " = " + absent(sort) : "")"
  }

  func suite(_ head: String, in code: Code, _ body: () -> Void) {
    code.line(head + ":")
    let count = code.lines.count
    code.indented {
      body()
      if code.lines.count == count { code.line("pass") }
    }
  }

  func print(_ branches: [(test: Term, body: () -> Void)], else last: (() -> Void)?, to code: Code)
  {
    let start = code.lines.count
    var before: (start: Int, test: Term)?
    for branch in branches {
      let own = code.lines.count
      func head(at place: Int, _ test: Term) -> String {
        "\(place == start ? "if" : "elif") \(condition(test))"
      }
      suite(head(at: own, branch.test), in: code, branch.body)
      guard let last = before,
        code.lines[last.start + 1..<own].elementsEqual(code.lines[(own + 1)...], by: ==)
      else {
        before = (own, branch.test)
        continue
      }
      let either = any([last.test, branch.test])
      code.replace(last.start...own, withHead: head(at: last.start, either) + ":")
      before = (last.start, either)
    }
    if let last { suite("else", in: code, last) }
    guard branches.count == 1, last == nil else {
      lastIf = nil
      return
    }
    var test = branches[0].test
    if let inner = lastIf, inner.code === code, inner.lines == start + 1..<code.lines.count {
      test = all([test, inner.test])
      code.joinHeads(at: start, as: "if \(condition(test)):")
    }
    lastIf = (code, start..<code.lines.count, test)
  }

  /// Only brackets let a long test take several lines.
  private func condition(_ test: Term) -> String {
    test.text.utf8.count > 80 ? test.grouped : test.text
  }

  func print(_ arms: [SwitchArm], on subject: String, to code: Code) {
    suite("match \(subject)", in: code) {
      for arm in arms {
        suite(
          "case \(arm.labels.isEmpty ? "_" : arm.labels.joined(separator: " | "))", in: code,
          arm.body)
      }
    }
  }

  func subject(ofMatch value: Term, _ type: NamedType) -> String { value.text }
  func label(ofCase name: String, of type: NamedType) -> String? {
    choice(name, of: type, holding: nil)
  }
  func print(while test: String, to code: Code, _ body: () -> Void) {
    suite("while \(test)", in: code, body)
  }

  func print(trying body: () -> Void, rethrowing fault: (String) -> String, to code: Code) {
    suite("try", in: code, body)
    suite("except \(runtime("FAULTS")) as fault", in: code) {
      code.line("raise \(fault("fault")) from None")
    }
  }

  func print(_ function: Function, to code: Code) {
    code.gap(2)
    _ = declare(closure: function, to: code)
  }

  func declare(closure: Function, to code: Code) -> String {
    let parameters = closure.parameters.map { "\($0): \($1)" }.joined(separator: ", ")
    suite("def \(closure.name)(\(parameters)) -> \(closure.result ?? "None")", in: code) {
      if !closure.assigned.isEmpty {
        code.line("nonlocal \(closure.assigned.joined(separator: ", "))")
      }
      code.append(closure.body)
    }
    return closure.name
  }

  func print(
    _ head: String, calling callee: String, _ arguments: [String], _ last: Function, to code: Code
  ) {
    let line = last.body.lines.count == 1 ? last.body.lines[0].text : ""
    // A closure that only calls the cursor is that method.
    let isMethod =
      last.parameters.isEmpty && line.hasPrefix("return ") && line.hasSuffix("()")
      && line.dropFirst(7).dropLast(2).allSatisfy {
        $0.isLetter || $0.isNumber || "._".contains($0)
      }
    let closure =
      isMethod ? String(line.dropFirst(7).dropLast(2)) : declare(closure: last, to: code)
    code.line("\(head)\(callee)(\((arguments + [closure]).joined(separator: ", ")))")
  }

  // MARK: Adapters

  private func arguments(_ type: NamedType, version: String, _ own: [String]) -> [String] {
    let versions = strings(type.schema.versions)
    let chosen =
      "cast(\(string(qualified("Version", in: type.schema))), \(helper("pick"))(\(version), \(versions), \(versions)))"
    return (type.schema.hasVersions ? [chosen] : []) + own
  }

  func decoding(_ type: NamedType, _ bytes: String, version: String, _ own: [String]) -> String {
    call(on: className(type), "decode", [bytes] + arguments(type, version: version, own))
  }

  func encoding(_ type: NamedType, _ value: String, version: String, _ own: [String]) -> String {
    call(on: className(type), "encode", [value] + arguments(type, version: version, own))
  }
}

extension Code {
  /// Nothing in the text can end it, or pass for a comment that steers a tool.
  func docstring(_ paragraphs: [String]) {
    var text = Self.commentLines(paragraphs).map { line in
      line.unicodeScalars.enumerated().map { index, scalar in
        scalar == "\\" || scalar == "\""
          ? "\\\(scalar)" : scalar == "#" && index == 0 ? "\\x23" : String(scalar)
      }.joined()
    }
    guard !text.isEmpty else { return }
    text[0] = "\"\"\"" + text[0]
    if text.count == 1 { text[0] += "\"\"\"" } else { text.append("\"\"\"") }
    for part in text { line(part.isEmpty ? "" : LineBreaker.verbatim + part) }
  }
}
