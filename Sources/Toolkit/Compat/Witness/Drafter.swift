import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Makes a value that meets a doubt's constraints. The first attempt is the plainest such value, the
/// second gives each part a value of its own, and later ones are random.
struct Drafter {
  /// A part of the value. It is nil where no constraint applies, as in a list's later elements.
  typealias Spot = PartPath?

  typealias Draft = (value: JSONValue, arguments: [String: JSONValue])

  /// A little more than any constant size of a spec.
  static let mostBytes = 1 << 24 + 1024
  private static let mostParts = 200_000

  let constraints: DraftConstraints
  private let fallbacks: FallbackValues
  private let hint: JSONValue?
  let attempt: Int
  private let targetBulk: Int
  var random: Chooser
  var counter = 0
  private(set) var parts = 0
  /// How many named types enclose the part being made.
  var depth = 0
  /// The bytes that the target still has to grow by.
  var bulk = 0

  /// - Parameter bulk: By about how many bytes to make the target larger than it need be.
  init(_ constraints: DraftConstraints, _ fallbacks: FallbackValues, attempt: Int, bulk: Int = 0) {
    (self.constraints, self.fallbacks, targetBulk) = (constraints, fallbacks, bulk)
    hint = attempt < constraints.hints.count ? constraints.hints[attempt] : nil
    self.attempt = max(0, attempt - constraints.hints.count)
    random = Chooser(seed: UInt64(attempt))
  }

  var isRandom: Bool { attempt > 1 }

  mutating func draft(_ message: TypeReference) -> Draft? {
    guard message.layout.extent.minimum <= Self.mostBytes else { return nil }
    var (given, all) = ([String: JSONValue](), [String: JSONValue]())
    for parameter in message.layout.parameters {
      let (scalar, route) = (Scalar(parameter.type), [Step.field(parameter.name)])
      let fallback = parameter.defaultValue.flatMap { scalar.raw(for: $0) }
      if fallback.map(constraints.narrow(scalar.written, .value, at: route).contains) != true {
        given[parameter.name] = value(of: scalar, at: route)
      }
      all[parameter.name] = given[parameter.name] ?? parameter.defaultValue
    }
    return (try? value(of: message.binaryRoot, Scope(all), at: Place(spot: []))).map { ($0, given) }
  }

  /// Has `make` make a part, unless the doubt has a value for it.
  mutating func part(at place: Place, _ make: Make) throws -> JSONValue {
    parts += 1
    guard parts < Self.mostParts, depth < 100 else { throw NoValue() }
    guard place.spot == constraints.target else { return try make(&self, place) }
    bulk = targetBulk
    defer { bulk = 0 }
    return try hint ?? make(&self, place)
  }

  /// If the value breaks a rule which no constraint is about, a sample stands in.
  mutating func named(
    _ reference: TypeReference, arguments: [String: JSONValue], at place: Place, _ make: Make
  ) throws -> JSONValue {
    depth += 1
    defer { depth -= 1 }
    guard place.spot.map(constraints.concern) != true, reference.layout.hasRules else {
      return try make(&self, place)
    }
    if let value = try? make(&self, place),
      (try? Interpreter(reference, arguments: arguments).encode(value)) != nil
    {
      return value
    }
    guard let sample = fallbacks.value(of: reference, arguments: arguments) else { throw NoValue() }
    return sample
  }

  mutating func pick(_ options: IntegerSet) -> WideInteger? {
    guard attempt > 0 else { return options.nearest(to: 0) }
    counter += 1
    guard isRandom, let range = options.ranges.randomElement(using: &random) else {
      return options.nearest(to: WideInteger(counter))
    }
    if attempt % 2 == 0, let byte = constraints.favourites.randomElement(using: &random) {
      return options.nearest(to: WideInteger(byte))
    }
    if let few = options.members(atMost: 8) { return few.randomElement(using: &random) }
    // Every third draft has all numbers of about one size, which finds the bounds of their sums.
    if attempt % 3 == 0 {
      return options.nearest(to: WideInteger(1 << (attempt / 3) + random.next() % 2))
    }
    switch random.next() % 4 {
    case 0: return random.next() % 2 == 0 ? range.lowerBound : range.upperBound
    case 1: return options.nearest(to: WideInteger(random.next() >> (random.next() % 64)))
    default: return options.nearest(to: WideInteger(random.next() % 6))
    }
  }

  /// - Parameter exact: The length that an enclosing size demands.
  mutating func lengths(in range: ClosedRange<Int>, at spot: Spot, exact: Int? = nil) -> IntegerSet
  {
    var options =
      exact.map { IntegerSet($0...$0) }
      ?? IntegerSet(range).intersection(IntegerSet(0...Self.mostBytes))
    if let spot { options = constraints.narrow(options, .length, at: spot) }
    // A part may have a limit that its type does not show, such as a prefix of one byte.
    let share =
      attempt == 0 ? bulk : attempt == 1 ? min(bulk, 255) : bulk / (1 + Int(random.next() % 4))
    let extra = depth > 5 || attempt == 0 ? 0 : isRandom ? Int(random.next() % 4) : 1 + counter % 2
    let least = bulk > 0 ? share : (options.bounds?.lowerBound.clamped ?? 0) + extra
    return options.nearest(to: WideInteger(least)).map {
      options.intersection(IntegerSet(from: $0))
    } ?? options
  }
}

extension Layout {
  /// Whether a value whose parts are each valid may still be refused.
  fileprivate var hasRules: Bool {
    switch body {
    case .jsonStruct(let structure): !structure.rules.isEmpty
    case .binaryStruct(let structure):
      structure.steps.contains { if case .rule = $0 { true } else { false } }
    default: false
    }
  }
}

extension DraftConstraints {
  /// Nil if no constraint lies that way.
  func spot(_ step: Step, in outer: Drafter.Spot) -> Drafter.Spot {
    outer.map { $0 + [step] }.flatMap { concern($0) ? $0 : nil }
  }
}
