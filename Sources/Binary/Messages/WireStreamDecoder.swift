/// Cuts messages out of bytes that arrive in any pieces, such as frames that span BLE writes.
///
/// ```swift
/// var frames = WireStreamDecoder<Tour.Frame>(version: .v1)
/// frames.append(notification)
/// while let frame = try frames.next() { handle(frame) }
/// ```
public struct WireStreamDecoder<Message: SelfDelimitingMessage>: Sendable {
  private var cutter: StreamCutter
  private let version: Message.Version

  /// - Parameter maximumSize: How many bytes a message may have. Memory grows only with the bytes
  ///   that have arrived, never with a length that they claim.
  public init(version: Message.Version, maximumSize: Int = 1 << 20) {
    let stream = StreamBuffer(
      maximumSize: max(1, min(maximumSize, Message.maximumSize)),
      syncWord: Message.syncWord(version: version)
    )
    cutter = StreamCutter(stream, delimiter: Message.delimiter(version: version))
    self.version = version
  }

  /// How many bytes wait for the rest of their message.
  public var pendingByteCount: Int { cutter.pendingByteCount }

  /// Adds the bytes that arrived next.
  public mutating func append(_ bytes: some Sequence<UInt8>) { cutter.append(bytes) }

  /// Says that the stream has ended. ``next()`` then gives what was held back, and throws for a
  /// message that was cut off. Later bytes start a new stream.
  public mutating func finish() { cutter.finish() }

  /// Forgets all bytes and faults, as after a new connection.
  public mutating func reset() { cutter.reset() }

  /// The next whole message, or nil if more bytes must come first.
  ///
  /// It throws once for each run of junk, and only when no message is left to give, so a loop that
  /// ends at an error loses nothing. The error is that of the run's first message.
  public mutating func next() throws(DecodeError) -> Message? {
    var message: Message?
    let found = cutter.cutMessage { [version] input, _ throws(DecodeError) in
      _ = try Message.View(parsing: &input, version: version)
    } taking: { [version] input, _ throws(DecodeError) in
      message = Message(try Message.View(parsing: &input, version: version))
    }
    if found != nil { return message }
    if let fault = cutter.takeFault() { throw fault }
    return nil
  }
}

#if !hasFeature(Embedded)
  extension WireStreamDecoder: CustomReflectable {
    /// Leaves out the bytes, which may hold secrets.
    public var customMirror: Mirror {
      Mirror(self, children: ["pendingByteCount": pendingByteCount])
    }
  }
#endif

extension WireStreamDecoder where Message.Version: DefaultingWireVersion {
  /// Reads messages in the protocol's default version.
  public init(maximumSize: Int = 1 << 20) { self.init(version: .default, maximumSize: maximumSize) }
}
