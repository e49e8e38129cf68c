import WirejigCore

/// The HCI logs of Android and btmon.
struct BtsnoopReader: RecordReader {
  static let magic = Array("btsnoop\0".utf8)
  /// 1970, in microseconds from the format's own origin.
  private static let epoch: UInt64 = 0x00DC_DDB3_0F2F_8000

  let input: InputBuffer
  let frames: FrameRouter

  init(_ input: InputBuffer, frames: FrameRouter) { (self.input, self.frames) = (input, frames) }

  func likelySize(ofRecordAt bytes: Bytes) -> Int? {
    guard let original = bytes.uint32(0, .big), let included = bytes.uint32(4, .big),
      let time = bytes.uint64(16, .big), 0 < included, included <= original, original < 1 << 17,
      frames.isNear(seconds: Int(truncatingIfNeeded: time &- Self.epoch) / 1_000_000)
    else { return nil }
    return 24 + included
  }

  func read() {
    guard let datalink = record(16)?.uint32(12, .big) else { return }
    guard [1001, 1002, 2001].contains(datalink) else {
      return input.sink.fail("btsnoop datalink \(datalink) is not supported")
    }
    while let header = nextHeader(24), let original = header.uint32(0, .big),
      let included = header.uint32(4, .big), let flags = header.uint32(8, .big),
      let time = header.uint64(16, .big)
    {
      guard included <= original, original > 0 || time > 0 else {
        return damaged("a record has impossible lengths")
      }
      guard let data = record(24 + included)?.from(24) else { return }
      let side: Side = flags & 1 == 0 ? .first : .second
      let packet: HCIPacket? =
        switch datalink {
        case 1002: HCIPacket(h4: data, from: side)
        case 2001: HCIPacket(monitor: data, opcode: flags & 0xFFFF, adapter: flags >> 16)
        default:
          flags & 2 == 0
            ? HCIPacket(.data, data, from: side)
            : HCIPacket(side == .second ? .event : .other(.command), data, from: side)
        }
      let microseconds = Int(truncatingIfNeeded: time &- Self.epoch)
      frames.receive(
        packet, isCut: included < original,
        time: WireDate(
          unixSeconds: microseconds / 1_000_000, nanoseconds: microseconds % 1_000_000 * 1000))
    }
  }
}
