/// Finds the messages in a stream, and the runs of junk between them. It knows no message's type.
struct StreamCutter: Sendable {
  private static var mostFaults: Int { 64 }

  private var stream: StreamBuffer
  private var lookout = StreamLookout()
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
  /// The last reading that lacked bytes, with the part of the stream that it had.
  private var shortage: (seen: Range<Int>, error: DecodeError)?
  private var faults: [(start: Int, error: DecodeError)] = []

  init(_ stream: StreamBuffer, delimiter: [UInt8]) {
    (self.stream, self.delimiter) = (stream, stream.syncWord.isEmpty ? delimiter : [])
  }

  var pendingByteCount: Int { stream.end - start }

  mutating func append(_ bytes: some Sequence<UInt8>) {
    stream.append(bytes, keepingFrom: suspect ?? start)
  }

  mutating func finish() { boundary = stream.end }

  mutating func reset() { self = Self(stream.emptied, delimiter: delimiter) }

  mutating func takeFault() -> DecodeError? { faults.isEmpty ? nil : faults.removeFirst().error }

  /// - Parameter take: Reads as the stream's `check` does. Its last reading is the message.
  /// - Returns: Whether there was one.
  mutating func cutMessage(taking take: StreamBuffer.Parser) -> Bool {
    while true {
      if isInBadFrame { dropThroughDelimiter() }
      if start == boundary { (boundary, isInJunk, isInBadFrame) = (nil, false, false) }
      guard start < stream.end, !isInBadFrame else { return false }
      switch unchangedReading ?? stream.read(at: start, before: boundary, with: take) {
      case .message(let end):
        (start, isInJunk) = (end, false)
        if let suspect, start - suspect > stream.maximumSize { self.suspect = nil }
        return true
      case .unfinished(let error):
        shortage = (start..<(boundary ?? stream.end), error)
        // These only fill the gap before a frame, or it would have ended at the first.
        if skipDelimiters() { continue }
        if boundary == nil {

          boundary = lookout.startOfMessages(after: start, isGuess: isInJunk, in: stream)
          guard boundary != nil else { return false }
          suspect = start
        }
        skip(error)
      case .invalid(let error):
        if reviveSuspect(taking: take) { return true }
        skip(error)
      }
    }
  }

  /// Nil unless the message still lacks its terminator. Reading it anew for each piece would take quadratic time.
  private var unchangedReading: StreamBuffer.Reading? {
    guard let (seen, error) = shortage, seen.lowerBound == start, boundary == nil,
      stream.end - start < stream.maximumSize, case let awaited = error.fault.awaited,
      !awaited.isEmpty
    else { return nil }
    let unsearched = stream[max(start, seen.upperBound - awaited.count + 1)..<stream.end]
    return unsearched.withRawBytes { ByteReader($0).distance(to: awaited) } == nil
      ? .unfinished(error) : nil
  }

  /// The messages inside a good one end before it does, so its last bytes look like junk.
  private mutating func reviveSuspect(taking take: StreamBuffer.Parser) -> Bool {
    guard let first = suspect, boundary == nil else { return false }
    let reading = stream.read(at: first, before: nil, with: take)
    if case .unfinished = reading { return false }
    suspect = nil
    guard case .message(let end) = reading, end > start else { return false }
    (start, isInJunk) = (end, false)
    faults.removeAll { $0.start >= first }
    return true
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
