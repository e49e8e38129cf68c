import WirejigCompiler
import WirejigCore
import WirejigReport

enum List: Command {
  static let usage = Usage(
    name: "list", operands: "[Protocol]",
    summary: "Show the protocols, or the messages and bindings of one",
    details: "Any type of a protocol can be named in --as, not only its messages.",
    flags: [.spec, .format(["text", "json"])],
    examples: ["wirejig list", "wirejig list Wearable", "wirejig list --spec lamp.wire Lamp"])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard invocation.operands.count <= 1 else { throw invocation.misuse("name one protocol") }
    let catalog = try invocation.catalog()
    let names = invocation.operands.isEmpty ? catalog.library.names.sorted() : invocation.operands
    let schemas = try names.map(catalog.schema(named:))
    if invocation.format == "json" {
      console.output.line(JSONValue.array(schemas.map(\.json)).description)
    } else if invocation.operands.isEmpty {
      let rows = schemas.map { schema in
        let messages = schema.types.filter(\.isMessage).map(\.name)
        let shown =
          messages.count > 5 ? messages.prefix(4) + ["\(messages.count - 4) more"] : messages
        return [
          schema.name, schema.versions.joined(separator: ", "), shown.joined(separator: ", "),
        ]
      }
      console.output.table([["Protocol", "Versions", "Messages"]] + rows, indent: "")
    } else {
      for schema in schemas { describe(schema, to: console.output) }
    }
    return .fine
  }

  private static func describe(_ schema: Schema, to output: Output) {
    output.line(schema.name)
    if !schema.documentation.isEmpty { output.lines(schema.documentation) }
    output.lines("\nVersions: \(schema.versions.joined(separator: ", "))")
    if !schema.peers.isEmpty { output.line("Peers: \(schema.peers.joined(separator: ", "))") }
    output.lines("\nMessages:")
    output.table(
      schema.types.filter(\.isMessage).map { type in
        let parameters = type.parameters.map(\.name).joined(separator: ", ")
        let isEverywhere = type.versions.count == schema.versions.count
        return [
          type.qualifiedName + (parameters.isEmpty ? "" : "(\(parameters))"),
          type.format?.rawValue ?? "enum",
          type.senders.isEmpty ? "" : "from \(Wording.list(type.senders))",
          isEverywhere ? "" : "in \(type.versionNames.joined(separator: ", "))",
        ]
      })
    let others = schema.types.filter { !$0.isMessage }.map(\.name)
    if !others.isEmpty { output.lines("\nOther types: \(others.joined(separator: ", "))") }
    for (conditions, bindings) in schema.bindingGroups {
      output.lines("\nBindings" + (conditions.isEmpty ? ":" : ", if:"))
      for condition in conditions { output.line("    \(condition)") }
      output.table(
        bindings.map { binding in
          let own = binding.channel.route?.conditions ?? []
          return [
            binding.channel.phrase + (binding.isStream ? ", stream" : ""),
            binding.operation.rawValue, binding.target,
            own.isEmpty ? "" : "if \(RequestCondition.all(own))",
          ]
        })
    }
  }
}
