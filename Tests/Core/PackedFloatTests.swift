import Testing
import WirejigCore

/// A codec's transcript holds a float's bits where the evaluator's holds its digits.
struct PackedFloatTests {

  @Test(
    arguments: [
      0, -0.0, 1, -7, 1.5, 0.1, 300, 0x1p53, 0x1p63, 0x1p64, 1e23, 1e39, 1e300,
      .leastNonzeroMagnitude,
      0x1.000001p0, 0x1.000003p0,
      .infinity, .nan, Double(bitPattern: 0x7B7B_5B5B_2222_2C7E),
    ] as [Double])
  func everyReaderFindsTheSameValueOrError(_ value: Double) {
    let readers: [(inout JSONScanner) throws -> Any] = [
      { try $0.double() }, { try $0.float() }, { try $0.integer(UInt8.self) },
      { try $0.integer(UInt64.self) },
      { try $0.value() }, { try $0.skipValue() }, { try $0.expect(1.5) }, { try $0.bool() },
      { try $0.string() },
    ]
    let item = [0xFB] + withUnsafeBytes(of: value.bitPattern.bigEndian, Array.init)
    for reader in readers {
      let outcomes = [true, false].map { packsFloats in
        ([0x82] + item + item).withUnsafeBytes { bytes in
          Result { () throws(DecodeError) in
            try TextSyntax.cbor.read(bytes, keepsValues: true, packsFloats: packsFloats) {
              input throws(DecodeError) in
              try input.array { input throws(DecodeError) in
                do { return "\(try reader(&input))" } catch {
                  throw error as? DecodeError
                    ?? DecodeError(.invalidJSON, at: 0, expected: "", found: "")
                }
              }
            }
          }
        }
      }
      #expect(outcomes[0] == outcomes[1])
    }
  }

  @Test func jsonHasNone() {
    let text = Array("~12345678~".utf8)
    #expect(fault { try scanning(text) { try $0.double() } }?.code == .invalidJSON)
    #expect(syntaxFault(in: text, keepsValues: false)?.code == .invalidJSON)
  }
}
