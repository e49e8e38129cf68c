import WirejigCore
import WirejigSpec

/// The state of one decoding: what has been noted so far. Paths are built on the way back out,
/// so that a clean message pays nothing for them.
struct Decoder {
  /// How much had been noted at some moment.
  struct Checkpoint: Equatable {
    let errors: Int
    let warnings: Int
    let spans: Int
  }

  /// Past this many errors or warnings in one message, more would help no one.
  static let mostProblems = 100

  let detail: Interpreter.Detail
  var result = Decoding()
  /// Whether to note an error in a JSON value and go on with the next.
  var recovers = false

  var checkpoint: Checkpoint {
    Checkpoint(
      errors: result.errors.count, warnings: result.warnings.count, spans: result.spans.count)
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
  }

  /// Turns the offsets noted since a checkpoint into those of the enclosing input.
  mutating func move(since before: Checkpoint, _ offset: (Int) -> Int) {
    for index in result.errors.indices.dropFirst(before.errors) {
      result.errors[index] = result.errors[index].moved(to: offset(result.errors[index].offset))
    }
    for index in result.warnings.indices.dropFirst(before.warnings) {
      result.warnings[index] = result.warnings[index].moved(
        to: offset(result.warnings[index].offset))
    }
    for index in result.spans.indices.dropFirst(before.spans) {
      let (start, end) = (
        offset(result.spans[index].bytes.lowerBound), offset(result.spans[index].bytes.upperBound)
      )
      result.spans[index].bytes = start..<max(start, end)
    }
  }

  mutating func warn(_ warning: @autoclosure () -> DecodeError) {
    if result.warnings.count < Self.mostProblems { result.warnings.append(warning()) }
  }

  mutating func note(
    _ value: @autoclosure () -> JSONValue, _ kind: FieldSpan.Kind = .value, at bytes: Range<Int>,
    bits: Range<Int>? = nil,
    path: String = ""
  ) {
    guard detail == .spans, kind != .ignored || !bytes.isEmpty else { return }
    result.spans.append(FieldSpan(path: path, bytes: bytes, bits: bits, value: value(), kind: kind))
  }

  /// The value for a raw integer that stands at `offset`.
  mutating func value(of raw: WideInteger, as scalar: Scalar, at offset: Int) throws(DecodeError)
    -> JSONValue
  {
    try scalar.integer.check(raw, at: offset)
    switch scalar {
    case .bool: return .bool(raw == 1)
    case .integer(let integer): return integer.value(of: raw)
    case .enumeration(let reference, _):
      guard let enumeration = reference.layout.enumeration else { return .null }
      if let match = enumeration.cases.first(where: { $0.raw == raw }) {
        return .string(match.name)
      }
      let error = DecodeError(
        .unknownValue, at: offset, expected: enumeration.expectation, found: "\(raw)")
      guard enumeration.isOpen else { throw error }
      warn(error)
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
