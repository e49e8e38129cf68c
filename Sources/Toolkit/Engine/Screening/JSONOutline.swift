import WirejigCompiler
import WirejigCore

/// A clean message with the values of its structs cut out. A sender tends to repeat its keys, their
/// order and its white space, and then a message is clean if the values in the holes are.
struct JSONOutline {
  /// The values that are clean in a hole by their spelling alone.
  private enum Plain { case none, decimal, digits, flag }

  /// Up to 16 bytes that must be the same, and perhaps a hole after them.
  private struct Piece {
    var words: (UInt64, UInt64)
    var masks: (UInt64, UInt64)
    var length: Int
    /// Which procedure checks the value in the hole, or -1.
    var hole = -1
    var depth = 0
    var plain = Plain.none
    var mostDigits = 0
  }

  /// Larger messages are few, and spend their time in their values.
  static let largestMessage = 8192

  private var pieces: [Piece] = []
  private var holes: [Procedure] = []
  /// Where the text that no piece has yet starts.
  private var recorded = 0

  /// Nil unless the type is a struct whose fields can be checked one by one.
  /// - Precondition: The message is clean as that type.
  init?(_ bytes: UnsafeRawBufferPointer, as type: TypeReference, _ evaluator: Evaluator) {
    var input = JSONScanner(bytes, keepsValues: false)
    guard let structure = type.plainStruct, bytes.count <= Self.largestMessage,
      (try? record(structure, &input, in: bytes, depth: 1, evaluator)) == true
    else { return nil }
    addText(of: bytes, upTo: bytes.count)
  }

  /// False says nothing of the message but that it does not fit.
  func fits(_ bytes: UnsafeRawBufferPointer, on machine: Machine) -> Bool {
    var offset = 0
    machine.scanner = JSONScanner(bytes, keepsValues: false)
    let text = ByteWindow(bytes)
    // The padding past the end matches no piece, as JSON has no zero bytes.
    for index in pieces.indices {
      // A copy of the whole piece would cost more than comparing it.
      var piece: Piece { pieces[index] }
      let (low, high) =
        text.peekTwoWords(at: offset) ?? (
          text.paddedWord(at: offset), text.paddedWord(at: offset &+ 8)
        )
      guard low & piece.masks.0 == piece.words.0, high & piece.masks.1 == piece.words.1 else {
        return false
      }
      offset &+= piece.length
      guard piece.hole >= 0 else { continue }
      let end =
        switch piece.plain {
        case .decimal: text.endOfShortDecimal(at: offset)
        case .digits: text.endOfDigits(at: offset, atMost: piece.mostDigits)
        case .flag: text.endOfFlag(at: offset)
        case .none: Int?.none
        }
      guard let next = end ?? endOfValue(at: offset, in: index, on: machine) else { return false }
      offset = next
    }
    return offset == bytes.count
  }

  @inline(never)
  private func endOfValue(at offset: Int, in piece: Int, on machine: Machine) -> Int? {
    machine.scanner.resume(at: offset, depth: pieces[piece].depth)
    return (try? holes[pieces[piece].hole].check(on: machine)) == nil ? nil : machine.scanner.offset
  }

  private mutating func record(
    _ structure: JSONStruct, _ input: inout JSONScanner, in bytes: UnsafeRawBufferPointer,
    depth: Int, _ evaluator: Evaluator
  ) throws(DecodeError) -> Bool {
    let keys = structure.keyTable.build()
    var cursor = try input.beginObject()
    while let index = try input.nextKey(in: keys, &cursor) {
      guard structure.fields.indices.contains(index) else { return false }
      let field = structure.fields[index]
      if case .named(let reference) = field.type, let inner = reference.plainStruct {
        guard try record(inner, &input, in: bytes, depth: depth + 1, evaluator) else {
          return false
        }
        continue
      }
      // A constant is part of the text that must be the same.
      if field.isValue {
        addHole(for: field.type, at: input.startOfValue(), in: bytes, depth, evaluator)
      }
      try input.skipValue()
      if field.isValue { recorded = input.offset }
    }
    return true
  }

  private mutating func addHole(
    for type: JSONType, at start: Int, in bytes: UnsafeRawBufferPointer, _ depth: Int,
    _ evaluator: Evaluator
  ) {
    addText(of: bytes, upTo: start)
    let last = pieces.count - 1
    (pieces[last].hole, pieces[last].depth) = (holes.count, depth)
    switch type {
    case .float(let float) where float.bits == 64 && float.allowed == nil:
      pieces[last].plain = .decimal
    case .scalar(.bool): pieces[last].plain = .flag
    case .scalar(.integer(let integer)):
      let nines = sequence(first: Int64(9)) { $0 * 10 + 9 }.prefix(15)
      pieces[last].plain = .digits
      pieces[last].mostDigits =
        nines.prefix { IntegerSet([0...WideInteger($0)]).isSubset(of: integer.allowed) }.count
    default: break
    }
    holes.append(evaluator.procedure(for: type, Screen.style))
  }

  private mutating func addText(of bytes: UnsafeRawBufferPointer, upTo end: Int) {
    for start in stride(from: recorded, to: end, by: 16) {
      let (length, text) = (min(16, end - start), ByteWindow(bytes))
      let masks = (UInt64.lowBytes(length), UInt64.lowBytes(length - 8))
      let words = (text.paddedWord(at: start) & masks.0, text.paddedWord(at: start + 8) & masks.1)
      pieces.append(Piece(words: words, masks: masks, length: length))
    }
  }
}

extension TypeReference {
  /// Nil unless it is a struct that is clean if each of its members is.
  fileprivate var plainStruct: JSONStruct? {
    layout.sizeLimit == nil && layout.jsonStruct?.rules.isEmpty == true
      && layout.jsonStruct?.isArray == false ? layout.jsonStruct : nil
  }
}

extension ByteWindow {
  /// Passes over an unsigned integer. If a point or an exponent follows, the next piece will not fit.
  @inline(__always)
  fileprivate func endOfDigits(at start: Int, atMost most: Int) -> Int? {
    guard let (low, high) = peekTwoWords(at: start), low & 0xF0FF != 0x3030 else { return nil }
    var count = low.marksNonDigits.bytesBeforeMark
    if count == 8 { count &+= high.marksNonDigits.bytesBeforeMark }
    return count > 0 && count <= most ? start &+ count : nil
  }

  @inline(__always)
  fileprivate func endOfFlag(at start: Int) -> Int? {
    // "false" and "true", with the first letter lowest.
    guard let word = peekWord(at: start) else { return nil }
    return word & .lowBytes(5) == 0x65_736C_6166
      ? start &+ 5 : word & .lowBytes(4) == 0x6575_7274 ? start &+ 4 : nil
  }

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
