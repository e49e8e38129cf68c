import WirejigCompiler

/// Floats as integers in the same order, so that ranges of them are sets of integers.
enum FloatRank {
  static func of(_ value: Double) -> WideInteger {
    WideInteger(magnitude: value.magnitude.bitPattern, isNegative: value < 0)
  }

  static func value(of rank: WideInteger) -> Double {
    rank.isNegative ? -Double(bitPattern: rank.magnitude) : Double(bitPattern: rank.magnitude)
  }

  static var numbers: IntegerSet { IntegerSet([of(-.infinity)...of(.infinity)]) }

  /// - Parameter hasSpecials: Whether the format can hold NaN and the infinities.
  static func allowed(by float: FloatType, hasSpecials: Bool) -> IntegerSet {
    let ranges = float.allowed?.map { of($0.lowerBound)...of($0.upperBound) }
    let allowed = ranges.map(IntegerSet.init) ?? numbers.union(IntegerSet(of(.nan)))
    let largest =
      float.bits == 32 ? Double(Float.greatestFiniteMagnitude) : .greatestFiniteMagnitude
    return hasSpecials ? allowed : allowed.intersection(IntegerSet([of(-largest)...of(largest)]))
  }
}
