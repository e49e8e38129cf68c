/// The kinds of input.
package enum CaptureFormat: Sendable {
  case pcap, pcapng, btsnoop, packetLogger, har, text, raw, empty

  /// Tells the format by content, and waits for no more of it than that takes.
  init(of input: InputBuffer, options: CaptureOptions) {
    if options.input == .raw {
      self = .raw
    } else if input.peek(1) == nil {
      input.sink.reachEnd(at: InputPlace(number: 1))
      self = .empty
    } else if PcapReader.recognizes(input) {
      self = .pcap
    } else if input.starts(with: PcapngReader.magic) {
      self = .pcapng
    } else if input.starts(with: BtsnoopReader.magic) {
      self = .btsnoop
    } else if PacketLoggerReader.byteOrder(of: input) != nil {
      self = .packetLogger
    } else if options.input == .auto && options.expects == .wholeText {
      self = .raw
    } else {
      self = options.input != .auto || LineReader.recognizes(input) ? .text : .raw
    }
  }

  var phrase: String {
    switch self {
    case .pcap: "a pcap file"
    case .pcapng: "a pcapng file"
    case .btsnoop: "a btsnoop log"
    case .packetLogger: "a PacketLogger file"
    case .har: "a HAR file"
    case .text: "a text"
    case .raw: "binary data"
    case .empty: "an empty file"
    }
  }
}
