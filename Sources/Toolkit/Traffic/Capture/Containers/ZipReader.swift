import WirejigCore

/// Reads the captures in a zip file, such as an Android bug report. It goes by the header in front of
/// each member, so that a pipe or a file that is cut off will do.
final class ZipReader {
  static let magic: [UInt8] = [0x50, 0x4B, 0x03, 0x04]
  private static let headerSize = 30

  private let input: InputBuffer
  private let sink: EventSink
  private let depth: Int
  private var hasCapture = false
  private var hasBluetoothLog = false
  private var summary: (member: String, text: BtsnoozText)?
  /// One damaged member does not keep the others from being read.
  private var damage: CaptureSummary.Ending?

  init(_ input: InputBuffer, depth: Int) {
    (self.input, sink, self.depth) = (input, input.sink, depth)
  }

  func read() {
    var name = ""
    while sink.isReading, input.starts(with: Self.magic), let header = nextHeader() {
      name = header.name
      let member = ZipMember(header, in: input)
      let outerDamage = sink.damage
      read(member, header)
      sink.damage = outerDamage
      member.skipRest()
    }
    let isWhole = input.starts(with: [0x50, 0x4B, 0x01, 0x02])
    // The summary repeats the end of a full log, with most of each packet left out.
    if let (member, text) = summary, !hasBluetoothLog, sink.isReading {
      sink.begin(member: member)
      text.read()
      hasCapture = true
    }
    if !isWhole {
      let text =
        "the zip file is cut off or damaged "
        + (name.isEmpty ? "at its start" : "in or after \(Wording.quote(name))")
      sink.abandon(.damaged, text, at: InputPlace(number: 1))
    } else if !hasCapture, depth == 0 {
      sink.fail(
        "this zip file holds no capture and no Bluetooth log of Android; turn on the HCI snoop log, "
          + "or unpack it to read other files")
    }
    if let damage, sink.isReading { sink.summary.ending = damage }
  }

  private func nextHeader() -> ZipMember.Header? {
    guard let fixed = input.peek(Self.headerSize), let nameSize = fixed.uint16(26, .little),
      let extraSize = fixed.uint16(28, .little),
      let bytes = input.peek(Self.headerSize + nameSize + extraSize)
    else { return nil }
    input.consume(bytes.count)
    let rest = bytes.from(Self.headerSize)
    return ZipMember.Header(bytes, name: rest.upTo(nameSize), extra: rest.from(nameSize))
  }

  private func read(_ member: ZipMember, _ header: ZipMember.Header) {
    guard !header.name.hasSuffix("/") else { return }
    if let obstacle = header.obstacle {
      let text = "\(Wording.quote(header.name)) in the zip file \(obstacle); unpack it first"
      return sink.skip(.file, text, at: InputPlace(number: 1), isWanted: true)
    }
    var depth = depth
    guard
      let content = Capture.unpacked(
        InputBuffer(member, sink: sink, isDerived: true), depth: &depth)
    else { return }
    let isLogger =
      header.name.hasSuffix(".pklg") && PacketLoggerReader.byteOrder(of: content) != nil
    if let format = CaptureFormat(markedIn: content) ?? (isLogger ? .packetLogger : nil) {
      let before = sink.summary.records
      sink.begin(member: header.name)
      Capture.read(content, as: format, depth: depth)
      hasCapture = hasCapture || format != .zip || sink.summary.records > before
      hasBluetoothLog = hasBluetoothLog || format == .btsnoop && sink.summary.records > before
    } else if header.name.hasSuffix(".txt"), !sink.options.seeksSecrets,
      let text = BtsnoozText.first(in: content)
    {
      if summary != nil { sink.passOver("earlier btsnooz summary") }
      summary = (header.name, text)
    } else {
      sink.passOver("other file")
    }
    if case .damaged = sink.summary.ending { damage = sink.summary.ending }
    if sink.summary.ending == damage || sink.summary.ending == .cutOff {
      sink.summary.ending = .complete
    }
  }
}
