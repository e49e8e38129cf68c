import WirejigCore

/// Content that is read from a copy. What is noted in it must be moved back to the wire.
extension Observer {
  /// Has `body` read the content of coded bytes that start at an offset of the reader at hand.
  func reading(
    _ wire: UnsafeRawBufferPointer, in coding: Coding, at start: Int, _ body: () throws -> Void
  ) throws {
    guard !stopsAtWarnings else { return try body() }
    let (outer, before) = (survey, checkpoint)
    let places = ContentPlaces(wire, coding, at: start) { outer?.place(of: $0) ?? $0 }
    guard outer?.quotation == nil else {
      return try readingInQuotation(through: places.source, body)
    }
    survey = outer.map {
      Survey(mostSpans: $0.mostSpans, focus: $0.focus, watcher: $0.watcher, content: places)
    }
    defer {
      survey = outer
      move(since: before) { places.source(of: $0..<$0).lowerBound }
    }
    do { try body() } catch {
      // Any secret may lie in what was not reached.
      let whole = outer?.place(of: start..<start + wire.count) ?? 0..<0
      var span = FieldSpan(path: "", bytes: (result.endOfFields..<Int.max).clamped(to: whole))
      span.content = .unknown
      if printer == nil { outer?.watcher?.meet(span, isInText: false) }
      throw error
    }
  }
}

/// The way from offsets in the content of coded bytes to those around it.
final class ContentPlaces {
  /// No coding moves a byte further than this from its neighbours.
  private static let reach = 16

  private let wire: UnsafeRawBufferPointer
  private let coding: Coding
  private let start: Int
  private let outer: (Range<Int>) -> Range<Int>
  /// For each byte of the content, four times where its spelling starts, plus that one's length.
  private lazy var spellings: [UInt32] = {
    var spellings: [UInt32] = []
    spellings.reserveCapacity(min(wire.count, Coding.largestSize))
    try? coding.decode(wire, at: 0) { spellings.append(UInt32($1.lowerBound << 2 | $1.count)) }
    return spellings
  }()

  /// - Parameter outer: Turns offsets around it into those of the message.
  init(
    _ wire: UnsafeRawBufferPointer, _ coding: Coding, at start: Int,
    outer: @escaping (Range<Int>) -> Range<Int>
  ) {
    (self.wire, self.coding, self.start, self.outer) = (wire, coding, start, outer)
  }

  func source(of bytes: Range<Int>) -> Range<Int> {
    let own = spellings[bytes.clamped(to: spellings.indices)]
    guard let first = own.prefix(Self.reach).min(),
      let end = own.suffix(Self.reach).map({ $0 >> 2 + $0 & 3 }).max()
    else {
      let next = spellings.dropFirst(bytes.lowerBound).first.map { Int($0 >> 2) } ?? wire.count
      return start + next..<start + next
    }
    return start + Int(first >> 2)..<start + Int(end)
  }

  func place(of bytes: Range<Int>) -> Range<Int> { outer(source(of: bytes)) }
}
