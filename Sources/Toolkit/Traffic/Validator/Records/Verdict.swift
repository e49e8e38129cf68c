import WirejigCore
import WirejigEngine

/// What one layer of a message was found to be.
package struct Verdict {
  package enum Status: String {
    case valid, invalid
    /// The capture lost bytes.
    case incomplete
    /// It is encrypted, or nothing says what it is.
    case skipped
  }

  /// What another version makes of the same bytes.
  package struct Alternative {
    package var version: String
    /// What it reads instead; nil if it accepts bytes that are invalid here.
    package var reading: String?
  }

  package var type: MessageType
  package var status = Status.valid
  package var bytes: UnsafeRawBufferPointer
  package var problems: [Problem] = []
  package var alternatives: [Alternative] = []
  /// How many of the first bytes have a value of their own, where the rest is at fault.
  var soundBytes: Int?
  /// Set where its request gave it arguments.
  var interpreter: Interpreter?
  /// What the rules of a conversation call it.
  package var subject: String?

  var isClean: Bool { status == .valid && problems.isEmpty && alternatives.isEmpty }

  mutating func add(
    errors: [DecodeError] = [], warnings: [DecodeError] = [], _ options: ValidationOptions
  ) {
    let warnings = warnings.filter { !options.allowed.contains($0.code) }
    problems += errors.map { Problem($0, .error) }
    problems += warnings.map { Problem($0, options.isStrict ? .error : .warning) }
    if !errors.isEmpty || options.isStrict && !warnings.isEmpty { status = .invalid }
  }

  /// Adds what was found beyond its own bytes.
  mutating func add(_ others: [Problem], _ options: ValidationOptions) {
    for var problem in others
    where problem.severity == .error || !options.allowed.contains(problem.code) {
      if options.isStrict { problem.severity = .error }
      if problem.severity == .error { status = .invalid }
      problems.append(problem)
    }
  }

  /// The alternatives in words, with versions that agree named together.
  package var notes: [String] {
    var readings: [String?] = []
    for alternative in alternatives where !readings.contains(alternative.reading) {
      readings.append(alternative.reading)
    }
    return readings.map { reading in
      let versions = Wording.list(
        alternatives.filter { $0.reading == reading }.map(\.version), "and")
      return reading.map { "\(versions) would read these bytes differently: \($0)" }
        ?? "\(versions) would accept these bytes"
    }
  }
}
