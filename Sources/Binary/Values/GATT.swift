/// How a characteristic's value travels.
public enum GATTOperation: Sendable {
  /// The answer to a read.
  case read
  /// What the central writes.
  case write
  /// A notification.
  case notify
  /// An indication.
  case indicate
}

extension WireUUID {
  /// Reads a full UUID, or the 4 or 8 hex digits of one that Bluetooth assigns, as `CBUUID` prints them.
  public static func bluetooth(_ text: String) -> WireUUID? {
    let short = text.utf8.dropFirst(text.utf8.starts(with: "0x".utf8) ? 2 : 0)
    guard short.count == 4 || short.count == 8 else { return WireUUID(text) }
    let digits = String(decoding: (Array("0000".utf8) + short).suffix(8), as: UTF8.self)
    return WireUUID("\(digits)-0000-1000-8000-00805f9b34fb")
  }
}
