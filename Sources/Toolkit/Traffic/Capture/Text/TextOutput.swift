import WirejigCore

/// What a piece of text stands for.
enum Reading: Equatable {
  case bytes([UInt8])
  /// Part of the value is left out. The text says how that shows.
  case shortened(String)
  /// It has the look of a shape, but a fault.
  case unreadable(String)
  /// It reads two ways. The text names them, and says how to choose.
  case ambiguous(String)

  static let elided = Self.shortened("dots stand for part of it")
  static let unclosed = Self.shortened("the closing bracket is missing")
  static let hexOrDecimal = Self.ambiguous("as hex or decimal; choose with --input hex or decimal")

  var bytes: [UInt8]? { if case .bytes(let bytes) = self { bytes } else { nil } }

  /// Checks the bytes against a length that the text states.
  func expecting(count: Int?) -> Self {
    guard case .bytes(let bytes) = self, let count, count != bytes.count else { return self }
    let text = "\(Wording.count(count, "byte")) declared, \(bytes.count) shown"
    return bytes.count < count ? .shortened(text) : .unreadable(text)
  }
}

/// What a log says of a value.
struct Subject {
  var carrier = Carrier.bytes
  var count: Int?
  /// For a part of an advertisement, what comes between the AD structure's length and the value.
  var head: [UInt8] = []
  var isOutgoing: Bool?

  var isNamed: Bool { if case .bytes = carrier { false } else { true } }
}

/// Where the readers of text put what they find, at the line where the current message starts.
/// Nothing here quotes the text, which may hold a password.
final class TextOutput {
  private static let linesNamed = 5

  let sink: EventSink
  let bluetooth: BluetoothReader
  var line = 0
  private var clock = LogClock()
  /// The latest line that a message may start on, with its time.
  private var stamped = InputPlace(number: 0, unit: .line)

  /// The latest topic line that left no doubt had a text payload in hex.
  var hasHexPayloads = false
  private var refusals = 0
  private(set) var passedOver: (count: Int, first: [Int]) = (0, [])

  private var lastPassedOver = 0

  init(sink: EventSink) { (self.sink, bluetooth) = (sink, BluetoothReader(sink: sink)) }

  var options: CaptureOptions { sink.options }
  var hasEmitted: Bool { sink.summary.messages + sink.summary.losses + refusals > 0 }
  var place: InputPlace { stamped.number == line ? stamped : InputPlace(number: line, unit: .line) }

  func begin(_ text: Text, at number: Int) {
    (line, stamped) = (number, InputPlace(number: number, unit: .line))
    clock.stamp(&stamped, from: text)
  }

  @discardableResult
  func emit(_ reading: Reading, about subject: Subject = Subject(), time: WireDate? = nil) -> Match
  {
    let place = time == nil ? place : InputPlace(number: line, unit: .line, time: time)
    if reading.bytes == nil { refusals += 1 }
    switch reading.expecting(count: subject.count) {
    // The whole HCI event that reports an advertisement. No AD structure has the type 3E.
    case .bytes(let bytes)
    where options.expectsAdvertising && bytes.starts(with: [4, 0x3E])
      && bytes.dropFirst(2).first == UInt8(exactly: bytes.count - 3):
      emit(packet: bytes, from: .second)
    case .bytes(var bytes):
      if !subject.head.isEmpty {
        guard let length = UInt8(exactly: subject.head.count + bytes.count) else {
          return emit(.unreadable("it is too long for an advertisement"))
        }
        bytes = [length] + subject.head + bytes
      }
      let skipped = subject.isNamed ? 0 : options.skippedBytes
      bytes.withUnsafeBytes {
        sink.deliver(
          $0.from(skipped), as: subject.carrier, at: place, isOutgoing: subject.isOutgoing)
      }
    case .shortened(let sign): sink.lose(.shortened, "the value is incomplete: \(sign)", at: place)
    case .unreadable(let fault):
      sink.lose(.damaged, "the value cannot be read: \(fault)", at: place)
    case .ambiguous(let ways): sink.skip(.file, "the value reads two ways, \(ways)", at: place)
    }
    return .done
  }

  func emit(packet: [UInt8], from side: Side) {
    packet.withUnsafeBytes {
      bluetooth.receive(HCIPacket(h4: $0, from: side), isCut: false, interface: 0, at: place)
    }
  }

  func emit(json: Text, topic: String? = nil) {
    json.withUnsafeBytes { sink.deliver($0, as: topic.map(Carrier.topic) ?? .json, at: place) }
  }

  /// Counts a line that only leads up to a message, repeats it or takes it apart.
  @discardableResult
  func passOverDetail() -> Match {
    sink.passOver("detail line")
    return .done
  }

  func passOver(line: Int) {
    guard line != lastPassedOver else { return }
    lastPassedOver = line
    passedOver.count += 1
    passedOver.first = Array((passedOver.first + [line]).sorted().prefix(Self.linesNamed))
  }

  func reportPassedOver() {
    guard let first = passedOver.first.first else { return }
    sink.passOver("unrecognized line", count: passedOver.count)
    let more = passedOver.count - passedOver.first.count
    let numbers = passedOver.first.map(String.init) + (more > 0 ? ["\(more) more"] : [])
    sink.note(
      "passed over \(passedOver.count == 1 ? "line" : "lines") \(Wording.list(numbers, "and")), "
        + "where no message was recognized", at: InputPlace(number: first, unit: .line))
  }

  /// Ends the reading if a message that spans lines has grown too large.
  func allows(size: Int) -> Bool {
    guard size > sink.limits.messageSize else { return true }
    sink.fail("the message at line \(line) is past the limit of \(sink.limits.messageSize) bytes")
    return false
  }
}

/// A line's shape was recognized.
enum Match {
  case done
  /// The later lines of a block lose as much of the prefix as they repeat.
  case block(any TextBlock, startingWith: Text, prefix: Text = [])
}

/// A message that may go on over several lines.
protocol TextBlock: AnyObject {
  func take(_ line: Text) -> BlockStep
  func finish()
}

enum BlockStep {
  case wantsMore
  case wasLast
  /// The block ended before this line.
  case notMine
}
