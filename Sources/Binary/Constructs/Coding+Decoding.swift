extension Coding {
  /// Hands over each byte of the content, with the offsets of the bytes that spell it.
  /// - Parameter start: The offset of `wire`.
  package func decode(
    _ wire: UnsafeRawBufferPointer, at start: Int, _ take: (UInt8, Range<Int>) -> Void
  ) throws(DecodeError) {
    guard wire.count <= Self.largestSize else {
      throw .tooLarge(wire.count, limit: Self.largestSize, at: start)
    }
    func give(_ byte: UInt8, at index: Int, count: Int = 1) {
      take(byte, start + index..<start + index + count)
    }
    func fault(at index: Int, expected: String) -> DecodeError {
      DecodeError(
        .invalidFormat, at: start + index, expected: expected,
        found: index < wire.count ? Wording.hex(wire[index]) : "the end")
    }
    func expectGroups(of size: Int) throws(DecodeError) {
      guard wire.count % size != 0 else { return }
      throw DecodeError(
        .lengthMismatch, at: start, expected: "a multiple of \(size) bytes", found: "\(wire.count)")
    }
    var index = 0
    switch kind {
    case .escaped(let escape, let bytes, let codes, let xor):
      while index < wire.count {
        guard wire[index] == escape else {
          guard !bytes.contains(wire[index]) else {
            throw fault(at: index, expected: "this byte to be escaped")
          }
          give(wire[index], at: index)
          index += 1
          continue
        }
        guard let code = wire.dropFirst(index + 1).first,
          let byte = xor.map({ $0 ^ code }) ?? codes.firstIndex(of: code).map({ bytes[$0] })
        else { throw fault(at: index + 1, expected: "a code after the escape byte") }
        give(byte, at: index, count: 2)
        index += 2
      }
    case .cobs:
      repeat {
        guard index < wire.count, wire[index] != 0, index + Int(wire[index]) <= wire.count else {
          throw fault(at: index, expected: "a COBS code whose block fits the frame")
        }
        let block = index + 1..<index + Int(wire[index])
        for place in block {
          guard wire[place] != 0 else { throw fault(at: place, expected: "no zero in COBS") }
          give(wire[place], at: place)
        }
        index = block.upperBound
        if index < wire.count, block.count < 254 { give(0, at: index) }
      } while index < wire.count
    case .base64:
      try expectGroups(of: 4)
      var bits: UInt32 = 0
      for index in 0..<wire.count - Base64.padding(of: wire) {
        guard let digit = Base64.value(ofDigit: wire[index]) else {
          throw fault(at: index, expected: "a base64 digit")
        }
        bits = bits << 6 | UInt32(digit)
        guard index % 4 > 0 else { continue }
        give(UInt8(truncatingIfNeeded: bits >> (6 - 2 * (index % 4))), at: index - 1, count: 2)
      }
    case .hex:
      try expectGroups(of: 2)
      var byte: UInt8 = 0
      for index in wire.indices {
        guard let digit = Hex.value(ofDigit: wire[index]) else {
          throw fault(at: index, expected: "a hex digit")
        }
        byte = byte << 4 | digit
        if index % 2 == 1 { give(byte, at: index - 1, count: 2) }
      }
    case .trimmedZeros(let size, _, let areLeading):
      let zeros = 0..<max(0, size - wire.count)
      for _ in zeros where areLeading { give(0, at: 0, count: 0) }
      for index in wire.indices { give(wire[index], at: index) }
      for _ in zeros where !areLeading { give(0, at: wire.count, count: 0) }
    case .trimmedSign(let size, _):
      for _ in 0..<max(0, size - wire.count) { give(Self.sign(of: wire.first), at: 0, count: 0) }
      for index in wire.indices { give(wire[index], at: index) }
    case .shuffled(let places):
      try expectGroups(of: places.count)
      for index in wire.indices {
        let place = index % places.count
        let source = index - place + (places.firstIndex(of: UInt8(place)) ?? 0)
        give(wire[source], at: source)
      }
    case .halfFloat(let order):
      let bits = HalfFloat.value(of: UInt16(truncatingIfNeeded: UInt64(joining: wire, order)))
        .bitPattern
      for place in 0..<4 {
        give(UInt8(truncatingIfNeeded: bits >> (24 - 8 * place)), at: 0, count: wire.count)
      }
    }
  }
}
