/// Seeded choices. Each place in a spec deals its options from a shuffled deck, so that a few
/// samples reach them all.
@usableFromInline
package struct Chooser: RandomNumberGenerator {
  private var state: UInt64
  private var undealt: [String: [Int]] = [:]

  package init(seed: UInt64) { state = seed }

  /// SplitMix64.
  @usableFromInline
  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  /// - Precondition: `options` is not empty.
  package mutating func deal<Option>(_ options: [Option], at place: String) -> Option {
    let key = "\(place)#\(options.count)"
    var left = undealt[key] ?? []
    if left.isEmpty { left = options.indices.shuffled(using: &self) }
    let option = options[left.removeLast()]
    undealt[key] = left
    return option
  }

  package mutating func number(in range: ClosedRange<Int>) -> Int {
    Int.random(in: range, using: &self)
  }

  /// True once in so many times.
  package mutating func oneIn(_ times: Int) -> Bool { number(in: 1...times) == 1 }

  @inlinable
  package mutating func pick<Options: Collection>(_ options: Options) -> Options.Element? {
    options.randomElement(using: &self)
  }

  package mutating func bytes(count: Int) -> [UInt8] {
    (0..<count).map { _ in UInt8(truncatingIfNeeded: next()) }
  }
}
