import WirejigCore

typealias Bytes = UnsafeRawBufferPointer

/// Headers are tables of fields at fixed offsets, and a short one is common and no error. So these
/// reads go by offset, and give nil or fewer bytes past the end.
extension UnsafeRawBufferPointer {
  static var empty: Self { Self(start: nil, count: 0) }

  @inline(__always)
  package func from(_ offset: Int) -> Self { ByteWindow(self).bytes(from: offset, to: count) }

  @inline(__always)
  package func upTo(_ offset: Int) -> Self { ByteWindow(self).bytes(from: 0, to: offset) }

  @inline(__always)
  func exactly(_ count: Int, at offset: Int) -> Self? {
    count >= 0 && count <= self.count
      ? ByteWindow(self).peekBytes(from: offset, to: offset &+ count) : nil
  }

  @inline(__always)
  func uint8(_ offset: Int) -> Int? { ByteWindow(self).peek(at: offset).map(Int.init) }

  @inline(__always)
  func uint16(_ offset: Int, _ order: ByteOrder) -> Int? {
    integer(UInt16.self, offset, order).map(Int.init)
  }

  @inline(__always)
  func uint32(_ offset: Int, _ order: ByteOrder) -> Int? {
    integer(UInt32.self, offset, order).map(Int.init)
  }

  @inline(__always)
  func uint64(_ offset: Int, _ order: ByteOrder) -> UInt64? { integer(UInt64.self, offset, order) }

  @inline(__always)
  private func integer<Value: FixedWidthInteger & BitwiseCopyable>(
    _ type: Value.Type, _ offset: Int, _ order: ByteOrder
  ) -> Value? {
    ByteWindow(self).peek(type, at: offset).map {
      order == .little ? Value(littleEndian: $0) : Value(bigEndian: $0)
    }
  }

  /// The offset of the first such byte at or after `start`.
  func find(_ byte: UInt8, from start: Int = 0) -> Int? {
    let input = ByteWindow(self)
    var offset = start
    while let word = input.peekWord(at: offset) {
      let marks = word.marksBytes(equalTo: byte)
      if marks != 0 { return offset + marks.bytesBeforeMark }
      offset += 8
    }
    return from(offset).firstIndex(of: byte).map { offset + $0 }
  }
}
