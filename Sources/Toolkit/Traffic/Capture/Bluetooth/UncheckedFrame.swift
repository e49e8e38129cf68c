/// Why a Bluetooth frame gives no message. The raw values are the nouns that summaries count.
enum UncheckedFrame: String {
  case command = "HCI command"
  case event = "HCI event"
  case log = "log record"
  case vendorDebug = "vendor debug frame"
  case classic = "Classic Bluetooth frame"
  case isochronous = "LE Audio frame"
  /// Pairing, signalling, and the channels of applications.
  case otherChannel = "non-ATT L2CAP frame"
  case emptyAdvertisement = "empty advertisement"
  case control = "empty or control radio frame"
  case corrupted = "corrupted radio frame"
  case repeated = "repeated radio frame"
  case encrypted = "encrypted radio frame"
  /// It is cut short, or the capture lacks the rest of its message.
  case incomplete = "incomplete Bluetooth frame"
}

extension EventSink {
  func passOver(frame reason: UncheckedFrame, count: Int = 1) {
    passOver(reason.rawValue, count: count)
  }
}

/// The start of a PDU, and how many frames it came in. Those are counted if it is never whole.
final class Fragments {
  private let held: HeldBytes
  private(set) var frames = 0

  init(sink: EventSink) { held = HeldBytes(sink: sink) }

  var bytes: Bytes { held.bytes }
  var isEmpty: Bool { frames == 0 }

  /// False if the bytes would pass a limit. The frames are added all the same.
  func append(_ more: Bytes, frames count: Int = 1) -> Bool {
    frames += count
    return held.append(more)
  }

  func removeAll() {
    frames = 0
    held.removeAll()
  }
}
