import WirejigCompiler
import WirejigCore

/// Static members for what an app would otherwise copy from the spec.
extension TypeWriter {
  func writeChannels() {
    let channels = type.schema.bindings.filter { $0.type === type }.map(\.channel)
    var (uuids, topics, paths, ports) = ([String](), [String](), [String](), [String]())
    for channel in channels {
      switch channel {
      case .gatt(let uuid): uuids.append(uuid.swiftLiteral)
      case .mqtt(let filter): topics.append(filter.description.swiftLiteral)
      case .http(let route): paths.append(route.path.description.swiftLiteral)
      case .tcp(let port), .udp(let port): ports.append("\(port)")
      case .manufacturerData, .serviceData: break
      }
    }
    for (noun, swiftType, all) in [
      ("characteristic", "WireUUID", uuids), ("topic", "String", topics), ("path", "String", paths),
      ("port", "UInt16", ports),
    ] {
      var seen: Set<String> = []
      let values = all.filter { seen.insert($0).inserted }
      guard let first = values.first else { continue }
      writeFact(
        SwiftNames.factKey(noun), swiftType, first, "The first \(noun) that it is bound to.")
      guard values.count > 1 else { continue }
      writeFact(
        SwiftNames.factKey(noun + "s"), "[\(swiftType)]", "[\(values.joined(separator: ", "))]",
        "Each \(noun) that it is bound to.")
    }
  }

  func writeUnits(of fields: [ValueField]) {
    let measured = fields.compactMap { field in field.notes.unit.map { (field.name, $0) } }
    for (name, unit) in measured {
      writeFact(
        SwiftNames.factKey("Unit", of: name), "String", unit.swiftLiteral,
        "The unit of `\(member(name))`.")
    }
    writePrintedUnits(measured.filter { type.field(named: $0.0)?.type.steps == nil })
  }

  func writePrintedUnits(_ units: [(String, String)]) {
    let printed = units.map {
      "\(Identifiers.bare(member($0)).swiftLiteral): \($1.swiftLiteral)"
    }
    guard !printed.isEmpty else { return }
    code.gap()
    code.line("@_documentation(visibility: internal)")
    code.line(
      "public static var unitsByField: Swift.KeyValuePairs<String, String> { [\(printed.joined(separator: ", "))] }"
    )
  }

  /// - Parameter forms: Its integer in each version and branch; nil where it is none.
  func writeRange(of field: ValueField, _ forms: [IntegerType?]) {
    let ends = forms.map { integer -> [JSONValue]? in
      guard let integer, field.type.steps == nil,
        let bounds = integer.allowed.subtracting(
          integer.missing.map(IntegerSet.init) ?? IntegerSet([])
        ).bounds
      else { return nil }
      let isReversed = integer.scale?.factor.isNegative == true
      let raws = [bounds.lowerBound, bounds.upperBound]
      return (isReversed ? raws.reversed() : raws).map(integer.value)
    }
    guard let first = ends.first ?? nil, ends.allSatisfy({ $0 == first }),
      let integer = forms[0], integer.allowed != IntegerSet([integer.kind.range])
    else { return }
    let value = field.type.withoutNull.element.withoutNull
    writeFact(
      SwiftNames.factKey("Range", of: field.name), "Swift.ClosedRange<\(names.type(value))>",
      first.map { "(\(names.literal($0, as: value)))" }.joined(separator: "..."),
      "The least and the most that `\(member(field.name))` may be.")
  }

  private func writeFact(_ key: String, _ swiftType: String, _ value: String, _ summary: String) {
    code.gap()
    code.documentation([summary])
    code.line("@inlinable public static var \(member(key)): \(swiftType) { \(value) }")
  }
}

extension WireUUID {
  var swiftLiteral: String { "WireUUID(high: \(high.hexLiteral), low: \(low.hexLiteral))" }
}
