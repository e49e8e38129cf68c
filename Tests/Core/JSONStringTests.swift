import Testing
import WirejigCore

struct JSONStringTests {
  private func string(_ text: String) throws -> [UInt8] {
    Array(try scanning(text.utf8) { try $0.string() }.utf8)
  }

  @Test(arguments: [
    (#""\"\\\/\b\f\n\r\t""#, "\"\\/\u{8}\u{C}\n\r\t"), (#""a\u0000b""#, "a\0b"),
    (#""\u00e9\u00C9\uFFFF""#, "\u{E9}\u{C9}\u{FFFF}"), (#""\\u0041""#, #"\u0041"#),
    (#""\ud800\udc00\uDBFF\uDFFF""#, "\u{10000}\u{10FFFF}"),
    ("\"\u{FEFF}\u{7F}\"", "\u{FEFF}\u{7F}"),
  ])
  func escapesGiveTheirCharacters(text: String, expected: String) throws {
    #expect(try string(text) == Array(expected.utf8))
  }

  @Test func onlyWhatMustBeEscapedIs() {
    #expect(
      written { $0.jsonString("\"\\/\u{8}\u{C}\n\r\t\0\u{1F} \u{7F}€\u{2028}") }
        == #""\"\\/\b\f\n\r\t\u0000\u001f "# + "\u{7F}€\u{2028}\"")
  }

  @Test func anyCharacterSurvivesAtAnyPlaceInAWord() throws {
    let scalars = (0...0x80).map { Unicode.Scalar(UInt8($0)) } + ["€", "😀"]
    for scalar in scalars {
      for place in 0..<18 {
        let text = String(repeating: "a", count: place) + String(scalar) + "0123456789"
        #expect(try string(written { $0.jsonString(text) }) == Array(text.utf8))
      }
    }
  }

  @Test func aLongStringWithEscapesIsWhole() throws {
    let text = "\"" + String(repeating: #"ab\n"#, count: 2000) + "\""
    #expect(try string(text) == Array(String(repeating: "ab\n", count: 2000).utf8))
    #expect(try scanning(text.utf8) { try $0.stringToken().count } == 6000)
  }

  @Test func jsonInsideAStringIsReadAndWritten() throws {
    let text = try written { output in
      try output.quoted { inner throws(EncodeError) in try inner.jsonValue(["a": "\n"]) }
    }
    #expect(text == #""{\"a\":\"\\n\"}""#)
    func inner(_ text: String) throws -> JSONValue {
      try scanning(text.utf8) { input in
        try input.quoted(allowsSpace: true) { inner throws(DecodeError) in try inner.value() }
      }
    }
    #expect(try inner(text) == ["a": "\n"])
    #expect(fault { try inner(#""[1""#) }?.code == .invalidFormat)
  }
}
