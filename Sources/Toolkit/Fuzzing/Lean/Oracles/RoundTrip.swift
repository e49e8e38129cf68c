import WirejigBinary

extension WireMessage {
  /// What was decoded must encode, the same into any buffer, and decode to the same value.
  package func checkRoundTrip(_ version: Version) throws {
    let bytes: [UInt8]
    do { bytes = try encoded(version: version) } catch {
      throw OracleFailure("\(self) was decoded, but does not encode: \(error)")
    }
    try checkReading(bytes, version)
    try checkWriting(bytes, version)
  }

  package func checkReading(_ bytes: [UInt8], _ version: Version) throws {
    let again = bytes.withExactCopy { bytes in
      Result { try Self(decoding: bytes, version: version) }
    }
    try require(
      (try? again.get()) == self, "\(self) is written as \(Hex.string(bytes)), which is \(again)")
  }

  /// It must fill a buffer of just that size with the same bytes, and fit none that is smaller.
  package func checkWriting(_ bytes: [UInt8], _ version: Version) throws {
    try require(try encodedSize(version: version) == bytes.count, "encodedSize is wrong")
    let smaller = Int(bytes.withUnsafeBytes(InputHash.init).number >> 16) % max(1, bytes.count)
    for size in [bytes.count, bytes.count - 1, smaller] where size >= 0 {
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

extension EncodeError {
  /// An error must say something, and its line must have its parts.
  package func check() throws {
    try require(
      !message.isEmpty && !(expected + found).isEmpty
        && [path, message, rule ?? ""].allSatisfy { $0.isEmpty || description.after($0) != nil },
      "the error '\(self)' lacks a part")
  }

  /// Whether a decoded value may rightly fail to encode in this way. Encoding fills in defaults and spells
  /// text, digits and codings afresh, which can take it past a size limit, or out of its frame in a binary type.
  package func isExcused(respelled: Bool) -> Bool {
    code == .tooLarge
      || respelled && [.outOfRange, .lengthMismatch, .ambiguousValue].contains(code)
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

extension Result {
  package var failure: Failure? { if case .failure(let error) = self { error } else { nil } }
}
