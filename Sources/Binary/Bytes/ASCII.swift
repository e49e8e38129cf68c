extension UInt8 {
  @inlinable @inline(__always)
  package static func ascii(_ scalar: Unicode.Scalar) -> UInt8 {
    UInt8(truncatingIfNeeded: scalar.value)
  }

  @inlinable @inline(__always)
  package var isDigit: Bool { self &- 0x30 < 10 }

  @inlinable @inline(__always)
  package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }

  @inlinable @inline(__always)
  package var isJSONSpace: Bool { self == 0x20 || self == 0x0A || self == 0x0D || self == 0x09 }
}

/// Tests on eight bytes at once. Each result has the top bit set in the lowest byte that passes;
/// higher bytes may be marked wrongly, so use only "is it zero" and the first mark.
extension UInt64 {
  @inlinable @inline(__always)
  package static func repeating(_ byte: UInt8) -> UInt64 { UInt64(byte) &* 0x0101_0101_0101_0101 }

  /// A mask of the lowest `count` bytes.
  @inlinable @inline(__always)
  package static func lowBytes(_ count: Int) -> UInt64 {
    count <= 0 ? 0 : count >= 8 ? .max : (1 &<< UInt64(truncatingIfNeeded: 8 &* count)) &- 1
  }

  @inlinable @inline(__always)
  package func marksBytes(below bound: UInt8) -> UInt64 {
    (self &- .repeating(bound)) & ~self & .repeating(0x80)
  }

  @inlinable @inline(__always)
  package func marksBytes(equalTo byte: UInt8) -> UInt64 {
    (self ^ .repeating(byte)).marksBytes(below: 1)
  }

  @inlinable @inline(__always)
  package var marksNonASCIIBytes: UInt64 { self & .repeating(0x80) }

  /// How many bytes come before the first mark.
  @inlinable @inline(__always)
  package var bytesBeforeMark: Int { trailingZeroBitCount &>> 3 }

  /// A mask of those bytes, if there is a mark.
  @inlinable @inline(__always)
  package var maskBeforeMark: UInt64 { (self ^ (self &- 1)) &>> 8 }
}

extension Sequence where Element == UInt8 {
  /// Compares text with the ASCII letters in either case.
  @inlinable
  package func equalsIgnoringCase(_ other: some Sequence<UInt8>) -> Bool {
    elementsEqual(other) { $0 == $1 || $0.isLetter && $0 ^ $1 == 0x20 }
  }
}
