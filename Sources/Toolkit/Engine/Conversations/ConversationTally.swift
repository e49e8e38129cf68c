import WirejigCompiler
import WirejigCore

/// A broken rule of a conversation.
package struct Breach {
  package let code: ErrorCode
  package let isWarning: Bool
  package let text: String
  /// In the spec's words.
  package let rule: String
}

extension ErrorCode {
  package static var noReply: Self { Self(rawValue: "no-reply") }
  package static var wrongReply: Self { Self(rawValue: "wrong-reply") }
  package static var silence: Self { Self(rawValue: "silence") }
  package static var tooOften: Self { Self(rawValue: "too-often") }
  package static var outOfOrder: Self { Self(rawValue: "out-of-order") }
  package static var outOfSequence: Self { Self(rawValue: "out-of-sequence") }
}

/// What the conversations of an input came to. Its size does not grow with the input.
package struct ConversationTally {
  /// Why a rule could not be judged.
  package enum Obstacle: String, CaseIterable {
    case noTimes = "the input has no times"
    case oneDirection = "no such answers are in view"
    case lateStart = "what came before is not in view"
    case earlyEnd = "the input or the connection ends too soon"
    case loss = "a message is missing, invalid or too large"
  }

  /// By the protocol and the name of the request.
  package var requests: [String: RequestTally] = [:]
  package var unjudged: [String: Set<Obstacle>] = [:]
  /// The places of those that were surely taken, by version.
  package var transitions: [Int: Set<SpecPlace>] = [:]

  package init() {}

  package mutating func add(_ other: Self) {
    for (name, tally) in other.requests { requests[name, default: RequestTally()].add(tally) }
    unjudged.merge(other.unjudged) { $0.union($1) }
    transitions.merge(other.transitions) { $0.union($1) }
  }

  package var notes: [String] {
    unjudged.sorted { $0.key < $1.key }.map { rule, obstacles in
      "not judged where \(Wording.list(Obstacle.allCases.filter(obstacles.contains).map(\.rawValue))): \(rule)"
    }
  }
}

/// How the requests of one kind fared.
package struct RequestTally {
  package var count = 0
  package private(set) var answered = 0
  /// In microseconds.
  package private(set) var worst: Int64?
  /// How many latencies round to each value of three digits.
  private var latencies: [Int64: Int] = [:]

  package init() {}

  package var unanswered: Int { count - answered }

  /// The lower one of two in the middle.
  package var median: Int64? {
    var rest = (latencies.values.reduce(0, +) + 1) / 2
    return latencies.sorted(by: <).first { _, count in
      rest -= count
      return rest <= 0
    }.map { min($0.key, worst ?? 0) }
  }

  package mutating func addAnswer(after microseconds: Int64?) {
    answered += 1
    guard let microseconds, (0..<1 << 60).contains(microseconds) else { return }
    worst = max(worst ?? 0, microseconds)
    latencies[microseconds.roundedToThreeDigits, default: 0] += 1
  }

  package mutating func add(_ other: Self) {
    (count, answered) = (count + other.count, answered + other.answered)
    worst = [worst, other.worst].compactMap { $0 }.max()
    latencies.merge(other.latencies, uniquingKeysWith: +)
  }
}

extension Int64 {
  fileprivate var roundedToThreeDigits: Int64 {
    var step: Int64 = 1
    while self / 1000 >= step { step *= 10 }
    return (self + step / 2) / step * step
  }
}

extension Wording {
  /// `250 ms` or `10.02 s`.
  package static func duration(microseconds: Int64) -> String {
    let (thousandths, unit) =
      microseconds < 1_000_000 ? (microseconds, "ms") : ((microseconds / 500 + 1) / 2, "s")
    let fraction = String(
      String(1000 + thousandths % 1000).dropFirst().reversed().drop { $0 == "0" }.reversed())
    return "\(thousandths / 1000)\(fraction.isEmpty ? "" : ".")\(fraction) \(unit)"
  }
}
