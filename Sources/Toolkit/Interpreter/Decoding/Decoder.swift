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
    let stretches: Int
  }

  /// Past this many errors or warnings in one message, more would help no one.
  static let mostProblems = 100

  let detail: Interpreter.Detail
  var trace: Trace?
  var result = Decoding()
  /// Whether to note an error in a JSON value and go on with the next.
  var recovers = false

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

  /// Turns the offsets noted since a checkpoint into those of the enclosing input.
  mutating func move(since before: Checkpoint, _ offset: (Int) -> Int) {
    for index in result.errors.indices.dropFirst(before.errors) {
      result.errors[index] = result.errors[index].moved(to: offset(result.errors[index].offset))
    }
    for index in result.warnings.indices.dropFirst(before.warnings) {
      result.warnings[index] = result.warnings[index].moved(
        to: offset(result.warnings[index].offset))
    }
    func move(_ bytes: inout Range<Int>) {
      let start = offset(bytes.lowerBound)
      bytes = start..<max(start, offset(bytes.upperBound))
    }
    for index in result.spans.indices.dropFirst(before.spans) { move(&result.spans[index].bytes) }
    for index in result.stretches.indices.dropFirst(before.stretches) {
      move(&result.stretches[index].bytes)
    }
  }

  mutating func warn(_ warning: @autoclosure () -> DecodeError) {
    if result.warnings.count < Self.mostProblems { result.warnings.append(warning()) }
  }

  mutating func note(
    _ value: @autoclosure () -> JSONValue, _ kind: FieldSpan.Kind = .value, at bytes: Range<Int>,
    bits: (range: Range<Int>, word: UInt64)? = nil, path: @autoclosure () -> String = "",
    content: FieldSpan.Content = .typed
  ) {
    guard detail == .spans, kind != .ignored || !bytes.isEmpty else { return }
    var span = FieldSpan(path: path(), bytes: bytes)
    (span.value, span.kind, span.content) = (value(), kind, content)
    (span.bits, span.word) = (bits?.range, bits?.word ?? 0)
    result.spans.append(span)
  }

  mutating func mark(_ kind: @autoclosure () -> Stretch.Kind, at bytes: Range<Int>) {
    if detail == .spans { result.stretches.append(Stretch(kind: kind(), bytes: bytes)) }
  }

  /// Marks what was read since a checkpoint as secret, if its notes say so.
  @inline(__always)
  mutating func markSecret(
    if notes: @autoclosure () -> Notes?, from start: Int, to end: Int, since before: Checkpoint
  ) {
    guard detail == .spans, notes()?.isSecret == true else { return }
    mark(.secret, at: start..<max(start, end))
    for index in result.spans.indices.dropFirst(before.spans) {
      result.spans[index].isSecret = true
    }
  }

  /// Marks what was read since a checkpoint as the body of a case that the spec does not know.
  mutating func markUnknown(since before: Checkpoint) {
    for index in result.spans.indices.dropFirst(before.spans)
    where result.spans[index].content == .free {
      result.spans[index].content = .unknown
    }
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
      if let match = enumeration.cases.first(where: { $0.raw == raw }) {
        trace?.meet(match.name, of: reference)
        trace?.evidence.add(oneOf: Double(enumeration.cases.count), in: scalar.integer)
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
