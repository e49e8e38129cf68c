import WirejigCapture
import WirejigCore
import WirejigValidator

/// Reads JSON values with the same tolerance for encodings and comments that messages get.
final class ValueReader: CaptureConsumer {
  private let take: (_ line: Int, JSONValue) -> Void
  private let beforeWaiting: () -> Void
  private var count = 0
  private var fault: String?

  private init(beforeWaiting: @escaping () -> Void, take: @escaping (Int, JSONValue) -> Void) {
    (self.beforeWaiting, self.take) = (beforeWaiting, take)
  }

  /// Hands on each value as soon as it is whole, up to the first that is malformed.
  static func read(
    _ input: Input, beforeWaiting: @escaping () -> Void,
    take: @escaping (_ line: Int, JSONValue) -> Void
  ) throws(UsageError) {
    let reader = ValueReader(beforeWaiting: beforeWaiting, take: take)
    do {
      let options = CaptureOptions(input: .json, expects: .json)
      let summary = Capture.read(try input.open(), options: options, into: reader)
      if case .failed(let reason) = summary.ending { reader.fault = reason }
    } catch {
      reader.fault = error.description
    }
    guard reader.fault == nil, reader.count > 0 else {
      let name = if case .pasted = input { "the value" } else { input.name }
      throw UsageError("cannot read \(name): \(reader.fault ?? "it holds no JSON")")
    }
  }

  func receive(_ message: CapturedMessage) {
    guard fault == nil else { return }
    do {
      take(message.place.number, try JSONValue(decoding: message.bytes))
      count += 1
    } catch {
      let line =
        message.place.number + message.bytes.prefix(error.offset).count { $0 == .ascii("\n") }
      fault = "the JSON is malformed at line \(line): \(error.message)"
    }
  }

  func receive(_ notice: CaptureNotice) {
    if notice.kind != .note { fault = fault ?? "line \(notice.place.number): \(notice.text)" }
  }

  func shouldContinue(_ progress: CaptureProgress) -> Bool {
    beforeWaiting()
    return fault == nil
  }
}
