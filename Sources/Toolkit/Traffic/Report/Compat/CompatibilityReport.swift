import WirejigCompat
import WirejigCore
import WirejigEngine
import WirejigValidator

/// All that one run of `compat` found.
package struct CompatibilityReport {
  package enum Kind {
    /// Two sides, and then the older versions in which two copies differ.
    case pair
    /// Every pair of one protocol's versions, which have these names.
    case matrix(name: String, versions: [String])
    /// Specs against their copies at this git reference.
    case gate(String)
  }

  let kind: Kind
  let comparisons: [Compatibility]
  /// What was taken for granted, or left out.
  package var notes: [String] = []
  /// The protocol's messages in a capture, and how many of them would break.
  package var traffic: (seen: Int, hit: Int)?

  package init(_ kind: Kind, _ comparisons: [Compatibility]) {
    (self.kind, self.comparisons) = (kind, comparisons)
  }

  package var verdict: Compatibility.Verdict { comparisons.map(\.verdict).max() ?? .compatible }

  var trafficSentence: String? {
    traffic.map { "\($0.hit) of \(Wording.count($0.seen, "message")) in the capture would break" }
  }

  /// The comparison behind a cell of the matrix. Nil on the diagonal.
  func exchange(writer: Int, reader: Int) -> (index: Int, direction: Direction)? {
    guard writer != reader, case .matrix(_, let versions) = kind else { return nil }
    // They are in order of the older version, and each has one for every later version.
    let (old, new) = (min(writer, reader), max(writer, reader))
    let before = old * (2 * versions.count - old - 1) / 2
    return (before + new - old - 1, writer < reader ? .backward : .forward)
  }
}

/// It shows nothing while the capture is read.
extension TrafficCount: Report {
  package var detail: Interpreter.Detail { .value }

  package func begin(input name: String) {}
  package func end(_ input: InputResult) {}
  package func finish(_ run: RunResult) {}
}
