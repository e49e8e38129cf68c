import WirejigCore

/// Apple's PacketLogger files, which have no header.
final class PacketLoggerReader: RecordReader {
  private static let headerSize = 13

  let input: InputBuffer
  let frames: FrameRouter
  private var order = ByteOrder.little

  init(_ input: InputBuffer, frames: FrameRouter) { (self.input, self.frames) = (input, frames) }

  /// Whether a record of this century could start so. Any stream of frames with a length in front chains up as records do.
  static func startsWithTime(_ bytes: Bytes) -> Bool {
    [ByteOrder.little, .big].contains { order in
      bytes.count >= headerSize && (9..<1 << 16).contains(bytes.uint32(0, order) ?? 0)
        && (946_684_800..<1 << 31).contains(bytes.uint32(4, order) ?? 0)
        && bytes.uint32(8, order) ?? 0 <= 1_000_000
    }
  }

  /// The order in which the first few records chain up, if there is one.
  static func byteOrder(of input: InputBuffer) -> ByteOrder? {
    // A short line of text must not wait for more.
    for count in 2...3 where input.peek(count)?.last == .ascii("\n") && input.available.first != 0 {
      if !input.available.upTo(count).contains(0) { return nil }
    }
    return [.little, .big].first { order in
      var offset = 0
      for index in 0..<3 {
        guard let length = input.peek(offset + 4)?.uint32(offset, order) else { return index > 0 }
        guard (9..<1 << 16).contains(length) else { return index > 1 }
        guard let record = input.peek(offset + 4 + length)?.from(offset) else { return index > 0 }
        guard let fraction = record.uint32(8, order), fraction <= 1_000_000,
          let type = record.uint8(12), type < 0x10 || type >= 0xF0
        else { return index > 1 }
        offset += 4 + length
      }
      return true
    }
  }

  func likelySize(ofRecordAt bytes: Bytes) -> Int? {
    guard let length = bytes.uint32(0, order), (9..<1 << 17).contains(length),
      let seconds = bytes.uint32(4, order), frames.isNear(seconds: seconds),
      bytes.uint32(8, order) ?? 0 <= 1_000_000
    else { return nil }
    return 4 + length
  }

  func read() {
    guard let found = Self.byteOrder(of: input) else { return }
    order = found
    while let header = nextHeader(Self.headerSize), let length = header.uint32(0, order),
      let seconds = header.uint32(4, order), let microseconds = header.uint32(8, order),
      let type = header.uint8(12)
    {
      guard length >= 9 else { return damaged("a record is shorter than its header") }
      guard let data = record(4 + length)?.from(Self.headerSize) else { return }
      let packet: HCIPacket? =
        switch type {
        case 0: HCIPacket(.other(.command), data, from: .first)
        case 1: HCIPacket(.event, data, from: .second)
        case 2: HCIPacket(.data, data, from: .first)
        case 3: HCIPacket(.data, data, from: .second)
        case 8...11: HCIPacket(.other(.classic), data, from: nil)
        default: nil
        }
      frames.receive(
        packet, isCut: false, time: WireDate(unixSeconds: seconds, nanoseconds: microseconds * 1000)
      )
    }
  }
}
