import WirejigCompiler
import WirejigCore

extension ConversationTest {
  /// Nil if it passes.
  var failure: Diagnostic? {
    let tracker = ConversationTracker(rules)
    tracker.isScripted = true
    var (breach, moment) = ((breach: Breach, place: SpecPlace)?.none, Moment?.none)
    func diagnostic(at place: SpecPlace, _ message: String, _ suggestion: String) -> Diagnostic {
      let versions = steps.lazy.compactMap { $0.message?.type }.first {
        $0.type.schema.versions.count > 1
      }
      return Diagnostic(
        .failedTest, at: place, (versions.map { "in \($0.versionName), " } ?? "") + message,
        suggestion: suggestion)
    }
    for (index, step) in steps.enumerated() {
      let now = Moment(unit: "step", number: index + 1, microseconds: step.microseconds)
      moment = now
      guard let (type, content) = step.message else { continue }
      var message = Utterance(type: type, value: nil, moment: now)
      message.segments = step.segments
      var decoding = content.decoded(as: type, arguments: [:])
      message.value = decoding.value
      let isValidAlone = decoding.value != nil
      let readings = tracker.arguments(for: message).map {
        content.decoded(as: type, arguments: $0)
      }
      decoding = readings.first { $0.value != nil } ?? readings.first ?? decoding
      message.value = decoding.value
      if let fault = decoding.fault {
        guard !fails || !isValidAlone else { return nil }
        return diagnostic(
          at: step.place, "this message is invalid: \(fault)",
          "mend it, or test it on its own with 'fails'")
      }

      breach = breach ?? tracker.take(message).first.map { ($0, step.place) }
    }
    breach =
      breach
      ?? tracker.end(thread: 0, at: moment)?.breaches.first.map {
        ($0, steps[steps.count - 1].place)
      }
    guard let (breach, place) = breach else {
      return fails
        ? diagnostic(
          at: place, "this conversation breaks no rule",
          "remove 'fails', or add 'at 60 s' to let time pass") : nil
    }
    return fails
      ? nil
      : diagnostic(
        at: place, "\(breach.text) (\(breach.rule))",
        "mend the steps or the rule, or end the test in 'fails'")
  }
}

extension ConversationTest.Step.Content {
  fileprivate func decoded(as type: TypeReference, arguments: [String: JSONValue]) -> (
    value: JSONValue?, fault: String?
  ) {
    let interpreter = Interpreter(type, arguments: arguments)
    do {
      let bytes =
        switch self {
        case .bytes(let bytes): bytes
        case .value(let value): try interpreter.encode(value)
        }
      let decoding = interpreter.decode(bytes)
      return (decoding.value, decoding.errors.first?.description)
    } catch {
      return (nil, "\(error)")
    }
  }
}
