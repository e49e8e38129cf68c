import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// Turns the records of a run into one output format.
package protocol Report: RecordSink {
  /// How much of each message the format shows.
  var detail: Interpreter.Detail { get }

  func begin(input name: String)
  func end(_ input: InputResult)
  func finish(_ run: RunResult)
}

/// How one input fared.
package struct InputResult {
  package var name: String
  /// Nil if it could not be opened.
  package var capture: CaptureSummary?
  package var tally = Tally()
  /// Why it could not be read to its end.
  package var failure: String?

  package init(name: String, failure: String) { (self.name, self.failure) = (name, failure) }

  package init(name: String, _ outcome: Validator.Outcome) {
    (self.name, capture, tally) = (name, outcome.capture, outcome.tally)
    if case .failed(let reason) = outcome.capture.ending { failure = reason }
  }

  /// Says what the input held, if none of it could be checked.
  package var emptiness: String? {
    guard tally.checked == 0, failure == nil, let capture else { return nil }
    return "nothing to check in \(name): it is \(capture)"
      + (capture.advice.map { "; \($0)" } ?? "")
  }
}

/// The totals over all inputs.
package struct RunResult {
  package private(set) var tally = Tally()
  package private(set) var inputs = 0
  package private(set) var unreadableInputs = 0
  package var wasInterrupted = false
  /// Nil unless it was asked for.
  package var coverage: [Coverage]?

  package init() {}

  package mutating func add(_ input: InputResult) {
    inputs += 1
    if input.failure != nil { unreadableInputs += 1 }
    tally.add(input.tally)
  }
}

extension RunResult {
  /// `50 messages checked, 6 invalid`.
  var conclusion: String {
    var text = "\(Wording.count(tally.checked, "message")) checked"
    let share = unreadableInputs > 0 ? "\(inputs - unreadableInputs) of " : ""
    if inputs > 1 { text += " in \(share)\(inputs) files" }
    if wasInterrupted { text += " until interrupted" }
    text += tally.invalid == 0 ? ", none invalid" : ", \(tally.invalid) invalid"
    if tally.incomplete > 0 { text += "; \(tally.incomplete) incomplete" }
    if tally.skipped > 0 { text += "; \(tally.skipped) skipped" }
    return text
  }
}

extension WirejigCapture.Place {
  /// `frame 64`.
  var phrase: String { "\(unit.rawValue) \(number)" }
}

extension Record {
  /// `frame 64, topic cedalo/iPhone`.
  var whereabouts: String {
    channel.map { "\(place.phrase), \($0.description.abridged(to: 200))" } ?? place.phrase
  }

  var layers: [Verdict] { [verdict] + payloads }

  /// Reports count these, as a capture may be full of other people's traffic.
  var isUnbound: Bool { verdict.status == .skipped && verdict.problems.first?.code == .noBinding }
}

extension Verdict {
  var state: String {
    status == .valid && !problems.isEmpty ? "valid, with warnings" : status.rawValue
  }

  /// `Cedalo.Message r5: invalid`.
  var headline: String {
    type.name == MessageType.unknownName ? state : "\(type.title): \(state)"
  }
}
