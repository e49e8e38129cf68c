import WirejigCompiler
import WirejigCore

/// Writes the enum that decodes a value by the characteristic that it came from.
struct CharacteristicWriter {
  let schema: Schema
  let code: Code
  let names: SwiftNames

  private typealias Bound = (uuid: WireUUID, binding: Binding)

  func write() {
    let bound = schema.bindings.compactMap { binding -> Bound? in
      guard case .gatt(let uuid) = binding.channel, binding.type.schema === schema,
        binding.type.parameters.allSatisfy({ $0.defaultValue != nil })
      else { return nil }
      return (uuid, binding)
    }
    guard !bound.isEmpty else { return }
    var seen: Set<String> = []
    let types = bound.map(\.binding.type).filter { seen.insert($0.name).inserted }
    let cases = Identifiers.assign(
      types.map(\.name), avoiding: ["init", "self"], Identifiers.memberName)
    let own = Identifiers.assign(
      ["CharacteristicValue"], avoiding: Set(schema.types.map(names.ownName)), { $0 })
    code.gap()
    code.documentation(["The value of any characteristic that the spec binds."])
    code.nonexhaustive()
    code.block(
      "public enum \(own["CharacteristicValue"] ?? ""): Sendable, \(schema.conformances.contains("Hashable") ? "Hashable" : "Equatable")"
    ) {
      for type in types { code.line("case \(cases[type.name] ?? "")(\(names.name(type)))") }
      code.gap()
      code.documentation([
        "Reads a value as what its characteristic is bound to; nil if that has no binding.",
        "- Parameter operation: A read, a notification and an indication stand in for each other.",
      ])
      let version = SwiftNames.versionParameter(of: schema)
      code.block(
        "public init?(decoding bytes: some Collection<UInt8>, from characteristic: WireUUID, operation: WirejigBinary.GATTOperation = .notify, \(version)) throws(DecodeError)"
      ) { writeChoice(among: bound, cases) }
    }
  }

  private func writeChoice(among bound: [Bound], _ cases: [String: String]) {
    let received: [Binding.Operation] = [.notify, .indicate, .read]
    code.line("switch characteristic {")
    for (uuid, binding) in bound {
      let rivals = bound.filter { $0.uuid == uuid }.map(\.binding)
      let operations = (received + [.write]).filter { operation in
        let order = [operation] + (operation == .write ? [] : received)
        return order.lazy.compactMap { own in rivals.first { $0.operation == own } }.first?
          .operation
          == binding.operation
      }
      let version = binding.version.map { ".\(SwiftNames.versions(of: schema)[$0])" } ?? "version"
      let test = operations.map { "operation == .\($0.rawValue)" }.joined(separator: " || ")
      code.line("case \(uuid.swiftLiteral) where \(test):")
      code.indented {
        code.line(
          "self = .\(cases[binding.type.name] ?? "")(try .init(decoding: bytes, version: \(version)))"
        )
      }
    }
    code.line("default: return nil")
    code.line("}")
  }
}
