/// The bytes that stand for no value.
@_documentation(visibility: internal)
public struct Marker: Equatable, Sendable {
  package enum Match: Equatable, Sendable {
    case start
    /// Nothing may follow them.
    case whole
    /// Any NaN of their size counts.
    case notANumber(ByteOrder)
  }

  package let bytes: [UInt8]
  package let match: Match

  /// - Parameter isWhole: False where a value always has their size.
  public init(_ bytes: [UInt8], isWhole: Bool) {
    (self.bytes, match) = (bytes, isWhole ? .whole : .start)
  }

  /// For a float of 4 or 8 bytes.
  public init(notANumber byteCount: Int, _ order: ByteOrder) {
    let quiet = byteCount == 4 ? UInt64(Float.nan.bitPattern) : Double.nan.bitPattern
    bytes = ByteWriter.collect { $0.integer(quiet, byteCount: byteCount, order) }
    match = .notANumber(order)
  }

  /// Reads it if it is ahead.
  public func take(from input: inout ByteReader) -> Bool {
    guard matches(input.bytes(from: input.offset, to: input.offset + input.remaining)) else {
      return false
    }
    input.position += bytes.count
    return true
  }

  /// Throws if what was written since `start` would be read as no value.
  public func expectOther(in output: borrowing ByteWriter, since start: Int) throws(EncodeError) {
    guard matches(output.bytes(from: start, to: output.offset)) else { return }
    throw .ambiguous("its bytes stand for no value")
  }

  private func matches(_ ahead: UnsafeRawBufferPointer) -> Bool {
    switch match {
    case .start: return ahead.starts(with: bytes)
    case .whole: return ahead.count == bytes.count && ahead.elementsEqual(bytes)
    case .notANumber(let order):
      guard let word = ByteWindow(ahead).peekInteger(at: 0, byteCount: bytes.count, order) else {
        return false
      }
      return bytes.count == 4
        ? Float(bitPattern: UInt32(word)).isNaN : Double(bitPattern: word).isNaN
    }
  }
}
