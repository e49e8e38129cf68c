import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Sets of numbers and strings. Each refuses every other JSON type.
extension Subschema {
  static func integers(_ set: IntegerSet) -> Self {
    let options: [Self] = set.ranges.map { range in
      range.lowerBound == range.upperBound
        ? among([range.lowerBound.json])
        : keyword("minimum", range.lowerBound.json).with("maximum", value: range.upperBound.json)
    }
    return type("integer").merging(any(options))
  }

  /// The numbers that round to a float in the range.
  static func floats(_ ranges: [ClosedRange<Double>], bits: Int) -> Self {
    func bound(_ value: Double, outward sign: Double) -> JSONValue {
      guard bits == 32 else {
        return JSONValue(float: value.isFinite ? value : sign * .greatestFiniteMagnitude, bits: 64)
      }
      let own = Float(value).isFinite ? Float(value) : Float(sign) * .greatestFiniteMagnitude
      let next = sign < 0 ? own.nextDown : own.nextUp
      let gap = next.isFinite ? Double(next) - Double(own) : sign * Double(own.ulp)
      return JSONValue(float: Double(own) + gap / 2, bits: 64)
    }
    let options = ranges.map {
      keyword("minimum", bound($0.lowerBound, outward: -1))
        .with("maximum", value: bound($0.upperBound, outward: 1))
    }
    return type("number").merging(any(options))
  }

  /// The spellings of some cases.
  static func names(_ spellings: [JSONValue], ignoringCase: Bool) -> Self {
    guard ignoringCase, case let texts = spellings.compactMap(\.string), !texts.isEmpty else {
      return among(spellings)
    }
    let lines = texts.filter { $0.utf8.last == .ascii("\n") }.map(RegularExpression.caseless)
    return text(
      matching: RegularExpression.choice(texts.map(RegularExpression.caseless)),
      endingLines: lines.isEmpty ? nil : RegularExpression.choice(lines))
  }

  /// With the keywords for the least and most of `Items`, `Properties` or `Length`.
  func counting(_ noun: String, _ range: ClosedRange<Int>) -> Self {
    with("min\(noun)", value: range.lowerBound == 0 ? nil : .integer(range.lowerBound))
      .with("max\(noun)", value: range.upperBound == .max ? nil : .integer(range.upperBound))
  }

  /// With the keywords of a schema that shares none with it.
  func merging(_ other: Self) -> Self {
    other.isNever ? other : other.keywords.reduce(self) { $0.with($1.name, $1.part) }
  }
}

extension Scalar {
  /// The integers that a reader accepts on the wire.
  var accepted: IntegerSet {
    let all = integer.allowed.union(IntegerSet(integer.missing.map { [$0...$0] } ?? []))
    guard case .enumeration(let reference, _) = self,
      let enumeration = reference.layout.enumeration, !enumeration.isOpen
    else { return all }
    return all.intersection(IntegerSet(enumeration.cases.map { $0.raw...$0.raw }))
  }
}
