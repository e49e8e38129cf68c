/// What every item of CBOR starts with (RFC 8949, section 3).
struct CBORHead {
  enum Major: UInt8 { case unsigned, negative, bytes, text, array, map, tag, simple }

  /// The byte that ends an item of indefinite length.
  static var stop: UInt8 { 0xFF }

  let major: Major
  /// The low five bits of the first byte.
  let form: UInt8
  let argument: UInt64

  var isIndefinite: Bool { form == 31 }

  @inline(__always)
  init(parsing input: inout ByteReader) throws(DecodeError) {
    let (start, first) = (input.offset, try input.byte())
    major = Major(rawValue: first >> 5) ?? .simple
    form = first & 0x1F
    switch (form, major) {
    case (..<24, _): argument = UInt64(form)
    case (24, _): argument = UInt64(try input.byte())
    case (25, _): argument = UInt64(try input.integer(UInt16.self, .big))
    case (26, _): argument = UInt64(try input.integer(UInt32.self, .big))
    case (27, _): argument = try input.integer(UInt64.self, .big)
    case (31, .bytes), (31, .text), (31, .array), (31, .map): argument = 0
    default:
      throw DecodeError(
        .invalidFormat, at: start, expected: "a CBOR item", found: Wording.hex(first))
    }
  }

  /// The digits of an integer, which may lie below what 64 bits hold.
  var digits: String {
    if major == .unsigned { return String(argument) }
    return argument == .max ? Self.lowestInteger : "-\(argument + 1)"
  }

  static var lowestInteger: String { "-18446744073709551616" }
}

extension ByteWriter {
  /// Writes a head in the fewest bytes.
  mutating func head(_ major: CBORHead.Major, _ argument: some BinaryInteger) {
    let argument = UInt64(argument)
    guard argument >= 24 else { return byte(major.rawValue << 5 | UInt8(argument)) }
    let power = argument <= 0xFF ? 0 : argument <= 0xFFFF ? 1 : argument <= 0xFFFF_FFFF ? 2 : 3
    byte(major.rawValue << 5 | UInt8(24 + power))
    integer(argument, byteCount: 1 << power, .big)
  }
}
