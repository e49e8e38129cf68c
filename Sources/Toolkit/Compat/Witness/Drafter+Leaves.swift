import WirejigCompiler
import WirejigCore
import WirejigEngine

/// The values that every format has.
extension Drafter {
  /// Past so many bytes or elements, the last is repeated.
  private static let mostVaried = 1024
  private static let mostElements = 1 << 21

  mutating func value(of scalar: Scalar, at spot: Spot) -> JSONValue? {
    if let name = spot.flatMap(constraints.targetCase) { return .string(name) }
    return pick(spot.map { constraints.narrow(scalar.written, .value, at: $0) } ?? scalar.written)
      .map(
        scalar.value)
  }

  mutating func value(of float: FloatType, hasSpecials: Bool, at spot: Spot) -> JSONValue? {
    var options = FloatRank.allowed(by: float, hasSpecials: hasSpecials)
    if let spot { options = constraints.narrow(options, .value, at: spot) }
    let wanted =
      (pick(IntegerSet(0...1000))?.double ?? 0)
      * (isRandom && random.next() % 3 == 0 ? -1.5 : attempt > 0 ? 1.5 : 1)
    guard let nearest = options.nearest(to: FloatRank.of(wanted)).map(FloatRank.value) else {
      return nil
    }
    // A whole number reads better than the float next to a bound.
    let tries = [
      wanted, nearest.rounded(.up), nearest.rounded(.down), nearest, Double(Float(nearest).nextUp),
      Double(Float(nearest).nextDown),
    ]
    let value = tries.map { float.bits == 32 ? Double(Float($0)) : $0 }.first {
      options.contains(FloatRank.of($0))
    }
    return JSONValue(float: value ?? nearest, bits: float.bits)
  }

  mutating func text(_ type: TextType, at spot: Spot, exact: Int? = nil) -> JSONValue? {
    var demands = type.demands
    for (variable, values) in constraints.all(at: spot) {
      if case .equals(let text) = variable.aspect, values == IntegerSet(1) { return .string(text) }
      if let pattern = variable.pattern, let truth = values.onlyValue {
        demands.append((pattern, truth == 1))
      }
    }
    let options = lengths(in: type.length, at: spot, exact: exact)
    guard let count = options.bounds?.lowerBound.clamped else { return nil }
    counter += 1
    let plain = [UInt8](repeating: 0x61 + UInt8(attempt == 0 ? 0 : counter % 26), count: count)
    if demands.allSatisfy({ $0.pattern.matches(plain) == $0.fits }) {
      bulk = max(0, bulk - count)
      return .string(String(decoding: plain, as: UTF8.self))
    }
    let shorter =
      exact == nil
      ? [
        spot.map { constraints.narrow(IntegerSet(type.length), .length, at: $0) }
          ?? IntegerSet(type.length)
      ] : []
    for options in [options] + shorter {
      guard case .found(let text) = TextSearch(demands).find(length: options) else { continue }
      bulk = max(0, bulk - text.utf8.count)
      return .string(text)
    }
    return nil
  }

  mutating func bytes(_ range: ClosedRange<Int>, at spot: Spot, exact: Int? = nil) -> [UInt8] {
    let count = lengths(in: range, at: spot, exact: exact).bounds?.lowerBound.clamped ?? 0
    bulk = max(0, bulk - count)
    let head = (0..<min(count, Self.mostVaried)).map { _ in
      UInt8(truncatingIfNeeded: pick(IntegerSet(0...255))?.magnitude ?? 0)
    }
    return head + [UInt8](repeating: head.last ?? 0, count: count - head.count)
  }

  mutating func elements(
    in range: ClosedRange<Int>, count exact: Int?, at place: Place, _ make: Make
  )
    throws -> [JSONValue]
  {
    let spot = place.spot
    let asked = constraints.all(at: spot)
    let cases = asked.flatMap { variable, values -> [String] in
      guard case .occurrences(let name) = variable.aspect else { return [] }
      return Array(repeating: name, count: values.bounds?.lowerBound.clamped ?? 0)
    }
    let repeats = asked.contains {
      if case .repeats = $0.variable.aspect { $0.values == IntegerSet(1) } else { false }
    }
    let inner = constraints.spot(.element, in: spot)
    let leading = inner == nil ? 0 : 1
    let least = max(leading + cases.count, repeats ? 2 : 0)
    let (outerBulk, ownRange) = (
      bulk, min(max(least, range.lowerBound), range.upperBound)...range.upperBound
    )
    guard let count = lengths(in: ownRange, at: spot, exact: exact).bounds?.lowerBound.clamped
    else { throw NoValue() }
    var elements: [JSONValue] = []
    for index in 0..<count {
      if outerBulk > 0, bulk == 0, index >= ownRange.lowerBound, exact == nil { break }
      if index == Self.mostVaried, count > 64 * index, let last = elements.last {
        guard count <= Self.mostElements else { throw NoValue() }
        bulk = max(0, bulk - (count - index))
        return elements + Array(repeating: last, count: count - index)
      }
      let own =
        index < leading
        ? Place(spot: inner) : Place(spot: nil, caseName: cases.dropFirst(index - leading).first)
      elements.append(repeats && index == 1 ? elements[0] : try make(&self, own))
      bulk = max(0, bulk - 1)
    }
    return elements
  }
}
