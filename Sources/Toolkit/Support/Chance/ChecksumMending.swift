import WirejigBinary

extension [UInt8] {
  /// The same bytes with each checksum as the others give it, where that can be done in place.
  /// - Parameter fault: Why a decoder refuses some bytes, if it does.
  package func mendingChecksums(by fault: ([UInt8]) -> DecodeError?) -> [UInt8] {
    var bytes = self
    for _ in 0..<3 {
      guard let error = fault(bytes), error.code == .badChecksum,
        let wrong = UInt64(error.found.dropFirst(2), radix: 16),
        let right = UInt64(error.expected.dropFirst(2), radix: 16),
        let mended = bytes.respelling(wrong, as: right, at: error.offset)
      else { break }
      bytes = mended
    }
    return bytes
  }

  /// Finds the width and spelling in which a number stands there, and keeps them.
  private func respelling(_ old: UInt64, as new: UInt64, at offset: Int) -> [UInt8]? {
    for width in Swift.max(1, 8 - (old | new).leadingZeroBitCount / 8)...8 {
      for spell in Self.spellings where dropFirst(offset).starts(with: spell(old, width)) {
        let spelled = spell(new, width)
        return self[..<offset] + spelled + self[(offset + spelled.count)...]
      }
    }
    return nil
  }

  private static let spellings: [@Sendable (UInt64, _ width: Int) -> [UInt8]] = [
    { bigEndian($0, $1).reversed() }, { bigEndian($0, $1) },
    { Array(Hex.string(bigEndian($0, $1)).uppercased().utf8) },
    { Array(Hex.string(bigEndian($0, $1)).utf8) },
  ]

  private static func bigEndian(_ number: UInt64, _ width: Int) -> [UInt8] {
    ByteWriter.collect { $0.integer(number, byteCount: width, .big) }
  }
}
