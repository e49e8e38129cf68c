import WirejigCore

/// RFC 8259 read in the plainest way, with none of Core's scanning, for the scanner to be held to.
package struct ReferenceJSON {
  private struct Invalid: Error {}

  private var rest: ArraySlice<Unicode.Scalar>

  package static func parse(_ bytes: UnsafeRawBufferPointer) -> JSONValue? {
    let text = String(decoding: bytes, as: UTF8.self)
    guard text.utf8.elementsEqual(bytes) else { return nil }
    var parser = Self(rest: Array(text.unicodeScalars)[...])
    let value = try? parser.value(depth: 0)
    return parser.rest.isEmpty ? value : nil
  }

  private mutating func value(depth: Int) throws -> JSONValue {
    skipSpace()
    defer { skipSpace() }
    if take("null") { return .null }
    if take("true") { return true }
    if take("false") { return false }
    if rest.first == "\"" { return .string(try string()) }
    let isArray = take("[")
    guard isArray || take("{") else { return try number() }
    guard depth < JSONScanner.maximumDepth else { throw Invalid() }
    var members: [JSONObject.Member] = []
    skipSpace()
    while !take(isArray ? "]" : "}") {
      guard members.isEmpty || take(",") else { throw Invalid() }
      skipSpace()
      let key = isArray ? "" : try string()
      skipSpace()
      guard isArray || take(":") else { throw Invalid() }
      members.append(JSONObject.Member(key: key, value: try value(depth: depth + 1)))
    }
    return isArray ? .array(members.map(\.value)) : .object(JSONObject(members))
  }

  private mutating func number() throws -> JSONValue {
    let start = rest
    _ = take("-")
    if !take("0") { try digits() }
    if take(".") { try digits() }
    if take("e") || take("E") {
      _ = take("+") || take("-")
      try digits()
    }
    let literal = String(String.UnicodeScalarView(start[..<rest.startIndex]))
    return .number(JSONNumber(checkedLiteral: literal))
  }

  private mutating func digits() throws {
    let count = rest.prefix { $0 >= "0" && $0 <= "9" }.count
    guard count > 0 else { throw Invalid() }
    rest = rest.dropFirst(count)
  }

  private mutating func string() throws -> String {
    let escapes: [Unicode.Scalar: UInt16] = [
      "\"": 0x22, "\\": 0x5C, "/": 0x2F, "b": 8, "f": 12, "n": 10, "r": 13, "t": 9,
    ]
    guard take("\"") else { throw Invalid() }
    var units: [UInt16] = []
    while !take("\"") {
      guard let next = rest.popFirst(), next >= " " else { throw Invalid() }
      if next != "\\" {
        units += next.utf16
      } else if take("u") {
        let digits = rest.prefix(4).filter(\.isASCII).compactMap { Character($0).hexDigitValue }
        guard digits.count == 4 else { throw Invalid() }
        units.append(UInt16(digits.reduce(0) { $0 * 16 + $1 }))
        rest = rest.dropFirst(4)
      } else {
        guard let letter = rest.popFirst(), let unit = escapes[letter] else { throw Invalid() }
        units.append(unit)
      }
    }
    let text = String(decoding: units, as: UTF16.self)
    guard text.utf16.elementsEqual(units) else { throw Invalid() }
    return text
  }

  private mutating func take(_ word: String) -> Bool {
    guard rest.starts(with: word.unicodeScalars) else { return false }
    rest = rest.dropFirst(word.utf8.count)
    return true
  }

  private mutating func skipSpace() {
    rest = rest.drop { $0 == " " || $0 == "\t" || $0 == "\n" || $0 == "\r" }
  }
}
