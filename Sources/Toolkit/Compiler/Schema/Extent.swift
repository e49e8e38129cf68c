import WirejigCore

/// How many bytes a binary type takes.
package struct Extent: Equatable, Sendable {
  package var minimum: Int
  /// It always takes `minimum` bytes.
  package var isFixed: Bool
  /// Its own bytes do not tell where it ends, so it takes all up to the enclosing limit.
  package var runsToEnd: Bool
  /// No value takes more. It is ``largest`` where no bound is known.
  package var maximum = largest
  /// Set if it runs to the end only where these do not come first.
  package var stop: Stop?

  package enum Stop: Equatable, Sendable {
    case bytes([UInt8])
    case nonDigit(Digits)

    /// Whether a reader stops before something that starts with these bytes.
    package func isMet(by start: [UInt8]) -> Bool {
      switch self {
      case .bytes(let stop): start.starts(with: stop)
      case .nonDigit(let digits):
        !start.isEmpty && digits.value(ofDigit: start[0]) == nil
          && (start[0] != .ascii(".") || digits.places.upperBound == 0)
      }
    }
  }

  /// Sizes saturate here, so that sums and products of them cannot overflow.
  package static let largest = 1 << 30

  package static func fixed(_ size: Int) -> Self {
    Self(minimum: size, isFixed: true, runsToEnd: false, maximum: size)
  }

  package static func variable(atLeast size: Int) -> Self {
    Self(minimum: min(size, largest), isFixed: false, runsToEnd: false)
  }

  package static func rest(atLeast size: Int) -> Self {
    Self(minimum: min(size, largest), isFixed: false, runsToEnd: true)
  }

  static func until(_ stop: Stop, atLeast size: Int) -> Self {
    Self(minimum: min(size, largest), isFixed: false, runsToEnd: true, stop: stop)
  }

  /// One after the other.
  static func + (left: Self, right: Self) -> Self {
    let sum = left.minimum + right.minimum
    return Self(
      minimum: min(sum, largest), isFixed: left.isFixed && right.isFixed && sum <= largest,
      runsToEnd: left.runsToEnd || right.runsToEnd,
      maximum: min(left.maximum + right.maximum, largest), stop: left.runsToEnd ? nil : right.stop)
  }

  /// One or the other.
  func or(_ other: Self) -> Self {
    Self(
      minimum: min(minimum, other.minimum), isFixed: isFixed && self == other,
      runsToEnd: runsToEnd || other.runsToEnd, maximum: max(maximum, other.maximum),
      stop: !runsToEnd ? other.stop : !other.runsToEnd || stop == other.stop ? stop : nil)
  }

  func repeated(_ count: Int) -> Self {
    let product = minimum * min(count, Self.largest)
    return isFixed && product <= Self.largest ? .fixed(product) : .variable(atLeast: product)
  }
}
