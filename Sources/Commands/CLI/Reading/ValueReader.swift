import WirejigCapture
import WirejigCore
import WirejigValidator

/// Reads JSON values with the same tolerance for encodings and comments that messages get.
final class ValueReader: CaptureConsumer {
  private var values: [(line: Int, value: JSONValue)] = []
  private var fault: String?

  static func values(in input: Input) throws(UsageError) -> [(line: Int, value: JSONValue)] {
    let reader = ValueReader()
    do {
      let options = CaptureOptions(input: .json, expects: .json)
      let summary = Capture.read(try input.open(), options: options, into: reader)
      if case .failed(let reason) = summary.ending { reader.fault = reason }
    } catch {
      reader.fault = error.description
    }
    guard reader.fault == nil, !reader.values.isEmpty else {
      let name = if case .pasted = input { "the value" } else { input.name }
      throw UsageError("cannot read \(name): \(reader.fault ?? "it holds no JSON")")
    }
    return reader.values
  }

  func receive(_ message: CapturedMessage) {
    do {
      values.append((message.place.number, try JSONValue(decoding: message.bytes)))
    } catch {
      let line =
        message.place.number + message.bytes.prefix(error.offset).count { $0 == .ascii("\n") }
      fault = fault ?? "the JSON is malformed at line \(line): \(error.message)"
    }
  }

  func receive(_ notice: CaptureNotice) {
    if notice.kind != .note { fault = fault ?? "line \(notice.place.number): \(notice.text)" }
  }
}
