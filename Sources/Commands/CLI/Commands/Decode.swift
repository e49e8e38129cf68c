import WirejigReport
import WirejigValidator

enum Decode: Command {
  static let usage = Usage(
    name: "decode", operands: "[--as P.Type[@v]] BYTES",
    summary: "Explain a message field by field",
    details: """
      BYTES is pasted text (hex, a dump, an array, base64, JSON or a log line), a file, or - for
      standard input. A log line that names a bound topic or UUID needs no --as. Other bytes
      without it get a list of the messages that they fit, best first.
      Exits with 1 if the message is invalid, or fits none, and with 3 if no type stands out.
      """,
    flags: [
      .type, .from, .parameter, .spec, .assume, .bind, .stream, .keyLog, .strict, .allow,
      .showSecrets,
      .format(["text", "json"]), .input,
      .skip, .maxMessage,
    ],
    examples: [
      "wirejig decode --as Wearable.Response@v1 '02 0a f1 53 65 24'",
      "wirejig decode '02 0a f1 53 65 24'",
      "wirejig decode --as MQTT.Packet@v5 --from client 40020007",
      "wirejig decode --as APNs.Payload --format json push.json",
      "xxd frame.bin | wirejig decode --spec lamp.wire --as Lamp.Frame -",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard !invocation.operands.isEmpty else { throw invocation.misuse("give the bytes to decode") }
    let catalog = try invocation.catalog()
    var options = try invocation.validationOptions(in: catalog)
    // No shape of text stands for a message of no bytes.
    if invocation.operands == [""] { options.capture.input = .raw }
    // Bytes with no binding get a guess, so they do not go unchecked.
    options.demandsBindings = false
    let (input, guesser) = (
      Input(operands: invocation.operands), Guesser(catalog, options: options)
    )
    if options.type == nil, options.capture.input == .auto,
      let whole = input.contents(upTo: 1 << 16),
      guesser.isOneMessage(whole)
    {
      options.capture.input = .raw
    }
    let explainer = Explainer(catalog, showsSecrets: options.showsSecrets, isPasted: true)
    let report: any Report =
      switch (invocation.format, options.type) {
      case ("json", nil):
        GuessingReport(
          guesser, asJSONTo: console.output, remarks: console.errors, explainer: explainer)
      case ("json", _):
        JSONLinesReport(to: console.output, remarks: console.errors, explainer: explainer)
      case (_, nil): GuessingReport(guesser, to: console.output, explainer: explainer)
      default: ExplainingReport(to: console.output, explainer: explainer)
      }
    let run = try ValidationRun(catalog, options, report: report, console: console).read([input])
    let guesses = report as? GuessingReport
    if run.unreadableInputs > 0 { return .usage }
    if run.tally.invalid > 0 || guesses?.unfitting ?? 0 > 0 { return .findings }
    if run.tally.incomplete > 0 { throw UsageError("the input holds only part of a message") }
    if !run.gaps.isEmpty || guesses?.undecided ?? 0 > 0 { return .undecided }
    if run.tally.checked > 0 || guesses?.fitting ?? 0 > 0 { return .fine }
    throw UsageError("found no message to decode")
  }
}
