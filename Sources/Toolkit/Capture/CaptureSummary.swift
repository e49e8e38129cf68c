import WirejigCore

/// What an input held, and how the reading ended.
package struct CaptureSummary: Sendable, Equatable, CustomStringConvertible {
  package enum Ending: Sendable, Equatable {
    case complete
    /// The consumer asked to stop.
    case stopped
    /// The input is cut off or damaged. A loss has said where, and all before it was read.
    case damaged
    /// The input cannot be read, or is past a limit. No event repeats the reason.
    case failed(String)
  }

  static let udpFrame = "UDP frame"
  static let unrecognizedConnection = "unrecognized TCP connection"

  package var format = CaptureFormat.empty
  package var ending = Ending.complete
  /// Frames, or lines of text.
  package var records = 0
  package var messages = 0
  package var losses = 0
  /// How much there was of each thing that gave no message, by a noun such as `UDP frame`.
  package var passedOver: [String: Int] = [:]

  package init() {}

  /// How to check the payloads of `udp` or `tcp`, whose messages a capture does not mark.
  package static func advice(forPayloadsOf transport: String) -> String {
    "to check each \(transport.uppercased()) payload as a message, run tshark -r FILE -T fields "
      + "-e \(transport).payload | wirejig validate --as Protocol.Type --input hex -"
  }

  /// That advice, if there were such payloads.
  package var advice: String? {
    [("udp", Self.udpFrame), ("tcp", Self.unrecognizedConnection)]
      .first { passedOver[$1] != nil }.map { Self.advice(forPayloadsOf: $0.0) }
  }

  /// `a pcap file of 12 frames, with 1 TLS connection and 3 UDP frames`.
  package var description: String {
    let size = Wording.count(records, format == .text || format == .har ? "line" : "frame")
    let whole = format == .empty || format == .raw ? format.phrase : "\(format.phrase) of \(size)"
    let parts = passedOver.sorted { $0.key < $1.key }.map { Wording.count($0.value, $0.key) }
    return parts.isEmpty ? whole : "\(whole), with \(Wording.list(parts, "and"))"
  }
}
