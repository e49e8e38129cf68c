/// Reads a capture, a log or pasted text, and hands on the messages in it as they complete.
///
/// ```swift
/// let summary = Capture.read(try FileSource(path: "trace.pcap"), into: validator)
/// if summary.messages == 0 { print("nothing to check in \(summary)") }
/// ```
package enum Capture {
  /// Reads a stream to its end, or until the consumer stops it.
  package static func read(
    _ source: any ByteSource, options: CaptureOptions = CaptureOptions(),
    into consumer: any CaptureConsumer
  ) -> CaptureSummary {
    let sink = EventSink(consumer, options: options, totalBytes: source.size)
    return read(InputBuffer(source, sink: sink), sink: sink)
  }

  /// Reads bytes in memory where they lie, without copying them.
  package static func read(
    bytes: some Collection<UInt8>, options: CaptureOptions = CaptureOptions(),
    into consumer: any CaptureConsumer
  ) -> CaptureSummary {
    bytes.withRawBytes { bytes in
      let sink = EventSink(consumer, options: options, totalBytes: bytes.count)
      return read(InputBuffer(borrowing: bytes, sink: sink), sink: sink)
    }
  }

  private static func read(_ file: InputBuffer, sink: EventSink) -> CaptureSummary {
    var input = file
    var depth = 0
    while sink.options.input != .raw && input.starts(with: GzipSource.magic) {
      guard depth < sink.limits.gzipNesting else {
        sink.fail("gzip is nested more than \(sink.limits.gzipNesting) deep")
        return sink.summary
      }
      input = InputBuffer(GzipSource(input, sink: sink), sink: sink, isDerived: true)
      depth += 1
    }
    let format = CaptureFormat(of: input, options: sink.options)
    sink.summary.format = format
    let frames = FrameRouter(sink: sink)
    switch format {
    case .pcap: PcapReader(input, frames: frames).read()
    case .pcapng: PcapngReader(input, frames: frames).read()
    case .btsnoop: BtsnoopReader(input, frames: frames).read()
    case .packetLogger: PacketLoggerReader(input, frames: frames).read()
    case .text, .har: TextReader(sink: sink).read(input)
    case .raw: RawReader(input, sink: sink).read()
    case .empty: break
    }
    frames.finish()
    return sink.summary
  }
}
