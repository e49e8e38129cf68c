import WirejigCapture
import WirejigHarness
import WirejigValidator

/// Takes the messages of captures, valid or not, in the form that a fuzz target reads.
final class SeedCollector: RecordSink {
  private let wanted: String?
  private var seeds: Set<[UInt8]> = []

  private init(wanted: String?) { self.wanted = wanted }

  static func seeds(
    in inputs: [Input], for archive: String, _ invocation: Invocation, _ console: Console
  ) throws -> Set<[UInt8]> {
    let catalog = try invocation.catalog()
    let name = archive.split(separator: "/").last?.prefix { $0 != "." && $0 != "-" }.lowercased()
    let collector = SeedCollector(wanted: catalog.library.names.first { $0.lowercased() == name })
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
      if ending == .damaged { console.errors.line("note: \(input.name) is damaged or cut off") }
    }
    return collector.seeds
  }

  func receive(_ record: Record) {
    for verdict in [record.verdict] + record.payloads
    where verdict.status == .valid || verdict.status == .invalid {
      let type = verdict.type
      guard let version = type.version, wanted ?? type.protocolName == type.protocolName else {
        continue
      }
      seeds.insert(LabelledInput("\(type.name)@\(version)", verdict.bytes).bytes)
    }
  }

  func note(_ text: String, at place: Place) {}
}
