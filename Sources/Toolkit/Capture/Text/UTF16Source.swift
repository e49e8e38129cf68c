import WirejigCore

/// UTF-16, as Windows saves it, turned into UTF-8.
final class UTF16Source: ByteSource {
  let size: Int? = nil
  private let input: InputBuffer
  private let order: ByteOrder

  init(_ input: InputBuffer, _ order: ByteOrder) { (self.input, self.order) = (input, order) }

  /// By a byte order mark, or else by four characters of ASCII.
  static func byteOrder(of input: InputBuffer) -> ByteOrder? {
    func isASCII(_ order: ByteOrder, from start: Int, count: Int) -> Bool {
      (0..<2 * count).allSatisfy { index in
        guard let byte = input.peek(start + index + 1)?.last else { return false }
        let isHigh = (index % 2 == 0) == (order == .big)
        return isHigh ? byte == 0 : (0x20..<0x7F).contains(byte) || byte.isJSONSpace || byte == 0x1B
      }
    }
    // FF FE opens binary messages too, so for those the mark alone is not enough.
    let proof = input.sink.options.expects == .binary ? 1 : 0
    if input.starts(with: [0xFF, 0xFE]), isASCII(.little, from: 2, count: proof) { return .little }
    if input.starts(with: [0xFE, 0xFF]), isASCII(.big, from: 2, count: proof) { return .big }
    return [.little, .big].first { isASCII($0, from: 0, count: 4) }
  }

  func read(into buffer: UnsafeMutableRawBufferPointer) throws(SourceError) -> Int? {
    var count = 0
    while count + 4 <= buffer.count, let scalar = next(mayWait: count == 0) {
      for byte in scalar.utf8 {
        buffer[count] = byte
        count += 1
      }
    }
    return count
  }

  private func next(mayWait: Bool) -> Unicode.Scalar? {
    func unit(_ index: Int) -> Int? {
      (mayWait ? input.peek(2 * index + 2) : input.available)?.uint16(2 * index, order)
    }
    guard var value = unit(0) else { return nil }
    if value >> 10 == 0x36 {
      guard let low = unit(1) else { return nil }
      if low >> 10 == 0x37 {
        value = 0x10000 + (value & 0x3FF) << 10 + low & 0x3FF
        input.consume(2)
      }
    }
    input.consume(2)
    return Unicode.Scalar(value) ?? "\u{FFFD}"
  }
}
