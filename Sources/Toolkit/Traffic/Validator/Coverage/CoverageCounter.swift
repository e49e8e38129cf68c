import WirejigCapture
import WirejigCompiler
import WirejigEngine

/// Notes which parts of the specs the valid messages exercise, on the records' way to another sink.
package final class CoverageCounter: RecordSink {
  private let sink: any RecordSink
  private let catalog: Catalog
  private let chosen: MessageType?
  private let trace = Trace()
  /// The types that layers were checked as, by their index.
  private var checked: [Int: MessageType] = [:]

  package init(_ catalog: Catalog, options: ValidationOptions, before sink: any RecordSink) {
    (self.catalog, chosen, self.sink) = (catalog, options.type, sink)
  }

  package func receive(_ record: Record) {
    for layer in [record.verdict] + record.payloads {
      if layer.status == .valid || layer.status == .invalid {
        checked[layer.type.index] = layer.type
      }
      if layer.status == .valid {
        _ = record.interpreter(for: layer)?.decode(layer.bytes, detail: .problems, trace: trace)
      }
    }
    sink.receive(record)
  }

  package func note(_ text: String, at place: InputPlace) {
    sink.note(text, at: place)
  }

  /// One for each protocol and version that was met, and for each that the user brought but was not.
  package func coverage(with tally: Tally) -> [Coverage] {
    var met = checked.values.compactMap(\.reference)
    if let type = chosen?.reference, !met.contains(where: { $0.type.schema === type.type.schema }) {
      met.append(type)
    }
    var sides = met.map { (schema: $0.type.schema, version: $0.version) }
    for name in catalog.library.ownNames where !sides.contains(where: { $0.schema.name == name }) {
      guard let schema = catalog.library.schema(named: name) else { continue }
      sides.append(
        (schema, catalog.assumedVersions[name] ?? schema.defaultVersion ?? schema.newestVersion))
    }
    var seen: Set<String> = []
    return sides.sorted { ($0.schema.name, $0.version) < ($1.schema.name, $1.version) }
      .filter { seen.insert("\($0.schema.name) \($0.version)").inserted }
      .map { schema, version in
        let roots = schema.types.filter { type in
          type.layouts[version] != nil
            && (type.isMessage || met.contains(TypeReference(type, version: version)))
        }
        return Coverage(
          of: roots, in: schema, version: version, exercised: trace.parts,
          taken: tally.conversations.transitions[version] ?? [])
      }
  }
}
