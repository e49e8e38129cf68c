import WirejigCore

/// An encoding that the end of a page explains, if the page uses it.
enum Term: CaseIterable {
  case layout, integer, bits, varint, bcd, signMagnitude, float, medicalFloat, identifier, text
  case packing, digits, longForm, cobs, nesting
  case scale, json, base64, hex, dataURI, uuid, date, quoted, form, envelope, pattern, secret
  case cbor, protobuf

  var explanation: String {
    switch self {
    case .layout:
      """
      **Layouts.** Fields follow one another with no gaps. Offsets and sizes are in bytes, and an \
      offset is given while it is fixed. In a diagram, `-` borders a part of fixed size, `~` one \
      whose size varies, and `.` one that may be absent. *The rest* is all up to the end of the \
      message, or of the part that a length or terminator bounds. Bytes left over are an error, \
      unless a type says otherwise, and so is a wrong constant, length, count or checksum.
      """
    case .integer:
      """
      **Integers.** `u8`, `u16` and so on are unsigned, with so many bits. `i8`, `i16` and so on \
      are signed, in binary as two's complement. Little-endian (LE) sends the lowest byte first, \
      and big-endian (BE) the highest. A value outside a stated range is an error.
      """
    case .bits:
      """
      **Bits.** The bytes of a bit group are read as one integer, in which bit 0 is the lowest. \
      A field in bits 5 to 3 is `(integer >> 3) & 0b111`.
      """
    case .varint:
      """
      **Varints.** Each byte holds seven bits of the number, and has its top bit set if another \
      byte follows. The lowest seven come first, so 300 is `ac 02`; in a big-endian varint the \
      highest do, so it is `82 2c`. A signed number is first mapped 0, -1, 1, -2 → 0, 1, 2, 3 \
      (zigzag). Write the fewest bytes. A reader refuses more only where a varint is *minimal*.
      """
    case .bcd: "**BCD.** Each four bits hold one decimal digit, so 59 is 0x59."
    case .signMagnitude:
      "**Sign and magnitude.** The top bit is set if it is negative, and the others hold the size."
    case .float: "**Floats.** `f16`, `f32` and `f64` are IEEE 754 binary16, binary32 and binary64."
    case .packing:
      """
      **Packed lists** have no gaps between their elements. *The lowest first* fills each byte \
      from its lowest bit, and *the highest first* from its highest. Write zeros in the bits that \
      are left of the last byte; ignore them when reading.
      """
    case .digits:
      """
      **Digits** are ASCII. A reader takes any number of leading zeros, a `+` or `-` before a \
      decimal, fewer places or further ones that are zero, and hex in either case.
      """
    case .longForm:
      """
      **Long forms** follow their first integer, or its bit group in the order of the fields. Write \
      the shortest form that holds the number; a reader takes any.
      """
    case .cobs:
      """
      **COBS** cuts bytes into blocks, each a code n and then n - 1 bytes that are not zero. A zero \
      is implied after each block but the last, unless its code is `ff`.
      """
    case .nesting:
      "**Nesting.** A binary type may contain itself at most \(ByteReader.maximumDepth) levels deep."
    case .medicalFloat:
      """
      **SFLOAT and FLOAT** (IEEE 11073) are mantissa × 10^exponent, both in two's complement. \
      SFLOAT has the exponent in its top 4 bits and the mantissa in the other 12; FLOAT has 8 and \
      24. Special are 0x07FE (+infinity), 0x07FF (not a number), 0x0800 (not at this resolution), \
      0x0801 (reserved) and 0x0802 (-infinity); in a FLOAT, 0x007FFFFE to 0x00800002 in that order.
      """
    case .identifier:
      """
      **UUIDs and addresses in binary.** Big-endian is the order in which they are printed, and \
      little-endian reverses all bytes.
      """
    case .text:
      """
      **Text** is well-formed UTF-8. Its length counts bytes, not characters. It has no terminator \
      unless one is shown.
      """
    case .scale:
      """
      **Scales.** *Raw* is the integer on the wire, and the formula gives the value that it stands \
      for.
      """
    case .json:
      """
      **JSON** follows RFC 8259, in UTF-8, nested at most \(JSONScanner.maximumDepth) deep. Keys \
      may come in any order, but none twice, even in two spellings. `null` under a key that may be \
      absent counts as absent, unless its type has a null. An integer may be spelled `1.0` or \
      `1e2`, but has no fraction. A *map* is an object whose keys are data.
      """
    case .base64: "**Base64** has the standard alphabet of RFC 4648, padding, and no line breaks."
    case .hex:
      "**Hex strings** have two digits a byte and nothing else, read in either letter case."
    case .dataURI: "**Data URIs** are `data:`, a media type, `;base64,` and the bytes in base64."
    case .uuid: "**UUIDs in text** have 8-4-4-4-12 hex digits, and are read in either letter case."
    case .date:
      """
      **Dates** follow RFC 3339, with any offset, up to nine places and no leap second. Write them \
      in UTC, as in `2023-11-14T22:15:23.456Z`.
      """
    case .quoted:
      """
      **As a string** means that the value's JSON is the content of a string: `"17"` for 17. No white \
      space may surround a number or boolean there.
      """
    case .form:
      """
      **Forms** are `application/x-www-form-urlencoded`: `key=value` pairs joined by `&`, with `+` \
      for a space and `%XX` for the bytes of other special characters. Only a list repeats its key.
      """
    case .envelope:
      """
      **Envelopes** are a first line, `Name: value` lines, an empty line, and perhaps a JSON body. \
      Names match in any letter case. End lines with CR LF; a reader takes LF too.
      """
    case .cbor:
      """
      **CBOR** follows RFC 8949. An object is a map, whose keys may come in any order, but none twice; \
      `#1` is the integer key 1. A reader takes definite and indefinite lengths, and numbers of any \
      width. Write definite lengths, and each number in its shortest form.
      """
    case .protobuf:
      """
      **Protobuf** is the wire format of Protocol Buffers; `#1` is the field number 1. Of a field that \
      repeats, the last value counts, but lists join and messages merge. A reader takes a list of numbers \
      packed or not. Leave out a field whose default is zero or empty when it has that value.
      """
    case .pattern:
      """
      **Patterns** are regular expressions that the whole text must match. `.` matches line ends \
      too, and `\\d`, `\\w` and `\\s` match only ASCII.
      """
    case .secret: "**Secret** fields hold passwords, keys or tokens. Keep them out of logs."
    }
  }
}
