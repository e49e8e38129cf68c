import WirejigBinary

/// Fuzzes generated code alone. With no spec and no interpreter, it is quick to build and to run.
/// Its inputs, seeds and dictionary are those of the target that has both.
package final class LeanTarget: FuzzTarget {
  private final class Reading {
    let checks: any CodecChecks
    var hasChecksum = false

    init(_ checks: any CodecChecks) { self.checks = checks }
  }

  package static let suffix = "-lean"

  private let readings: Readings<Reading>

  /// - Parameter table: A line for each type and version, from ``row(_:codec:version:hasRespelledParts:)``.
  package init(table: String) throws {
    readings = Readings(
      try table.split(separator: "\n").map { line in
        let cells = line.split(separator: "\t").map(String.init)
        let checks = try codec(named: cells[1]).checks(
          version: Int(cells[2]) ?? 0, hasRespelledParts: cells[3] == "true")
        return (cells[0], Reading(checks))
      })
  }

  package static func row(_ label: String, codec: String, version: Int, hasRespelledParts: Bool)
    -> String
  {
    "\(label)\t\(codec)\t\(version)\t\(hasRespelledParts)\n"
  }

  package var dictionary: [[UInt8]] { [] }

  package func seeds() -> [[UInt8]] { [] }

  package func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    let (label, reading) = readings[input.label]
    do {
      let fault = try input.content.withExactCopy(reading.checks.check)
      if fault?.code == .badChecksum { reading.hasChecksum = true }
    } catch {
      throw OracleFailure("\(label): \(error)\nThe message: \(Hex.string(input.content))")
    }
  }

  package func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    readings.mutate(input, &mutation) { reading, bytes, mutation in
      let changed = mutation.mix(bytes, oneIn: 4) {
        bytes.first == .ascii("{") ? $0.rearrangeJSON(bytes) : nil
      }
      guard reading.hasChecksum, mutation.usesStructure, !mutation.chooser.oneIn(4) else {
        return changed
      }
      return changed.mendingChecksums { $0.withUnsafeBytes(reading.checks.fault) }
    }
  }
}

/// Finds a generated type by its mangled name, which no name in a spec can hide.
package func codec(named name: String) throws -> any WireMessage.Type {
  guard let codec = _typeByName(name) as? any WireMessage.Type else {
    throw OracleFailure("no codec is named \(name)")
  }
  return codec
}
