import Testing
import WirejigCore
import WirejigTestSupport

struct UTF8Tests {
  /// Where the standard library's own parser first fails.
  private func referenceFault(in bytes: [UInt8]) -> Int? {
    var parser = UTF8.ForwardParser()
    var input = bytes.makeIterator()
    var offset = 0
    while true {
      switch parser.parseScalar(from: &input) {
      case .valid(let scalar): offset += scalar.count
      case .emptyInput: return nil
      case .error: return offset
      }
    }
  }

  private func agrees(_ bytes: [UInt8]) -> Bool {
    let expected = referenceFault(in: bytes)
    return bytes.withUnsafeBytes(UTF8Check.firstFault) == expected
      && syntaxFault(in: [0x22] + bytes + [0x22])?.offset == expected.map { $0 + 1 }
  }

  @Test func everyLeadByteAgreesWithTheStandardLibraryAtEveryBound() {
    let bounds: [UInt8] = [0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0]
    let tails = ["", "80", "bf", "7f", "c0", "8080", "bfbf", "807f", "80c0", "808080"].map(hex)
    for lead in 0x80...UInt8.max {
      #expect(agrees([lead]))
      for second in bounds { #expect(tails.allSatisfy { agrees([lead, second] + $0) }) }
    }
  }

  @Test func faultsAreFoundAtAnyPlaceInLongerText() {
    var random = SeededGenerator(seed: 1)
    let text = Array("plain words first, then é, € and 😀, then plain words again".utf8)
    for _ in 0..<3000 {
      let bytes = random.mutate(Array(text.dropFirst(.random(in: 0..<8, using: &random))))
      if bytes.contains(where: { $0 < 0x20 || $0 == 0x22 || $0 == 0x5C }) { continue }
      #expect(agrees(bytes), "\(bytes)")
    }
  }

  @Test func textComparesByteForByte() throws {
    try reading(Array("\u{E9}".utf8)) { input in
      let text = try input.text(count: 2)
      #expect(text == "\u{E9}")
      #expect(!(text == "e\u{301}"))
    }
  }
}
