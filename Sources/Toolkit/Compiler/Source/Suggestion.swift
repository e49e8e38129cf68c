import WirejigCore

/// Finds the name that someone probably meant.
package enum Suggestion {
  /// The candidate that is a slip or two away from `name`, letter case aside.
  package static func closest(to name: String, among candidates: some Sequence<String>) -> String? {
    guard name.utf8.count <= 200 else { return nil }
    let typed = Array(name.lowercased().utf8)
    let scored = candidates.filter { $0 != name && abs($0.utf8.count - typed.count) <= 4 }
      .map { (name: $0, slips: distance(typed, Array($0.lowercased().utf8))) }
    let best = scored.min { ($0.slips, $0.name) < ($1.slips, $1.name) }
    return best.flatMap { $0.slips <= max(1, (typed.count + 1) / 3) ? $0.name : nil }
  }

  /// "did you mean 'x'?", or else the first choices.
  package static func text(for name: String, among candidates: [String], ifNone: String) -> String {
    if let match = closest(to: name, among: candidates) { return "did you mean '\(match)'?" }
    guard !candidates.isEmpty else { return ifNone }
    let shown = candidates.count > 9 ? candidates.prefix(8) + ["another"] : candidates
    return "use \(Wording.list(shown))"
  }

  /// Insertions, deletions, changes and swaps of neighbours.
  private static func distance(_ left: [UInt8], _ right: [UInt8]) -> Int {
    var (older, previous) = ([Int](), Array(0...right.count))
    for row in left.indices {
      var current = [row + 1]
      for column in right.indices {
        var best = min(
          previous[column] + (left[row] == right[column] ? 0 : 1), previous[column + 1] + 1,
          current[column] + 1)
        if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
          best = min(best, older[column - 1] + 1)
        }
        current.append(best)
      }
      (older, previous) = (previous, current)
    }
    return previous[right.count]
  }
}
