import WirejigCore

/// A clean message with the values of its structs cut out. A sender tends to repeat its keys, their
/// order and its white space, and then a message is clean if the values in the holes are.
struct JSONOutline {
  /// Up to 16 bytes that must be the same, and perhaps a hole after them.
  private struct Piece {
    var words: (UInt64, UInt64)
    var masks: (UInt64, UInt64)
    var length: Int
    /// The plan's step for the value in the hole, or -1.
    var step = -1
    var depth = 0
    var takesAnyDouble = false
  }

  /// Larger messages are few, and spend their time in their values.
  static let largestMessage = 8192

  private var pieces: [Piece] = []
  /// Where the text that no piece has yet starts.
  private var recorded = 0

  /// Nil unless the step is a struct's.
  /// - Precondition: The message is clean by that step.
  init?(_ bytes: UnsafeRawBufferPointer, plan: JSONPlan, step: Int) {
    var input = JSONScanner(bytes, keepsValues: false)
    guard case .structure = plan.steps[step], bytes.count <= Self.largestMessage,
      (try? record(step, of: plan, &input, in: bytes, depth: 0)) == true
    else { return nil }
    addText(of: bytes, upTo: bytes.count)
  }

  /// False says nothing of the message but that it does not fit.
  func fits(_ bytes: UnsafeRawBufferPointer, plan: JSONPlan) -> Bool {
    var (input, offset) = (JSONScanner(bytes, keepsValues: false), 0)
    let text = ByteReader(bytes)
    // The padding past the end matches no piece, as JSON has no zero bytes.
    for piece in pieces {
      let (low, high) =
        text.peekTwoWords(at: offset) ?? (
          text.paddedWord(at: offset), text.paddedWord(at: offset &+ 8)
        )
      guard low & piece.masks.0 == piece.words.0, high & piece.masks.1 == piece.words.1 else {
        return false
      }
      offset &+= piece.length
      if piece.takesAnyDouble, let end = text.endOfShortDecimal(at: offset) {
        offset = end
        continue
      }
      guard piece.step >= 0 else { continue }
      input.resume(at: offset, depth: piece.depth)
      guard (try? plan.isClean(piece.step, &input)) == true else { return false }
      offset = input.offset
    }
    return offset == bytes.count
  }

  private mutating func record(
    _ step: Int, of plan: JSONPlan, _ input: inout JSONScanner, in bytes: UnsafeRawBufferPointer,
    depth: Int
  ) throws(DecodeError) -> Bool {
    guard case .structure(let keys, let fields, _) = plan.steps[step] else {
      addText(of: bytes, upTo: input.startOfValue())
      (pieces[pieces.count - 1].step, pieces[pieces.count - 1].depth) = (step, depth)
      if case .double = plan.steps[step] { pieces[pieces.count - 1].takesAnyDouble = true }
      defer { recorded = input.offset }
      return try plan.isClean(step, &input)
    }
    var cursor = try input.beginObject()
    while let index = try input.nextKey(in: plan.keys[keys], &cursor) {
      guard (0..<fields.count).contains(index),
        try record(fields.lowerBound + index, of: plan, &input, in: bytes, depth: depth + 1)
      else { return false }
    }
    return true
  }

  private mutating func addText(of bytes: UnsafeRawBufferPointer, upTo end: Int) {
    for start in stride(from: recorded, to: end, by: 16) {
      let (length, text) = (min(16, end - start), ByteReader(bytes))
      let masks = (UInt64.lowBytes(length), UInt64.lowBytes(length - 8))
      let words = (text.paddedWord(at: start) & masks.0, text.paddedWord(at: start + 8) & masks.1)
      pieces.append(Piece(words: words, masks: masks, length: length))
    }
  }
}

extension ByteReader {
  /// Passes over a number with under eight digits on each side of its point and no exponent. Its
  /// value is not needed, so the digits are counted by the word, with no branch to mispredict.
  @inline(__always)
  fileprivate func endOfShortDecimal(at start: Int) -> Int? {
    guard let first = peek(at: start), case let whole = start &+ (first == .ascii("-") ? 1 : 0),
      let word = peekWord(at: whole), case let count = word.marksNonDigits.bytesBeforeMark,
      count > 0, count < 8,
      count == 1 || UInt8(truncatingIfNeeded: word) != .ascii("0")
    else { return nil }
    var end = whole &+ count
    if peek(at: end) == .ascii(".") {
      guard let places = peekWord(at: end &+ 1)?.marksNonDigits.bytesBeforeMark, places > 0,
        places < 8
      else {
        return nil
      }
      end &+= 1 &+ places
    }
    return (peek(at: end) ?? 0) | 0x20 == .ascii("e") ? nil : end
  }
}
