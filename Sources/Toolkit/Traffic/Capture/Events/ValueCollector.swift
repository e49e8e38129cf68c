/// Keeps nothing but the bytes of all messages, end to end.
final class ValueCollector: CaptureConsumer {
  private(set) var bytes: [UInt8] = []

  func receive(_ message: CapturedMessage) {
    if case .att(let value) = message.carrier {
      bytes += value?.bytes ?? .empty
    } else {
      bytes += message.bytes
    }
  }

  func receive(_ notice: CaptureNotice) {}
}
