import WirejigCompiler

/// A binding whose version has been chosen.
struct BoundChannel {
  var channel: Binding.Channel
  var operation: Binding.Operation
  var type: MessageType
}

extension BindingTable {
  /// The bindings in the user's specs, and below them those of the built-in ones.
  /// - Parameter absent: Takes just those whose type the assumed version lacks, in its last version.
  init(specsOf catalog: Catalog, leavingOut unneeded: [String] = [], absent: Bool = false) {
    self.init()
    let schemas = catalog.library.names.filter { !unneeded.contains($0) }.compactMap(
      catalog.library.schema(named:))
    for isOwn in [true, false] {
      let bindings = schemas.filter { catalog.library.ownNames.contains($0.name) == isOwn }
        .flatMap(\.bindings)
      add(
        bindings.compactMap { binding in
          var type = catalog.messageType(binding.type, version: binding.version)
          if absent {
            type =
              type == nil
              ? catalog.messageType(binding.type, version: binding.type.versions.last) : nil
          }
          return type.map {
            BoundChannel(
              channel: binding.channel, operation: binding.operation,
              type: binding.isStream ? catalog.streamed($0) : $0)
          }
        })
    }
  }
}

extension NamedType {
  /// Whether its own spec binds it to a stream of this kind, such as `gatt`.
  func isStream(on kind: String) -> Bool {
    schema.bindings.contains { $0.type === self && $0.isStream && $0.channel.kind == kind }
  }

  /// The operations on characteristics that its own spec binds it to.
  var gattOperations: [Binding.Operation] {
    schema.bindings.compactMap { binding in
      if case .gatt = binding.channel, binding.type === self { binding.operation } else { nil }
    }
  }
}
