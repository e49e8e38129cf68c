import WirejigCore
import WirejigEngine

/// Finds the messages of a type that has no sync word and no delimiter. Bytes inside another message
/// may pass for one, so each is judged by those that follow it.
struct ChainSearch {
  /// So many good messages in a row leave no doubt.
  static let length = 3
  private static let outweighed = DecodeError.brokenRule("a message that others follow", at: 0)

  /// No more bytes will come.
  var isLast = false
  /// Whether to wait for more bytes of what follows a message, and of what overlaps it.
  var mayWait = false
  var waitsForRivals = false
  private let judge: FrameJudge
  /// No message starts before this offset, as one that is better followed starts there.
  private var best = 0

  init(_ judge: FrameJudge) { self.judge = judge }

  /// Takes a faulty message too, where its length leads to the next.
  /// - Parameter isSure: Otherwise the bytes are only the first of a capture.
  func message(due bytes: UnsafeRawBufferPointer, isSure: Bool) throws(DecodeError) -> Skim {
    do { return try judge.good(bytes) } catch {
      guard !error.needsMoreBytes else { throw error }
      let skim = try judge.whole(bytes)
      // A length that is too large leaves the next message over.
      guard !skim.isChecksumWrong,
        error.code != .lengthMismatch || (try? judge.good(bytes.from(error.offset))) == nil
      else { throw error }
      var rest = bytes.from(skim.size)
      rest = rest.from(judge.padding(of: rest))
      guard skim.checkedBits == 0, !rest.isEmpty else { return skim }
      do throws(DecodeError) { _ = try isSure ? judge.whole(rest) : judge.good(rest) } catch {
        guard error.needsMoreBytes, !mayWait, isSure else { throw error }
      }
      return skim
    }
  }

  mutating func message(afterJunk bytes: UnsafeRawBufferPointer, at start: Int) throws(DecodeError)
    -> Skim
  {
    guard start >= best else { throw Self.outweighed }
    let skim = try judge.good(bytes)
    guard skim.checkedBits < 16 else { return skim }
    let own = try chain(in: bytes, waits: mayWait)
    // The bytes may be those of a message that the end cuts off.
    if isLast, judge.lead.isEmpty, skim.checkedBits == 0, own.count < 2 || own.score < Self.length {
      throw Self.outweighed
    }
    for offset in 1..<(own.score < Self.length ? max(1, skim.size) : 1) {
      let rival = try chain(in: bytes.from(offset), waits: waitsForRivals)
      guard (isLast ? rival.score : rival.count) > own.score else { continue }
      best = start + offset
      throw Self.outweighed
    }
    return skim
  }

  /// How many good messages come in a row. Those that end just where the bytes do have the full score.
  private func chain(in bytes: UnsafeRawBufferPointer, waits: Bool) throws(DecodeError) -> (
    count: Int, score: Int
  ) {
    var rest = bytes
    for count in 0..<Self.length {
      guard !rest.isEmpty else { return (count, Self.length) }
      do { rest = rest.from(try judge.good(rest).size) } catch {
        if error.needsMoreBytes && waits { throw error }
        return (count, count)
      }
      rest = rest.from(judge.padding(of: rest))
    }
    return (Self.length, Self.length)
  }
}
