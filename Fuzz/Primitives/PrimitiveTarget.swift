import WirejigCore
import WirejigLean

/// Generated code and the interpreter share Core's primitives, so a wrong one would agree with itself.
/// These hold each to the system's libraries, or to a plain second version that calls nothing of Core.
package let primitiveTargets = [
  entry("numbers", "numbers in text, floats, scales and long arithmetic", numberChecks),
  entry("integers", "varints, bit fields, digits and BCD", integerChecks),
  entry("dates", "dates, UUIDs and addresses", dateChecks),
  entry("escapes", "UTF-8, JSON strings, base64, hex and forms", escapeChecks),
  entry("objects", "keys, names, repeats and lists in JSON", objectChecks),
  entry("checksums", "CRCs and sums with any parameters", checksumChecks),
  entry("stuffing", "codings, terminators, padding and the writer's buffer", stuffingChecks),
  entry(
    "messages", "what every message gets from Core: streams, views, hex and storing", messageChecks),
  entry("cbor", "CBOR with no spec", cborChecks),
  entry("protobuf", "protobuf's wire format", protobufChecks),
]

private func entry(_ name: String, _ summary: String, _ checks: [Check]) -> TargetEntry {
  TargetEntry(name, summary) { PrimitiveTarget(checks) }
}

struct Check: Sendable {
  let label: String
  /// Inputs to start from, and words for the dictionary.
  let examples: [[UInt8]]
  let run: @Sendable (inout Material) throws -> Void

  init(
    _ label: String, _ examples: [[UInt8]] = [],
    run: @escaping @Sendable (inout Material) throws -> Void
  ) {
    (self.label, self.examples, self.run) = (label, examples, run)
  }
}

/// An input's label names the check, which takes its arguments from the rest.
package final class PrimitiveTarget: FuzzTarget {
  private let readings: Readings<Check>

  init(_ checks: [Check]) { readings = Readings(checks.map { ($0.label, $0) }) }

  package var dictionary: [[UInt8]] { readings.all.flatMap(\.reading.examples) }

  package func seeds() -> [[UInt8]] {
    var chooser = Chooser(seed: 0)
    return readings.seeds { $0.examples + [8, 24, 64].map { chooser.bytes(count: $0) } }
  }

  package func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    let (label, check) = readings[input.label]
    var material = Material(input.content)
    do { try check.run(&material) } catch { throw OracleFailure("\(label): \(error)") }
  }

  package func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    readings.mutate(input, &mutation) { $2.changeAnyhow($1) }
  }
}
