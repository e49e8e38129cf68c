import WirejigCore

/// CBOR (RFC 8949) and protobuf.
extension Respeller {
  /// With wider heads, indefinite lengths, and maps in another order or with another key.
  mutating func cbor(_ bytes: [UInt8]) -> [UInt8]? {
    var rest = bytes[...]
    return item(&rest, depth: 0)
  }

  private mutating func item(_ rest: inout ArraySlice<UInt8>, depth: Int) -> [UInt8]? {
    guard depth < 64, let first = rest.popFirst(), first & 31 < 28 else { return nil }
    let (major, size) = (first >> 5, first & 31 < 24 ? 0 : 1 << Int(first & 31 - 24))
    let stated = rest.prefix(size)
    rest = rest.dropFirst(size)
    var number = size == 0 ? UInt64(first & 31) : stated.reduce(0) { $0 << 8 | UInt64($1) }
    guard major != 7 else { return [first] + stated }
    guard major < 2 || major == 6 || number <= rest.count else { return nil }
    var parts: [[UInt8]] = []
    if major == 2 || major == 3 {
      parts = [Array(rest.prefix(Int(number)))]
      rest = rest.dropFirst(Int(number))
    }
    for _ in 0..<(major == 4 || major == 5 ? Int(number) : major == 6 ? 1 : 0) {
      guard let one = item(&rest, depth: depth + 1),
        let other = major == 5 ? item(&rest, depth: depth + 1) : []
      else { return nil }
      parts.append(one + other)
    }
    if major == 5, chooser.oneIn(4) {
      (parts, number) = (parts + [[0x61, .ascii("?"), 0x81, 0xF6]], number + 1)
    }
    if major == 5, chooser.oneIn(2) { parts.shuffle(using: &chooser) }
    let widths = [0, 1, 2, 4, 8].filter { $0 == 8 || number < ($0 == 0 ? 24 : 1 << (8 * $0)) }
    let width = chooser.oneIn(4) ? chooser.pick(widths) ?? 8 : widths[0]
    let head =
      [major << 5 | (width == 0 ? UInt8(number) : 24 + UInt8(width.trailingZeroBitCount))]
      + (0..<width).reversed().map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
    guard (2...5).contains(major), chooser.oneIn(5) else { return head + parts.joined() }
    return [major << 5 | 31] + (major < 4 ? head : []) + parts.joined() + [0xFF]
  }

  /// With fields in another order, twice, with a padded tag, and beside unknown ones.
  mutating func protobufGuesses(for bytes: [UInt8]) -> [[UInt8]] {
    var (records, rest) = ([[UInt8]](), bytes[...])
    func varint(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
      text.prefix(text.prefix { $0 >= 0x80 }.count + 1)
    }
    while let first = rest.first {
      let tag = varint(rest)
      let next = varint(rest.dropFirst(tag.count))
      let length = next.prefix(4).reversed().reduce(0) { $0 << 7 | Int($1 & 0x7F) }
      let size = tag.count + ([0: next.count, 1: 8, 2: next.count + length][first & 7] ?? 4)
      records.append(Array(rest.prefix(size)))
      rest = rest.dropFirst(size)
    }
    // Field 19001, which protobuf keeps for itself, with each wire type.
    let unknown: [[UInt8]] = [
      [0xC8, 0xA3, 0x09, 0x96, 0x01], [0xCA, 0xA3, 0x09, 0x02, 0x08, 0x01],
      [0xCD, 0xA3, 0x09, 1, 2, 3, 4],
    ]
    var guesses = [
      Array(records.shuffled(using: &chooser).joined()), (chooser.pick(unknown) ?? []) + bytes,
    ]
    guard let one = chooser.pick(records) else { return guesses }
    let tag = varint(one[...])
    guesses += [bytes + one, tag.map { $0 | 0x80 } + [0] + one.dropFirst(tag.count) + bytes]
    return guesses
  }
}
