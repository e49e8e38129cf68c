/// A dump with offsets, from xxd, hexdump, od, tcpdump or Wireshark. The offsets must add up.
final class DumpBlock: TextBlock {
  private let output: TextOutput
  private var bytes: [UInt8] = []
  private var previous: DumpRow?
  private var firstOffset = Text()
  /// The bases that the offsets so far agree with; od counts in octal.
  private var radixes = [16, 8, 10]
  private var isRepeating = false
  private var fault: Reading?

  init(_ output: TextOutput) { self.output = output }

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
      previous = row
    }
    return .wantsMore
  }

  func finish() {
    if isRepeating { fault = fault ?? .shortened("no offset says how often the last row repeats") }
    output.emit(fault ?? .bytes(bytes))
  }

  private func begin(with row: DumpRow) {
    firstOffset = row.offset
    if row.offset.count == 7 && !row.isSwapped { radixes = [8, 16, 10] }
    if row.isSwapped { output.note("read as plain hexdump's little-endian 16-bit words") }
    if row.offset.number(radix: 16) != 0 { output.note("the dump does not start at offset 0") }
  }

  /// An offset that does not rise starts another dump.
  private func continues(_ previous: DumpRow, with row: DumpRow) -> Bool {
    row.offset.count == previous.offset.count
      && row.offset.number(radix: 16) ?? 0 > previous.offset.number(radix: 16) ?? 0
  }

  /// A line with only an offset closes a dump. If it is far off, it is a message of its own.
  private func end(at offset: Text, isPadded: Bool) -> BlockStep {
    guard
      isRepeating || offset.count > 4 && offset.first == .ascii("0")
        || radixes.contains(where: { distance(to: offset, radix: $0) == bytes.count })
    else { return .notMine }
    reach(offset, slack: isPadded ? 1 : 0)
    return .wasLast
  }

  private func distance(to offset: Text, radix: Int) -> Int? {
    offset.number(radix: radix).flatMap { end in firstOffset.number(radix: radix).map { end - $0 } }
  }

  /// Makes the bytes end at an offset, by repeating a row or dropping padding.
  private func reach(_ offset: Text, slack: Int) {
    defer { isRepeating = false }
    let row = previous?.bytes ?? []
    let fitting = radixes.filter { radix in
      guard let lack = distance(to: offset, radix: radix).map({ $0 - bytes.count }) else {
        return false
      }
      return (-slack...0).contains(lack) || isRepeating && lack > 0 && lack % row.count == 0
    }
    guard let radix = fitting.first, let size = distance(to: offset, radix: radix) else {
      fault = fault ?? .shortened("the rows before offset \(offset.string) do not add up to it")
      return
    }
    radixes = fitting
    guard size - bytes.count <= output.sink.roomToExpand else {
      fault = .unreadable("its repeated rows are past the limit on message size")
      return
    }
    output.sink.expanded += max(0, size - bytes.count)
    while bytes.count < size { bytes += row }
    bytes.removeLast(bytes.count - size)
  }
}
