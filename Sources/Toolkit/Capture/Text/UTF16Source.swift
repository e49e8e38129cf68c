import WirejigCore

/// Turns UTF-16 with a byte order mark into UTF-8 as it arrives.
final class UTF16Source: ByteSource {
  let size: Int? = nil
  private let input: InputBuffer
  private let encoding: UTF16Text

  init?(_ input: InputBuffer) {
    // A binary message may open with FF FE too, but text goes on with a character such as 0031.
    guard input.peek(1)?.first ?? 0 >= 0xFE,
      let encoding = UTF16Text(opening: input.peek(2) ?? .empty),
      input.sink.options.expects != .binary || input.peek(4)?.contains(0) == true
    else { return nil }
    (self.input, self.encoding) = (input, encoding)
  }

  func read(into buffer: UnsafeMutableRawBufferPointer) throws(SourceError) -> Int? {
    guard input.peek(2) != nil else { return 0 }
    var units = encoding.units(in: Array(input.available.upTo(buffer.count / 2)))
    // The other half of a pair may be yet to come.
    if units.last.map(UTF16.isLeadSurrogate) == true {
      if units.count > 1 {
        units.removeLast()
      } else if input.available.count < 4 && input.fill() {
        return nil
      }
    }
    let text = String(decoding: units, as: UTF16.self).utf8
    input.consume(2 * units.count)
    buffer.copyBytes(from: text)
    return text.count
  }
}
