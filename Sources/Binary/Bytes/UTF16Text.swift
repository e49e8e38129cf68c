/// UTF-16, as Windows saves text.
package struct UTF16Text {
  private let isLittleEndian: Bool

  /// Nil unless the text opens with a byte order mark, or has a zero beside its first character.
  package init?(opening bytes: some Collection<UInt8>) {
    guard let first = bytes.first, let second = bytes.dropFirst().first else { return nil }
    let isMarked = min(first, second) == 0xFE && max(first, second) == 0xFF
    guard isMarked || (first == 0) != (second == 0) else { return nil }
    isLittleEndian = first > second
  }

  /// The code units in some bytes. An odd last byte is left out.
  package func units(in bytes: [UInt8]) -> [UInt16] {
    stride(from: 1, to: bytes.count, by: 2).map { index in
      let unit = UInt16(bytes[index - 1]) << 8 | UInt16(bytes[index])
      return isLittleEndian ? unit.byteSwapped : unit
    }
  }
}
