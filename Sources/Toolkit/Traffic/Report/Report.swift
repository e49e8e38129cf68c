import WirejigCapture
import WirejigCore
import WirejigValidator

/// Turns the records of a run into one output format.
package protocol Report: RecordSink {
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
  /// Why it is unreadable.
  package var failure: String?
  /// Why reading stopped before its end.
  package var stop: String?

  package init(name: String, failure: String) { (self.name, self.failure) = (name, failure) }

  package init(name: String, _ outcome: Validator.Outcome) {
    (self.name, capture, tally) = (name, outcome.capture, outcome.tally)
    if case .failed(let reason) = outcome.capture.ending { failure = reason }
    if case .damaged(let reason) = outcome.capture.ending { stop = reason }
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
  /// How many inputs were never opened, as the run stopped first.
  package var inputsLeft = 0
  private var stops: [String] = []
  /// What gave no message, in the inputs that had some.
  private var passedOver = CaptureSummary()
  /// Nil unless it was asked for.
  package var coverage: [Coverage]?

  package init() {}

  package mutating func add(_ input: InputResult) {
    inputs += 1
    if input.failure != nil { unreadableInputs += 1 }
    tally.add(input.tally)
    if let stop = input.stop { stops.append("\(input.name) was not read to its end: \(stop)") }
    guard input.emptiness == nil, let capture = input.capture else { return }
    passedOver.passedOver.merge(capture.passedOver, uniquingKeysWith: +)
    passedOver.framesInside.merge(capture.framesInside, uniquingKeysWith: +)
  }

  /// What was asked and not done. Unless this is empty, the run has not passed.
  package var gaps: [String] {
    let left = inputsLeft > 0 ? ["\(Wording.count(inputsLeft, "input")) went unread"] : []
    return stops + left + tally.gaps
  }

  /// What was assumed or passed over.
  var notes: [String] { tally.notes + (passedOver.omissions.map { ["passed over \($0)"] } ?? []) }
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
    return gaps.isEmpty ? text : text + "; not all was checked"
  }
}

extension Record {
  /// `frame 64, topic cedalo/iPhone`.
  var whereabouts: String {
    [member?.abridged(to: 200), framesPhrase, channel?.description.abridged(to: 200)].compactMap {
      $0
    }
    .joined(separator: ", ")
  }

  /// `frames 3, 4 and 6`.
  var framesPhrase: String {
    guard frames.count > 1 else { return place.phrase }
    let units = place.unit.rawValue + "s"
    guard frames.count > 5 else {
      return "\(units) \(Wording.list(frames.map(String.init), "and"))"
    }
    return "\(frames.count) \(units) from \(frames[0]) to \(place.number)"
  }

  var layers: [Verdict] { [verdict] + payloads }

  /// Reports count these, as a capture may be full of other people's traffic.
  var isUnbound: Bool { verdict.status == .skipped && verdict.problems.first?.code == .noBinding }
}

extension Verdict {
  var isJunk: Bool { problems.first?.code == .junk }

  var state: String {
    status == .valid && !problems.isEmpty ? "valid, with warnings" : status.rawValue
  }

  /// `Cedalo.Message r5: invalid`.
  var headline: String {
    type.name == MessageType.unknownName ? state : "\(type.title): \(state)"
  }
}
