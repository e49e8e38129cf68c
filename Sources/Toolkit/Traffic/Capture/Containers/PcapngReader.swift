import WirejigCore

/// pcapng, with any number of sections and interfaces.
final class PcapngReader: RecordReader {
  static let magic: [UInt8] = [0x0A, 0x0D, 0x0D, 0x0A]
  private static let mostInterfaces = 1 << 16
  private static let keyLogSecrets = 0x544C_534B

  let input: InputBuffer
  let frames: FrameRouter
  private var order = ByteOrder.little
  private var interfaces: [PcapngInterface] = []
  private var interfacesEver = 0

  init(_ input: InputBuffer, frames: FrameRouter) { (self.input, self.frames) = (input, frames) }

  func read() {
    while let header = nextHeader(12) {
      if header.uint32(0, .big) == 0x0A0D_0D0A {
        switch header.uint32(8, .big) {
        case 0x1A2B_3C4D: order = .big
        case 0x4D3C_2B1A: order = .little
        default: return damaged("a section has no byte-order mark")
        }
        interfaces.removeAll()
      }
      guard let type = header.uint32(0, order), let size = header.uint32(4, order),
        size >= 12, size % 4 == 0
      else { return damaged("a block has an impossible length") }
      guard let block = record(size) else { return }
      guard block.uint32(size - 4, order) == size else {
        return damaged("a block's two lengths differ")
      }
      guard read(block.upTo(size - 4).from(8), type: type) else {
        return damaged("a block does not fit its length or names no interface")
      }
    }
  }

  func likelySize(ofRecordAt bytes: Bytes) -> Int? {
    guard let type = bytes.uint32(0, order), let size = bytes.uint32(4, order), size >= 12,
      size % 4 == 0, (1...10).contains(type) || [0x0BAD, 0x4000_0BAD, 0x0A0D_0D0A].contains(type),
      bytes.uint32(size - 4, order) ?? size == size
    else { return nil }
    // The options of a packet are few.
    let room = type == 6 ? bytes.uint32(20, order).map { size - 32 - $0 } ?? 0 : 0
    return (0..<1 << 16).contains(room) ? size : nil
  }

  private func read(_ body: Bytes, type: Int) -> Bool {
    switch type {
    case 1:
      guard interfaces.count < Self.mostInterfaces,
        let interface = PcapngInterface(body, order, number: interfacesEver)
      else { return false }
      interfaces.append(interface)
      interfacesEver += 1
    case 10:
      guard body.uint32(0, order) == Self.keyLogSecrets, let size = body.uint32(4, order),
        !input.sink.keys.add(body.from(8).upTo(size))
      else { break }
      let text = "the TLS secrets are past the limit of \(KeyLog.largestSize) bytes"
      input.sink.lose(.overLimit, text, at: InputPlace(number: frames.count + 1))
    case _ where input.sink.options.seeksSecrets: break
    case 2, 6:
      guard let index = type == 6 ? body.uint32(0, order) : body.uint16(0, order),
        index < interfaces.count, let high = body.uint32(4, order), let low = body.uint32(8, order),
        let captured = body.uint32(12, order), let original = body.uint32(16, order),
        let data = body.exactly(captured, at: 20)
      else { return false }
      let source = interfaces[index]
      frames.receive(
        data, originalSize: original, on: source.interface,
        time: source.time(ticks: UInt64(high) << 32 | UInt64(low)))
    case 3:
      guard let source = interfaces.first, let original = body.uint32(0, order) else {
        return false
      }
      let data = body.from(4).upTo(min(original, source.snapLength))
      frames.receive(data, originalSize: original, on: source.interface, time: nil)
    case 9, 0x0BAD, 0x4000_0BAD:
      // Wireshark numbers journal entries and custom blocks as frames.
      frames.skip("non-packet record")
    default: break
    }
    return true
  }
}

/// An interface description block.
private struct PcapngInterface {
  let interface: Interface
  let snapLength: Int
  /// Nil if the unit is too fine to count in.
  private var ticksPerSecond: UInt64? = 1_000_000
  private var offsetSeconds = 0

  init?(_ body: Bytes, _ order: ByteOrder, number: Int) {
    guard let linkType = body.uint16(0, order), let snap = body.uint32(4, order) else { return nil }
    interface = Interface(number: number, linkType: linkType)
    snapLength = snap == 0 ? .max : snap
    var options = body.from(8)
    while let code = options.uint16(0, order), code != 0, let size = options.uint16(2, order) {
      let value = options.from(4).upTo(size)
      if code == 9, let unit = value.uint8(0) {
        let (base, power): (UInt64, Int) = (unit < 0x80 ? 10 : 2, unit & 0x7F)
        let fits = power <= (base == 10 ? 19 : 63)
        ticksPerSecond = fits ? repeatElement(base, count: power).reduce(1, *) : nil
      } else if code == 14, let seconds = value.uint64(0, order) {
        offsetSeconds = Int(truncatingIfNeeded: seconds)
      }
      options = options.from(4 + (size + 3) & ~3)
    }
  }

  func time(ticks: UInt64) -> WireDate? {
    guard let ticksPerSecond else { return nil }
    let (whole, part) = ticks.quotientAndRemainder(dividingBy: ticksPerSecond)
    let scaled = ticksPerSecond.dividingFullWidth(part.multipliedFullWidth(by: 1_000_000_000))
    let seconds = Int(clamping: whole).addingReportingOverflow(offsetSeconds)
    if seconds.overflow { return nil }
    return WireDate(unixSeconds: seconds.partialValue, nanoseconds: Int(scaled.quotient))
  }
}
