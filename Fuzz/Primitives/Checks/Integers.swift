import WirejigCore
import WirejigLean

let integerChecks = [
  Check(
    "varint-reading", hexWords("3f0000ffffffffffffffffff01", "1f01018fffffff7f", "1b0000ffffff7f")
  ) { material in
    let (width, order, isMinimal) = (material.number(in: 1...64), material.order(), material.flag())
    let (bytes, format) = (material.rest, Varint(bits: width, order, minimal: isMinimal))
    var expected: (value: UInt64, end: Int)?
    if let last = bytes.prefix((width + 6) / 7).firstIndex(where: { $0 < 128 }) {
      let groups = order == .big ? Array(bytes[...last]) : bytes[...last].reversed()
      let all = groups.flatMap { bits(of: UInt64($0), count: 7) }
      if !all.dropLast(width).contains(true), !isMinimal || last == 0 || groups[0] % 128 != 0 {
        expected = (number(of: all.suffix(64)), last + 1)
      }
    }
    let found = read(bytes) { try $0.integer(UInt64.self, format) }
    try require(
      found?.value == expected?.value && found?.end == expected?.end,
      "\(format) reads \(found as Any)")
    try expect(
      read(bytes) { try $0.integer(Int64.self, format) }?.value,
      expected.map { $0.value % 2 == 0 ? Int64($0.value / 2) : -1 - Int64($0.value / 2) },
      "zigzag in \(format)")
  },
  Check("varint-writing") { material in
    let (order, value, tail) = (material.order(), material.word(), material.rest)
    func spelling(_ value: UInt64) -> [UInt8] {
      order == .little
        ? plainVarint(value)
        : plainVarint(value).reversed().enumerated().map {
          $1 % 128 + ($0 + 1 < plainVarint(value).count ? 128 : 0)
        }
    }
    let (format, signed) = (Varint(bits: 64, order), Int64(bitPattern: value))
    try expect(written { $0.integer(value, format) }, spelling(value), "\(value)")
    try expect(
      written { $0.integer(signed, format) },
      spelling(signed < 0 ? (signed.magnitude - 1) * 2 + 1 : value * 2), "\(signed)")
    let patched = written { output in
      output.bytes([1, 0] + tail)
      try expect(output.patch(value, at: 1, format), spelling(value).count - 1, "the growth")
    }
    try expect(patched, [1] + spelling(value) + tail, "patching \(value)")
  },
  Check("fixed") { material in
    let (order, count, value) = (material.order(), material.number(in: 1...8), material.word())
    let all = bits(of: value, count: 8 * count)
    let highFirst = (0..<count).map { UInt8(number(of: all[(8 * $0)...].prefix(8))) }
    let bytes = order == .big ? highFirst : highFirst.reversed()
    try expect(written { $0.integer(value, byteCount: count, order) }, bytes, "writing \(value)")
    try expect(
      read(bytes) { try $0.integer(UInt64.self, byteCount: count, order) }?.value, number(of: all),
      "reading")
    try expect(
      read(bytes) { try $0.integer(Int64.self, byteCount: count, order) }?.value,
      signedNumber(of: all), "reading")
    let list = read(bytes + bytes) {
      Array(try WireNumbers<Int64>(parsing: &$0, byteCount: count, isSigned: true, order))
    }
    try expect(list?.value, [signedNumber(of: all), signedNumber(of: all)], "a list")
  },
  Check("bit-field") { material in
    let (word, width) = (material.word(), material.number(in: 1...64))
    let shift = material.number(in: 0...64 - width)
    let field = Array(bits(of: word, count: 64).dropLast(shift).suffix(width))
    try expect(
      word.bitField(UInt64.self, shift: shift, width: width), number(of: field), "unsigned")
    try expect(
      word.bitField(Int64.self, shift: shift, width: width), signedNumber(of: field), "signed")
    var again: UInt64 = 0
    again.setBitField(signedNumber(of: field), shift: shift, width: width)
    try expect(again, number(of: field + repeatElement(false, count: shift)), "setting")
    let magnitude = Int64(number(of: field.dropFirst()))
    let value = field[0] ? -magnitude : magnitude
    try expect(
      SignMagnitude.value(of: signedNumber(of: field), width: width), value, "sign and magnitude")
    try expect(
      SignMagnitude.bits(of: value, width: width), value == 0 ? 0 : number(of: field),
      "sign and magnitude")
  },
  Check("packed") { material in
    let order = material.order()
    let fields = (0..<material.number(in: 1...6)).map { _ in
      bits(of: material.word(), count: material.number(in: 1...64))
    }
    let stream = fields.flatMap { order == .big ? $0 : $0.reversed() }
    let bytes = stride(from: 0, to: stream.count, by: 8).map { start -> UInt8 in
      let eight = (stream[start...].prefix(8) + repeatElement(false, count: 7)).prefix(8)
      return UInt8(number(of: order == .big ? Array(eight) : eight.reversed()))
    }
    let values = fields.map(signedNumber)
    try expect(
      written {
        for (value, field) in zip(values, fields) {
          try $0.integer(value, bitCount: field.count, order)
        }
      },
      bytes, "writing \(values)")
    for (given, expected) in [(bytes, values), (bytes.dropLast(), nil)] {
      let found = read(given) { input in
        try fields.map { try input.integer(Int64.self, bitCount: $0.count, order) }
      }
      try expect(found?.value, expected, "reading")
    }
    let width = material.number(in: 1...63)
    try expect(
      written { try $0.integer(UInt64(1) << width, bitCount: width, order) }, nil,
      "one bit too many")
  },
  Check("bcd") { material in
    let word = material.word()
    let value = UInt64(String(word, radix: 16))
    try expect(try? BCD.value(of: word, at: 0), value, "\(word)")
    try expect(value.map { BCD.bits(of: $0) } ?? word, word, "writing")
  },
  Check(
    "digits-reading",
    words("\0\u{2}-12.50,", "\u{1}\0fFfe", "\0\0+9223372036854775807", "\0\u{3}.1000")
  ) { material in
    let isHex = material.flag()
    let places = isHex ? material.number(in: 0...0) : material.number(in: 0...18)
    let (bytes, format) = (
      material.rest, Digits(radix: isHex ? 16 : 10, whole: 1, places: 0...places)
    )
    func isDigit(_ byte: UInt8) -> Bool {
      (isHex ? "0123456789abcdefABCDEF" : "0123456789").utf8.contains(byte)
    }
    let sign = bytes.prefix(1).filter { !isHex && "+-".utf8.contains($0) }
    let whole: ArraySlice<UInt8> = bytes[sign.count...].prefix(while: isDigit)
    let hasPoint = places > 0 && bytes[whole.endIndex...].first == .ascii(".")
    let fraction: ArraySlice<UInt8> = bytes.dropFirst(hasPoint ? whole.endIndex + 1 : bytes.count)
      .prefix(while: isDigit)
    let steps = whole + (fraction + repeatElement(.ascii("0"), count: places)).prefix(places)
    let isExact =
      whole.count + fraction.count > 0
      && fraction.dropFirst(places).allSatisfy { $0 == .ascii("0") }
    let expected =
      isExact ? Int64(String(decoding: sign + steps, as: UTF8.self), radix: isHex ? 16 : 10) : nil
    let found = read(bytes) { try $0.integer(Int64.self, format, allowed: "") }
    try expect(found?.value, expected, "\(format) on \(material.text)")
    try require(
      found == nil || found?.end == (hasPoint ? fraction : whole).endIndex,
      "it ends at \(found as Any)")
  },
  Check("digits-writing") { material in
    let (isHex, isUpperCase, whole) = (
      material.flag(), material.flag(), material.number(in: 1...20)
    )
    let most = isHex ? 0 : material.number(in: 0...18)
    let (least, hasPlus) = (material.number(in: 0...most), !isHex && material.flag())
    let value = Int64(bitPattern: material.word() >> (isHex ? 1 : 0))
    let digits = String(value.magnitude, radix: isHex ? 16 : 10, uppercase: isUpperCase).padded(
      to: whole + most)
    var fraction = digits.suffix(most)
    while fraction.count > least, fraction.last == "0" { fraction.removeLast() }
    let text =
      (value < 0 ? "-" : hasPlus ? "+" : "") + digits.dropLast(most)
      + (fraction.isEmpty ? "" : ".\(fraction)")
    for size in [nil, text.count] {
      let format = Digits(
        radix: isHex ? 16 : 10, upperCase: isUpperCase, plus: hasPlus, whole: whole,
        places: least...most, size: size)
      try expect(writtenText { $0.integer(value, format) }, text, "\(format)")
      try expect(
        read(Array(text.utf8)) { try $0.integer(Int64.self, format, allowed: "") }?.value, value,
        text)
    }
  },
]

func plainVarint(_ value: UInt64) -> [UInt8] {
  value < 128 ? [UInt8(value)] : [UInt8(value % 128 + 128)] + plainVarint(value / 128)
}

/// The lowest bits, with the highest of them first.
func bits(of value: UInt64, count: Int) -> [Bool] {
  (0..<count).reversed().map { value >> $0 & 1 == 1 }
}

func number(of bits: some Sequence<Bool>) -> UInt64 { bits.reduce(0) { $0 * 2 + ($1 ? 1 : 0) } }

private func signedNumber(of bits: [Bool]) -> Int64 {
  bits[0] ? -1 - Int64(number(of: bits.map(!))) : Int64(number(of: bits))
}
