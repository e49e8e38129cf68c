/// Reads a capture, a log or pasted text, and hands on the messages in it as they complete.
///
/// ```swift
/// let summary = Capture.read(try FileSource(path: "trace.pcap"), into: validator)
/// if summary.messages == 0 { print("nothing to check in \(summary)") }
/// ```
package enum Capture {
  /// Reads a stream to its end, or until the consumer stops it.
  /// - Parameter keys: It gains the secrets that the input holds.
  package static func read(
    _ source: any ByteSource, options: CaptureOptions = CaptureOptions(), keys: KeyLog = KeyLog(),
    into consumer: any CaptureConsumer
  ) -> CaptureSummary {
    let sink = EventSink(consumer, options: options, keys: keys, totalBytes: source.size)
    return read(InputBuffer(source, sink: sink)) { side in
      source.again.map { InputBuffer($0, sink: side) }
    }
  }

  /// Reads bytes in memory where they lie, without copying them.
  package static func read(
    bytes: some Collection<UInt8>, options: CaptureOptions = CaptureOptions(),
    keys: KeyLog = KeyLog(),
    into consumer: any CaptureConsumer
  ) -> CaptureSummary {
    bytes.withRawBytes { bytes in
      let sink = EventSink(consumer, options: options, keys: keys, totalBytes: bytes.count)
      return read(InputBuffer(borrowing: bytes, sink: sink)) {
        InputBuffer(borrowing: bytes, sink: $0)
      }
    }
  }

  /// - Parameter again: Gives the same input from its start, unless it is a pipe.
  private static func read(_ file: InputBuffer, again: @escaping (EventSink) -> InputBuffer?)
    -> CaptureSummary
  {
    let sink = file.sink
    var depth = 0
    guard let input = sink.options.input == .raw ? file : unpacked(file, depth: &depth) else {
      return sink.summary
    }
    let format = CaptureFormat(of: input, options: sink.options)
    sink.summary.format = format
    if format == .pcapng || format == .zip, !sink.options.seeksSecrets {
      sink.keys.lookAhead = {
        var options = sink.options
        options.seeksSecrets = true
        let side = EventSink(ValueCollector(), options: options, keys: sink.keys, totalBytes: nil)
        if let copy = again(side) { _ = read(copy) { _ in nil } }
      }
    }
    read(input, as: format, depth: depth)
    sink.keys.lookAhead = nil
    return sink.summary
  }

  /// What lies inside any layers of gzip. Nil if they are too many.
  /// - Parameter depth: How many layers are around it.
  static func unpacked(_ file: InputBuffer, depth: inout Int) -> InputBuffer? {
    var input = file
    while depth <= file.sink.limits.gzipNesting {
      // A stream may start with any two bytes, so the method of compression counts too.
      guard input.starts(with: GzipSource.magic + (file.sink.options.isStream ? [8] : [])) else {
        return input
      }
      input = InputBuffer(GzipSource(input, sink: file.sink), sink: file.sink, isDerived: true)
      depth += 1
    }
    file.sink.fail("gzip or zip is nested more than \(file.sink.limits.gzipNesting) deep")
    return nil
  }

  static func read(_ input: InputBuffer, as format: CaptureFormat, depth: Int) {
    let (sink, frames) = (input.sink, FrameRouter(sink: input.sink))
    guard !sink.options.seeksSecrets || format == .pcapng || format == .zip else { return }
    switch format {
    case .pcap: PcapReader(input, frames: frames).read()
    case .pcapng: PcapngReader(input, frames: frames).read()
    case .btsnoop: BtsnoopReader(input, frames: frames).read()
    case .packetLogger: PacketLoggerReader(input, frames: frames).read()
    case .zip: ZipReader(input, depth: depth).read()
    case .text, .har, .bugReport: TextReader(sink: sink).read(input)
    case .raw: RawReader(input, sink: sink).read()
    case .stream: RawReader(input, sink: sink).readStream()
    case .empty: break
    }
    frames.finish()
  }
}
