import WirejigCompiler
import WirejigCore

/// Writes the dissector for one protocol.
struct WiresharkGenerator {
  /// Wireshark would stop at a protocol that has the name of an operator of its filters.
  private static let operators = """
    all all_eq all_ne and any any_eq any_ne bitand bitwise_and contains eq false ge gt in le lt matches ne not or true xor
    """.wordSet

  private let schema: Schema
  private let dialect: LuaDialect
  private let tables: Tables
  private let code = Code()

  static func files(for schemas: [Schema]) throws(UnfitForLanguage) -> [GeneratedFile] {
    try Language.wireshark.expectDistinct(schemas, named: filterName)
    return schemas.map { schema in
      let dialect = LuaDialect(for: schema)
      return (
        "\(schema.name).wire.lua",
        Self(schema: schema, dialect: dialect, tables: Tables(dialect)).text()
      )
    }
  }

  private static func filterName(_ schema: Schema) -> String {
    let name = schema.name.lowercased()
    return name.count < 2 || name.hasPrefix("_") || operators.contains(name)
      ? "\(name.drop { $0 == "_" })_wire" : name
  }

  private func text() -> String {
    let messages = schema.types.filter(\.hasEntries) + schema.bindings.map(\.type)
    var seen: Set<ObjectIdentifier> = []
    for type in messages.flatMap(\.everyPart) where seen.insert(ObjectIdentifier(type)).inserted {
      for purpose in type.purposes where !purpose.isEncoding {
        let printer = RoutinePrinter(type, purpose, dialect, tables)
        dialect.print(printer.function(named: dialect.routine(type, purpose)), to: code)
      }
    }
    let protocolCode = Code()
    seen = []
    writeProtocol(messages.filter { seen.insert(ObjectIdentifier($0)).inserted }, to: protocolCode)
    let runtime = Language.wireshark.runtime(withAdapter: false).map {
      "do \($0.text.replacing("local wire = ...\n", with: ""))end\n"
    }
    let own = [dialect.tables, code, protocolCode].map { $0.text(indentingBy: 2) }
    return
      (["-- \(schema.notice)\n", "local wire, tables, routines = {}, {}, {}\n"] + runtime + own)
      .joined(separator: "\n")
  }

  private func writeProtocol(_ messages: [NamedType], to code: Code) {
    func table(_ name: String, _ rows: [String]) {
      code.line("\(name) = {")
      code.indented { for row in rows { code.line(row + ",") } }
      code.line("},")
    }
    code.line("return wire.register({")
    code.indented {
      code.line("name = \(dialect.string(schema.name)),")
      code.line("filter = \(dialect.string(Self.filterName(schema))),")
      code.line("versions = \(dialect.strings(schema.versions)),")
      code.line("default_version = \(schema.defaultVersion ?? schema.newestVersion),")
      table("messages", messages.compactMap(row))
      table("bindings", bindings)
    }
    code.line("})")
  }

  private func name(of type: NamedType) -> String {
    type.schema === schema ? type.name : type.qualifiedName
  }

  /// Nil for a type that has a parameter with no default.
  private func row(for type: NamedType) -> String? {
    let arguments = type.parameters.compactMap { own in
      own.defaultValue.map { dialect.constant($0, own.type) }
    }
    guard arguments.count == type.parameters.count else { return nil }
    let printer = RoutinePrinter(type, .read, dialect, tables)
    (printer.cursor, printer.version) = ("input", "version")
    // An imported type has the version that the import names.
    let version =
      type.schema === schema ? nil : type.schema.defaultVersion ?? type.schema.newestVersion
    func byVersion(_ constant: (Layout?) -> String) -> String {
      dialect.list(schema.versions.indices.map { constant(type.layouts[version ?? $0]) })
    }
    var parts = [
      "name = \(dialect.string(name(of: type)))",
      "read = function(input, version) return \(printer.call(type, .read, arguments, version: version).text) end",
    ]
    if case .union = type.shape {
    } else {
      parts.append("field = \(dialect.fields.field(for: type, dialect))")
    }
    if !type.isBinary {
      parts.append("syntaxes = \(byVersion { tables.syntax($0?.syntax ?? .json) })")
    }
    if type.hasStream || type.format == .json {
      parts += [
        "leads = \(byVersion { dialect.bytes($0?.lead ?? []) })",
        "sync_words = \(byVersion { dialect.bytes($0?.syncWord ?? []) })",
        "delimiters = \(byVersion { dialect.bytes($0?.lineEnd ?? $0?.delimiter ?? []) })",
        "size_limits = \(byVersion { dialect.literal($0?.sizeLimit ?? .max).text })",
      ]
    }
    return dialect.list(parts)
  }

  /// Of those for topics, the first that matches counts.
  private var bindings: [String] {
    let rows = schema.bindings.flatMap { binding -> [(rank: [Int], text: String)] in
      let rest =
        [
          "operation = \"\(binding.operation)\"",
          "message = \(dialect.string(name(of: binding.type)))",
        ]
        + (binding.version.map { ["version = \($0)"] } ?? [])
        + (binding.isStream ? ["is_stream = true"] : [])
      func row(_ table: String, _ key: String, rank: [Int] = []) -> ([Int], String) {
        (rank, dialect.list(["table = \"\(table)\"", "key = \(key)"] + rest))
      }
      return switch binding.channel {
      case .serviceData(let uuid):
        [row("service data", dialect.string(uuid.asWiresharkSpellsIt))]
      case .gatt(let uuid):
        [row("bluetooth.uuid", dialect.string(uuid.asWiresharkSpellsIt))]
      case .manufacturerData(let company):
        [row("btcommon.eir_ad.manufacturer_company_id", "\(company)")]
      case .tcp(let port): [row("tcp.port", "\(port)")]
      case .udp(let port): [row("udp.port", "\(port)")]
      case .mqtt(let filter):
        filter.forms.map {
          row("mqtt.topic", spelled($0), rank: binding.channel.specificity(of: $0))
        }
      case .http: []
      }
    }
    return rows.sorted { $1.rank.lexicographicallyPrecedes($0.rank) }.map(\.text)
  }

  /// Each level is the texts between its wildcards.
  private func spelled(_ form: ChannelForm) -> String {
    let levels = form.levels.map { level in
      dialect.strings(
        level.parts.split(omittingEmptySubsequences: false) { $0.byte == nil }.map {
          String(decoding: $0.compactMap(\.byte), as: UTF8.self)
        })
    }
    return dialect.list(
      levels + (form.allowsPrefix ? ["allows_prefix = true"] : [])
        + (form.allowsSuffix ? ["allows_suffix = true"] : []))
  }
}

extension WireUUID {
  /// Without Bluetooth's base, if it has that.
  fileprivate var asWiresharkSpellsIt: String {
    guard low == 0x8000_0080_5F9B_34FB, high & 0xFFFF_FFFF == 0x1000 else { return description }
    return (high >> 32).hexDigits(high >> 48 == 0 ? 4 : 8)
  }
}
