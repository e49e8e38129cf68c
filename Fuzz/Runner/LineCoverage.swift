import WirejigFuzzing
import WirejigHarness

/// How many lines of Core, of the codecs' decoders and of Capture were run.
package struct LineCoverage {
  package struct Count: CustomStringConvertible {
    var reached = 0
    var all = 0

    package var description: String {
      let permille = 1000 * reached / max(1, all)
      return "\(permille / 10).\(permille % 10)%".padded(to: 8) + "\(reached) of \(all)"
    }

    func reaches(percent: Int) -> Bool { all > 0 && 100 * reached >= percent * all }
  }

  /// Each part with its goal in per cent.
  private static let folders = [
    ("Core", 98, ["Sources/Binary/", "Sources/Core/"]),
    ("The codecs' decoders", 98, ["Sources/Codecs/"]),
    ("Capture", 90, ["Sources/Toolkit/Traffic/Capture/"]),
  ]

  static func counts(_ path: String) -> Bool {
    folders.contains { $2.contains(where: path.hasPrefix) }
  }

  /// In the order of their paths.
  package let files: [(path: String, count: Count)]

  /// - Parameter sources: The text of each file, by its path in the repository.
  package init(lcov: String, sources: [String: String]) {
    var counts: [String: Count] = [:]
    var (path, counted) = (String?.none, Set<Int>?.none)
    for line in lcov.split(separator: "\n") {
      if line.hasPrefix("SF:") {
        path = sources.keys.first { key in
          line.hasSuffix("/" + key) && Self.counts(key)
        }
        counted = path.flatMap { $0.hasSuffix(".wire.swift") ? sources[$0] : nil }.map(
          Self.decodingLines)
      } else if line.hasPrefix("DA:"), let path {
        let numbers = line.dropFirst(3).split(separator: ",")
        guard counted?.contains(Int(numbers[0]) ?? 0) != false else { continue }
        counts[path, default: Count()].all += 1
        counts[path, default: Count()].reached += numbers[1] == "0" ? 0 : 1
      }
    }
    files = counts.sorted { $0.key < $1.key }.map { ($0, $1) }
  }

  package var parts: [(name: String, goal: Int, count: Count)] {
    Self.folders.map { name, goal, folders in
      let counts = files.filter { folders.contains(where: $0.path.hasPrefix) }.map(\.count)
      return (
        name, goal,
        Count(reached: counts.map(\.reached).reduce(0, +), all: counts.map(\.all).reduce(0, +))
      )
    }
  }

  /// The lines, from 1, of generated functions that throw a `DecodeError` or copy a view.
  private static func decodingLines(in text: String) -> Set<Int> {
    var lines: Set<Int> = []
    var openIndent: Int?
    for (index, line) in text.split(separator: "\n", omittingEmptySubsequences: false).enumerated()
    {
      let indent = line.utf8.prefix { $0 == 0x20 }.count
      if let outer = openIndent {
        lines.insert(index + 1)
        if indent <= outer, !line.isEmpty { openIndent = nil }
      } else if line.after("throws(DecodeError)") ?? line.after("init(_ view:") != nil {
        lines.insert(index + 1)
        if line.hasSuffix("{") { openIndent = indent }
      }
    }
    return lines
  }
}
