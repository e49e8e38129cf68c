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

  /// - Parameters:
  ///   - values: The remark's operands.
  ///   - end: How far the message has been read.
  mutating func add(_ clue: Remark.Clue, _ values: [Datum], upTo end: Int, in input: ByteReader) {
    switch clue {
    case .constant(let bits): add(Double(bits), for: .constant)
    case .checksum(let bits): add(Double(bits), for: .checksum)
    case .value(let bits): add(Double(bits), for: .value)
    case .key(let isRequired): add(isRequired ? 10 : 8, for: .key)
    // Of two structs that have the keys, the one with fewer others is the likelier.
    case .absentKeys: add(-Double(min(64, values.count { !$0.isPresent })) / 2)
    // A short length often agrees by chance with what follows it.
    case .length(let storage): add(Double(max(4, 8 * storage.extent.minimum - 2)), for: .length)
    case .choice(let cases, let width, let tags):
      let known = Double(width) - Self.log2(tags.map(Self.size) ?? 1)
      add(known - Self.log2(Double(cases)), for: known >= 1 ? .tag : nil)
    case .oneOf(let allowed, let integer):
      let bits = min(8, Double(integer.kind.bits) - Self.log2(Self.size(of: allowed)))
      add(bits, for: bits >= 1 ? .value : nil)
    case .text:
      guard values[0].text(passes: { $0.allSatisfy { $0 >= 0x20 || $0.isJSONSpace } }) else {
        return add(-8, for: .catchAll)
      }
      add(min(8, 1.4 * Double(values[0].count(of: .string) ?? 0)), for: .value)
    case .catchAll: add(-2 - Self.log2(Double(end - values[0].size + 1)), for: .catchAll)
    case .openEnd: add(-2)
    // Writers leave reserved bits at zero.
    case .reserved(let range?):
      let held = values[1].bits.bitField(UInt64.self, shift: range.lowerBound, width: range.count)
      add(held == 0 ? Double(range.count) : -6)
    case .reserved(nil):
      let bytes = input.bytes(from: values[0].size, to: end)
      add(bytes.allSatisfy { $0 == 0 } ? Double(8 * bytes.count) : -6)
    }
  }

  private static func size(of set: IntegerSet) -> Double {
    set.ranges.map { Rational($0.upperBound).double - Rational($0.lowerBound).double + 1 }
      .reduce(0, +)
  }

  /// Within 0.09, with no need of the C library.
  private static func log2(_ value: Double) -> Double {
    value < 1 ? 0 : Double(value.exponent) + value.significand - 1
  }
}
