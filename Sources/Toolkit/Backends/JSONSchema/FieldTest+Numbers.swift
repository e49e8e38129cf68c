import WirejigCompiler
import WirejigCore
import WirejigEngine

extension FieldTest {
  /// Up to this many integers are tried one by one, which settles any arithmetic.
  private static let mostTried: UInt64 = 1024

  /// The raw integers for which it holds; nil if they cannot be found.
  func raws(of scalar: Scalar) -> IntegerSet? {
    let integer = scalar.integer
    let missing = IntegerSet(integer.missing.map { [$0...$0] } ?? [])
    let values = scalar.accepted.subtracting(missing)
    let found: IntegerSet? =
      switch (condition, scalar) {
      case (.isPresent, _): values
      case (.isCase(_, let names, _), .enumeration(let reference, _)):
        reference.layout.enumeration.map { enumeration in
          IntegerSet(enumeration.cases.filter { names.contains($0.name) }.map { $0.raw...$0.raw })
        }
      case (.compare, .integer): compared(values, integer)
      default: nil
      }
    return found?.intersection(values).union(holds(for: nil) ? missing : IntegerSet([]))
  }

  func floats(bits: Int) -> Estimate {
    guard case (.field, let comparison, let limit)? = againstConstant else { return .unknown }
    let (value, single) = (limit.double, Float(limit.double))
    let (below, above) =
      bits == 32 ? (Double(single.nextDown), Double(single.nextUp)) : (value.nextDown, value.nextUp)
    guard below.isFinite, above.isFinite else { return .unknown }
    let range: ClosedRange<Double> =
      switch comparison {
      case .equal: value...value
      case .less: -.infinity...below
      case .lessOrEqual: -.infinity...value
      case .greater: above...Double.infinity
      case .greaterOrEqual: value...Double.infinity
      }
    return Estimate(.floats([range], bits: bits))
  }

  /// For a comparison of `count(field)`.
  func lengths(of type: JSONType) -> Estimate {
    guard case (.count, let comparison, let number)? = againstConstant,
      let limit = number.integer?.exactly(Int.self), (0..<Int.max).contains(limit)
    else { return .unknown }
    guard comparison != .less || limit > 0 else { return Estimate(.never) }
    let range: ClosedRange<Int> =
      switch comparison {
      case .equal: limit...limit
      case .less: 0...limit - 1
      case .lessOrEqual: 0...limit
      case .greater: limit + 1...Int.max
      case .greaterOrEqual: limit...Int.max
      }
    return switch type {
    case .list: Estimate(.type("array").counting("Items", range))
    case .map: Estimate(.type("object").counting("Properties", range))
    case .base64: Estimate(.base64(length: range))
    case .hex: Estimate(.hex(length: range))
    case .string: .text(ofBytes: range)
    default: .unknown
    }
  }

  /// A comparison with a constant, turned so that the constant is on the right.
  private var againstConstant: (operand: Operand, comparison: Comparison, limit: Rational)? {
    let mirrored: [Comparison: Comparison] = [
      .less: .greater, .lessOrEqual: .greaterOrEqual, .greater: .less,
      .greaterOrEqual: .lessOrEqual,
    ]
    return switch condition {
    case .compare(let operand, let comparison, .number(let limit), _): (operand, comparison, limit)
    case .compare(.number(let limit), let comparison, let operand, _):
      (operand, mirrored[comparison] ?? .equal, limit)
    default: nil
    }
  }

  private func compared(_ values: IntegerSet, _ type: IntegerType) -> IntegerSet? {
    guard let bounds = values.bounds else { return values }
    var integer = type
    integer.missing = nil
    let last = bounds.upperBound.bitPattern &- bounds.lowerBound.bitPattern
    func raw(_ index: UInt64) -> WideInteger {
      let bits = bounds.lowerBound.bitPattern &+ index
      return integer.kind.isSigned ? WideInteger(Int64(bitPattern: bits)) : WideInteger(bits)
    }
    guard case (.field, let comparison, let limit)? = againstConstant else {
      guard last < Self.mostTried else { return nil }
      return IntegerSet(
        (0...last).map(raw).filter { holds(for: integer.value(of: $0)) }.map { $0...$0 })
    }
    // An inequality changes its answer once at most, whatever the scale.
    func bisect(_ comparison: Comparison) -> IntegerSet {
      let test = Self(
        .compare(.field(path), comparison, .number(limit), ifAbsent: false), path: path)
      func holds(_ index: UInt64) -> Bool { test.holds(for: integer.value(of: raw(index))) }
      let atStart = holds(0)
      guard holds(last) != atStart else { return IntegerSet(atStart ? [bounds] : []) }
      var (low, high) = (UInt64(0), last)
      while high - low > 1 {
        let middle = low + (high - low) / 2
        if holds(middle) == atStart { low = middle } else { high = middle }
      }
      return IntegerSet([atStart ? raw(0)...raw(low) : raw(high)...raw(last)])
    }
    return comparison == .equal
      ? bisect(.lessOrEqual).intersection(bisect(.greaterOrEqual)) : bisect(comparison)
  }
}
