/// A binary message whose own bytes tell where it ends, so that it can be cut out of a stream.
public protocol SelfDelimitingMessage: BinaryMessage {
  /// No valid message of any version is larger.
  static var maximumSize: Int { get }

  /// The bytes that end a stuffed frame and can stand nowhere inside one.
  @_documentation(visibility: internal)
  static func delimiter(version: Version) -> [UInt8]
}

extension SelfDelimitingMessage {
  /// No limit.
  @inlinable public static var maximumSize: Int { .max }

  /// None.
  @_documentation(visibility: internal)
  @inlinable public static func delimiter(version: Version) -> [UInt8] { [] }
}

/// Cuts messages out of bytes that arrive in any pieces, such as frames that span BLE writes.
///
/// ```swift
/// var frames = WireStreamDecoder<Tour.Frame>(version: .v1)
/// frames.append(notification)
/// while let frame = try frames.next() { handle(frame) }
/// ```
public struct WireStreamDecoder<Message: SelfDelimitingMessage>: Sendable {
  private let version: Message.Version
  private let maximumSize: Int
  private var buffer: [UInt8] = []
  private var start = 0
  /// The rest of a bad stuffed frame is still to be dropped.
  private var isInBadFrame = false

  /// - Parameter maximumSize: How many bytes a message may have. Memory grows only with the bytes
  ///   that have arrived, never with a length that they claim.
  public init(version: Message.Version, maximumSize: Int = 1 << 20) {
    self.version = version
    self.maximumSize = max(1, min(maximumSize, Message.maximumSize))
  }

  /// How many bytes wait for the rest of their message.
  public var pendingByteCount: Int { buffer.count - start }

  /// Adds the bytes that arrived next.
  public mutating func append(_ bytes: some Sequence<UInt8>) {
    if start >= pendingByteCount {
      buffer.removeFirst(start)
      start = 0
    }
    buffer.append(contentsOf: bytes)
  }

  /// The next whole message, or nil if more bytes must come first.
  ///
  /// After an error the first pending byte is dropped, or all of a stuffed frame, so that further
  /// calls search for the next good message. The error's offset counts from the start of the bad one.
  public mutating func next() throws(DecodeError) -> Message? {
    if isInBadFrame { dropThroughDelimiter() }
    guard pendingByteCount > 0, !isInBadFrame else { return nil }
    do {
      let (message, size) = try buffer[start...].prefix(maximumSize).withRawBytes {
        bytes throws(DecodeError) in
        var input = ByteReader(bytes)
        return (Message(try Message.View(parsing: &input, version: version)), input.offset)
      }
      start += size
      return message
    } catch {
      if error.needsMoreBytes && pendingByteCount < maximumSize { return nil }
      let delimiter = Message.delimiter(version: version)
      isInBadFrame = !delimiter.isEmpty
      // A frame may open with its delimiter too.
      while isInBadFrame, buffer[start...].starts(with: delimiter) { start += delimiter.count }
      if !isInBadFrame { start += 1 }
      guard error.needsMoreBytes else { throw error }
      throw DecodeError(
        .tooLarge, at: 0, expected: "at most \(Wording.count(maximumSize, "byte"))", found: "more")
    }
  }

  private mutating func dropThroughDelimiter() {
    let delimiter = Message.delimiter(version: version)
    let distance = buffer[start...].withRawBytes { ByteReader($0).distance(to: delimiter) }
    isInBadFrame = distance == nil
    start =
      distance.map { start + $0 + delimiter.count }
      ?? max(start, buffer.count - delimiter.count + 1)
  }
}

extension WireStreamDecoder where Message.Version: DefaultingWireVersion {
  /// Reads messages in the protocol's default version.
  public init(maximumSize: Int = 1 << 20) { self.init(version: .default, maximumSize: maximumSize) }
}
