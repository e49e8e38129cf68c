/// Finds the messages in a stream, and the runs of junk between them. It knows no message's type.
package struct StreamCutter: Sendable {
  private static var mostFaults: Int { 64 }
  private static var mostSuspects: Int { 16 }
  /// So many bytes of good messages show that no other holds them.
  private static var longestSuspicion: Int { 1 << 20 }

  /// How many bytes an unfinished message may gather before its length is doubted.
  package var patience = 0
  /// No more bytes are on their way, so a single good message outweighs an unfinished one.
  package var isIdle = false
  package private(set) var stream: StreamBuffer
  private var lookout = StreamLookout()
  /// Empty if there is a sync word to look for.
  private let delimiter: [UInt8]
  /// Where the next message should start. Offsets count from the start of the stream.
  package private(set) var start = 0
  /// No message reaches past this, as the stream ended or good messages start there.
  private var boundary: Int?
  /// Where messages start that were given up, and may yet turn out to hold what was found in them.
  private var suspects: [Int] = []
  /// No good message has come since the last fault.
  private var isInJunk = false
  /// The rest of a bad stuffed frame is still to be dropped.
  private var isInBadFrame = false
  /// The last reading that lacked bytes, with the part of the stream that it had.
  private var shortage: (seen: Range<Int>, error: DecodeError)?
  private var faults: [(start: Int, error: DecodeError)] = []

  package init(_ stream: StreamBuffer, delimiter: [UInt8]) {
    (self.stream, self.delimiter) = (stream, stream.syncWord.isEmpty ? delimiter : [])
  }

  var pendingByteCount: Int { stream.end - start }

  /// - Parameter first: The bytes from this offset on are still wanted.
  package mutating func append(_ bytes: some Sequence<UInt8>, keepingFrom first: Int = .max) {
    stream.append(bytes, keepingFrom: min(first, suspects.first ?? start))
  }

  package mutating func finish() { boundary = stream.end }

  package mutating func reset() { self = Self(stream.emptied, delimiter: delimiter) }

  mutating func takeFault() -> DecodeError? { faults.isEmpty ? nil : faults.removeFirst().error }

  /// - Parameter take: Reads as `check` does. Its last reading is the message.
  /// - Returns: Where that lies, if there was one.
  package mutating func cutMessage(
    checking check: StreamBuffer.Parser, taking take: StreamBuffer.Parser
  ) -> Range<Int>? {
    while true {
      if isInBadFrame { dropThroughDelimiter() }
      if start == boundary { (boundary, isInJunk, isInBadFrame) = (nil, false, false) }
      guard start < stream.end, !isInBadFrame else { return nil }
      switch unchangedReading ?? stream.read(at: start, before: boundary, with: take) {
      case .message(let end):
        defer { (start, isInJunk) = (end, false) }
        while let oldest = suspects.first,
          end - oldest > min(stream.maximumSize, Self.longestSuspicion)
        {
          suspects.removeFirst()
        }
        return start..<end
      case .unfinished(let error):
        let mayStartOne = boundary == nil && stream.mayStartMessage(at: start)
        if !mayStartOne, let message = reviveSuspect(taking: take) { return message }
        shortage = (start..<(boundary ?? stream.end), error)
        // These only fill the gap before a frame, or it would have ended at the first.
        if skipDelimiters() { continue }
        if boundary == nil {
          guard pendingByteCount >= patience else { return nil }
          if isIdle { lookout = StreamLookout() }
          boundary = lookout.startOfMessages(
            after: start, isGuess: isInJunk || isIdle, in: stream, check: check)
          guard boundary != nil else { return nil }
        }
        if boundary != stream.end {
          if suspects.count == Self.mostSuspects { suspects.removeFirst() }
          suspects.append(start)
        }
        skip(error)
      case .invalid(let error):
        if let message = reviveSuspect(taking: take) { return message }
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
  private mutating func reviveSuspect(taking take: StreamBuffer.Parser) -> Range<Int>? {
    let all = suspects
    suspects = []
    for first in all {
      let reading = stream.read(at: first, before: boundary, with: take)
      if case .unfinished = reading { suspects.append(first) }
      guard case .message(let end) = reading, end > start else { continue }
      (start, isInJunk) = (end, false)
      faults.removeAll { $0.start >= first }
      return first..<end
    }
    return nil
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
