/// The bytes of a stream that may still be needed, by their offsets from its start.
package struct StreamBuffer: Sendable {
  /// Moves the cursor past one message, which starts at this offset of the stream.
  package typealias Parser = (inout ByteReader, _ start: Int) throws(DecodeError) -> Void

  enum Reading {
    case message(end: Int)
    /// More bytes may make it valid.
    case unfinished(DecodeError)
    case invalid(DecodeError)
  }

  let maximumSize: Int
  let syncWord: [UInt8]
  private var bytes: [UInt8] = []
  private var dropped = 0

  package init(maximumSize: Int, syncWord: [UInt8]) {
    (self.maximumSize, self.syncWord) = (maximumSize, syncWord)
  }

  var emptied: Self { Self(maximumSize: maximumSize, syncWord: syncWord) }

  package var end: Int { dropped + bytes.count }

  package subscript(range: Range<Int>) -> ArraySlice<UInt8> {
    bytes[range.lowerBound - dropped..<range.upperBound - dropped]
  }

  mutating func append(_ more: some Sequence<UInt8>, keepingFrom first: Int) {
    if first - dropped >= end - first {
      bytes.removeFirst(first - dropped)
      dropped = first
    }
    bytes.append(contentsOf: more)
  }

  func read(at start: Int, before limit: Int?, with parse: Parser) -> Reading {
    let room = self[start..<(limit ?? end)].prefix(maximumSize)
    do {
      return try room.withRawBytes { bytes throws(DecodeError) in
        var input = ByteReader(bytes)
        try parse(&input, start)
        return .message(end: start + input.offset)
      }
    } catch {
      guard error.needsMoreBytes else { return .invalid(error) }
      guard room.count == maximumSize else { return .unfinished(error) }
      let most = Wording.count(maximumSize, "byte")
      return .invalid(DecodeError(.tooLarge, at: 0, expected: "at most \(most)", found: "more"))
    }
  }

  func mayStartMessage(at start: Int) -> Bool {
    syncWord.starts(with: self[start..<end].prefix(syncWord.count))
  }

  /// The first place at which a message could start, or else the limit.
  func nextCandidate(from start: Int, before limit: Int) -> Int {
    guard let first = syncWord.first, start < limit else { return min(start, limit) }
    return self[start..<limit].firstIndex(of: first).map { $0 + dropped } ?? limit
  }
}

/// Watches the bytes that an unfinished message claims, in case its length is damaged.
struct StreamLookout {
  private static var mostCandidates: Int { 32 }
  private static var longestRun: Int { 6 }

  private var searched = 0
  /// The places that more bytes may show to be what is looked for.
  private var candidates: [Int] = []

  /// Where good messages show that the one at `first` does not reach so far.
  /// - Parameter isGuess: That one follows junk, so a single good message outweighs it.
  mutating func startOfMessages(
    after first: Int, isGuess: Bool, in stream: StreamBuffer, check: StreamBuffer.Parser
  ) -> Int? {
    // Without a sync word, any bytes could pass for messages.
    guard !stream.syncWord.isEmpty else { return nil }
    var earlier = candidates.filter { $0 > first }[...]
    (candidates, searched) = ([], max(searched, first + 1))
    while let place = earlier.popFirst() ?? nextNew(in: stream) {
      guard let isProof = isProof(at: place, isGuess: isGuess, in: stream, check: check) else {
        continue
      }
      if isProof {
        candidates += earlier
        return place
      }
      if candidates.count == Self.mostCandidates { candidates.removeFirst() }
      candidates.append(place)
    }
    return nil
  }

  private mutating func nextNew(in stream: StreamBuffer) -> Int? {
    let place = stream.nextCandidate(from: searched, before: stream.end)
    searched = min(place + 1, stream.end)
    return place < stream.end ? place : nil
  }

  /// A payload may hold a message, or by chance look like two. It seldom goes on like that.
  /// - Returns: False if more bytes may make it proof, and nil if none can.
  private func isProof(
    at place: Int, isGuess: Bool, in stream: StreamBuffer, check: StreamBuffer.Parser
  ) -> Bool? {
    var (next, weight) = (place, 0)
    for _ in 0..<Self.longestRun {
      switch stream.read(at: next, before: nil, with: check) {
      case .message(let end):
        if isGuess { return true }
        // Zeros pass most checksums, and are common in data.
        if stream[next..<end].dropFirst(stream.syncWord.count).contains(where: { $0 != 0 }) {
          weight += 1
        }
        next = end
      case .unfinished: return weight >= 2
      case .invalid: return nil
      }
    }
    return weight >= 2 ? true : nil
  }
}
