import WirejigCompiler
import WirejigCore

/// Makes valid values of one type that reach its cases and boundaries. A seed fixes them all.
///
/// It builds each struct from the Schema and keeps it only if it encodes, which settles the rules
/// and size limits that building alone does not.
package struct Sampler {
  private static let costOfATry = 50

  private let interpreter: Interpreter
  var chooser: Chooser
  /// How many named types enclose the value being made.
  var depth = 0
  /// After failed tries, lengths keep to their smallest.
  var isModest = false
  private let effort: Int
  /// What is left of `effort` for the sample at hand.
  private var allowance = 0

  /// - Parameter effort: How many parts and bytes it may make in the search for one sample.
  package init(_ interpreter: Interpreter, seed: UInt64, effort: Int = 2_000_000) {
    (self.interpreter, self.effort) = (interpreter, effort)
    chooser = Chooser(seed: seed)
  }

  /// The next value as it decodes, with its bytes; nil if the spec's rules left none to be found.
  package mutating func next() -> (value: JSONValue, bytes: [UInt8])? {
    allowance = effort
    while (try? spend(Self.costOfATry)) != nil {
      (depth, isModest) = (0, false)
      let draft = try? value(
        of: interpreter.reference.binaryRoot, Scope(interpreter.arguments), at: Place())
      if let draft, let bytes = try? interpreter.encode(draft) {
        return (interpreter.decode(bytes).value ?? draft, bytes)
      }
    }
    return nil
  }

  /// Bounds time and memory, whatever sizes a spec demands.
  mutating func spend(_ cost: Int) throws {
    guard cost <= allowance else { throw NoValue() }
    allowance -= cost
  }

  /// Builds values until one passes `isValid`.
  mutating func retry(
    _ build: (inout Sampler) throws -> JSONValue, until isValid: (JSONValue) -> Bool
  ) throws -> JSONValue {
    let wasModest = isModest
    depth += 1
    defer { (depth, isModest) = (depth - 1, wasModest) }
    for attempt in 0..<60 where depth < 48 {
      try spend(Self.costOfATry)
      isModest = wasModest || attempt % 4 == 3
      if let value = try? build(&self), isValid(value) { return value }
    }
    throw NoValue()
  }

  /// Whether to keep a recursive value from growing further.
  var isDeep: Bool { depth > 5 }

  mutating func length(in range: ClosedRange<Int>, at place: String, usual: Int) throws -> Int {
    try spend(range.lowerBound)
    guard !isModest, !isDeep else { return range.lowerBound }
    let top = range.lowerBound + min(range.upperBound - range.lowerBound, usual)
    let ends = range.upperBound <= 4096 ? [range.upperBound] : []
    let length = chooser.deal(
      [
        range.lowerBound, min(range.lowerBound + 1, top),
        chooser.number(in: range.lowerBound...top),
      ]
        + ends, at: place)
    try spend(length - range.lowerBound)
    return length
  }
}
