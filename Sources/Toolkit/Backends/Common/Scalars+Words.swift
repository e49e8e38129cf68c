import WirejigCompiler
import WirejigCore
import WirejigEngine

extension IntegerType {
  /// `value = raw × 0.01 + 5`, if it is scaled.
  var formula: String? {
    guard let scale else { return nil }
    let factor = scale.factor == 1 ? "" : " × \(scale.factor.exact)"
    let sign = scale.offset.isNegative ? "-" : "+"
    return "value = raw\(factor)"
      + (scale.offset == 0 ? "" : " \(sign) \(scale.offset.magnitude.exact)")
  }
}

extension Rational {
  /// A short decimal if that is exact, and otherwise a fraction.
  var exact: String {
    let isShort = Rational(number) == self && (isWhole || description.utf8.count <= 10)
    return isShort ? description : "\(isNegative ? "-" : "")\(numerator)/\(denominator)"
  }
}

extension IntegerSet {
  /// `-100 or 0 to 100`.
  func words(_ spell: (WideInteger) -> String = \.description) -> String {
    Wording.list(ranges.map { $0.words(spell) })
  }
}

extension ClosedRange {
  /// `0 to 100`, or `7`.
  func words(_ spell: (Bound) -> String) -> String {
    lowerBound == upperBound ? spell(lowerBound) : "\(spell(lowerBound)) to \(spell(upperBound))"
  }
}

extension ClosedRange<Int> {
  /// `1 to 8 bytes`, `at least 1 element`. Nil if any length will do.
  func counting(_ noun: String) -> String? {
    switch (lowerBound, upperBound) {
    case (0, .max): nil
    case (_, .max): "at least \(Wording.count(lowerBound, noun))"
    case (upperBound, _): "exactly \(Wording.count(upperBound, noun))"
    case (0, _): "at most \(Wording.count(upperBound, noun))"
    default: "\(lowerBound) to \(upperBound) \(noun)s"
    }
  }
}

extension FloatType {
  /// `0 to 1`, if not every number is allowed.
  var rangeWords: String? {
    func spell(_ value: Double) -> String { JSONValue(float: value, bits: bits).description }
    let largest = bits == 32 ? Double(Float.greatestFiniteMagnitude) : .greatestFiniteMagnitude
    return allowed.map { ranges in
      Wording.list(
        ranges.map { range in
          if range.lowerBound <= -largest { return "at most \(spell(range.upperBound))" }
          if range.upperBound >= largest { return "at least \(spell(range.lowerBound))" }
          return range.words(spell)
        })
    }
  }
}

extension String {
  /// With a capital first letter and a full stop.
  var sentence: String { prefix(1).uppercased() + dropFirst() + "." }

  /// With each run of white space as one space.
  var oneLine: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}
