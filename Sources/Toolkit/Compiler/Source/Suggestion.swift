import WirejigCore

/// Finds the name that someone probably meant.
package enum Suggestion {
  /// The candidate that is a slip or two away from `name`, letter case aside.
  package static func closest(to name: String, among candidates: some Sequence<String>) -> String? {
    guard name.utf8.count <= 200 else { return nil }
    let typed = Array(name.lowercased().utf8)
    let most = max(1, (typed.count + 1) / 3)
    let scored = candidates.filter {
      $0 != name && abs($0.utf8.count - typed.count) <= min(4, most)
    }
    .compactMap { other in
      distance(typed, Array(other.lowercased().utf8), atMost: most).map { ($0, other) }
    }
    return scored.min(by: <)?.1
  }

  /// "did you mean 'x'?", or else the first choices.
  package static func text(for name: String, among candidates: [String], ifNone: String) -> String {
    if let match = closest(to: name, among: candidates) { return "did you mean '\(match)'?" }
    guard !candidates.isEmpty else { return ifNone }
    let shown = candidates.count > 9 ? candidates.prefix(8) + ["another"] : candidates
    return "use \(Wording.list(shown))"
  }

  /// Insertions, deletions, changes and swaps of neighbours.
  private static func distance(_ left: [UInt8], _ right: [UInt8], atMost most: Int) -> Int? {
    // The three latest rows of the table.
    let width = right.count + 1
    var cells = [Int](repeating: 0, count: 3 * width)
    for column in 0..<width { cells[column] = column }
    for row in left.indices {
      let (older, previous, current) = (
        (row + 2) % 3 * width, row % 3 * width, (row + 1) % 3 * width
      )
      cells[current] = row + 1
      var least = row + 1
      for column in right.indices {
        var best = min(
          cells[previous + column] + (left[row] == right[column] ? 0 : 1),
          cells[previous + column + 1] + 1,
          cells[current + column] + 1)
        if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
          best = min(best, cells[older + column - 1] + 1)
        }
        cells[current + column + 1] = best
        least = min(least, best)
      }
      guard least <= most else { return nil }
    }
    let slips = cells[left.count % 3 * width + right.count]
    return slips <= most ? slips : nil
  }
}
