import WirejigCore
import WirejigLean

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

let escapeChecks = [
  Check("utf8", words("plain words, then é € 🌱")) { material in
    let bytes = material.rest
    var (parser, source, good) = (UTF8.ForwardParser(), bytes.makeIterator(), 0)
    while case .valid(let scalar) = parser.parseScalar(from: &source) { good += scalar.count }
    try expect(
      bytes.withExactCopy(UTF8Check.firstFault), good == bytes.count ? nil : good, plainHex(bytes))
  },
  Check("utf16", hexWords("fffe6100", "0061d83c")) { material in
    let bytes = material.rest
    let isLittle =
      bytes.starts(with: [0xFF, 0xFE]) || bytes.count > 1 && bytes[0] != 0 && bytes[1] == 0
    let isBig =
      bytes.starts(with: [0xFE, 0xFF]) || bytes.count > 1 && bytes[0] == 0 && bytes[1] != 0
    let units = (0..<bytes.count / 2).map {
      UInt16(bytes[2 * $0 + (isLittle ? 1 : 0)]) * 256 + UInt16(bytes[2 * $0 + (isLittle ? 0 : 1)])
    }
    try expect(
      UTF16Text(opening: bytes)?.units(in: bytes), isLittle || isBig ? units : nil, plainHex(bytes))
  },
  Check("string-writing", words("a\"b\\c/\n\r\t\u{8}\u{C}\u{1F}\u{7F}é")) { material in
    let short: [UInt8: String] = [
      8: "b", 9: "t", 10: "n", 12: "f", 13: "r", 0x22: "\"", 0x5C: "\\",
    ]
    let spelled = material.text.utf8.flatMap { byte -> [UInt8] in
      guard byte < 0x20 || byte == 0x22 || byte == 0x5C else { return [byte] }
      return Array("\\\(short[byte] ?? "u00" + plainHex([byte]))".utf8)
    }
    try expect(written { $0.jsonString(material.text) }, [0x22] + spelled + [0x22], "writing")
  },
  Check(
    "string-reading",
    words(#"a\"\\\/\b\f\n\r\t\u00e9\ud83c\udf31\uDBFF\uDFFF and some plain text é"#)
  ) { material in
    let text = [0x22] + material.rest + [0x22]
    var expected: [UInt8]?
    if case .string(let string)? = text.withExactCopy(ReferenceJSON.parse) {
      expected = Array(string.utf8)
    }
    try expect(scan(text) { Array(try $0.string().utf8) }, expected, material.text)
    try expect(
      scan(text) { try $0.skipValue() } != nil, expected != nil, "skipping \(material.text)")
  },
  Check("base64-writing") { material in
    let (bytes, text) = (material.rest, Data(material.rest).base64EncodedString())
    try expect(writtenText { $0.jsonBase64(bytes) }, "\"\(text)\"", "writing")
    try expect(scan("\"\(text)\"".utf8) { try $0.base64() }, bytes, text)
    try expect(coded(bytes, .base64), Array(text.utf8), "the coding")
    let uri = DataURI(mediaType: "image/png", data: bytes)
    let spelled = "\"data:image/png;base64,\(text)\""
    try expect(writtenText { try $0.jsonDataURI(uri) }, spelled, "writing")
    try expect(scan(spelled.utf8) { try $0.dataURI() }, uri, spelled)
    try expect(
      writtenText { try $0.jsonDataURI(DataURI(mediaType: "a,b", data: bytes)) }, nil,
      "a comma in the type")
  },
  Check("base64-reading", words("AZaz09+/", "QQ==", "QUI=")) { material in
    let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    let text = material.rest
    let digits = text.dropLast(
      [2, 1, 0].first { text.suffix($0) == ArraySlice(repeating: .ascii("="), count: $0) } ?? 0)
    let values = digits.compactMap(alphabet.firstIndex)
    let stream = values.flatMap { bits(of: UInt64($0), count: 6) }
    let expected =
      text.count % 4 == 0 && values.count == digits.count
      ? (0..<stream.count / 8).map { UInt8(number(of: stream[(8 * $0)...].prefix(8))) } : nil
    try expect(content(of: text, .base64), expected, "the coding of \(material.text)")
    guard !text.contains(.ascii("\\")), !text.contains(0x22) else { return }
    try expect(scan([0x22] + text + [0x22]) { try $0.base64() }, expected, material.text)
  },
  Check("hex", words("09afAF")) { material in
    let (text, expected) = (material.rest, plainBytes(inHex: material.rest))
    try expect(Hex.string(text), plainHex(text), "writing")
    try expect(
      writtenText { $0.jsonHex(text, upperCase: true) }, "\"\(plainHex(text).uppercased())\"",
      "writing")
    try expect(coded(text, .hex(upperCase: false)), Array(plainHex(text).utf8), "the coding")
    try expect(content(of: text, .hex(upperCase: true)), expected, "the coding of \(material.text)")
    guard !text.contains(.ascii("\\")), !text.contains(0x22) else { return }
    try expect(scan([0x22] + text + [0x22]) { try $0.hex() }, expected, material.text)
  },
  Check("form-reading", words("a=b+c&%C3%a9=%26&d&&=e")) { material in
    let pairs = material.rest.split(separator: .ascii("&")).map { pair in
      let key = pair.prefix { $0 != .ascii("=") }
      return [key, pair.dropFirst(key.count + 1)].compactMap(unescapedForm)
    }
    let found = material.rest.withExactCopy { bytes in
      (try? TextSyntax.form().transcript(of: bytes))?.json.withExactCopy(ReferenceJSON.parse)
    }
    let members = pairs.filter { $0.count == 2 }.map {
      JSONObject.Member(key: $0[0], value: .string($0[1]))
    }
    try expect(
      found?.description,
      members.count == pairs.count ? JSONValue.object(JSONObject(members)).description : nil,
      material.text)
  },
  Check("form-writing") { material in
    let kept = Set("*-._0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".utf8)
    let text = material.text.utf8.map {
      kept.contains($0)
        ? String(Unicode.Scalar($0)) : $0 == 0x20 ? "+" : "%" + plainHex([$0]).uppercased()
    }
    let found = writtenText { output in
      try TextSyntax.form().write(to: &output) { json throws(EncodeError) in
        try json.jsonValue(["k": .string(material.text)])
      }
    }
    try expect(found, "k=" + text.joined(), "writing")
  },
]

private func unescapedForm(_ text: ArraySlice<UInt8>) -> String? {
  guard !text.contains(where: { $0 < 0x20 }) else { return nil }
  let parts = text.map { $0 == .ascii("+") ? 0x20 : $0 }.split(
    separator: .ascii("%"), omittingEmptySubsequences: false)
  var bytes = Array(parts[0])
  for part in parts.dropFirst() {
    guard part.count >= 2, let byte = plainBytes(inHex: part.prefix(2)) else { return nil }
    bytes += byte + part.dropFirst(2)
  }
  return validText(bytes)
}
