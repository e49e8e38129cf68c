/// The kinds of input.
package enum CaptureFormat: Sendable {
  case pcap, pcapng, btsnoop, packetLogger, zip, har, bugReport, text, raw, stream, empty

  /// Tells the format by content, and waits for no more of it than that takes.
  init(of input: InputBuffer, options: CaptureOptions) {
    if options.input == .raw {
      self = options.isStream ? .stream : .raw
    } else if input.peek(1) == nil {
      input.sink.reachEnd(at: InputPlace(number: 1))
      self = .empty
    } else if let marked = Self(markedIn: input) {
      self = marked
    } else if !options.isStream || PacketLoggerReader.startsWithTime(input.available),
      PacketLoggerReader.byteOrder(of: input) != nil
    {
      self = .packetLogger
    } else if options.input != .auto {
      self = .text
    } else if options.isStream {
      self = StreamProbe(input).findsLog() ? .text : .stream
    } else if options.expects == .wholeText || !LineReader.recognizes(input) {
      self = .raw
    } else {
      StreamProbe(input).noteHiddenStream()
      self = .text
    }
  }

  /// Nil unless it starts with the magic number of a format.
  init?(markedIn input: InputBuffer) {
    let magics: [([UInt8], Self)] = [
      (PcapngReader.magic, .pcapng), (BtsnoopReader.magic, .btsnoop), (ZipReader.magic, .zip),
    ]
    guard
      let format = PcapReader.recognizes(input)
        ? .pcap : magics.first(where: { input.starts(with: $0.0) })?.1
    else { return nil }
    self = format
  }

  var phrase: String {
    switch self {
    case .pcap: "a pcap file"
    case .pcapng: "a pcapng file"
    case .btsnoop: "a btsnoop log"
    case .packetLogger: "a PacketLogger file"
    case .zip: "a zip file"
    case .har: "a HAR file"
    case .bugReport: "an Android bug report"
    case .stream: "a stream"
    case .text: "a text"
    case .raw: "binary data"
    case .empty: "an empty file"
    }
  }
}
