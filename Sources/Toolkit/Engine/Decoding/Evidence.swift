import WirejigCompiler
import WirejigCore

/// How strongly some bytes point to a type. It estimates, in bits, how much likelier they are as a
/// message of that type than by chance: a constant byte gives 8, and a byte that may be anything 0.
package struct Evidence: Sendable {
  package enum Clue: String, CaseIterable, Sendable {
    case checksum, constant, tag, length, key
    /// A value from a narrow set: an enum, a range, a pattern, readable text.
    case value
    /// A field that takes whatever comes.
    case catchAll = "catch-all"
    case undeclaredKey = "undeclared key"
    case warning, error
  }

  package private(set) var bits = 0.0
  package private(set) var counts: [Clue: Int] = [:]

  package mutating func add(_ bits: Double, for clue: Clue? = nil) {
    self.bits += bits
    if let clue, bits != 0 { counts[clue, default: 0] += 1 }
  }

  /// Each repeat costs less, as a sender that does a thing once tends to do it again.
  mutating func count(against clue: Clue) {
    add(-8 / Double(counts[clue, default: 0] + 1), for: clue)
  }

  mutating func addProblems(of decoding: Decoding) {
    for _ in decoding.warnings { count(against: .warning) }
    for error in decoding.errors {
      // A paste that is cut short is a common mishap.
      if error.needsMoreBytes { add(-4, for: .error) } else { count(against: .error) }
    }
  }

  /// One of a union's cases, told by so many bits, of which `tags` spell this one.
  mutating func addChoice(among cases: Int, width: Int, tags: IntegerSet? = nil) {
    let known = Double(width) - Self.log2(tags.map(Self.size) ?? 1)
    add(known - Self.log2(Double(cases)), for: known >= 1 ? .tag : nil)
  }

  /// An integer that is one of so many, where its field could hold any of its width.
  mutating func add(oneOf count: Double, in integer: IntegerType) {
    let bits = min(8, Double(integer.kind.bits) - Self.log2(count))
    add(bits, for: bits >= 1 ? .value : nil)
  }

  /// A length that agrees with what follows it. Short ones often do by chance.
  mutating func addLength(in storage: IntegerStorage) {
    add(Double(max(4, 8 * storage.extent.minimum - 2)), for: .length)
  }

  mutating func add(text: some Collection<UInt8>) {
    guard text.allSatisfy({ $0 >= 0x20 || $0.isJSONSpace }) else { return add(-8, for: .catchAll) }
    add(min(8, 1.4 * Double(text.count)), for: .value)
  }

  /// Writers leave reserved bits at zero.
  mutating func addReserved(width: Int, isZero: Bool) { add(isZero ? Double(width) : -6) }

  mutating func addCatchAll(taking count: Int) {
    add(-2 - Self.log2(Double(count + 1)), for: .catchAll)
  }

  static func size(of set: IntegerSet) -> Double {
    set.ranges.map { Rational($0.upperBound).double - Rational($0.lowerBound).double + 1 }
      .reduce(0, +)
  }

  /// Within 0.09, with no need of the C library.
  private static func log2(_ value: Double) -> Double {
    value < 1 ? 0 : Double(value.exponent) + value.significand - 1
  }
}
