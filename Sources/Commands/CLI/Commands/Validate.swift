import WirejigReport
import WirejigValidator

enum Validate: Command {
  private static let coverage = Flag(
    name: "--coverage",
    help: "List the messages, cases, fields and transitions that were never exercised")

  static let usage = Usage(
    name: "validate", operands: "FILE...",
    summary: "Check every message of a capture, log or message file",
    details: """
      Each FILE is a pcap, pcapng, btsnoop, PacketLogger or HAR file, an Android bug report, a log,
      pasted text or JSON, a folder of those, or - for standard input. With --stream it may also be
      binary data or a serial port. Payloads are checked through the specs' bindings.
      Exits with 1 if a message is invalid, and else with 3 if not all could be checked.
      """,
    flags: [
      .spec, .assume, .bind, .type, .stream, .keyLog, .from, .parameter, .strict, .allow, coverage,
      .showSecrets,
      .format(["text", "json", "jsonl", "junit", "html"]), .input, .skip, .maxRecord, .maxMessage,
      .maxBuffered, .maxConnections, .maxExpansion,
    ],
    examples: [
      "wirejig validate trace.pcap",
      "wirejig validate --assume Wearable@v1 btsnoop_hci.log",
      "wirejig validate --spec lamp.wire --bind 'lamps/+/state=Lamp.State' trace.pcap",
      "wirejig validate --keylog keys.log trace.pcap",
      "wirejig validate --spec meter.wire --bind tcp:7000=Meter.Frame trace.pcap",
      "wirejig validate --spec meter.wire --stream --as Meter.Frame /dev/ttyUSB0",
      "wirejig validate --as APNs.Payload --format junit pushes/",
      "wirejig validate --coverage --format html trace.pcap > report.html",
      "tcpdump -U -w - 'tcp port 1883' | wirejig validate -",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard !invocation.operands.isEmpty else {
      throw invocation.misuse("name a file, or - for standard input")
    }
    let catalog = try invocation.catalog()
    let options = try invocation.validationOptions(in: catalog)
    let inputs = Input.named(invocation.operands)
    let explainer = Explainer(catalog, showsSecrets: options.showsSecrets)
    let report: any Report =
      switch invocation.format {
      case "json": JSONReport(to: console.output, explainer: explainer)
      case "jsonl":
        JSONLinesReport(to: console.output, remarks: console.errors, explainer: explainer)
      case "junit": JUnitReport(to: console.output, explainer: explainer)
      case "html": HTMLReport(to: console.output, explainer: explainer, names: invocation.operands)
      default:
        TextReport(
          to: console.output, explainer: explainer,
          namesInputs: inputs.map(\.name) != [invocation.operands[0]])
      }
    let run = try ValidationRun(
      catalog, options, report: report, console: console, countsCoverage: invocation.has(coverage)
    ).read(inputs)
    // These formats have no place for it.
    for coverage in run.coverage ?? [] where ["jsonl", "junit"].contains(invocation.format) {
      coverage.write(to: console.errors)
    }
    if inputs.isEmpty { console.complain("nothing to check: there is no file to read") }
    if run.unreadableInputs > 0 { return .usage }
    if run.tally.invalid > 0 { return .findings }
    return run.tally.checked > 0 && run.gaps.isEmpty ? .fine : .undecided
  }
}
