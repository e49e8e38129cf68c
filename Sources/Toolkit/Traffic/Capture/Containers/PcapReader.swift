import WirejigCore

/// Classic pcap, in either byte order and time unit.
final class PcapReader: RecordReader {
  private enum Magic: Int, CaseIterable {
    case microseconds = 0xA1B2_C3D4
    case nanoseconds = 0xA1B2_3C4D
    case patched = 0xA1B2_CD34
  }

  let input: InputBuffer
  let frames: FrameRouter
  private var order = ByteOrder.little
  private var headerSize = 16

  init(_ input: InputBuffer, frames: FrameRouter) { (self.input, self.frames) = (input, frames) }

  static func recognizes(_ input: InputBuffer) -> Bool {
    Magic.allCases.contains { magic in
      let bytes = withUnsafeBytes(of: UInt32(magic.rawValue).bigEndian, Array.init)
      return input.starts(with: bytes) || input.starts(with: bytes.reversed())
    }
  }

  func read() {
    guard let file = record(24) else { return }
    order = file.first == 0xA1 ? .big : .little
    guard let magic = file.uint32(0, order).flatMap(Magic.init), let link = file.uint32(20, order)
    else { return }
    let interface = Interface(number: 0, linkType: link & 0xFFFF)
    headerSize = recordHeaderSize(magic, order, linkType: interface.linkType)
    let unit = magic == .nanoseconds ? 1 : 1000

    while let header = nextHeader(headerSize),
      let seconds = header.uint32(0, order), let fraction = header.uint32(4, order),
      let captured = header.uint32(8, order), let original = header.uint32(12, order)
    {
      // The header of a second file reads as such a record.
      guard original > 0 || captured > 0 || seconds > 0 && !startsAnotherCapture else {
        return damaged("a record is all zeros")
      }
      guard let record = record(headerSize + captured) else { return }
      frames.receive(
        record.from(headerSize), originalSize: original, on: interface,
        time: WireDate(unixSeconds: seconds, nanoseconds: fraction * unit))
    }
  }

  func likelySize(ofRecordAt bytes: Bytes) -> Int? {
    guard let seconds = bytes.uint32(0, order), let captured = bytes.uint32(8, order),
      let original = bytes.uint32(12, order), 0 < captured, captured <= original,
      original <= 1 << 19, frames.isNear(seconds: seconds)
    else { return nil }
    return headerSize + captured
  }

  /// Old patched tcpdumps wrote longer headers without saying so. Only the right size leads to a
  /// second header. A plain first frame settles it sooner, which a live capture needs.
  private func recordHeaderSize(_ magic: Magic, _ order: ByteOrder, linkType: Int) -> Int {
    let usual = magic == .patched ? 24 : 16
    guard magic != .nanoseconds, linkType == 1, let first = input.peek(16),
      let time = first.uint32(0, order), let captured = first.uint32(8, order),
      (14...1 << 18).contains(captured),
      let etherType = input.peek(usual + 14)?.uint16(usual + 12, .big),
      ![0x0800, 0x86DD, 0x8100, 0x88A8].contains(etherType)
    else { return usual }
    return [usual, 24, 28, 20].first { size in
      guard let next = input.peek(size + captured + 16)?.from(size + captured),
        let seconds = next.uint32(0, order), let length = next.uint32(8, order),
        let original = next.uint32(12, order)
      else { return input.available.count == size + captured }
      return abs(seconds - time) < 86_400 && 0 < length && length <= original && original < 1 << 18
    } ?? usual
  }
}
