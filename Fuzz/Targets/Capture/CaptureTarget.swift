import WirejigArchive
import WirejigCapture
import WirejigCaptureSupport
import WirejigHarness

/// An input is a capture file.
final class CaptureTarget: FuzzTarget {
  private let container: Container
  private let traffic: [Traffic]?
  private let mutator: MessageMutator

  /// - Parameter traffic: The seeds, for a target that is about one reader inside a pcap file.
  init(_ container: Container, traffic: [Traffic]? = nil) throws {
    (self.container, self.traffic) = (container, traffic)
    mutator = MessageMutator(try container.interpreter(), samples: false)
  }

  var dictionary: [[UInt8]] {
    switch container {
    case .har:
      jsonTokens
        + words(
          #""params":"#, #""bodySize":"#, #""encoding":"base64""#, #""Content-Length""#,
          #""receive""#)
    case .pcap, .pcapng:
      words(
        "\r\n", "HTTP/1.1 ", "Content-Length: ", "Transfer-Encoding: chunked", "MQTT", "MQIsdp",
        "Content-Encoding: deflate", "Upgrade: websocket")
        + ["a1b23c4d", "a1b2cd34", "1a2b3c4d", "86dd", "0e000800"].map(Traffic.bytes)
    case .btsnoop, .packetlogger: ["0328", "0229", "0400", "0500", "2700"].map(Traffic.bytes)
    }
  }

  func seeds() throws -> [[UInt8]] {
    let files = try traffic?.map { pcap($0.frames, linkType: $0.linkType) } ?? container.seeds()
    return files + [Gzip.compress(files[0])]
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    mutator.mutate(input, &mutation)
  }

  func check(_ input: UnsafeRawBufferPointer) throws { try checkCapture(input, CaptureOptions()) }
}

/// Reading in pieces must change nothing, and what is handed on must keep to the limits.
func checkCapture(_ input: UnsafeRawBufferPointer, _ options: CaptureOptions) throws {
  // Small limits let small inputs reach them. The first set also keeps gzip from taking the time.
  var (roomy, tight) = (options, options)
  roomy.limits.messageSize = 1 << 18
  (tight.limits.messageSize, tight.limits.bufferedBytes) = (48, 96)
  (tight.limits.recordSize, tight.limits.connections, tight.limits.gzipExpansion) = (400, 1, 20)
  for options in [roomy, tight] {
    let whole = Recording(input, options)
    let cut = Recording().read(PieceSource(input.unevenPieces), options)
    try require(
      whole.matches(cut) || whole.expandedTooFar || cut.expandedTooFar,
      "whole, it gives \(whole.digest); but in pieces \(cut.digest)")
    try require(whole.summary.messages == whole.messages.count, "the summary is \(whole.summary)")
    try require(Set(whole.ended).count == whole.ended.count, "a connection ends twice")
    let largest = max(options.limits.messageSize, options.limits.recordSize)
    try require(whole.bytes.allSatisfy { $0.count <= largest }, "a message is past the limits")
    let senders = Set(whole.messages.compactMap(\.route?.source)).map(\.description)
    for text in whole.notices.map(\.text) + senders + [whole.summary.description] {
      try require(
        !text.isEmpty && !text.utf8.contains { $0 < 0x20 || $0 == 0x7F },
        "this is not safe to print: \(text)")
    }
  }
}

extension Recording {
  /// That limit grows with the bytes that have come, so only it may depend on their pieces.
  fileprivate var expandedTooFar: Bool {
    (["\(summary.ending)"] + notices.map(\.text)).contains {
      $0.after("unpacks to more") ?? $0.after("repeated rows are past") != nil
    }
  }

  fileprivate var digest: String {
    "\(summary), \(summary.ending), \(notices.map(\.text)), messages of \(bytes.map(\.count)) bytes"
  }
}
