import WirejigCapture
import WirejigCore

/// The result for one message, or for a stretch of input that could not be read. Its bytes are
/// borrowed, and valid only during the call that hands it over.
package struct Record {
  package var place: InputPlace
  package var route: Route?
  package var channel: Channel?
  package var verdict: Verdict
  /// The bound messages inside. Only an advertisement can have several.
  package var payloads: [Verdict] = []

  /// For a message out of a stream, the frames or lines that it came in.
  package var frames: [Int] = []
  /// The file inside an archive that its place is in. It is not yet safe to print.
  package var member: String?
  /// It is no message, and only tells of a broken rule.
  package var isRemark = false

  package var isInvalid: Bool {
    verdict.status == .invalid || payloads.contains { $0.status == .invalid }
  }

  package var hasProblems: Bool {
    !verdict.problems.isEmpty || payloads.contains { !$0.problems.isEmpty }
  }
}

/// Where a message travelled, which is what picks its binding.
package enum Channel: CustomStringConvertible {
  case topic(UnsafeRawBufferPointer)
  case gatt(GATTAccess)
  indirect case http(HTTPContext)
  case port(NetworkPort, sender: Role)

  /// Holds text from the input, so it is not yet safe to print.
  package var description: String {
    switch self {
    case .topic(let utf8):
      return "topic \(String(decoding: utf8, as: UTF8.self))"
    case .gatt(let access):
      let names = [access.uuid?.shortName, access.handle.map { "handle \($0.handleName)" }]
        .compactMap { $0 }
      let operation = "\(access.operation)"
      return names.isEmpty ? operation : "\(operation) of \(names.joined(separator: ", "))"
    case .port(let port, let sender):
      return
        "\(sender == .client ? "to" : "from") \(port.transport.rawValue.uppercased()) port \(port.number)"
    case .http(let context):
      let request = context.requestLine ?? "an unseen request"
      return context.status.map { "response \($0) to \(request)" } ?? request
    }
  }
}

extension HTTPContext {
  var requestLine: String? { method.map { "\($0) \(path ?? "")" } }
}

/// Takes the results of a validation.
package protocol RecordSink: AnyObject {
  /// If not, it may be spared the records that have nothing to report. They are still counted.
  var wantsCleanRecords: Bool { get }

  func receive(_ record: Record)
  /// Takes a remark on how the input was read.
  func note(_ text: String, at place: InputPlace)
}

extension RecordSink {
  package var wantsCleanRecords: Bool { true }
}
