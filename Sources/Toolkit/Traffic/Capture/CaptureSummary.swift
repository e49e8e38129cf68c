import WirejigCore

/// What an input held, and how the reading ended.
package struct CaptureSummary: Sendable, Equatable, CustomStringConvertible {
  package enum Ending: Sendable, Equatable {
    case complete
    /// The consumer asked to stop.
    case stopped
    /// The input ends inside its last record, as that of a program that was ended does.
    case cutOff
    /// All before the damage was read, and nothing after it. A loss has said so too.
    case damaged(String)
    /// The input cannot be read, or is past a limit. No event repeats the reason.
    case failed(String)
  }

  static let udpFrame = "UDP frame"
  static let unrecognizedConnection = "unrecognized TCP connection"

  package var format = CaptureFormat.empty
  package var ending = Ending.complete
  /// Frames, lines of text, or bytes of a stream.
  package var records = 0
  package var messages = 0
  package var losses = 0
  /// How much there was of each thing that gave no message, by a noun such as `UDP frame`.
  package var passedOver: [String: Int] = [:]

  /// For those that are connections, how many frames they took.
  package var framesInside: [String: Int] = [:]

  /// How many frames went to or from each port with no binding, of those that nothing else read.
  var unreadPorts: [NetworkPort: Int] = [:]

  package init() {}

  /// How to check the busiest of those.
  package var advice: String? {
    unreadPorts.max { ($0.value, $1.key.description) < ($1.value, $0.key.description) }
      .map { "to check your own protocol, add --bind \($0.key)=Protocol.Type" }
  }

  /// `a pcap file of 12 frames, with 1 TLS connection and 3 UDP frames`.
  package var description: String {
    let noun = format == .text || format == .har ? "line" : format == .stream ? "byte" : "frame"
    let size = Wording.count(records, noun)
    let whole = format == .empty || format == .raw ? format.phrase : "\(format.phrase) of \(size)"
    return omissions.map { "\(whole), with \($0)" } ?? whole
  }

  /// `1 TLS connection (31 frames) and 3 UDP frames`.
  package var omissions: String? {
    let parts = passedOver.sorted { $0.key < $1.key }.map { noun, count in
      Wording.count(count, noun)
        + (framesInside[noun].map { " (\(Wording.count($0, "frame")))" } ?? "")
    }
    return parts.isEmpty ? nil : Wording.list(parts, "and")
  }
}
