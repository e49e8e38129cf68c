import WirejigCapture
import WirejigCaptureSupport
import WirejigCodecTargets
import WirejigHarness
import WirejigReport
import WirejigValidator

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// The validator's verdicts must not depend on whether it is asked for clean records too, and
/// every report must cope with them.
final class ValidatorTarget: FuzzTarget {
  private let output = Output(descriptor: open("/dev/null", O_WRONLY | O_CLOEXEC))
  private let sinks = [Verdicts(wantsCleanRecords: false), Verdicts(wantsCleanRecords: true)]
  private let validators: [Validator]
  private let explainer: Explainer
  private let captures: CaptureTarget

  init() throws {
    captures = try CaptureTarget(.pcap)
    let catalog = Catalog()
    explainer = Explainer(catalog)
    var options = ValidationOptions()
    options.capture.limits.messageSize = 1 << 18
    validators = try sinks.map { try Validator(catalog, options: options, into: $0) }
  }

  var dictionary: [[UInt8]] { captures.dictionary + words("cedalo/", "/classes/") }

  func seeds() throws -> [[UInt8]] {
    var talk = Conversation()
    let payloads = try samples("Cedalo", "Message", under: 300).prefix(4).map {
      Packets.publish(String(decoding: $0, as: UTF8.self), topic: "cedalo/phone")
    }
    return try captures.seeds() + [pcap(talk.connect() + payloads.map { talk.client($0) })]
      + words(Paste.har, Paste.mosquitto.text, Paste.nrfAndroid.text)
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    captures.mutate(input, &mutation)
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let reports: [any Report] = [
      TextReport(to: output, explainer: explainer, namesInputs: false),
      ExplainingReport(to: output, explainer: explainer),
      JSONReport(to: output, explainer: explainer),
      JUnitReport(to: output, explainer: explainer),
      HTMLReport(to: output, explainer: explainer, names: ["input"]),
    ]
    let found = zip(validators, sinks).map { validator, verdicts in
      let reports = verdicts.wantsCleanRecords ? reports : []
      (verdicts.lines, verdicts.reports) = ([], reports)
      for report in reports { report.begin(input: "input") }
      var run = RunResult()
      let result = InputResult(name: "input", validator.validate(bytes: input))
      run.add(result)
      for report in reports {
        report.end(result)
        report.finish(run)
      }
      return verdicts.lines + result.tally.rows.map { "\($0.type.title) \($0.valid) \($0.invalid)" }
    }
    try require(found[0] == found[1], "checking gives \(found[0]), but decoding \(found[1])")
  }
}

private final class Verdicts: RecordSink {
  let wantsCleanRecords: Bool
  var lines: [String] = []
  var reports: [any Report] = []

  init(wantsCleanRecords: Bool) { self.wantsCleanRecords = wantsCleanRecords }

  func receive(_ record: Record) {
    for report in reports { report.receive(record) }
    for verdict in [record.verdict] + record.payloads where record.hasProblems {
      let problems = verdict.problems.map(\.description).joined(separator: "; ")
      lines.append(
        "\(record.place.number) \(verdict.type.title) \(verdict.status.rawValue): \(problems)")
    }
  }

  func note(_ text: String, at place: InputPlace) {
    for report in reports { report.note(text, at: place) }
    lines.append(text)
  }
}
