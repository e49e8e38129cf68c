import WirejigArchive
import WirejigCore

/// The latest Bluetooth packets, as an Android bug report holds them: packed, and in base64.
final class BtsnoozText {
  private static let (opening, closing) = (
    "--- BEGIN:BTSNOOP_LOG_SUMMARY", "--- END:BTSNOOP_LOG_SUMMARY"
  )
  /// A version, and the time of the last packet. Times count microseconds.
  private static let headerSize = 9

  private let sink: EventSink
  private var digits = Text()
  private(set) var isOpen = true

  /// Nil unless the line opens one.
  init?(openedBy line: Text, sink: EventSink) {
    guard line.has(Self.opening) else { return nil }
    self.sink = sink
  }

  /// The first in a text.
  static func first(in input: InputBuffer) -> BtsnoozText? {
    let lines = input.sink.summary.records
    defer { input.sink.summary.records = lines }
    var found: BtsnoozText?
    LineReader(input).read { line, _ in
      if let found {
        found.take(line)
      } else {
        found = BtsnoozText(openedBy: line, sink: input.sink)
      }
    }
    return found
  }

  /// Whether the line starts a report, whose other lines are no messages, though many look so.
  static func startsReport(_ line: Text) -> Bool {
    line.begins("== dumpstate:") || line.elementsEqual("Bluetooth Status".utf8)
  }

  func take(_ line: Text) {
    isOpen = isOpen && !line.has(Self.closing)
    guard isOpen else { return }
    digits += line.trimmed
    guard digits.count > sink.limits.messageSize else { return }
    sink.fail("the btsnooz summary is past the limit of \(sink.limits.messageSize) bytes")
  }

  func read() {
    let start = InputPlace(number: 1)
    guard !isOpen, let bytes = PastedBase64.bytes(digits), bytes.count >= Self.headerSize else {
      let fault = isOpen ? "has no end" : "is no base64, or too short"
      return sink.abandon(.damaged, "the btsnooz summary \(fault)", at: start)
    }
    guard bytes[0] == 1 || bytes[0] == 2 else {
      return sink.fail("btsnooz version \(bytes[0]) is not supported")
    }
    let limit = sink.roomToExpand
    do {
      let records = try Gzip.decompress(
        bytes.dropFirst(Self.headerSize), wrapper: .zlib, limit: limit)
      sink.expanded += records.count
      let last = bytes.withUnsafeBytes { Int(truncatingIfNeeded: $0.uint64(1, .little) ?? 0) }
      records.withUnsafeBytes { read(records: $0, statesWholeSize: bytes[0] == 2, endingAt: last) }
    } catch {
      let cause: CaptureNotice.Cause = error == .tooLarge(limit: limit) ? .overLimit : .damaged
      sink.abandon(cause, "in the btsnooz summary, \(error)", at: start)
    }
  }

  private func read(records: Bytes, statesWholeSize: Bool, endingAt last: Int) {
    /// - Returns: What is left after the last whole record.
    func each(_ body: (_ type: Int, _ data: Bytes, _ isCut: Bool, _ delay: Int) -> Void) -> Int {
      var rest = records
      let delayOffset = statesWholeSize ? 4 : 2
      // Both sizes count the type's byte.
      while let size = rest.uint16(0, .little), size > 0,
        let delay = rest.uint32(delayOffset, .little),
        let record = rest.exactly(size, at: delayOffset + 4), sink.isReading
      {
        body(
          Int(record[0]), record.from(1), statesWholeSize && rest.uint16(2, .little) ?? 0 > size,
          delay)
        rest = rest.from(delayOffset + 4 + size)
      }
      return rest.count
    }
    var time = last
    let left = each { _, _, _, delay in time &-= delay }
    let frames = FrameRouter(sink: sink)
    _ = each { type, data, isCut, delay in
      time &+= delay
      let side: Side = type & 0x10 == 0 ? .first : .second
      let kind: HCIPacket.Kind =
        switch type {
        case 0x10: .event
        case 0x11, 0x21: .data
        case 0x20: .other(.command)
        case 0x12, 0x22: .other(.classic)
        case 0x17, 0x2D: .other(.isochronous)
        default: .other(.log)
        }
      if isCut, type & 0x0F == 1 {
        let text =
          "Android keeps only the start of most packets here; turn on its HCI snoop log for all"
        sink.note(text, at: InputPlace(number: frames.count + 1))
      }
      frames.receive(
        HCIPacket(kind, data, from: side), isCut: isCut,
        time: WireDate(unixSeconds: time / 1_000_000, nanoseconds: time % 1_000_000 * 1000))
    }
    if left > 0 {
      sink.abandon(
        .damaged, "a record of the btsnooz summary is damaged",
        at: InputPlace(number: frames.count + 1))
    }
    frames.finish()
  }
}
