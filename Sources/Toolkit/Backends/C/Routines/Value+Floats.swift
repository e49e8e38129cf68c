import WirejigCompiler
import WirejigCore

/// Tests on numbers with fractions. Only those between a float and another field link floating point.
extension Value {
  var floatWidth: Int? { if case .float(let bits) = type { bits } else { nil } }

  var floatBits: Self {
    Self("wj_f\(floatWidth ?? 64)_bits(\(text))", .integer(floatWidth == 32 ? .uint32 : .uint64))
  }

  var asDouble: String {
    if case .number(let number)? = constant { return number.double.cLiteral }
    if let floatWidth {
      return floatWidth == 32 ? "(double)\(text.grouped())" : "wj_double(\(text))"
    }
    let whole = "(double)\(text.grouped())"
    guard let (multiplier, addend, divisor) = type.scale?.terms else { return whole }
    return "(\(whole) * \(multiplier).0 + \(addend).0) / \(divisor).0"
  }

  func isIn(floats ranges: [ClosedRange<Double>]) -> Test {
    .any(
      ranges.map { range in
        var ends = [range.lowerBound.bitPattern, range.upperBound.bitPattern]
        if floatWidth == 32 {
          let (least, most) = (Float(range.lowerBound), Float(range.upperBound))
          let inner = [
            Double(least) < range.lowerBound ? least.nextUp : least,
            Double(most) > range.upperBound ? most.nextDown : most,
          ]
          ends = inner.map { UInt64($0.bitPattern) }
        }
        let words = "/* \(range.lowerBound) to \(range.upperBound) */"
        return Test(
          "wj_float_within(\(floatBits.text), \(floatWidth ?? 64), \(ends[0].hex), \(ends[1].hex) \(words))"
        )
      })
  }

  /// Either may be an integer, a scaled one, a float or a constant.
  func comparedAsNumber(_ comparison: Comparison, _ other: Self) -> Test {
    if case .number(let number)? = other.constant {
      return compared(comparison, with: number.double)
    }
    if constant != nil { return other.comparedAsNumber(comparison.mirrored, self) }
    if floatWidth == nil, other.floatWidth == nil {
      let scales = [type.scale ?? .identity, other.type.scale ?? .identity]
      guard scales[0] != scales[1] else {
        return compared(scales[0].factor.isNegative ? comparison.mirrored : comparison, other)
      }
      let common = LinearMap(
        factor: scales.flatMap { [$0.factor, $0.offset] }.reduce(0, Catalog.commonStep), offset: 0)
      let sides = zip([self, other], scales).map { $0.mapped(by: $1.converting(to: common)) }
      if sides.allSatisfy({ $0.isPresent == .always }) {
        return sides[0].compared(comparison, sides[1])
      }
    }
    return Test("\(asDouble) \(comparison.rawValue) \(other.asDouble)")
  }

  private func compared(_ comparison: Comparison, with bound: Double) -> Test {
    if case .number(let number)? = constant {
      return Test(comparison.holds(number.double, bound) == true)
    }
    guard floatWidth != nil else {
      let scale = type.scale ?? .identity
      return isIn(integers(comparison, bound) { scale.apply(Rational($0)).double })
    }
    switch comparison {
    case .equal: return isIn(floats: [bound...bound])
    case .less: return isIn(floats: [-Double.infinity...bound.nextDown])
    case .lessOrEqual: return isIn(floats: [-Double.infinity...bound])
    case .greater: return isIn(floats: [bound.nextUp...Double.infinity])
    case .greaterOrEqual: return isIn(floats: [bound...Double.infinity])
    }
  }
}
