import WirejigCore
import WirejigLean

func expect<Value: Equatable>(_ found: Value, _ expected: Value, _ what: @autoclosure () -> String)
  throws
{
  try require(found == expected, "\(what()) gives \(found), but the reference \(expected)")
}

/// What `body` reads from an exact copy, and how far it gets; nil if it throws.
func read<Value>(_ bytes: [UInt8], _ body: (inout ByteReader) throws -> Value) -> (
  value: Value, end: Int
)? {
  bytes.withExactCopy { bytes in
    var input = ByteReader(bytes)
    return (try? body(&input)).map { ($0, input.offset) }
  }
}

/// What `body` reads from an exact copy, if that is all of it.
func scan<Value>(_ text: some Sequence<UInt8>, _ body: (inout JSONScanner) throws -> Value)
  -> Value?
{
  Array(text).withExactCopy { bytes in
    var input = JSONScanner(bytes)
    return (try? body(&input)).flatMap { (try? input.expectEnd()) == nil ? nil : $0 }
  }
}

func written(_ body: (inout ByteWriter) throws -> Void) -> [UInt8]? {
  try? ByteWriter.collect(body)
}

func writtenText(_ body: (inout ByteWriter) throws -> Void) -> String? {
  written(body).map { String(decoding: $0, as: UTF8.self) }
}

/// Nil unless it is well-formed UTF-8, as the standard library sees it.
func validText(_ bytes: some Collection<UInt8>) -> String? {
  let text = String(decoding: bytes, as: UTF8.self)
  return text.utf8.elementsEqual(bytes) ? text : nil
}

func plainHex(_ bytes: some Sequence<UInt8>) -> String {
  bytes.map { String($0, radix: 16).padded(to: 2) }.joined()
}

/// The bytes that some pairs of hex digits spell.
func plainBytes(inHex digits: some Collection<UInt8>) -> [UInt8]? {
  let values = digits.compactMap { $0 < 0x80 ? Character(Unicode.Scalar($0)).hexDigitValue : nil }
  guard values.count == digits.count, values.count % 2 == 0 else { return nil }
  return stride(from: 0, to: values.count, by: 2).map { UInt8(values[$0] * 16 + values[$0 + 1]) }
}

func hexWords(_ texts: String...) -> [[UInt8]] { texts.compactMap { plainBytes(inHex: $0.utf8) } }

extension String {
  func padded(to width: Int) -> String {
    String(repeating: "0", count: Swift.max(0, width - utf8.count)) + self
  }
}
