import WirejigCore
import WirejigLean
import WirejigZlib

let checksumChecks = [
  // The model of Williams's "Painless Guide", one bit at a time.
  Check("crc") { material in
    let width = material.number(in: 1...64)
    let mask = UInt64.max >> (64 - width)
    let (polynomial, initial, last) = (
      material.word() & mask, material.word() & mask, material.word() & mask
    )
    let (reflectsInput, reflectsOutput, hasTable) = (
      material.flag(), material.flag(), material.byte() < 16
    )
    var register = initial
    for byte in material.rest {
      for place in 0..<8 {
        let bit = UInt64(byte) >> (reflectsInput ? place : 7 - place) & 1
        register = (register << 1 ^ (register >> (width - 1) == bit ? 0 : polynomial)) & mask
      }
    }
    let crc = Checksum.crc(
      width: width, polynomial: polynomial, initial: initial, reflected: reflectsInput,
      reflectedOutput: reflectsOutput, finalXOR: last)
    let result = reflectsOutput ? number(of: bits(of: register, count: width).reversed()) : register
    try check(hasTable ? crc.withTable : crc, gives: result ^ last, for: material.rest)
    try require(!hasTable || crc.withTable == crc, "a table makes it another algorithm")
  },
  Check("zlib") { material in
    let bytes = material.rest
    try check(crc32WithTable, gives: UInt64(crc32(0, bytes, UInt32(bytes.count))), for: bytes)
    try check(
      .fletcher(width: 32, modulus: 65521, initial: 1),
      gives: UInt64(adler32(1, bytes, UInt32(bytes.count))), for: bytes)
  },
  Check("sums") { material in
    let width = 8 << material.number(in: 0...2)
    let size = UInt64(1) << width
    let (initial, last) = (material.word(bytes: 4) % size, material.word(bytes: 4) % size)
    let (bytes, numbers) = (material.rest, material.rest.map(UInt64.init))
    try check(
      .sum(width: width, initial: initial, finalXOR: last),
      gives: (numbers.reduce(initial, +) % size) ^ last, for: bytes)
    try check(
      .xor(width: width, initial: initial, finalXOR: last),
      gives: numbers.reduce(initial, ^) ^ last, for: bytes)
    for wordSize in width == 8 ? [1] : [1, 2] {
      // Adding the carries again is the remainder by all ones, except that only zero gives zero.
      let total = numbers.enumerated().reduce(initial) {
        $0 + $1.element * (wordSize == 2 && $1.offset % 2 == 0 ? 256 : 1)
      }
      try check(
        .carriedSum(width: width, wordSize: wordSize, initial: initial, finalXOR: last),
        gives: (total == 0 ? 0 : (total - 1) % (size - 1) + 1) ^ last, for: bytes)
    }
    let half = UInt64(1) << (width / 2)
    for modulus in [half - 1, half] {
      let weighted = numbers.reversed().enumerated().reduce(0) {
        $0 + UInt64($1.offset + 1) * $1.element
      }
      try check(
        .fletcher(width: width, modulus: modulus),
        gives: weighted % modulus * half + numbers.reduce(0, +) % modulus,
        for: bytes)
    }
  },
]

private let crc32WithTable = Checksum.crc(
  width: 32, polynomial: 0x04C1_1DB7, initial: 0xFFFF_FFFF, reflected: true, finalXOR: 0xFFFF_FFFF
).withTable

/// Whole and in two parts.
private func check(_ checksum: Checksum, gives expected: UInt64, for bytes: [UInt8]) throws {
  try bytes.withExactCopy { bytes in
    let place = Int(InputHash(bytes).number % UInt64(bytes.count + 1))
    try expect(checksum.value(of: bytes), expected, "\(checksum)")
    try expect(
      checksum.after(bytes[..<place]).value(of: bytes[place...]), expected,
      "\(checksum), cut at \(place),")
    try require(
      (try? checksum.verify(expected ^ 1, of: bytes, at: 0)) == nil, "a wrong checksum passes")
  }
}
