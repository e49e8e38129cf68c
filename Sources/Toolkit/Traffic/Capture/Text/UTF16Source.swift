import WirejigCore

/// Turns UTF-16 into UTF-8 as it arrives.
final class UTF16Source: ByteSource {
  let size: Int? = nil
  private let input: InputBuffer
  private let encoding: UTF16Text

  init?(_ input: InputBuffer) {
    guard let first = input.peek(1)?.first, first >= 0xFE || first < 0x7F,
      let encoding = UTF16Text(opening: input.peek(2) ?? .empty)
    else { return nil }
    // A binary message may open like that too, but does not go on with characters of ASCII.
    let proof = first < 0xFE ? 0..<4 : input.sink.options.expects == .binary ? 1..<2 : 1..<1
    let units = encoding.units(in: Array(input.peek(2 * proof.upperBound) ?? .empty))
    guard units.count == proof.upperBound,
      units[proof].allSatisfy({ (0x20..<0x7F).contains($0) || [9, 10, 13, 27].contains($0) })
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
