import WirejigCompiler
import WirejigCore

/// The state of one decoding: what has been noted so far. Paths are built on the way back out,
/// so that a clean message pays nothing for them.
struct Decoder {
  /// How much had been noted at some moment.
  struct Checkpoint: Equatable {
    let errors: Int
    let warnings: Int
    let spans: Int
    let stretches: Int
  }

  /// Past this many errors or warnings in one message, more would help no one.
  static let mostProblems = 100

  let detail: Interpreter.Detail
  var scrutiny = Scrutiny()
  var trace: Trace?
  /// Nil unless it matters where the fields lie.
  var survey: Survey?
  var printer: ValuePrinter?
  var result = Decoding()
  /// Whether to note an error in a JSON value and go on with the next.
  var recovers = false
  /// How closely the enclosing structs look at the value being read.
  var inspection = Inspection.surface
  /// How many `@secret` things enclose it.
  var secretDepth = 0
  /// It is the body of a case that the spec does not know.
  var isInUnknownCase = false

  init(detail: Interpreter.Detail) {
    self.detail = detail
    if detail == .spans { survey = Survey(mostSpans: .max / 2) }
  }

  var checkpoint: Checkpoint {
    Checkpoint(
      errors: result.errors.count, warnings: result.warnings.count, spans: result.spans.count,
      stretches: result.stretches.count)
  }

  /// Reads a part, and puts `step` before the path of all that is noted or thrown in it.
  @inline(__always)
  mutating func within<Value>(
    _ step: @autoclosure () -> String, notes: @autoclosure () -> Notes? = nil,
    _ body: (inout Decoder) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    let before = checkpoint
    defer { if checkpoint != before { prefix(step(), notes: notes(), since: before) } }
    do { return try body(&self) } catch { throw error.within(path: step()) }
  }

  mutating func prefix(_ step: String, notes: Notes?, since before: Checkpoint) {
    for index in result.errors.indices.dropFirst(before.errors) {
      result.errors[index] = result.errors[index].within(path: step)
    }
    for index in result.warnings.indices.dropFirst(before.warnings) {
      result.warnings[index] = result.warnings[index].within(path: step)
    }
    for index in result.spans.indices.dropFirst(before.spans) {
      result.spans[index].path = FieldPath.join(step, result.spans[index].path)
      if notes?.isConvention == true { result.spans[index].isConvention = true }
      if result.spans[index].unit == nil, result.spans[index].kind == .value {
        result.spans[index].unit = notes?.unit
      }
    }
    for index in result.stretches.indices.dropFirst(before.stretches) {
      result.stretches[index].path = FieldPath.join(step, result.stretches[index].path)
    }
  }

  /// Turns the offsets of the problems since a checkpoint into those of the enclosing input.
  mutating func move(since before: Checkpoint, _ offset: (Int) -> Int) {
    for index in result.errors.indices.dropFirst(before.errors) {
      result.errors[index] = result.errors[index].moved(to: offset(result.errors[index].offset))
    }
    for index in result.warnings.indices.dropFirst(before.warnings) {
      result.warnings[index] = result.warnings[index].moved(
        to: offset(result.warnings[index].offset))
    }
  }

  /// Whether a warning would be kept, so that it is worth making.
  func heeds(_ code: ErrorCode) -> Bool {
    result.warnings.count < Self.mostProblems && !scrutiny.allowed.contains(code)
  }

  mutating func warn(_ warning: DecodeError) {
    if heeds(warning.code) { result.warnings.append(warning) }
  }

  /// New firmware often shows first in bytes that an older spec passes over.
  mutating func expect(
    _ filling: UInt8, in input: ByteReader, from start: Int, as what: String
  ) {
    guard scrutiny.checksFilling, heeds(.reservedInUse),
      case let bytes = input.bytes(from: start, to: input.offset),
      let index = bytes.firstIndex(where: { $0 != filling })
    else { return }
    warn(
      DecodeError(
        .reservedInUse, at: start + index, expected: "\(Wording.hex(filling)) in \(what)",
        found: Wording.hex(bytes[index])))
  }

  /// The value for a raw integer that stands at `offset`.
  mutating func value(of raw: WideInteger, as scalar: Scalar, at offset: Int) throws(DecodeError)
    -> JSONValue
  {
    try scalar.integer.check(raw, at: offset)
    switch scalar {
    case .bool: return .bool(raw == 1)
    case .integer(let integer):
      trace?.evidence.add(oneOf: Evidence.size(of: integer.allowed), in: integer)
      return integer.value(of: raw)
    case .enumeration(let reference, _):
      guard let enumeration = reference.layout.enumeration else { return .null }
      if let match = enumeration.member(numbered: raw) {
        trace?.meet(match.name, of: reference)
        trace?.evidence.add(oneOf: Double(enumeration.cases.count), in: scalar.integer)
        return .string(match.name)
      }
      let error = DecodeError(
        .unknownValue, at: offset, expected: enumeration.expectation, found: "\(raw)")
      guard enumeration.isOpen else { throw error }
      if !enumeration.isQuiet { warn(error) }
      return JSONValue(case: Shape.unknownKey, raw.json)
    }
  }

  func check(_ value: Double, _ type: FloatType, at offset: Int) throws(DecodeError) {
    guard type.allows(value) else {
      throw .outOfRange(
        JSONValue(float: value, bits: type.bits), allowed: type.expectation, at: offset)
    }
  }
}
