import WirejigCore
import WirejigEngine
import WirejigValidator

extension Tally {
  static let requestHeads = ["Request", "Count", "Unanswered", "Median", "Worst"]

  private var requests: [(key: String, value: RequestTally)] {
    conversations.requests.sorted { $0.key < $1.key }
  }

  var requestRows: [[String]] {
    requests.map { name, tally in
      [name, String(tally.count), String(tally.unanswered)]
        + [tally.median, tally.worst].map { $0.map(Wording.duration) ?? "-" }
    }
  }

  var requestsJSON: JSONValue {
    .array(
      requests.map { name, tally in
        [
          "request": .string(name), "count": .integer(tally.count),
          "unanswered": .integer(tally.unanswered),
          "medianMicroseconds": tally.median.map { .integer($0) } ?? .null,
          "worstMicroseconds": tally.worst.map { .integer($0) } ?? .null,
        ]
      })
  }
}
