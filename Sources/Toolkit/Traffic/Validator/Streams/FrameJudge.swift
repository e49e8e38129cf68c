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

  /// How many bits of evidence make a message of bytes that have junk on both sides. A neighbour
  /// that ends or starts just where it should is worth as much.
  private static let enoughBits = 10.0
  /// How far before the delimiter of a bad frame a good one is looked for.
  private static let longestSuffix = 1024
  /// A message that has no other end stops here.
  private static let longestRun = 1 << 16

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

  init(_ interpreter: Interpreter) {
    let layout = interpreter.reference.layout
    (self.interpreter, skimmer) = (interpreter, Skimmer(interpreter))
    (lead, hasSyncWord) = (layout.lead, !layout.syncWord.isEmpty)
    delimiter = hasSyncWord ? [] : layout.delimiter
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
    try skimmer.skim(bytes, goingOn: false)
  }

  /// It may have faults, if they leave its end clear.
  func whole(_ bytes: UnsafeRawBufferPointer) throws(DecodeError) -> Skim {
    guard lead.starts(with: bytes.prefix(lead.count)) else { return try good(bytes) }
    return try skimmer.skim(bytes, goingOn: true)
  }

  func learn(from message: UnsafeRawBufferPointer, _ skim: Skim) {
    hasChecksum = hasChecksum || skim.checkedBits > 0 && !interpreter.isJSON
    isBinary = isBinary || !interpreter.isJSON && !message.allSatisfy(\.isText)
  }

  /// Whether a good message lies anywhere in the bytes that chance would hardly have made.
  func findsMessage(in bytes: UnsafeRawBufferPointer) -> Bool {
    var tries = 4096
    for start in bytes.indices where bytes[start...].starts(with: lead) {
      tries -= 1
      guard tries > 0 else { break }
      guard let skim = try? good(bytes.from(start)) else { continue }
      // One such would turn up in any long text, so a message must follow it or the bytes must end.
      let rest = bytes.from(start + skim.size)
      let isFollowed =
        padding(of: rest) == rest.count || (try? good(rest.from(padding(of: rest)))) != nil
      if hasSyncWord
        || isFollowed && evidence(of: bytes.from(start).upTo(skim.size)) >= Self.enoughBits
      {
        return true
      }
    }
    return false
  }

  /// - Parameters:
  ///   - bytes: No good message starts in them.
  ///   - isDue: A message ended just before them.
  ///   - sequel: What comes after them.
  func examine(_ bytes: UnsafeRawBufferPointer, isDue: Bool, before sequel: JoinedStream.Sequel)
    -> Finding
  {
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
      if endsWell, bits + Self.enoughBits >= needed, !isStrayText(bytes.upTo(skim.size)) {
        return .message(size: skim.size)
      }
    } catch {
      guard !error.needsMoreBytes else {
        return sequel == .message || !isDue && sequel != .more ? .junk(size: next) : .undecided
      }
    }
    // A receiver has no way to tell junk from such a message, or to find its place after either.
    guard isDue, isUnmarked, !hasChecksum, !isStrayText(bytes) else { return .junk(size: next) }
    return sequel == .more && bytes.count < Self.longestRun
      ? .undecided : .message(size: min(bytes.count, Self.longestRun))
  }

  private func examineDelimited(
    _ bytes: UnsafeRawBufferPointer, isDue: Bool, before sequel: JoinedStream.Sequel
  ) -> Finding {
    guard let size = ByteReader(bytes).distance(to: delimiter) else {
      return sequel == .message || !isDue && sequel != .more ? .junk(size: bytes.count) : .undecided
    }
    let frame = bytes.upTo(size + delimiter.count)
    // Junk in front of a frame, or a damaged delimiter, leaves it whole.
    let suffix = (max(0, size - Self.longestSuffix)..<size).first {
      (try? good(frame.from($0)))?.checkedBits ?? 0 >= 16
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
