import WirejigValidator

/// How a piece of text stands out on a terminal. The raw values are its SGR parameters.
package enum Tone: String {
  case strong = "1"
  case faint = "2"
  case error = "1;31"
  case fine = "32"
  case warning = "33"
  case name = "36"
}

extension Output {
  package typealias Phrase = (text: String, tone: Tone?)

  /// Writes a line in parts. Only this function's own escapes reach the terminal.
  package func line(_ phrases: [Phrase]) {
    for (text, tone) in phrases {
      guard let tone, usesColor, !text.isEmpty else {
        write(verbatim: text.printable.utf8)
        continue
      }
      write(verbatim: "\u{1B}[\(tone.rawValue)m\(text.printable)\u{1B}[0m".utf8)
    }
    write(verbatim: "\n".utf8)
  }
}

extension Problem.Severity {
  var tone: Tone { self == .error ? .error : .warning }
}

extension Verdict {
  /// The headline, with its status in colour.
  var phrases: [Output.Phrase] {
    let tone: Tone =
      status == .invalid ? .error : status == .valid && problems.isEmpty ? .fine : .warning
    return [(String(headline.dropLast(state.count)), .strong), (state, tone)]
  }
}
