import WirejigHarness

/// What one run of libFuzzer printed.
package struct RunLog {
  private let lines: [Substring]

  package init(_ text: String) { lines = text.split(separator: "\n") }

  package var executions: Int {
    number(after: "stat::number_of_executed_units:") ?? number(after: "#") ?? 0
  }

  /// About how long it ran, if it came to its end.
  var seconds: Double? {
    rest(after: " runs in ").last.flatMap { Double($0.prefix(while: \.isNumber)) }.map { $0 + 0.5 }
  }

  /// The edges of the instrumented code that inputs reached.
  package var edges: Int { number(after: " cov:") ?? 0 }

  package var wasInterrupted: Bool { !rest(after: "libFuzzer: run interrupted").isEmpty }

  /// The file that holds the input which failed.
  package var artifact: String? { rest(after: "Test unit written to ").last }

  /// The failure in one line: an oracle's words, a trap's, or else the sanitizer's.
  package var cause: String {
    let marks = [Engine.findingMark, "Fatal error: ", "SUMMARY: "]
    return marks.lazy.compactMap { rest(after: $0).first }.first
      ?? String(lines.last ?? "no output")
  }

  private func rest(after mark: String) -> [String] {
    lines.compactMap { $0.after(mark).map(String.init) }
  }

  private func number(after mark: String) -> Int? {
    let own = lines.reversed().lazy.filter { $0.hasPrefix("#") || $0.hasPrefix("stat::") }
    return own.compactMap { line in
      line.after(mark).flatMap { Int($0.drop { $0 == " " }.prefix(while: \.isNumber)) }
    }.first
  }
}
