import WirejigCompiler
import WirejigCore

final class TypeScriptDialect: AdapterDialect {
  let words = Words(nothing: "undefined", equal: "===", unequal: "!==", orElse: "??", end: ";")
  let names: TypeScriptNames
  /// The protocol whose file this is; nil for an adapter.
  private let schema: Schema?
  let tables = Code()
  /// What the function at hand has tested for equality, and so may have a narrower type by now.
  private var tested: Set<String> = []

  init(_ names: TypeScriptNames, in schema: Schema?) { (self.names, self.schema) = (names, schema) }

  // MARK: Names

  private func qualified(_ name: String, in home: Schema) -> String {
    home === schema ? name : "\(names.module(home)).\(name)"
  }

  func type(_ sort: Sort) -> String {
    if sort.isOptional { return type(sort.optional(false)) + " | undefined" }
    guard case .value(let value) = sort.base else {
      return sort.base == .token ? "string" : "number"
    }
    return switch value {
    case .bool: "boolean"
    case .integer, .steps: Term("", sort).tier.isBig ? "bigint" : "number"
    case .float32, .float64: "number"
    case .medicalFloat: runtime("MedicalFloat")
    case .string, .uuid, .address: "string"
    case .bytes: "Uint8Array"
    case .date: runtime("Timestamp")
    case .dataURI: runtime("DataUri")
    case .any: runtime("JsonValue")
    case .object: runtime("JsonObject")
    case .list(let element):
      element.isNullable ? "(\(type(.value(element))))[]" : "\(type(.value(element)))[]"
    case .map(let element): "Map<string, \(type(.value(element)))>"
    case .nullable(let inner): type(.value(inner)) + " | null"
    case .named(let reference): qualified(names.name(of: reference.type), in: reference.type.schema)
    }
  }

  func runtime(_ name: String) -> String { "wire.\(name)" }
  func helper(_ name: String) -> String { "answering.\(name)" }
  func name(_ words: String) -> String { words.lowerCamelCase }
  func isReserved(variable name: String) -> Bool { TypeScriptNames.keywords.contains(name) }

  func routine(_ type: NamedType, _ purpose: Routine.Purpose) -> String {
    qualified(names.routine(purpose, of: type), in: type.schema)
  }

  func declare(table words: String, _ value: String, for owner: NamedType) -> String {
    let name = names.scope(of: owner.schema).numbered(
      "\(names.name(of: owner)) \(words)".upperSnakeCase)
    // A bundler may drop it only if it is told that no call in it does anything else.
    tables.line(
      "const \(name) = \(value.hasPrefix("[") ? value : "/* @__PURE__ */ (() => \(value))()");")
    return name
  }

  // MARK: Literals and numbers

  func string(_ text: String) -> String { text.quoted(\.escapedUnits) }
  func list(_ elements: [String]) -> String { "[\(elements.joined(separator: ", "))]" }
  func new(_ runtimeClass: String, _ arguments: [String]) -> String {
    "new \(runtime(runtimeClass))(\(arguments.joined(separator: ", ")))"
  }

  func empty(_ type: ValueType) -> String {
    switch type {
    case .list: "[]"
    case .map: "new Map()"
    default: "{}"
    }
  }

  func integer(_ digits: String, _ value: WideInteger, _ tier: Tier) -> String {
    (value.isNegative ? "-" : "") + digits + (tier.isBig ? "n" : "")
  }

  func float(_ value: Double, bits: Int) -> String {
    guard value.isFinite else { return value < 0 ? "-Infinity" : "Infinity" }
    return "\(value)".hasSuffix(".0") ? String("\(value)".dropLast(2)) : "\(value)"
  }

  func converting(_ integer: Term, to tier: Tier) -> Term {
    tier.isBig == integer.tier.isBig
      ? integer : integer.spelled("\(tier.isBig ? "BigInt" : "Number")(\(integer.text))")
  }

  func double(_ number: Term) -> Term {
    if number.sort.type == .float32 { return Term(call("single", number.text), .value(.float64)) }
    return (number.sort.range == nil ? number : converting(number, to: .medium)).having(
      .value(.float64))
  }

  func operation(_ symbol: String, _ left: Term, _ right: Term) -> (String, Term.Binding) {
    let (isBig, isShift) = (left.tier.isBig, symbol == "<<" || symbol == ">>")
    let sign = symbol == ">>" && !isBig ? ">>>" : symbol
    let text = "\(left.grouped) \(sign) \(right.grouped)\(isShift && isBig ? "n" : "")"
    guard !isShift, symbol != "&", symbol != "|" else { return (text, .bitwise) }
    guard !isBig, symbol != "+", symbol != "-" else { return (text, .arithmetic) }
    let whole = symbol == "/" ? "Math.trunc(\(text))" : text
    // Adding zero makes minus zero plain.
    return left.range.hull(right.range).hasNegatives
      ? ("\(whole) + 0", .arithmetic) : (whole, symbol == "/" ? .atom : .arithmetic)
  }

  func isInteger(_ value: Term) -> Term? {
    value.tier.isBig
      ? Term(
        test: "typeof \(value.grouped) === \"bigint\"",
        opposite: "typeof \(value.grouped) !== \"bigint\"")
      : Term("Number.isInteger(\(value.text))", .bool)
  }

  func typeArguments(of integer: Term) -> [String] { integer.tier.isBig ? [string("bigint")] : [] }

  func limits(of tier: Tier) -> ClosedRange<WideInteger>? { nil }

  // MARK: Values

  func choose(_ test: Term, _ first: Term, _ second: Term) -> String {
    "\(test.text(atMost: .test)) ? \(first.text(atMost: .test)) : \(second.text(atMost: .test))"
  }

  func absent(_ sort: Sort) -> String { "undefined" }

  func isPresent(_ optional: Term) -> Term {
    Term(test: "\(optional.grouped) !== undefined", opposite: "\(optional.grouped) === undefined")
  }

  func unwrapped(_ optional: Term, isNarrowed: Bool) -> String {
    isNarrowed ? optional.text : "(\(optional.grouped) as \(type(optional.sort.optional(false))))"
  }

  func nonNull(_ value: Term) -> Term { value.spelled("\(value.grouped) ?? undefined", .logic) }

  func count(_ value: Term) -> String {
    if value.sort.type == .object { return "Object.keys(\(value.text)).length" }
    return if case .map = value.sort.type { "\(value.grouped).size" } else {
      "\(value.grouped).length"
    }
  }

  func field(_ name: String, of subject: Term, _ type: NamedType) -> Term.Spelling {
    let text = "\(subject.grouped).\(names.field(name, of: type))"
    return name == Shape.unknownKey ? (text + " ?? {}", .logic) : (text, .atom)
  }

  private func object(
    _ members: [(name: String, value: String)], masking secrets: [String], _ type: NamedType
  ) -> String {
    let parts = members.map { $0 == $1 ? $0 : "\($0): \($1)" }
    let text = parts.isEmpty ? "{}" : "{ \(parts.joined(separator: ", ")) }"
    return secrets.isEmpty
      ? text : "\(runtime("masking"))<\(self.type(.named(type)))>(\(text), \(strings(secrets)))"
  }

  func structure(_ type: NamedType, _ fields: [(name: String, value: Term)]) -> String {
    let secrets = type.storedFields.filter { type.isAllSecret || $0.notes.isSecret }
    return object(
      (type.parent == nil ? [] : [("$case", string(type.name))])
        + fields.map { (names.field($0, of: type), $1.text) },
      masking: secrets.map { names.field($0.name, of: type) }, type)
  }

  func choice(_ name: String, of type: NamedType, holding value: Term?) -> String {
    guard !type.isEnum else { return value.map { "{ $unknown: \($0.text) }" } ?? string(name) }
    let isSecret = type.isAllSecret || type.valueCase(named: name)?.notes.isSecret == true
    return object(
      [("$case", string(name)), ("value", value?.text ?? "null")],
      masking: isSecret ? ["value"] : [], type)
  }

  func isCase(_ subject: Term, _ name: String, of type: NamedType) -> Term {
    guard label(ofCase: name, of: type) != nil else {
      return Term("typeof \(subject.grouped) === \"object\"", .bool, .test)
    }
    return equal(
      Term(self.subject(ofMatch: subject, type), .bool), constant(.string(name), .string))
  }

  func compared(_ value: Term) -> String {
    value.constant != nil || tested.insert(value.text).inserted
      ? value.text(atMost: .arithmetic) : "(\(value.grouped) as unknown)"
  }

  func narrowed(_ subject: Term, to name: String, of type: NamedType) -> Term {
    subject.spelled("(\(subject.text) as \(self.type(subject.sort)) & { $case: \(string(name)) })")
  }

  func held(by subject: Term, _ name: String, of type: NamedType) -> String {
    type.isEnum ? call("unknownOf", subject.text) : "\(subject.grouped).value"
  }

  func alias(_ type: NamedType, around value: Term) -> String { value.grouped }
  func content(ofAlias value: Term) -> String { value.text }
  func lambda(_ parameter: String, _ body: Term) -> String { "(\(parameter)) => \(body.text)" }

  // MARK: Statements

  func declaration(_ name: String, _ sort: Sort?, isVariable: Bool) -> String {
    "\(isVariable ? "let" : "const") \(name)\(sort.map { ": " + type($0) } ?? "") = "
  }

  func declare(_ name: String, _ sort: Sort, isVariable: Bool) -> String {
    "let \(name): \(type(sort))"
  }

  func print(_ arms: [SwitchArm], on subject: String, to code: Code) {
    code.braces("switch (\(subject))") {
      for arm in arms {
        code.braces(
          arm.labels.isEmpty ? "default:" : arm.labels.map { "case \($0):" }.joined(separator: " ")
        ) {
          arm.body()
          if !code.endsInJump { code.line("break;") }
        }
      }
    }
  }

  func subject(ofMatch value: Term, _ type: NamedType) -> String {
    type.isEnum ? value.grouped : "\(value.grouped).$case"
  }

  func label(ofCase name: String, of type: NamedType) -> String? {
    type.isEnum && name == Shape.unknownKey ? nil : string(name)
  }

  func print(trying body: () -> Void, rethrowing fault: (String) -> String, to code: Code) {
    code.braces("try", closing: "} catch (error) {", body)
    code.indented { code.line("throw \(fault("error"));") }
    code.line("}")
  }

  /// A project may have the compiler refuse any other parameter that is unused.
  private func parameters(of function: Function) -> String {
    let used = function.body.names
    return function.parameters.map { "\(used.contains($0) ? "" : "_")\($0): \($1)" }.joined(
      separator: ", ")
  }

  func print(_ function: Function, to code: Code) {
    code.gap()
    code.braces(
      "\(schema == nil ? "" : "export ")function \(function.name)(\(parameters(of: function))): \(function.result ?? "void")"
    ) {
      code.append(function.body)
    }
    tested = []
  }

  func declare(closure: Function, to code: Code) -> String {
    code.braces("const \(closure.name) = () =>", closing: "};") { code.append(closure.body) }
    return closure.name
  }

  func print(
    _ head: String, calling callee: String, _ arguments: [String], _ last: Function, to code: Code
  ) {
    let arrow = "(\(parameters(of: last)))\(last.result.map { ": \($0)" } ?? "") =>"
    code.braces("\(head)\(callee)(\((arguments + [arrow]).joined(separator: ", "))", closing: "});")
    { code.append(last.body) }
  }

  // MARK: Adapters

  private func call(
    _ verb: String, _ type: NamedType, _ first: String, _ version: String, _ own: [String]
  ) -> String {
    let versions = strings(type.schema.versions)
    let arguments =
      [first]
      + (type.schema.hasVersions ? ["\(helper("pick"))(\(version), \(versions), \(versions))"] : [])
      + own
    return
      "\(qualified(verb + names.name(of: type), in: type.schema))(\(arguments.joined(separator: ", ")))"
  }

  func decoding(_ type: NamedType, _ bytes: String, version: String, _ own: [String]) -> String {
    call("decode", type, bytes, version, own)
  }

  func encoding(_ type: NamedType, _ value: String, version: String, _ own: [String]) -> String {
    call("encode", type, value, version, own)
  }
}

extension Tier {
  fileprivate var isBig: Bool { self > .medium }
}
