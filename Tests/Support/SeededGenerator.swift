/// SplitMix64, so that a property test makes the same cases on every run and machine.
package struct SeededGenerator: RandomNumberGenerator {
  private var state: UInt64

  package init(seed: UInt64) { state = seed }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  package mutating func bytes(count: Int) -> [UInt8] {
    (0..<count).map { _ in UInt8.random(in: .min ... .max, using: &self) }
  }

  /// The same bytes with one to three of them changed, added or dropped.
  package mutating func mutate(_ original: [UInt8]) -> [UInt8] {
    var bytes = original
    for _ in 0..<Int.random(in: 1...3, using: &self) {
      let index = Int.random(in: 0...bytes.count, using: &self)
      let donor = original.randomElement(using: &self) ?? 0
      switch index == bytes.count ? 0 : next() % 6 {
      case 0: bytes.insert(donor, at: index)
      case 1: bytes.remove(at: index)
      case 2: bytes[index] = donor
      case 3: bytes[index] ^= 1 << (next() % 8)
      case 4: bytes[index] &+= next() % 2 == 0 ? 1 : 255
      default: bytes[index] = UInt8(truncatingIfNeeded: next())
      }
    }
    return bytes
  }
}
