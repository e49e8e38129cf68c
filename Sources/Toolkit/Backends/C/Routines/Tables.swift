import WirejigCompiler
import WirejigCore

/// The constants and small functions at the top of a source file, each there once.
final class Tables {
  /// C99 promises no longer string literal than 4,095 bytes.
  private static let longestLiteral = 4000

  let code = Code()
  private let names: Namespace
  private var known: [String: String] = [:]
  private var unfinished: [String: Int] = [:]

  init(_ names: Namespace) { self.names = names }

  private func name(_ noun: String, for key: String) -> (name: String, isNew: Bool) {
    if let name = known[key] { return (name, false) }
    let name = names.name("\(noun) \(known.count + 1)")
    known[key] = name
    return (name, true)
  }

  /// - Parameter suffix: `[]` for an array.
  func constant(_ type: String, _ noun: String, suffix: String = "", _ initializer: String)
    -> String
  {
    let (name, isNew) = name(noun, for: type + suffix + initializer)
    if isNew { code.line("static const \(type) \(name)\(suffix) = \(initializer);") }
    return name
  }

  func function(_ result: String, _ noun: String, _ parameters: String, _ body: Code) -> String {
    let (name, isNew) = name(noun, for: parameters + body.text)
    guard isNew else { return name }
    code.gap()
    code.block("static \(result) \(name)(\(parameters))") { code.append(body) }
    code.gap()
    return name
  }

  private func array(_ bytes: [UInt8]) -> String {
    constant("uint8_t", "bytes", suffix: "[]", bytes.cInitializer)
  }

  func bytes(_ bytes: [UInt8]) -> String {
    bytes.count <= Self.longestLiteral
      ? "WJ_BYTES(\(bytes.cLiteral))" : "(wj_bytes){\(array(bytes)), \(bytes.count)}"
  }

  /// An initializer of a `wj_text`.
  func text(_ text: String) -> String {
    let bytes = Array(text.utf8)
    return bytes.count <= Self.longestLiteral
      ? "WJ_TEXT(\(text.cLiteral))" : "{(const char *)\(array(bytes)), \(bytes.count)}"
  }

  /// Takes all the spellings of each name.
  func names(_ spellings: [[String]]) -> String {
    guard !spellings.isEmpty else { return "NULL" }
    let bytes =
      spellings.map { Array($0.map { Array($0.utf8) }.joined(separator: [0xFE])) }.joined(
        separator: [0xFF]) + [0xFD]
    guard bytes.count <= Self.longestLiteral else { return "(const char *)\(array(bytes))" }
    return spellings.map { $0.map(\.cLiteral).joined(separator: " WJ_OR ") }.joined(
      separator: " WJ_NEXT ") + " WJ_END"
  }

  func names(_ cases: CaseNames) -> String {
    names(
      cases.spellings.map {
        $0.map {
          if case .string(let text) = $0 { text } else { WideInteger($0)?.description ?? "" }
        }
      })
  }

  func pattern(_ pattern: TextPattern) -> String {
    func list(_ numbers: [some BinaryInteger]) -> String {
      "{\(numbers.map(\.description).joined(separator: ", "))}"
    }
    let columns = constant("uint8_t", "columns", suffix: "[]", list(pattern.columns))
    let rows = constant("uint16_t", "rows", suffix: "[]", list(pattern.rows))
    return "&" + constant("wj_pattern", "pattern", "{\(columns), \(rows), \(pattern.rowLength)}")
  }

  func digits(_ digits: Digits) -> String {
    let parts: [any CustomStringConvertible] = [
      digits.radix, digits.isUpperCase, digits.isSignWritten, digits.whole,
      digits.places.lowerBound, digits.places.upperBound, digits.size ?? 0,
    ]
    return "&"
      + constant("wj_digits", "digits", "{\(parts.map(\.description).joined(separator: ", "))}")
  }

  /// What the runtime calls a coding, and its parameters.
  func coding(_ coding: Coding) -> (name: String, parameters: String) {
    func parameters(_ members: String) -> String {
      "&" + constant("wj_coding", "coding", "{\(members)}")
    }
    switch coding.kind {
    case .escaped(let escape, let bytes, let codes, let flip):
      return (
        "escaped",
        parameters(
          ".escape = \(escape.hex), .flip = \(flip?.hex ?? "-1"), .bytes = {\(array(bytes)), \(bytes.count)}, .codes = \(array(codes))"
        )
      )
    case .cobs: return ("cobs", "NULL")
    case .base64: return ("base64", "NULL")
    case .hex: return ("hex", "NULL")
    case .trimmedZeros(let size, let kept, let areLeading):
      return (
        "trimmed_zeros",
        parameters(
          ".size = \(size), .kept = \(kept), .order = \(areLeading ? "WJ_BIG" : "WJ_LITTLE")")
      )
    case .trimmedSign(let size, let kept):
      return ("trimmed_sign", parameters(".size = \(size), .kept = \(kept)"))
    case .shuffled(let places):
      return ("shuffled", parameters(".bytes = {\(array(places)), \(places.count)}"))
    case .halfFloat(let order): return ("half", parameters(".order = \(order.cLiteral)"))
    }
  }

  /// A function from the bytes ahead to the index of their case.
  func selector(_ selector: BinarySelector) -> String {
    let body = Code()
    let last = selector.signs.firstIndex(of: .always)
    for (index, sign) in selector.signs.prefix(last ?? .max).enumerated() {
      var test = Test.always
      if case .size(let size) = sign {
        test = Value.size("ahead.size").isIn(IntegerSet(WideInteger(size)))
      }
      if case .prefix(let prefix) = sign {
        test = Test(
          selector.runsToEnd
            ? "wj_starts_with(ahead, \(bytes(prefix)))"
            : "wj_may_start_with(ahead, \(bytes(prefix)))")
      }
      body.line("if (\(test.yes)) return \(index);")
    }
    if body.lines.isEmpty { body.line("(void)ahead;") }
    body.line("return \(last?.description ?? "WJ_NONE");")
    return function("size_t", "selector", "wj_bytes ahead", body)
  }

  func constant(_ value: JSONValue) -> String {
    "&" + constant("wj_constant", "constant", initializer(value))
  }

  private func initializer(_ value: JSONValue) -> String {
    switch value {
    case .null: return "{.kind = WJ_NULL}"
    case .array: return "{.kind = WJ_ARRAY}"
    case .bool(let truth): return "{.kind = WJ_BOOL, .bits = \(truth ? 1 : 0)}"
    case .string(let string): return "{.kind = WJ_STRING, .text = \(text(string))}"
    case .number(let number):
      let digits = WideInteger(value)?.description ?? number.description
      return "{.kind = WJ_NUMBER, .text = \(text(digits)), .bits = \(number.double.bitPattern.hex)}"
    case .object(let tagged):
      let number = tagged[ItemSpelling.tagKey].flatMap(WideInteger.init) ?? 0
      return
        "{.kind = WJ_ITEM, .bits = \(number.cLiteral), .content = \(constant(tagged[ItemSpelling.contentKey] ?? .null))}"
    }
  }

  /// The arguments of `wj_select_by_shape`.
  func shapes(_ shapes: [JSONSelector.Shape]) -> String {
    var keys: [String] = []
    for key in shapes.flatMap(\.keys) where !keys.contains(key) { keys.append(key) }
    let rows = shapes.map { shape in
      let kinds = shape.kinds.map { "WJ_\("\($0)".uppercased())" }.joined(separator: " | ")
      let mask = shape.keys.reduce(UInt64(0)) { $0 | 1 << (keys.firstIndex(of: $1) ?? 0) }
      let elements = shape.constants.sorted { $0.key < $1.key }.map {
        "{\($0), \(initializer($1))}"
      }
      let table =
        elements.isEmpty
        ? "NULL"
        : constant("wj_element", "elements", suffix: "[]", "{\(elements.joined(separator: ", "))}")
      return "{\(kinds.isEmpty ? "0" : kinds), \(mask.hex), \(table), \(elements.count)}"
    }
    return
      "\(names(keys.map { [$0] })), \(constant("wj_shape", "shapes", suffix: "[]", "{\(rows.joined(separator: ", "))}")), \(shapes.count)"
  }

  /// Those of some protobuf keys that are numbers.
  func fieldNumbers(_ keys: [String]) -> String {
    let numbers = keys.compactMap(ItemSpelling.digits)
    return numbers.isEmpty
      ? "NULL"
      : constant(
        "uint32_t", "numbers", suffix: "[]", "{\((numbers + ["0"]).joined(separator: ", "))}")
  }

  /// Versions in which a message and all inside it are alike share their tables.
  func fields(of message: Int, in table: ProtobufTable) -> String {
    let (name, isNew) = name("fields", for: table.signature(of: message))
    let fields = table.messages[message]
    if let count = unfinished.removeValue(forKey: name) {
      code.line("static const wj_field \(name)[\(count)];")
    }
    guard isNew else { return name }
    unfinished[name] = fields.count + 1
    let rows = fields.map { field in
      var (rule, detail, inner) = ("\(field.rule)", "0", "NULL")
      if case .map(let key) = field.rule { (rule, detail) = ("map", key.cLiteral) }
      if case .oneof(let index) = field.rule { (rule, detail) = ("oneof", "\(index)") }
      if case .message(let index) = field.kind { inner = self.fields(of: index, in: table) }
      return
        "{\(field.number), \(field.kind.cLiteral), WJ_RULE_\(rule.uppercased()), \(detail), \(inner)},"
    }
    unfinished[name] = nil
    code.block("static const wj_field \(name)[\(fields.count + 1)] =", closing: "};") {
      for row in rows + ["{0, 0, 0, 0, NULL},"] { code.line(row) }
    }
    return name
  }
}

extension ProtobufField.Kind {
  fileprivate var cLiteral: String {
    if case .message = self { "WJ_FIELD_MESSAGE" } else { "WJ_FIELD_\("\(self)".uppercased())" }
  }
}

extension ProtobufTable {
  /// A message and those inside it, numbered in the order in which they are met.
  fileprivate func signature(of message: Int) -> String {
    var (order, places, text) = ([message], [message: 0], "")
    var index = 0
    while index < order.count {
      for var field in messages[order[index]] {
        if case .message(let inner) = field.kind {
          if places[inner] == nil {
            places[inner] = order.count
            order.append(inner)
          }
          field.kind = .message(places[inner] ?? 0)
        }
        text += "\(field.number) \(field.kind) \(field.rule),"
      }
      (text, index) = (text + ";", index + 1)
    }
    return text
  }
}

extension CaseNames {
  var cOptions: String {
    let options = (isOpen ? ["WJ_OPEN"] : []) + (ignoresCase ? ["WJ_ANY_CASE"] : [])
    return options.isEmpty ? "0" : options.joined(separator: " | ")
  }
}
