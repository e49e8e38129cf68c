/// A dump with offsets, from xxd, hexdump, od, tcpdump or Wireshark. The offsets must add up.
final class DumpBlock: TextBlock {
  /// A base that the offsets so far agree with, and how many bytes it says `*` rows stand for.
  private typealias Base = (radix: Int, hidden: Int)
  /// A `*` row: where the row that it repeats lies among those shown, and the next offset.
  private typealias Run = (row: Range<Int>, end: Text)

  private let output: TextOutput
  private let subject: Subject
  /// The rows shown. Runs are filled in last, as any later offset may settle the base.
  private var bytes: [UInt8] = []
  private var runs: [Run] = []
  private var padding = 0
  private var previous: DumpRow?
  private var firstOffset = Text()
  /// The likeliest first; od counts in octal.
  private var bases: [Base] = [(16, 0), (8, 0), (10, 0)]
  private var isRepeating = false
  private var fault: Reading?

  init(_ output: TextOutput, about subject: Subject = Subject()) {
    (self.output, self.subject) = (output, subject)
  }

  /// Firmware prints where the bytes lie in memory.
  private var hasAddresses: Bool { firstOffset.number(radix: 16) ?? .max > 0xFFFF }

  func take(_ line: Text) -> BlockStep {
    let text = line.trimmed
    if text.isEmpty || text.isComment { return .wantsMore }
    if text == [.ascii("*")] {
      isRepeating = true
    } else if text.hasEllipsis && text.allSatisfy({ !$0.isDigit && !$0.isLetter }) {
      fault = .elided
    } else if let previous, text.count == previous.offset.count, text.allSatisfy(\.isHexDigit) {
      return end(at: text, isPadded: previous.isSwapped)
    } else {
      guard let row = DumpRow(line), previous.map({ continues($0, with: row) }) ?? true else {
        return .notMine
      }
      if previous == nil { begin(with: row) } else { reach(row.offset, slack: 0) }
      if output.allows(size: bytes.count + row.bytes.count) { bytes += row.bytes }
      if row.hasReversedGroups {
        fault = .unreadable("its groups are little-endian words; run xxd without -e")
      }
      previous = row
    }
    return .wantsMore
  }

  func finish() {
    if isRepeating { fault = fault ?? .shortened("no offset says how often the last row repeats") }
    output.emit(fault ?? filledIn(), about: subject)
  }

  private func begin(with row: DumpRow) {
    firstOffset = row.offset
    if row.offset.count == 7 && !row.isSwapped { bases.swapAt(0, 1) }
    if row.offset.number(radix: 16) != 0 && !hasAddresses && output.options.input != .hex {
      fault = .shortened("the dump does not start at offset 0; --input hex reads it as it is")
    }
  }

  /// An offset that does not rise starts another dump, and so does the address of another buffer.
  private func continues(_ previous: DumpRow, with row: DumpRow) -> Bool {
    let rise = (row.offset.number(radix: 16) ?? 0) - (previous.offset.number(radix: 16) ?? 0)
    let isNear = previous.bytes.count % 16 == 0 && rise % 16 == 0 && rise <= 64
    return row.offset.count == previous.offset.count && rise > 0
      && (!hasAddresses || isRepeating || isNear || rise == previous.bytes.count)
  }

  /// A line with only an offset closes a dump. If it is far off, it is a message of its own.
  private func end(at offset: Text, isPadded: Bool) -> BlockStep {
    guard
      isRepeating || offset.count > 4 && offset.first == .ascii("0")
        || bases.contains(where: { lack(at: offset, in: $0) == 0 })
    else { return .notMine }
    reach(offset, slack: isPadded ? 1 : 0)
    return .wasLast
  }

  private func distance(to offset: Text, radix: Int) -> Int? {
    offset.number(radix: radix).flatMap { end in firstOffset.number(radix: radix).map { end - $0 } }
  }

  private func lack(at offset: Text, in base: Base) -> Int? {
    distance(to: offset, radix: base.radix).map { $0 - bytes.count - base.hidden }
  }

  /// Keeps the bases in which the bytes end at an offset, given a repeated row or some padding.
  private func reach(_ offset: Text, slack: Int) {
    defer { isRepeating = false }
    let width = previous?.bytes.count ?? 1
    let fitting = bases.compactMap { base -> Base? in
      guard let lack = lack(at: offset, in: base),
        (-slack...0).contains(lack) || isRepeating && lack > 0 && lack % width == 0
      else { return nil }
      return (base.radix, base.hidden + max(0, lack))
    }
    guard let likeliest = fitting.first else {
      fault = fault ?? .shortened("its offsets do not add up")
      return
    }
    bases = fitting
    padding = -(lack(at: offset, in: likeliest) ?? 0)
    if isRepeating { runs.append((max(0, bytes.count - width)..<bytes.count, offset)) }
  }

  private func filledIn() -> Reading {
    guard let base = bases.first, base.hidden <= output.sink.roomToExpand else {
      return .unreadable("its repeated rows are past the limit on message size")
    }
    output.sink.expanded += base.hidden
    if previous?.isSwapped == true, base.radix == 16,
      bases.contains(where: { $0.radix == 8 && $0.hidden != base.hidden })
    {
      return .ambiguous("with hexdump's hex offsets or od's octal ones; run either with -v")
    }
    var (whole, copied) = ([UInt8](), 0)
    for (row, end) in runs where !row.isEmpty {
      whole += bytes[copied..<row.upperBound]
      copied = row.upperBound
      let size = distance(to: end, radix: base.radix) ?? 0
      while whole.count < size { whole += bytes[row] }
    }
    whole += bytes[copied...]
    return .bytes(whole.dropLast(padding))
  }
}
