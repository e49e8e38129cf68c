import WirejigCore
import WirejigEngine

extension WireMessage {
  /// What was decoded must encode, the same into any buffer, and decode to the same value.
  package func checkRoundTrip(_ version: Version) throws {
    let bytes: [UInt8]
    do { bytes = try encoded(version: version) } catch {
      throw OracleFailure("\(self) was decoded, but does not encode: \(error)")
    }
    let again = bytes.withExactCopy { bytes in
      Result { try Self(decoding: bytes, version: version) }
    }
    try require(
      (try? again.get()) == self, "\(self) is written as \(Hex.string(bytes)), which is \(again)")
    try require(try encodedSize(version: version) == bytes.count, "encodedSize is wrong")
    for size in [bytes.count, bytes.count - 1] where size >= 0 {
      let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: size, alignment: 1)
      defer { buffer.deallocate() }
      let written = Result { () throws(EncodeError) in try encode(into: buffer, version: version) }
      try require(
        size < bytes.count
          ? written.failure?.code == .bufferTooSmall
          : written == .success(size) && bytes.elementsEqual(buffer),
        "encoding \(bytes.count) bytes into a buffer of \(size) gives \(written)")
    }
  }
}

extension Interpreter {
  /// The same for the interpreter. Invalid bytes pass.
  package func checkRoundTrip(of bytes: [UInt8]) throws {
    guard let value = decode(bytes, detail: .spans).value else { return }
    let again = Result { () throws(EncodeError) in decode(try encode(value)).value }
    try require(
      (try? again.get()) == value || reference.excuses(again.failure),
      "\(reference.label): \(Hex.string(bytes)) is \(value), but after encoding \(again)")
  }
}

extension DecodeError {
  /// An error must point into its input, and say something.
  package func check(against bytes: UnsafeRawBufferPointer) throws {
    try require(
      (0...bytes.count).contains(offset) && !message.isEmpty && description.utf8.count > 8,
      "the error '\(self)' does not fit an input of \(bytes.count) bytes")
  }
}
