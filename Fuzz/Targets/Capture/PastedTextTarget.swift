import WirejigCapture
import WirejigCaptureSupport
import WirejigHarness

/// An input's label is the `--input` mode and what the caller expects, such as `auto binary`.
final class PastedTextTarget: FuzzTarget {
  private let readings: Readings<CaptureOptions>
  private let examples =
    Paste.all.map { utf8($0.text) }
    + words(
      "{\n  \"a\": [1,\n 2]\n}\n{\"b\": 1}", "# note\n0102\n\nAQID\nBAU=\n", "```\nplain text\n```")
  private lazy var mutator = TextMutator(examples: examples)

  init() {
    let chosen = CaptureOptions.Input.allCases.dropFirst().map { CaptureOptions(input: $0) }
    var skipping = CaptureOptions(expects: .binary)
    skipping.skippedBytes = 2
    let all = CaptureOptions.Expectation.allCases.map { CaptureOptions(expects: $0) } + chosen
    readings = Readings(
      all.map { ("\($0.input.rawValue) \($0.expects)", $0) } + [("skip 2", skipping)])
  }

  var dictionary: [[UInt8]] {
    words("0x", "...", "…", "\r\n", "\u{FEFF}", "\\x", "Value: ", "Handle:", "bytes = ", "/*", "*/")
  }

  func seeds() -> [[UInt8]] {
    let utf16 = "\u{FEFF}a/b {\"c\":\"🌱\"}\n0102".utf16.flatMap { little(Int($0), 2) }
    return readings.seeds {
      $0.input == .auto && $0.expects == .anything ? examples + [utf16] : examples.suffix(3)
    }
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    readings.mutate(input, &mutation) { mutator.mutate($1, &$2) }
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    try input.content.withExactCopy { try checkCapture($0, readings[input.label].reading) }
  }
}
