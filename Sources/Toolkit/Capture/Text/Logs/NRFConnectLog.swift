/// The logs of nRF Connect for Android and iOS.
enum NRFConnectLog {
  private typealias Phrase = (opening: String, operation: GATTAccess.Operation)

  private static let android: [Phrase] = [
    ("Notification received from ", .notification), ("Indication received from ", .indication),
    ("Read Response received from ", .read), ("Data written to ", .write),
  ]

  static func read(_ line: Text) -> BluetoothLogs.Entry? {
    for (opening, operation) in android {
      guard var rest = line.after(opening), let value = rest.after("value:")?.trimmed else {
        continue
      }
      _ = rest.take("descr. ")
      // A printable value is followed by its text.
      let reading = value.begins("0 bytes") ? .bytes([]) : HexText.value(value.before(", \""))
      return .value(reading, GATTAccess(operation: operation, uuid: rest.leadingUUID))
    }
    if let rest = line.after("Updated Value of Characteristic ")
      ?? line.after("Updated Value of Descriptor "),
      let value = rest.after(" to ")
    {
      return .value(sentence(value), GATTAccess(operation: .update, uuid: rest.leadingUUID))
    }
    if let value = line.after("Writing value "), let rest = value.after(" to "),
      rest.has("Characteristic")
    {
      let uuid = rest.leadingUUID ?? rest.after("Characteristic ")?.leadingUUID
      return .value(sentence(value.before(" to ")), GATTAccess(operation: .write, uuid: uuid))
    }
    return isOwn(line) ? .nothing : nil
  }

  private static func sentence(_ value: Text) -> Reading {
    value.hasEllipsis ? .elided : HexText.value(value.dropping(suffix: "."))
  }

  /// Android's lines open with a level and a time, and those of iOS with a time and a level.
  private static func isOwn(_ line: Text) -> Bool {
    var rest = line
    func takeTime() -> Bool {
      let time = rest.take { $0.isDigit || $0.isOne(of: ":.") }
      return time.count >= 12 && time.has(".")
    }
    if rest.take("[") {
      let levels = ["Normal:", "Application:", "Debug:", "Verbose:", "Info:", "Warning:", "Error:"]
      return takeTime() && rest.take("] ") && levels.contains(where: rest.begins)
    }
    return rest.popFirst()?.isOne(of: "DVIAWE") == true && !rest.take(while: \.isBlank).isEmpty
      && takeTime()
  }
}
