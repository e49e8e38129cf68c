import WirejigCore
import WirejigInterpreter
import WirejigSpec

/// Makes a value that grants a doubt's wishes. The first attempt is the plainest such value, the
/// second gives each part a value of its own, and later ones are random.
struct Drafter {
  /// A part of the value. It is nil where no wish applies, as in a list's later elements.
  typealias Spot = Route?

  typealias Draft = (value: JSONValue, arguments: [String: JSONValue])

  private static let mostBytes = 1 << 20
  private static let mostParts = 200_000

  let wishes: Wishes
  private let hint: JSONValue?
  private let attempt: Int
  private let targetBulk: Int
  private var random: Deck
  private var counter = 0
  private var parts = 0
  /// How many named types enclose the part being made.
  var depth = 0
  /// The bytes that the target still has to grow by.
  var bulk = 0

  /// - Parameter bulk: By about how many bytes to make the target larger than it need be.
  init(_ wishes: Wishes, attempt: Int, bulk: Int = 0) {
    (self.wishes, targetBulk) = (wishes, bulk)
    hint = attempt < wishes.hints.count ? wishes.hints[attempt] : nil
    self.attempt = max(0, attempt - wishes.hints.count)
    random = Deck(seed: UInt64(attempt))
  }

  var isRandom: Bool { attempt > 1 }

  mutating func draft(_ message: TypeReference) -> Draft? {
    var (given, all) = ([String: JSONValue](), [String: JSONValue]())
    for parameter in message.layout.parameters {
      let (scalar, route) = (Scalar(parameter.type), [Step.field(parameter.name)])
      let fallback = parameter.defaultValue.flatMap { try? scalar.raw(for: $0) }
      if fallback.map(wishes.narrow(scalar.written, .value, at: route).contains) != true {
        given[parameter.name] = value(of: scalar, at: route)
      }
      all[parameter.name] = given[parameter.name] ?? parameter.defaultValue
    }
    return value(of: message.binaryRoot, at: [], Scope(all), size: nil).map { ($0, given) }
  }

  /// Has `make` make a part, unless the doubt has a value for it.
  mutating func part(at spot: Spot, _ make: (inout Drafter) -> JSONValue?) -> JSONValue? {
    parts += 1
    guard parts < Self.mostParts, depth < 100 else { return nil }
    guard spot == wishes.target else { return make(&self) }
    bulk = targetBulk
    defer { bulk = 0 }
    return hint ?? make(&self)
  }

  /// Has `make` make a value of a named type. If that breaks a rule which no wish is about, a sample
  /// stands in.
  mutating func named(
    _ type: BinaryType, _ reference: TypeReference, at spot: Spot, _ scope: Scope,
    _ make: (inout Drafter) -> JSONValue?
  ) -> JSONValue? {
    depth += 1
    defer { depth -= 1 }
    let value = make(&self)
    guard spot.map(wishes.concern) != true, reference.layout.hasRules,
      value.flatMap({ type.encode($0, scope) }) == nil
    else { return value }
    var arguments: [String: JSONValue] = [:]
    if case .named(_, let given) = type {
      arguments = scope.binding(given, to: reference.layout.parameters).values
    }
    var sampler = Sampler(Interpreter(reference, arguments: arguments), seed: UInt64(attempt))
    return sampler.next()?.value
  }

  // MARK: Choices

  mutating func pick(_ options: IntegerSet) -> WideInteger? {
    guard attempt > 0 else { return options.nearest(to: 0) }
    counter += 1
    guard isRandom, let range = options.ranges.randomElement(using: &random) else {
      return options.nearest(to: WideInteger(counter))
    }
    switch random.next() % 4 {
    case 0: return random.next() % 2 == 0 ? range.lowerBound : range.upperBound
    case 1: return options.nearest(to: WideInteger(random.next() >> (random.next() % 64)))
    default: return options.nearest(to: WideInteger(random.next() % 6))
    }
  }

  /// Whether to fill in something that may be left out.
  mutating func includes(_ spot: Spot) -> Bool {
    if let route = spot, let wished = wishes.flag(.presence, at: route) { return wished }
    if let route = spot, wishes.target.starts(with: route) { return true }
    return bulk > 0 && depth < 8 || isRandom && depth < 5 && random.next() % 2 == 0
  }

  /// The index of a case.
  /// - Parameter tags: What the case's variable is for each.
  mutating func choose(_ names: [String], tags: (Int) -> IntegerSet, at spot: Spot) -> (
    index: Int, tag: WideInteger
  )? {
    let known = names.indices.filter { names[$0] != Shape.unknownKey }
    let wished = spot.flatMap(wishes.targetCase).flatMap(names.firstIndex)
    var options = IntegerSet((wished.map { [$0] } ?? known).flatMap { tags($0).ranges })
    if let spot { options = wishes.narrow(options, .choice, at: spot) }
    let open = known.filter { !tags($0).intersection(options).isEmpty }
    guard let index = isRandom || depth > 8 ? open.randomElement(using: &random) : open.first,
      let tag = pick(tags(index).intersection(options))
    else { return nil }
    return (index, tag)
  }

  /// - Parameter exact: The length that an enclosing size demands.
  mutating func lengths(in range: ClosedRange<Int>, at spot: Spot, exact: Int? = nil) -> IntegerSet
  {
    var options =
      exact.map { IntegerSet($0...$0) }
      ?? IntegerSet(range).intersection(IntegerSet(0...Self.mostBytes))
    if let spot { options = wishes.narrow(options, .length, at: spot) }
    // A part may have a limit that its type does not show, such as a prefix of one byte.
    let share =
      attempt == 0 ? bulk : attempt == 1 ? min(bulk, 255) : bulk / (1 + Int(random.next() % 4))
    let least =
      bulk > 0
      ? share : depth > 5 || attempt == 0 ? 0 : isRandom ? Int(random.next() % 4) : 1 + counter % 2
    return options.nearest(to: WideInteger(least)).map {
      options.intersection(IntegerSet(from: $0))
    } ?? options
  }

  // MARK: Leaves

  mutating func value(of scalar: Scalar, at spot: Spot) -> JSONValue? {
    if let name = spot.flatMap(wishes.targetCase) { return .string(name) }
    return pick(spot.map { wishes.narrow(scalar.written, .value, at: $0) } ?? scalar.written).map(
      scalar.value)
  }

  mutating func value(of float: FloatType, hasSpecials: Bool, at spot: Spot) -> JSONValue? {
    var options = FloatRank.allowed(by: float, hasSpecials: hasSpecials)
    if let spot { options = wishes.narrow(options, .value, at: spot) }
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
    for (variable, values) in wishes.all(at: spot) {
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
        spot.map { wishes.narrow(IntegerSet(type.length), .length, at: $0) }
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
    return (0..<count).map { _ in
      UInt8(truncatingIfNeeded: pick(IntegerSet(0...255))?.magnitude ?? 0)
    }
  }

  mutating func uuid() -> JSONValue {
    .string(WireUUID(high: 0xA, low: pick(.everything)?.magnitude ?? 0).description)
  }

  /// - Parameter make: Makes one element, of a given case if there is a wish for one.
  mutating func elements(
    in range: ClosedRange<Int>, at spot: Spot, exact: Int? = nil,
    _ make: (inout Drafter, Spot, String?) -> JSONValue?
  ) -> [JSONValue]? {
    let wished = wishes.all(at: spot)
    let cases = wished.flatMap { variable, values -> [String] in
      guard case .occurrences(let name) = variable.aspect else { return [] }
      return Array(repeating: name, count: values.bounds?.lowerBound.clamped ?? 0)
    }
    let repeats = wished.contains {
      if case .repeats = $0.variable.aspect { $0.values == IntegerSet(1) } else { false }
    }
    let inner = spot.map { $0 + [.element] }.flatMap { wishes.concern($0) ? $0 : nil }
    let leading = inner == nil ? 0 : 1
    let least = max(leading + cases.count, repeats ? 2 : 0)
    let (outerBulk, ownRange) = (
      bulk, min(max(least, range.lowerBound), range.upperBound)...range.upperBound
    )
    guard let count = lengths(in: ownRange, at: spot, exact: exact).bounds?.lowerBound.clamped
    else { return nil }
    var elements: [JSONValue] = []
    for index in 0..<count {
      if outerBulk > 0, bulk == 0, index >= ownRange.lowerBound, exact == nil { break }
      guard
        let element = repeats && index == 1
          ? elements[0]
          : make(
            &self, index < leading ? inner : nil,
            index < leading ? nil : cases.dropFirst(index - leading).first)
      else { return nil }
      elements.append(element)
      bulk = max(0, bulk - 1)
    }
    return elements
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

extension Optional where Wrapped == Route {
  func entering(_ step: Step) -> Self { map { $0 + [step] } }
}
