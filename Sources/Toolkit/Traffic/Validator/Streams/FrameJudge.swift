import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Says of the bytes at one place in a stream whether a message of one type starts there.
final class FrameJudge {
  /// What lies at a place where no good message does.
  enum Finding {
    case message(size: Int)
    case junk(size: Int, isBeforeMessage: Bool = false)
    /// More bytes will tell.
    case undecided
  }

  enum Position {
    /// A message ended here.
    case due
    /// The capture starts here, or goes on after a gap.
    case edge
    /// This may be the rest of a message from before the edge.
    case afterEdge
    case afterJunk
  }

  /// How many bits of evidence make a message of bytes that have junk on both sides. A neighbour
  /// that ends or starts just where it should is worth as much.
  private static let enoughBits = 10.0
  /// How far before the delimiter of a bad frame a good one is looked for.
  private static let longestSuffix = 1024
  /// A message that has no other end stops here.
  private static let longestRun = 1 << 16
  /// How many bytes may be read for each that comes. In noise, every byte may start a long message.
  private static let workPerByte = 32
  private static let tooLong = DecodeError.brokenRule("a length that can be believed", at: 0)

  let lead: [UInt8]
  let hasSyncWord: Bool
  /// Empty if there is a sync word.
  let delimiter: [UInt8]
  private let fillers: [UInt8]
  private let interpreter: Interpreter
  private let skimmer: Skimmer
  /// What the good messages so far have shown of the type.
  private(set) var hasChecksum = false
  private var isBinary = false
  private var credit = 32 << 20
  /// Without credit, no message is taken to be longer than this.
  private var reach = 2048

  init(_ interpreter: Interpreter) {
    let layout = interpreter.reference.layout
    (self.interpreter, skimmer) = (interpreter, Skimmer(interpreter))
    (lead, hasSyncWord) = (layout.lead, !layout.syncWord.isEmpty)
    delimiter = hasSyncWord ? [] : layout.lineEnd ?? layout.delimiter
    fillers =
      interpreter.isJSON
      ? Array(" \t\r\n\u{1E}\0".utf8)
      : [layout.filler].compactMap { $0 } + (delimiter.count == 1 ? delimiter : [])
  }

  /// Whether any byte may start a message, so that chance can make one.
  var isUnmarked: Bool { !hasSyncWord && delimiter.isEmpty }

  /// How many of the first bytes only fill the gap between messages.
  func padding(of bytes: UnsafeRawBufferPointer) -> Int {
    fillers.isEmpty ? 0 : bytes.prefix(while: fillers.contains).count
  }

  func good(_ bytes: UnsafeRawBufferPointer) throws(DecodeError) -> Skim {
    try skim(bytes, goingOn: false)
  }

  /// It may have faults, if they leave its end clear.
  func whole(_ bytes: UnsafeRawBufferPointer) throws(DecodeError) -> Skim {
    guard lead.starts(with: bytes.prefix(lead.count)) else { return try good(bytes) }
    return try skim(bytes, goingOn: true)
  }

  func earn(by count: Int) { credit += Self.workPerByte * count }

  private func skim(_ bytes: UnsafeRawBufferPointer, goingOn: Bool) throws(DecodeError) -> Skim {
    let isCut = credit < 0 && bytes.count > reach
    do {
      let skim = try skimmer.skim(isCut ? bytes.upTo(reach) : bytes, goingOn: goingOn)
      credit = max(-1 << 20, credit - skim.size)
      return skim
    } catch {
      // A message that lacks bytes has cost little, unless they were searched for its end.
      let work =
        !error.needsMoreBytes ? error.offset : delimiter.isEmpty ? 0 : isCut ? reach : bytes.count
      credit = max(-1 << 20, credit - work)
      throw isCut && error.needsMoreBytes ? Self.tooLong : error
    }
  }

  func learn(from message: UnsafeRawBufferPointer, _ skim: Skim) {
    if skim.checkedBits >= 16 || credit >= 0 { reach = max(reach, 2 * message.count) }
    hasChecksum = hasChecksum || skim.checkedBits > 0 && !interpreter.isJSON
    isBinary = isBinary || !interpreter.isJSON && !message.allSatisfy(\.isText)
  }

  /// How many good messages lie in the bytes that chance would hardly have made, up to a few dozen.
  func countMessages(in bytes: UnsafeRawBufferPointer) -> Int {
    var (count, tries, next) = (0, 4096, 0)
    for start in bytes.indices where start >= next && bytes[start...].starts(with: lead) {
      tries -= 1
      guard tries > 0, count < 64 else { break }
      guard let skim = try? good(bytes.from(start)) else { continue }
      // One such would turn up in any long text, so a message must follow it or the bytes must end.
      let rest = bytes.from(start + skim.size)
      let isFollowed =
        padding(of: rest) == rest.count || (try? good(rest.from(padding(of: rest)))) != nil
      if hasSyncWord
        || isFollowed && evidence(of: bytes.from(start).upTo(skim.size)) >= Self.enoughBits
      {
        (count, next) = (count + 1, start + skim.size)
      }
    }
    return count
  }

  /// - Parameters:
  ///   - bytes: No good message starts in them.
  ///   - position: What came just before them.
  ///   - sequel: What comes after them.
  func examine(
    _ bytes: UnsafeRawBufferPointer, at position: Position, before sequel: JoinedStream.Sequel
  ) -> Finding {
    let isDue = position == .due
    guard delimiter.isEmpty else { return examineDelimited(bytes, isDue: isDue, before: sequel) }
    let next = lead.first.map { bytes.dropFirst().firstIndex(of: $0) ?? bytes.count } ?? 1
    guard lead.starts(with: bytes.prefix(lead.count)) else { return .junk(size: next) }
    do {
      let skim = try whole(bytes)
      let rest = bytes.from(skim.size)
      let endsWell = padding(of: rest) == rest.count || !lead.isEmpty && rest.starts(with: lead)
      let needed = Self.enoughBits * (isDue ? 0 : 1)
      let bits = weight(of: skim, in: bytes.upTo(skim.size))
      if bits >= needed { return .message(size: skim.size) }
      if sequel == .more, rest.count - padding(of: rest) < max(1, lead.count) { return .undecided }
      if position == .edge || isDue && isUnmarked,
        let finding = examineRun(bytes, first: skim, before: sequel)
      {
        return finding
      }
      // The end of a message that was cut also ends well.
      let share = position == .afterEdge ? 0 : position == .edge ? 0.6 : 1
      if endsWell, bits + share * Self.enoughBits >= needed, !isStrayText(bytes.upTo(skim.size)) {
        return .message(size: skim.size)
      }
    } catch {
      guard !error.needsMoreBytes else {
        return sequel == .message || !isDue && sequel != .more ? .junk(size: next) : .undecided
      }
    }
    // A receiver has no way to tell junk from such a message, or to find its place after either.
    guard isDue, isUnmarked, !hasChecksum, !interpreter.isJSON, !isStrayText(bytes) else {
      return .junk(size: next)
    }
    return sequel == .more && bytes.count < Self.longestRun
      ? .undecided : .message(size: min(bytes.count, Self.longestRun))
  }

  /// Frames that follow one another with the same fault are messages, as when a spec is a little wrong.
  private func examineRun(
    _ bytes: UnsafeRawBufferPointer, first: Skim, before sequel: JoinedStream.Sequel
  ) -> Finding? {
    var (rest, bits) = (bytes, 0.0)
    for count in 0..<8 {
      rest = rest.from(padding(of: rest))
      if rest.isEmpty, sequel != .more { return count > 1 ? .message(size: first.size) : nil }
      do throws(DecodeError) {
        let skim = try whole(rest)
        guard skim.isChecksumWrong == first.isChecksumWrong, skim.fault?.code == first.fault?.code,
          skim.fault?.offset == first.fault?.offset, skim.fault?.code != .wrongConstant
        else { return nil }
        let frame = rest.upTo(skim.size)
        let isAlike = frame.first == bytes.first && frame.contains { $0 != bytes.first }
        bits += skim.fault != nil || isAlike ? Self.enoughBits / 2 : evidence(of: frame)
        rest = rest.from(skim.size)
      } catch {
        return error.needsMoreBytes && sequel == .more ? .undecided : nil
      }
    }
    return bits >= 3 * Self.enoughBits ? .message(size: first.size) : nil
  }

  private func examineDelimited(
    _ bytes: UnsafeRawBufferPointer, isDue: Bool, before sequel: JoinedStream.Sequel
  ) -> Finding {
    guard let size = ByteReader(bytes).distance(to: delimiter) else {
      let kept = Self.longestSuffix + delimiter.count
      if !isDue, bytes.count > 2 * kept { return .junk(size: bytes.count - kept) }
      return sequel == .message || !isDue && sequel != .more ? .junk(size: bytes.count) : .undecided
    }
    let frame = bytes.upTo(size + delimiter.count)
    // Junk in front of a frame, or a damaged delimiter, leaves it whole.
    let suffix = (max(0, size - Self.longestSuffix)..<size).first {
      guard let skim = try? good(frame.from($0)) else { return false }
      return skim.checkedBits >= 16
        || skim.checkedBits == 0 && evidence(of: frame.from($0)) >= Self.enoughBits
    }
    if let suffix, suffix > 0 { return .junk(size: suffix, isBeforeMessage: true) }
    guard suffix == 0 || isDue && size > 0 && !isStrayText(bytes.upTo(size)) else {
      return .junk(size: frame.count, isBeforeMessage: true)
    }
    return .message(size: frame.count)
  }

  /// The bits of evidence that faulty bytes were meant as a message.
  private func weight(of skim: Skim, in bytes: UnsafeRawBufferPointer) -> Double {
    let marks = Double(8 * lead.count)
    switch (skim.isChecksumWrong, skim.fault) {
    case (true, nil): return max(marks - 8, evidence(of: bytes))
    case (true, _): return marks - Self.enoughBits
    case (false, _): return marks + Double(skim.checkedBits > 0 ? skim.checkedBits : -4)
    }
  }

  private func evidence(of message: UnsafeRawBufferPointer) -> Double {
    guard credit >= 0 else { return 0 }
    credit -= 16 * message.count
    let trace = Trace()
    _ = interpreter.decode(message, detail: .problems, trace: trace)
    return trace.evidence.bits
  }

  /// A line that a device prints between its binary messages.
  private func isStrayText(_ bytes: UnsafeRawBufferPointer) -> Bool {
    isBinary && bytes.allSatisfy(\.isText) && bytes.contains(.ascii("\n"))
  }
}

extension UInt8 {
  fileprivate var isText: Bool { (0x20..<0x7F).contains(self) || isJSONSpace }
}
