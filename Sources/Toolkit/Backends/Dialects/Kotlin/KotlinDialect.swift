import WirejigCompiler
import WirejigCore

final class KotlinDialect: AdapterDialect {
  let words = Words(orElse: "?:", hasSealedTypes: true)
  let names: KotlinNames
  /// The tables that the object at hand still has to declare.
  var tables = Code()
  private let tableNames = Cache<Namespace>()

  init(_ names: KotlinNames) { self.names = names }

  // MARK: Names

  func type(_ sort: Sort) -> String {
    if sort.isOptional {
      return sort.isNullable
        ? "Present<\(type(sort.optional(false)))>?" : type(sort.optional(false)) + "?"
    }
    guard case .value(let value) = sort.base else { return sort.base == .token ? "String" : "Int" }
    return switch value {
    case .bool: "Boolean"
    case .integer, .steps: type(Term("", sort).tier)
    case .float32: "Float"
    case .float64: "Double"
    case .medicalFloat: "MedicalFloat"
    case .string, .uuid, .address: "String"
    case .bytes: "ByteArray"
    case .date: "Timestamp"
    case .dataURI: "DataUri"
    case .any: "JsonValue"
    case .object: "JsonObject"
    case .list(let element): "List<\(type(.value(element)))>"
    case .map(let element): "Map<String, \(type(.value(element)))>"
    case .nullable(let inner): type(.value(inner)) + "?"
    case .named(let reference): names.name(of: reference.type)
    }
  }

  private func type(_ tier: Tier) -> String {
    tier == .small ? "Int" : tier == .unsigned ? "ULong" : "Long"
  }

  func runtime(_ name: String) -> String { name }
  func helper(_ name: String) -> String { name }
  func name(_ words: String) -> String { words.lowerCamelCase }
  func isReserved(variable name: String) -> Bool {
    KotlinNames.keywords.contains(name) || name == "fault"
  }

  func ownName(ofRoutine purpose: Routine.Purpose, of type: NamedType) -> String {
    name(purpose.verb) + (type.parent == nil ? "" : "Case" + names.ownName(of: type))
  }

  func routine(_ type: NamedType, _ purpose: Routine.Purpose) -> String {
    "\(names.codec(of: type)).\(ownName(ofRoutine: purpose, of: type))"
  }

  func declare(table words: String, _ value: String, for owner: NamedType) -> String {
    let name = tableNames.value(for: owner.parent ?? owner) { Namespace(avoiding: []) }.numbered(
      words.upperSnakeCase)
    tables.line("val \(name) = \(value)")
    return "\(names.codec(of: owner)).\(name)"
  }

  // MARK: Literals and numbers

  func string(_ text: String) -> String { text.quoted(escaping: "$", \.escapedUnits) }
  func list(_ elements: [String]) -> String { "listOf(\(elements.joined(separator: ", ")))" }
  func new(_ runtimeClass: String, _ arguments: [String]) -> String {
    "\(runtimeClass)(\(arguments.joined(separator: ", ")))"
  }

  func empty(_ type: ValueType) -> String {
    switch type {
    case .list: "listOf()"
    case .map: "mapOf()"
    default: "JsonObject()"
    }
  }

  func integer(_ digits: String, _ value: WideInteger, _ tier: Tier) -> String {
    // The digits of these two would not fit without their sign.
    if value == Tier.long.range.lowerBound { return "Long.MIN_VALUE" }
    if value == Tier.small.range.lowerBound, tier == .small { return "Int.MIN_VALUE" }
    if value == Tier.small.range.upperBound, tier == .small, !digits.hasPrefix("0x") {
      return "Int.MAX_VALUE"
    }
    return (value.isNegative ? "-" : "") + digits
      + (tier == .small ? "" : tier == .unsigned ? "uL" : "L")
  }

  func float(_ value: Double, bits: Int) -> String {
    guard value.isFinite else { return "Double.\(value < 0 ? "NEGATIVE" : "POSITIVE")_INFINITY" }
    return bits == 32 ? "\(Float(value))f" : "\(value)"
  }

  func converting(_ integer: Term, to tier: Tier) -> Term {
    type(tier) == type(integer.tier)
      ? integer : integer.spelled("\(integer.grouped).to\(type(tier))()")
  }

  func double(_ number: Term) -> Term {
    number.sort.type == .float64 ? number : Term("\(number.grouped).toDouble()", .value(.float64))
  }

  func operation(_ symbol: String, _ left: Term, _ right: Term) -> (String, Term.Binding) {
    let word = ["&": "and", "|": "or", "<<": "shl", ">>": "shr"][symbol]
    return (
      "\(left.grouped) \(word ?? symbol) \(right.grouped)", word == nil ? .arithmetic : .bitwise
    )
  }

  func isInteger(_ value: Term) -> Term? { nil }
  func limits(of tier: Tier) -> ClosedRange<WideInteger>? {
    tier == .medium ? Tier.long.range : tier.range
  }

  // MARK: Values

  func choose(_ test: Term, _ first: Term, _ second: Term) -> String {
    "if (\(test.text)) \(first.text(atMost: .test)) else \(second.text)"
  }

  func absent(_ sort: Sort) -> String { "null" }

  func isPresent(_ optional: Term) -> Term {
    Term(test: "\(optional.grouped) != null", opposite: "\(optional.grouped) == null")
  }

  func unwrapped(_ optional: Term, isNarrowed: Bool) -> String {
    optional.grouped + (isNarrowed ? "" : "!!") + (optional.sort.isNullable ? ".value" : "")
  }

  func wrapped(_ value: Term) -> Term { value.spelled("Present(\(value.text))") }
  func nonNull(_ value: Term) -> Term {
    value.sort.isOptional ? value.spelled("\(value.grouped)?.value") : value
  }
  func count(_ value: Term) -> String { "\(value.grouped).size" }

  func field(_ name: String, of subject: Term, _ type: NamedType) -> Term.Spelling {
    ("\(subject.grouped).\(names.member(name, of: type))", .atom)
  }

  func structure(_ type: NamedType, _ fields: [(name: String, value: Term)]) -> String {
    names.name(of: type)
      + (fields.isEmpty ? "" : "(\(fields.map(\.value.text).joined(separator: ", ")))")
  }

  func choice(_ name: String, of type: NamedType, holding value: Term?) -> String {
    "\(names.name(of: type)).\(names.member(name, of: type))" + (value.map { "(\($0.text))" } ?? "")
  }

  func isCase(_ subject: Term, _ name: String, of type: NamedType) -> Term {
    let (value, own) = (subject.grouped, choice(name, of: type, holding: nil))
    return type.isEnumClass
      ? Term(test: "\(value) == \(own)", opposite: "\(value) != \(own)")
      : Term(test: "\(value) is \(own)", opposite: "\(value) !is \(own)")
  }

  func held(by subject: Term, _ name: String, of type: NamedType) -> String {
    "\(subject.grouped).value"
  }
  func alias(_ type: NamedType, around value: Term) -> String {
    "\(names.name(of: type))(\(value.text))"
  }
  func content(ofAlias value: Term) -> String { "\(value.grouped).value" }
  func lambda(_ parameter: String, _ body: Term) -> String { "{ \(parameter) -> \(body.text) }" }

  // MARK: Statements

  func declaration(_ name: String, _ sort: Sort?, isVariable: Bool) -> String {
    "\(isVariable ? "var" : "val") \(name)\(sort.map { ": " + type($0) } ?? "") = "
  }

  func declare(_ name: String, _ sort: Sort, isVariable: Bool) -> String {
    "\(isVariable || sort.isOptional ? "var" : "val") \(name): \(type(sort))\(sort.isOptional ? " = null" : "")"
  }

  func print(_ arms: [SwitchArm], on subject: String, to code: Code) {
    code.braces("when (\(subject))") {
      for arm in arms {
        code.braces(
          "\(arm.labels.isEmpty ? "else" : arm.labels.joined(separator: ", ")) ->", arm.body)
      }
    }
  }

  func subject(ofMatch value: Term, _ type: NamedType) -> String { value.text }

  func label(ofCase name: String, of type: NamedType) -> String? {
    (type.isEnumClass ? "" : "is ") + choice(name, of: type, holding: nil)
  }

  func print(trying body: () -> Void, rethrowing fault: (String) -> String, to code: Code) {
    code.braces("try", closing: "} catch (fault: Fault) {", body)
    code.indented { code.line("throw \(fault("fault"))") }
    code.line("}")
  }

  func print(_ function: Function, to code: Code) {
    let parameters = function.parameters.map { "\($0): \($1)" }.joined(separator: ", ")
    code.gap()
    code.braces(
      "internal fun \(function.name)(\(parameters))\(function.result.map { ": \($0)" } ?? "")"
    ) {
      code.append(function.body)
    }
  }

  func declare(closure: Function, to code: Code) -> String {
    code.braces("val \(closure.name): () -> Unit =") { code.append(closure.body) }
    return closure.name
  }

  func print(
    _ head: String, calling callee: String, _ arguments: [String], _ last: Function, to code: Code
  ) {
    let call = head + callee + (arguments.isEmpty ? "" : "(\(arguments.joined(separator: ", ")))")
    let parameters = last.parameters.map {
      " \(last.body.names.contains($0.name) ? $0.name : "_") ->"
    }
    .joined()
    guard last.body.lines.count > 1 else {
      return code.line("\(call) {\(parameters) \(last.body.lines.first?.text ?? "") }")
    }
    code.line("\(call) {\(parameters)")
    code.indented { code.append(last.body) }
    code.line("}")
  }

  func result(ofClosure value: Term) -> String { value.text }

  // MARK: Adapters

  private func arguments(_ type: NamedType, version: String, _ own: [String]) -> [String] {
    let home = names.object(of: type.schema)
    let chosen = "pick(\(version), \(strings(type.schema.versions)), \(home).Version.entries)"
    return (type.schema.hasVersions ? [chosen] : []) + own
  }

  func decoding(_ type: NamedType, _ bytes: String, version: String, _ own: [String]) -> String {
    call(on: names.name(of: type), "decode", [bytes] + arguments(type, version: version, own))
  }

  func encoding(_ type: NamedType, _ value: String, version: String, _ own: [String]) -> String {
    call(on: value, "encode", arguments(type, version: version, own))
  }
}
