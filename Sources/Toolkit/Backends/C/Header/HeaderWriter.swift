import WirejigCompiler
import WirejigCore

/// Writes the header of one protocol.
final class HeaderWriter {
  let catalog: Catalog
  let names: Namespace
  let code = Code()
  let plans: Plans
  /// The types whose definitions have been begun, those of structs that have been ended, and the
  /// structs that have been named ahead of theirs.
  var defined: Set<String> = []
  var finished: Set<String> = []
  var announced: Set<String> = []
  /// The elements among those.
  var later: [CType] = []

  private var schema: Schema { names.schema }

  init(_ schema: Schema, _ catalog: Catalog, _ plans: Plans) {
    (self.catalog, self.plans, names) = (catalog, plans, catalog.names(schema))
  }

  /// Writes the types, functions and constants, and returns a digest of them.
  func declare() -> UInt32 {
    writeVersions()
    for type in schema.liveTypes {
      define(.named(type))
      while let element = later.popLast() { define(element) }
      if type.canBeWholeMessage { writeEntries(of: type, most: SizeBounds.most(of: type)) }
    }
    writeBindings()
    // Last, so that none takes the name of a macro that the manual promises.
    writeConstants()
    return code.text.utf8.reduce(0x811C_9DC5) { ($0 ^ UInt32($1)) &* 0x0100_0193 }
  }

  /// All but its first comment.
  /// - Parameter digests: By each protocol's name. A source has copies of its imports' routines, which fit no other header.
  func text(digests: [String: UInt32]) -> String {
    let (file, imports) = (Code(), schema.everyImport)
    func lines(_ lines: String...) {
      file.gap()
      lines.forEach(file.line)
    }
    func guardName(_ schema: Schema) -> String { catalog.names(schema).macro("wire h") }
    func digest(_ schema: Schema) -> String { (digests[schema.name] ?? 0).hex }
    let only = schema.versions[schema.liveVersions[0]]
    let isNarrowed = schema.liveVersions.count < schema.versions.count
    file.comment(
      [schema.documentation, isNarrowed ? "This is version \(only)." : ""], opening: "/*")
    lines("#ifndef \(guardName(schema))", "#define \(guardName(schema)) \(digest(schema))")
    file.gap()
    for name in ["wirejig"] + imports.map({ "\($0.name).wire" }) {
      file.line("#include \"\(name).h\"")
    }
    let drifts = ["WJ_REVISION != 1"] + imports.map { "\(guardName($0)) != \(digest($0))" }
    lines(
      "#if \(drifts.joined(separator: " || "))",
      "#error \"a header that this includes has changed; generate all protocols with one command\"",
      "#endif")
    lines("#ifdef __cplusplus", "extern \"C\" {", "#endif")
    file.line("")
    file.append(code)
    lines("#ifdef __cplusplus", "}", "#endif")
    lines("#endif")
    return file.text
  }

  func macro(_ name: String, _ value: String) {
    code.line("#define \(name) \(value.grouped(above: .primary))")
  }

  private func writeVersions() {
    guard schema.liveVersions.count > 1 else { return }
    code.comment(["The versions of this protocol, oldest first."])
    writeEnum(names.name("version"), schema.liveVersions.map { (names.name(ofVersion: $0), []) })
    if let version = schema.defaultVersion {
      macro(names.macro("default version"), names.name(ofVersion: version))
    }
  }

  private func writeConstants() {
    for constant in schema.constants {
      let literal: String
      switch constant.value {
      case .string(let text)?: literal = text.cLiteral
      case .number(let number)?:
        literal = WideInteger(.number(number))?.cLiteral ?? number.double.cLiteral
      default: continue
      }
      code.gap()
      code.comment([constant.documentation])
      macro(names.macro(constant.name), literal)
    }
  }

  private func writeEntries(of type: NamedType, most: Int?) {
    for parameter in type.parameters { define(CType(plain: parameter.type)) }
    code.gap()
    if let most { macro(names.macro(of: type, "max size"), "\(most)") }
    for parameter in type.parameters {
      guard let fallback = parameter.defaultValue else { continue }
      macro(
        names.macro(of: type, "default \(parameter.name)"),
        catalog.argument(fallback, for: parameter))
    }
    for entry in Entry.all(of: type, catalog, plans) { code.line(entry.signature + ";") }
  }

  /// A type that travels on several channels has a number after all names but the first.
  private func writeBindings() {
    var (seen, counts) = (Set<String>(), [String: Int]())
    for binding in schema.bindings {
      let constants = binding.channel.cConstants
      let owner = binding.type.schema === schema ? binding.type.name : binding.type.qualifiedName
      guard seen.insert("\(owner) \(constants)").inserted else { continue }
      let turn = counts["\(owner) \(constants[0].noun)", default: 0] + 1
      counts["\(owner) \(constants[0].noun)"] = turn
      let operations = schema.bindings.filter {
        $0.type === binding.type && $0.channel == binding.channel
      }.map(\.operation.rawValue)
      code.gap()
      code.comment([
        "Where \(owner) travels: \(binding.channel.kind), \(Wording.list(operations, "and"))."
      ])
      for (noun, value) in constants {
        macro(names.macro("\(owner) \(noun)\(turn > 1 ? " \(turn)" : "")"), value)
      }
    }
  }
}

extension Catalog {
  /// A parameter's default.
  func argument(_ value: JSONValue, for parameter: Parameter) -> String {
    guard case .string(let name) = value, let named = parameter.type.reference?.type else {
      return WideInteger(value)?.cLiteral ?? value.description
    }
    return names(named).name(ofCase: name, in: named)
  }
}

extension Binding.Channel {
  fileprivate var cConstants: [(noun: String, value: String)] {
    switch self {
    case .gatt(let uuid): uuid.cConstants("uuid")
    case .serviceData(let uuid): uuid.cConstants("service uuid")
    case .manufacturerData(let company): [("company", company.hex)]
    case .mqtt(let filter): [("topic", filter.description.cLiteral)]
    case .http(let route):
      [("path", route.path.description.cLiteral), ("method", route.method.cLiteral)]
    case .tcp(let port): [("tcp port", "\(port)")]
    case .udp(let port): [("udp port", "\(port)")]
    }
  }
}

extension WireUUID {
  /// Bluetooth stacks take a UUID as a list of bytes with the lowest first, or as 16 bits.
  fileprivate func cConstants(_ noun: String) -> [(noun: String, value: String)] {
    let bytes = ByteWriter.collect { $0.uuid(self, .little) }
    let isShort = low == 0x8000_0080_5F9B_34FB && high & 0xFFFF_0000_FFFF_FFFF == 0x1000
    return [
      (noun, description.cLiteral), ("\(noun) bytes", bytes.map(\.hex).joined(separator: ", ")),
    ]
      + (isShort ? [("\(noun) 16", (high >> 32).hex)] : [])
  }
}
