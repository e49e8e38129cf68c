import WirejigCore
import WirejigLean

let numberChecks = [
  Check(
    "literal",
    words(
      "-12.5", "1e22", "18446744073709551615", "-9223372036854775808", "9007199254740993",
      "1.00000000000000011102230246251565404236316680908203125", "2.4703282292062327e-324",
      "1.7976931348623158e308", "1.00000005960464477539062", "120e-1", "0.000001")
  ) { material in
    let bytes = material.rest
    let isNumber: Bool = bytes.withExactCopy {
      if case .number(let number)? = ReferenceJSON.parse($0) {
        number.description.utf8.count == bytes.count
      } else {
        false
      }
    }
    try expect(JSONNumber(literal: material.text) != nil, isNumber, material.text)
    if isNumber { try checkReading(ofNumber: material.text) }
  },
  Check("digits-and-power") { material in
    let digits = material.word() >> material.number(in: 0...63)
    try checkReading(ofNumber: "\(digits)e\(material.number(in: -40...40))")
  },
  // Half way between two floats, and just beside that.
  Check("midpoint") { material in
    let (width, shift) = (material.flag() ? 25 : 54, material.number(in: 0...10))
    let middle = (material.word() >> (64 - width) | 1 << (width - 1) | 1) << shift
    for literal in [
      "\(middle)", "\(middle).\(String(repeating: "0", count: material.number(in: 0...900)))1",
      "\(middle - 1).9",
    ] {
      try checkReading(ofNumber: literal)
    }
  },
  Check("float") { material in
    let bits = material.word()
    let decimal = Double(
      "\(Int64(bitPattern: bits) >> material.number(in: 0...63))e-\(material.number(in: 0...8))")
    for value in [Double(bitPattern: bits), decimal ?? 0] {
      try checkWriting(value, as: writtenText { try $0.jsonNumber(value) }, JSONNumber(value))
      let narrow = Float(value)
      try checkWriting(narrow, as: writtenText { try $0.jsonNumber(narrow) }, JSONNumber(narrow))
    }
  },
  Check("integer") { material in
    let bits = material.word()
    try expect(writtenText { $0.decimal(bits) }, String(bits), "writing")
    let signed = Int64(bitPattern: bits)
    try expect(writtenText { $0.decimal(signed) }, String(signed), "writing")
    try checkReading(ofNumber: String(signed))
  },
  Check("half") { material in
    let bits = UInt16(material.word(bytes: 2))
    let (found, expected) = (Double(HalfFloat.value(of: bits)), plainHalf(bits))
    try require(
      found.bitPattern == expected.bitPattern || found.isNaN && expected.isNaN,
      "\(bits) is \(found)")
    let middle = Float((expected + plainHalf(bits &+ 1)) / 2)
    for value in [
      Float(bitPattern: UInt32(material.word(bytes: 4))), middle, middle.nextUp, middle.nextDown,
    ] {
      try expect(HalfFloat.bits(of: value), nearestHalf(to: Double(value)), "\(value)")
    }
  },
  Check("medical") { material in
    try checkMedicalFloat(UInt16(material.word(bytes: 2)), mantissaBits: 12)
    try checkMedicalFloat(UInt32(material.word(bytes: 4)), mantissaBits: 24)
  },
  Check("scale") { material in
    let multiplier = Int64(material.number(in: 1...1000)) * (material.flag() ? -1 : 1)
    let (addend, divisor, raw) = (
      material.signed(), Int64(material.number(in: 1...10_000)), material.signed()
    )
    let scale = Scale(multiplier: multiplier, addend: addend, divisor: divisor)
    let exact = raw * multiplier + addend
    let value = Double(exact) / Double(divisor)
    try expect(scale.value(of: raw), value, "\(scale) of \(raw)")
    try expect(scale.raw(Int64.self, for: value), raw, "\(scale) back from \(value)")
    let beside = value + Double(multiplier) / Double(divisor) * (material.flag() ? 0.49 : -0.49)
    try expect(scale.raw(Int64.self, for: beside), nil, "\(scale) back from \(beside)")
    try expect(scale.rounding(beside, if: true), value, "\(scale) rounding \(beside)")
    try expect(scale.raw(Int64.self, for: Double.infinity), nil, "\(scale) back from infinity")

    let (whole, other) = (
      Scale(multiplier: multiplier, addend: addend),
      exact + Int64(material.number(in: -1000...1000))
    )
    let steps = Double(other - addend) / Double(multiplier)
    try expect(whole.integer(of: raw), exact, "\(whole) of \(raw)")
    try expect(
      whole.raw(Int64.self, for: other), Int64(exactly: steps), "\(whole) back from \(other)")
    try expect(
      whole.rounding(other, if: true),
      Int64(steps.rounded(.toNearestOrAwayFromZero)) * multiplier + addend,
      "\(whole) rounding \(other)")
    try expect(whole.raw(Int64.self, for: UInt64.max), nil, "\(whole) back from the largest")
  },
  Check("measure") { material in
    let multiplier = Int64(material.number(in: 1...16)) * (material.flag() ? -1 : 1)
    let (addend, divisor) = (
      Int64(material.number(in: -128...127)), Int64(material.number(in: 1...16))
    )
    let (measure, number) = (
      Measure(multiplier: multiplier, addend: addend, divisor: divisor), material.signed()
    )
    let length = Int(exactly: Double(number * divisor - addend) / Double(multiplier))
    try expect(
      try? measure.length(statedBy: number, at: 0), length.flatMap { $0 < 0 ? nil : $0 },
      "\(measure) of \(number)")
    try expect(
      try? measure.stating(Int(number)),
      Int64(exactly: Double(number * multiplier + addend) / Double(divisor)),
      "\(measure) for \(number)")
  },
  Check("arithmetic") { material in
    let (left, right) = (Int64(bitPattern: material.word()), Int64(bitPattern: material.word()))
    let (one, other) = (CheckedInteger(left), CheckedInteger(right))
    // A result that has wrapped is far from the float's.
    func fitting(_ wrapped: Int64, _ rough: Double) -> Int64? {
      abs(Double(wrapped) - rough) < 0x1p40 ? wrapped : nil
    }
    let divides = right != 0 && (left, right) != (.min, -1)
    try expect(
      [one + other, one - other, one * other, one / other, one % other, one & other, one * 0].map(
        \.value),
      [
        fitting(left &+ right, Double(left) + Double(right)),
        fitting(left &- right, Double(left) - Double(right)),
        fitting(left &* right, Double(left) * Double(right)), divides ? left / right : nil,
        divides ? left % right : nil, left & right, 0,
      ], "\(left) with \(right)")
    try expect(try? one.requiredLength(), left < 0 ? nil : Int(left), "the length \(left)")
  },
  Check("long") { material in
    let count = material.number(in: 1...40)
    let (left, right) = (
      material.take(count).map { $0 % 10 }, material.take(count / 2 + 1).map { $0 % 10 }
    )
    let (one, other) = (BigUnsigned(digits: left), BigUnsigned(digits: right))
    var columns = [Int](repeating: 0, count: left.count + right.count)
    for (row, first) in left.reversed().enumerated() {
      for (column, second) in right.reversed().enumerated() {
        columns[row + column] += Int(first * second)
      }
    }
    for index in columns.indices.dropLast() { columns[index + 1] += columns[index] / 10 }
    let digits = columns.reversed().map { $0 % 10 }.drop { $0 == 0 }.map(String.init).joined()
    try expect((one * other).description, digits.padded(to: 1), "\(one) times \(other)")
    guard !other.isZero else { return }
    let (quotient, remainder) = one.quotientAndRemainder(dividingBy: other)
    try require(
      remainder < other && Set([quotient * other + remainder, one]).count == 1,
      "\(one) by \(other) is not \(quotient)")
  },
]

/// Holds the scanner's numbers to the standard library's.
package func checkReading(ofNumber literal: String) throws {
  let (double, float) = (Double(literal) ?? .nan, Float(literal) ?? .nan)
  let (whole, number) = (wholeDigits(of: literal), JSONNumber(checkedLiteral: literal))
  // With more bytes ahead, the scanner takes whole words.
  for text in [literal.utf8, (literal + "                ").utf8] {
    try require(
      scan(text) { try $0.double() }?.bitPattern == (double.isFinite ? double.bitPattern : nil)
        && scan(text) { try $0.float() }?.bitPattern == (float.isFinite ? float.bitPattern : nil),
      "\(literal) is not read as \(double) and \(float)")
    try require(
      scan(text) { try $0.integer(Int64.self, allowed: "") } == whole.flatMap { Int64($0) }
        && scan(text) { try $0.integer(UInt64.self, allowed: "") } == whole.flatMap { UInt64($0) },
      "\(literal) is not read as the integer \(whole ?? "that it is not")")
  }
  try require(
    number.double == double && number.exactly(Int8.self) == whole.flatMap { Int8($0) },
    "the value of \(literal) is wrong")
}

/// A whole number with its point and exponent worked into the digits; nil if it is none, or huge.
private func wholeDigits(of literal: String) -> String? {
  let parts = Array(literal.utf8).split { $0 | 0x20 == .ascii("e") }
  let digits = parts[0].filter { $0 >= .ascii("0") }
  let zeros = digits.reversed().prefix { $0 == .ascii("0") }.count
  guard zeros < digits.count else { return "0" }
  guard let stated = parts.count > 1 ? Int32(String(decoding: parts[1], as: UTF8.self)) : 0 else {
    return nil
  }
  let power = Int(stated) + zeros - parts[0].drop { $0 != .ascii(".") }.dropFirst().count
  guard (0...20).contains(power) else { return nil }
  return (literal.hasPrefix("-") ? "-" : "")
    + String(decoding: digits.dropLast(zeros), as: UTF8.self)
    + String(repeating: "0", count: power)
}

/// It must be JSON, read back, and have the digits of the standard library's shortest form.
private func checkWriting<Value: BinaryFloatingPoint & LosslessStringConvertible>(
  _ value: Value, as text: String?, _ number: JSONNumber?
) throws {
  func significand(_ text: String) -> [UInt8] {
    text.utf8.prefix { $0 != .ascii("e") }.filter { $0 >= .ascii("0") }.drop { $0 == .ascii("0") }
      .reversed().drop { $0 == .ascii("0") }.reversed()
  }
  try require(
    text == number?.description && (text != nil) == value.isFinite, "\(value) has two spellings")
  guard let text else { return }
  try require(
    Value(text) == value && Value(text)?.sign == value.sign
      && significand(text) == significand(value.description)
      && Array(text.utf8).withExactCopy(ReferenceJSON.parse) != nil,
    "\(value) is written as \(text)")
}

/// By appendix D of RFC 8949.
func plainHalf(_ bits: UInt16) -> Double {
  let (exponent, fraction) = (Int(bits / 1024 % 32), Double(bits % 1024))
  let magnitude =
    exponent == 31
    ? (fraction == 0 ? Double.infinity : .nan)
    : Double(
      sign: .plus, exponent: max(exponent, 1) - 25,
      significand: exponent == 0 ? fraction : fraction + 1024)
  return bits >= 0x8000 ? -magnitude : magnitude
}

/// Searches the halves, which rise with their bits.
func nearestHalf(to value: Double) -> UInt16? {
  let sign: UInt16 = value.sign == .minus ? 0x8000 : 0
  guard value.isFinite else { return value.isNaN ? 0x7E00 : sign + 0x7C00 }
  guard abs(value) < 65520 else { return nil }
  var below: UInt16 = 0
  for bit in (0..<15).reversed() where plainHalf(below + 1 << bit) <= abs(value) {
    below += 1 << bit
  }
  let (down, up) = (abs(value) - plainHalf(below), plainHalf(below + 1) - abs(value))
  return sign + (down < up || down == up && below % 2 == 0 ? below : below + 1)
}

private func checkMedicalFloat<Bits: FixedWidthInteger & UnsignedInteger>(
  _ bits: Bits, mantissaBits: Int
) throws {
  func signed(_ number: Int, width: Int) -> Int {
    number < 1 << (width - 1) ? number : number - 1 << width
  }
  let (value, unit) = (MedicalFloat(bits: bits), 1 << mantissaBits)
  let specials: [Int: MedicalFloat] = [
    -2: .infinity, -1: .notANumber, 0: .notAtThisResolution, 1: .reserved, 2: .negativeInfinity,
  ]
  let mantissa = signed(Int(bits) % unit, width: mantissaBits)
  let exponent = signed(Int(bits) / unit, width: Bits.bitWidth - mantissaBits)
  let special = specials[Int(bits) - unit / 2]
  try expect(
    value, special ?? .number(mantissa: Int32(mantissa), exponent: Int8(exponent)), "\(bits)")
  try expect(try? value.bits(as: Bits.self), bits, "writing \(value)")
  try expect(
    try? MedicalFloat.number(mantissa: Int32(mantissa + unit), exponent: 0).bits(as: Bits.self),
    nil, "too many digits")
  let expected = Double(special?.description ?? "\(mantissa)e\(exponent)") ?? .nan
  try require(
    value.double == expected && Double(value.description) == expected
      || value.double.isNaN && expected.isNaN,
    "\(value) is \(value.double)")
  try checkCoding(of: value)
}
