import WirejigCompiler
import WirejigCore

/// What one decoding has noted so far. Paths are built on the way back out, so that a clean message
/// pays nothing for them.
final class Observer {
  /// How much had been noted at some moment.
  struct Checkpoint: Equatable {
    let errors: Int
    let warnings: Int
    let spans: Int
    let stretches: Int
  }

  /// Past this many errors or warnings in one message, more would help no one.
  static let mostProblems = 100
  /// What a screen ends with, in place of an error or warning that nobody would read.
  static let unclean = DecodeError.brokenRule("a clean message", at: 0)

  let detail: Interpreter.Detail
  var scrutiny = Scrutiny()
  @exclusivity(unchecked) var trace: Trace?
  /// Nil unless it matters where the fields lie.
  @exclusivity(unchecked) var survey: Survey?
  @exclusivity(unchecked) var printer: ValuePrinter?
  @exclusivity(unchecked) var result = Decoding()
  /// Whether to note an error in a JSON value and go on with the next.
  var recovers = false
  var stopsAtWarnings = false
  var mostWarnings = mostProblems
  /// How many `@secret` things enclose what is being read.
  var secretDepth = 0
  /// It is the body of a case that the spec does not know.
  var isInUnknownCase = false
  /// It is a field that only goes into a computed value.
  var isInDerivedPart = false

  init(detail: Interpreter.Detail) {
    self.detail = detail
    if detail == .spans { survey = Survey(mostSpans: .max / 2) }
  }

  var checkpoint: Checkpoint {
    Checkpoint(
      errors: result.errors.count, warnings: result.warnings.count, spans: result.spans.count,
      stretches: result.stretches.count)
  }

  /// Reads a part, and puts `step` before the path of all that is noted in it.
  @inline(__always)
  func noting<Failure>(
    under step: @autoclosure () -> String, notes: @autoclosure () -> Notes? = nil,
    _ body: () throws(Failure) -> Void
  ) throws(Failure) {
    let before = checkpoint
    defer { if checkpoint != before { prefix(step(), notes: notes(), since: before) } }
    try body()
  }

  /// The same, and before that of what is thrown.
  @inline(__always)
  func within(_ step: @autoclosure () -> String, _ body: () throws -> Void) throws {
    do { try noting(under: step(), body) } catch { throw error.prefixed(by: step()) }
  }

  private func prefix(_ step: String, notes: Notes?, since before: Checkpoint) {
    for index in result.errors.indices.dropFirst(before.errors) {
      result.errors[index] = result.errors[index].within(path: step)
    }
    for index in result.warnings.indices.dropFirst(before.warnings) {
      result.warnings[index] = result.warnings[index].within(path: step)
    }
    for index in result.spans.indices.dropFirst(before.spans) {
      result.spans[index].path = FieldPath.join(step, result.spans[index].path)
      if notes?.isConvention == true { result.spans[index].isConvention = true }
      if notes?.isShownInHex == true { result.spans[index].isShownInHex = true }
      if result.spans[index].unit == nil, result.spans[index].kind == .value {
        result.spans[index].unit = notes?.unit
      }
    }
    for index in result.stretches.indices.dropFirst(before.stretches) {
      result.stretches[index].path = FieldPath.join(step, result.stretches[index].path)
    }
  }

  /// Turns the offsets of the problems since a checkpoint into those of the enclosing input.
  func move(since before: Checkpoint, _ offset: (Int) -> Int) {
    for index in result.errors.indices.dropFirst(before.errors) {
      result.errors[index] = result.errors[index].moved(to: offset(result.errors[index].offset))
    }
    for index in result.warnings.indices.dropFirst(before.warnings) {
      result.warnings[index] = result.warnings[index].moved(
        to: offset(result.warnings[index].offset))
    }
  }

  /// Notes an error if reading can go on after it, and otherwise throws it.
  func tolerate(_ error: DecodeError) throws(DecodeError) {
    guard recovers, !error.endsScanning, result.errors.count < Self.mostProblems else {
      throw error
    }
    result.errors.append(error)
  }
}
