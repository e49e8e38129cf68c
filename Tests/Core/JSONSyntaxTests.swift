import Testing
import WirejigCore
import WirejigTestSupport

struct JSONSyntaxTests {
  static let sample = Array(
    #"""
    { "a": [1, -0.5e+10, 2E-3, true, false, null, {}, []], "é€😀": "\"\\\/\b\f\n\r\t",
      "\u00e9\ud83d\ude00": {"a long key without escapes": "a long value without escapes"} }
    """#.utf8)

  @Test(arguments: [true, false])
  func everyStrictPrefixOfAnObjectNeedsMoreBytes(keepsValues: Bool) {
    #expect(syntaxFault(in: Self.sample, keepsValues: keepsValues) == nil)
    for count in Self.sample.indices {
      let error = syntaxFault(in: Self.sample[..<count], keepsValues: keepsValues)
      #expect(error?.needsMoreBytes == true)
      #expect(error?.offset == count)
    }
  }

  @Test func keepingAndCheckingAgreeOnMutatedText() throws {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<4000 {
      let bytes = random.mutate(Self.sample)
      let error = syntaxFault(in: bytes)
      #expect(syntaxFault(in: bytes, keepsValues: false) == error)
      if let error {
        #expect((0...bytes.count).contains(error.offset))
      } else {
        let value = try JSONValue(decoding: bytes)
        #expect(try JSONValue(decoding: try value.encoded()) == value)
      }
    }
  }

  @Test(arguments: [
    ("[1,]", 2, "a trailing comma"), ("{'a':1}", 1, "a single quote"),
    ("[01]", 1, "a leading zero"),
    ("\u{FEFF}{}", 0, "a byte order mark"), ("[1 // one\n]", 3, "a comment"), ("NaN", 0, "'NaN'"),
    ("{“a”:1}", 1, "a curly quote"), ("\"a\nb\"", 2, "a line break"), ("1\0", 1, "the byte 0x00"),
    (#""\udc00""#, 1, "half a surrogate pair"), (#""\ud800\u0041""#, 1, "half a surrogate pair"),
  ])
  func commonMistakesAreNamed(text: String, offset: Int, found: String) {
    let error = syntaxFault(in: text.utf8)
    #expect(error?.code == .invalidJSON)
    #expect(error?.offset == offset)
    #expect(error?.found == found)
  }

  @Test(arguments: [("[", "]"), (#"{"a":"#, "}")], [true, false])
  func nestingStopsAtTheLimit(brackets: (String, String), keepsValues: Bool) {
    func nested(_ depth: Int) -> DecodeError? {
      let text =
        String(repeating: brackets.0, count: depth) + "0"
        + String(repeating: brackets.1, count: depth)
      return syntaxFault(in: text.utf8, keepsValues: keepsValues)
    }
    #expect(nested(128) == nil)
    #expect(nested(129)?.code == .tooDeep)
    #expect(nested(129)?.offset == 128 * brackets.0.count)
  }

  @Test func writingHasTheSameDepthLimit() throws {
    let deepest = (0..<128).reduce(JSONValue.null) { inner, _ in [inner] }
    #expect(try deepest.encoded().count == 260)
    let error = #expect(throws: EncodeError.self) { try JSONValue.array([deepest]).encoded() }
    #expect(error?.code == .tooDeep)
    #expect(JSONValue.array([deepest]).description.count == 262)
  }

  @Test func siblingsDoNotAddToTheDepth() throws {
    let wide = JSONValue.array(Array(repeating: [["a": []]], count: 200))
    #expect(try JSONValue(decoding: try wide.encoded()) == wide)
  }
}
