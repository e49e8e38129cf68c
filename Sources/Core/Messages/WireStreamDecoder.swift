/// Cuts messages out of bytes that arrive in any pieces, such as frames that span BLE writes.
///
/// ```swift
/// var frames = WireStreamDecoder<Tour.Frame>(version: .v1)
/// frames.append(notification)
/// while let frame = try frames.next() { handle(frame) }
/// ```
public struct WireStreamDecoder<Message: SelfDelimitingMessage>: Sendable {
  private static var mostFaults: Int { 64 }

  private var stream: StreamBuffer<Message>
  private var lookout = StreamLookout<Message>()
  /// Empty if there is a sync word to look for.
  private let delimiter: [UInt8]
  /// Where the next message should start. Offsets count from the start of the stream.
  private var start = 0
  /// No message reaches past this, as the stream ended or good messages start there.
  private var boundary: Int?
  /// Where a message starts that was given up, and may yet turn out to hold what was found in it.
  private var suspect: Int?
  /// No good message has come since the last fault.
  private var isInJunk = false
  /// The rest of a bad stuffed frame is still to be dropped.
  private var isInBadFrame = false
  private var faults: [(start: Int, error: DecodeError)] = []

  /// - Parameter maximumSize: How many bytes a message may have. Memory grows only with the bytes
  ///   that have arrived, never with a length that they claim.
  public init(version: Message.Version, maximumSize: Int = 1 << 20) {
    stream = StreamBuffer(version, maximumSize: max(1, min(maximumSize, Message.maximumSize)))
    delimiter = stream.syncWord.isEmpty ? Message.delimiter(version: version) : []
  }

  /// How many bytes wait for the rest of their message.
  public var pendingByteCount: Int { stream.end - start }

  /// Adds the bytes that arrived next.
  public mutating func append(_ bytes: some Sequence<UInt8>) {
    stream.append(bytes, keepingFrom: suspect ?? start)
  }

  /// Says that the stream has ended. ``next()`` then gives what was held back, and throws for a
  /// message that was cut off. Later bytes start a new stream.
  public mutating func finish() { boundary = stream.end }

  /// Forgets all bytes and faults, as after a new connection.
  public mutating func reset() {
    self = Self(version: stream.version, maximumSize: stream.maximumSize)
  }

  /// The next whole message, or nil if more bytes must come first.
  ///
  /// It throws once for each run of junk, and only when no message is left to give, so a loop that
  /// ends at an error loses nothing. The error is that of the run's first message.
  public mutating func next() throws(DecodeError) -> Message? {
    if let message = nextGood() { return message }
    guard faults.isEmpty else { throw faults.removeFirst().error }
    return nil
  }

  private mutating func nextGood() -> Message? {
    while true {
      if isInBadFrame { dropThroughDelimiter() }
      if start == boundary { (boundary, isInJunk, isInBadFrame) = (nil, false, false) }
      guard start < stream.end, !isInBadFrame else { return nil }
      switch stream.read(at: start, before: boundary) {
      case .message(let message, let end):
        (start, isInJunk) = (end, false)
        if let suspect, start - suspect > stream.maximumSize { self.suspect = nil }
        return message
      case .unfinished(let error):
        // These only fill the gap before a frame, or it would have ended at the first.
        if skipDelimiters() { continue }
        if boundary == nil {
          // One good message may be the payload of this one, unless this one is only a guess.
          boundary = lookout.start(ofMessages: isInJunk ? 1 : 2, after: start, in: stream)
          guard boundary != nil else { return nil }
          suspect = start
        }
        skip(error)
      case .invalid(let error):
        if let message = reviveSuspect() { return message }
        skip(error)
      }
    }
  }

  /// The messages inside a good one end before it does, so its last bytes look like junk.
  private mutating func reviveSuspect() -> Message? {
    guard let first = suspect, boundary == nil else { return nil }
    let reading = stream.read(at: first, before: nil)
    if case .unfinished = reading { return nil }
    suspect = nil
    guard case .message(let message, let end) = reading, end > start else { return nil }
    (start, isInJunk) = (end, false)
    faults.removeAll { $0.start >= first }
    return message
  }

  private mutating func skip(_ error: DecodeError) {
    if !isInJunk, faults.count < Self.mostFaults { faults.append((start, error)) }
    isInJunk = true
    guard !skipDelimiters() else { return }
    isInBadFrame = !delimiter.isEmpty
    if !isInBadFrame {
      start = stream.nextCandidate(from: start + 1, before: boundary ?? stream.end)
    }
  }

  /// - Returns: Whether there were any.
  private mutating func skipDelimiters() -> Bool {
    let (first, end) = (start, boundary ?? stream.end)
    while !delimiter.isEmpty, stream[start..<end].starts(with: delimiter) {
      start += delimiter.count
    }
    return start > first
  }

  private mutating func dropThroughDelimiter() {
    let end = boundary ?? stream.end
    let distance = stream[start..<end].withRawBytes { ByteReader($0).distance(to: delimiter) }
    isInBadFrame = distance == nil
    start =
      distance.map { start + $0 + delimiter.count } ?? boundary
      ?? max(start, end - delimiter.count + 1)
  }
}

extension WireStreamDecoder where Message.Version: DefaultingWireVersion {
  /// Reads messages in the protocol's default version.
  public init(maximumSize: Int = 1 << 20) { self.init(version: .default, maximumSize: maximumSize) }
}
