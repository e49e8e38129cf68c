import WirejigCompiler

/// One of the functions that users call for a message.
struct Entry {
  enum Job: String {
    case decode, encode
    /// Decodes from a stream.
    case next
  }

  let type: NamedType
  let job: Job
  let name: String
  let needs: Plans.Needs
  /// What the type's own parameters are called.
  let arguments: [String]
  let signature: String

  static func all(of type: NamedType, _ catalog: Catalog, _ plans: Plans) -> [Self] {
    let isStreamed =
      type.canBeWholeMessage && (type.format == .binary || type.format == nil)
      && type.versions.allSatisfy { TypeReference(type, version: $0).tellsItsEnd }
    return ([.decode, .encode] + (isStreamed ? [Job.next] : [])).map {
      Self(type, $0, catalog, plans)
    }
  }

  private init(_ type: NamedType, _ job: Job, _ catalog: Catalog, _ plans: Plans) {
    let names = catalog.names(type)
    (self.type, self.job, name) = (type, job, names.name(of: type, job.rawValue))
    let isDocument = type.format != .binary && type.format != nil
    let own = plans.needs(type, job == .encode ? .write : .read).union(isDocument ? .storage : [])
    needs = job == .encode ? own.intersection(.carried) : own
    var taken: Set = [
      "value", "bytes", "size", "buffer", "capacity", "stream", "version", "storage",
      "storage_size", "report", "in", "out",
    ]
    arguments = type.parameters.map { parameter in
      var name = Identifiers.variable(parameter.name)
      if names.visiblePrefixes.contains(where: name.hasPrefix) { name.removeAll { $0 == "_" } }
      name = Identifiers.free(name, isTaken: taken.contains)
      taken.insert(name)
      return name
    }
    let spelled = catalog.spelling(.named(type))
    var parameters: [String] =
      switch job {
      case .decode: ["\(spelled) *value", "const uint8_t *bytes", "size_t size"]
      case .encode: ["const \(spelled) *value", "uint8_t *buffer", "size_t capacity"]
      case .next: ["\(spelled) *value", "wj_stream *stream"]
      }
    if type.schema.liveVersions.count > 1 { parameters.append("\(names.name("version")) version") }
    parameters += zip(type.parameters, arguments).map {
      catalog.declaration(CType(plain: $0.type), $1)
    }
    if needs.contains(.storage) { parameters += ["void *storage", "size_t storage_size"] }
    signature =
      "\(type.canBeWholeMessage ? "" : "static ")wj_code \(name)(\((parameters + ["wj_report *report"]).joined(separator: ", ")))"
  }
}
