import WirejigCore

typealias Bytes = UnsafeRawBufferPointer

/// Headers are tables of fields at fixed offsets, and a short one is common and no error. So these
/// reads go by offset, and give nil or fewer bytes past the end.
extension UnsafeRawBufferPointer {
  static var empty: Self { Self(start: nil, count: 0) }

  @inline(__always)
  func from(_ offset: Int) -> Self { ByteReader(self).bytes(from: offset, to: count) }

  @inline(__always)
  func upTo(_ offset: Int) -> Self { ByteReader(self).bytes(from: 0, to: offset) }

  @inline(__always)
  func exactly(_ count: Int, at offset: Int) -> Self? {
    offset >= 0 && count >= 0 && count <= self.count - offset ? from(offset).upTo(count) : nil
  }

  @inline(__always)
  func uint8(_ offset: Int) -> Int? { ByteReader(self).peek(at: offset).map(Int.init) }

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
    guard let field = exactly(MemoryLayout<Value>.size, at: offset) else { return nil }
    var input = ByteReader(field)
    return try? input.integer(type, order)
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
