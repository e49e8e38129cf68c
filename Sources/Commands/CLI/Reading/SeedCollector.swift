import WirejigCapture
import WirejigHarness
import WirejigValidator

/// Takes the messages of captures, valid or not, in the form that a fuzz target reads.
/// A corpus is meant for git, so it gets no secret.
final class SeedCollector: RecordSink {
  private let wanted: String?
  private let explainer: Explainer
  private var seeds: Set<[UInt8]> = []

  private init(wanted: String?, explainer: Explainer) {
    (self.wanted, self.explainer) = (wanted, explainer)
  }

  static func seeds(
    in inputs: [Input], for archive: String, _ invocation: Invocation, _ console: Console
  ) throws -> Set<[UInt8]> {
    let catalog = try invocation.catalog()
    let name = archive.split(separator: "/").last?.prefix { $0 != "." && $0 != "-" }.lowercased()
    let collector = SeedCollector(
      wanted: catalog.library.names.first { $0.lowercased() == name },
      explainer: Explainer(catalog, showsSecrets: invocation.has(.showSecrets)))
    let validator = try Validator(
      catalog, options: invocation.validationOptions(in: catalog), into: collector)
    for input in inputs {
      let ending: CaptureSummary.Ending
      do { ending = validator.validate(try input.open()).capture.ending } catch {
        ending = .failed(error.description)
      }
      if case .failed(let cause) = ending {
        throw UsageError("cannot read \(input.name): \(cause)")
      }
      if ending != .complete { console.errors.line("note: \(input.name) is damaged or cut off") }
    }
    return collector.seeds
  }

  func receive(_ record: Record) {
    for layer in explainer.explain(record, listsFields: false)
    where layer.verdict.status == .valid || layer.verdict.status == .invalid {
      let type = layer.verdict.type
      guard let version = type.version, wanted ?? type.protocolName == type.protocolName else {
        continue
      }
      seeds.insert(LabelledInput("\(type.name)@\(version)", layer.scrubbed).bytes)
    }
  }

  func note(_ text: String, at place: InputPlace) {}
}
