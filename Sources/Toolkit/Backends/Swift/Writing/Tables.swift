import WirejigCompiler
import WirejigCore

/// The keys, names, selectors and patterns that a namespace builds once, each under one name.
final class Tables {
  private var entries: [(name: String, value: String)] = []
  private var spotters: [(name: String, lines: [String])] = []
  /// The name of each entry's value and each spotter's lines.
  private var known: [[String]: String] = [:]
  private var protobufTables: [ObjectIdentifier: String] = [:]
  private var takenNames: Set<String> = []

  func keys(_ table: KeyTable, of type: NamedType) -> String {
    let aliases = table.aliases.map { "(\($0.swiftLiteral), \($1))" }
    let names = table.keys.map(\.[0]).swiftLiteral
    return add(
      type, "Keys",
      "WirejigCore.JSONKeys(\(names)\(aliases.isEmpty ? "" : ", aliases: [\(aliases.joined(separator: ", "))]"))"
    )
  }

  /// A function that tells the short keys by constants, which is faster than a table; nil if none is short.
  func spotter(_ keys: [String], of type: NamedType) -> String? {
    // Past so many comparisons, the table's hash is faster.
    let lines = keys.prefix(32).enumerated().compactMap { index, key -> String? in
      let spelling = Array((JSONValue.string(key).description + ":").utf8.dropFirst())
      guard spelling.count <= JSONKeyAhead.longest + 2 else { return nil }
      let words = stride(from: 0, to: spelling.count, by: 8).map {
        spelling[$0...].prefix(8).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }.hexLiteral
      }
      let take =
        "key.take(\(index), spelled: \(words.joined(separator: ", ")), count: \(spelling.count))"
      return "if \(take) { return \(index) }"
    }
    guard !lines.isEmpty else { return nil }
    if let name = known[lines] { return "Tables.\(name)" }
    let name = freeName(type, "Spotter")
    spotters.append((name, lines))
    known[lines] = name
    return "Tables.\(name)"
  }

  func names(_ names: CaseNames, of type: NamedType) -> String {
    add(type, "Names", "WirejigCore.JSONNames\(Self.arguments(names))")
  }

  func selector(_ selection: CaseSelection, of type: NamedType) -> String {
    let arguments =
      switch selection {
      case .tagKey(let key, let others, let names):
        "tagKey: \(key.swiftLiteral), \(others.isEmpty ? "" : "also: \(others.swiftLiteral), ").init\(Self.arguments(names))"
      case .onlyKey(let names): "onlyKey: .init\(Self.arguments(names))"
      case .shapes(let shapes):
        Self.list(
          shapes.map { shape in
            let constants = shape.constants.sorted { $0.key < $1.key }.map {
              "\($0): \($1.swiftLiteral)"
            }
            let arguments = [
              Self.list(shape.kinds.map { ".\($0)" }),
              shape.keys.isEmpty ? nil : "keys: \(shape.keys.swiftLiteral)",
              constants.isEmpty ? nil : "constants: \(Self.list(constants))",
            ]
            return ".init(\(arguments.compactMap { $0 }.joined(separator: ", ")))"
          })
      }
    return add(type, "Selector", "WirejigCore.JSONSelector(\(arguments))")
  }

  func selector(_ selector: BinarySelector, of type: NamedType) -> String {
    let signs = selector.signs.map { sign in
      switch sign {
      case .prefix(let bytes): ".prefix(\(bytes.swiftLiteral))"
      case .size(let size): ".size(\(size))"
      case .always: ".always"
      }
    }
    return add(
      type, "Selector",
      "WirejigBinary.BinarySelector(\(Self.list(signs)), runsToEnd: \(selector.runsToEnd))")
  }

  func pattern(_ pattern: TextPattern, of type: NamedType) -> String {
    let rows = Hex.string(pattern.rows.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] })
    return add(
      type, "Pattern",
      "WirejigBinary.TextPattern(\(pattern.source.swiftLiteral), columns: \"\(Hex.string(pattern.columns))\", rows: \"\(rows)\")"
    )
  }

  /// Any other than a CRC is fastest where the compiler sees its parameters.
  func checksum(_ checksum: Checksum, of type: NamedType) -> String {
    guard case .crc = checksum.method else { return checksum.swiftLiteral }
    return add(type, "CRC", "\(checksum.swiftLiteral).withTable")
  }

  func coding(_ coding: Coding, of type: NamedType) -> String {
    add(type, "Coding", "WirejigBinary.Coding\(coding.swiftLiteral)")
  }

  func marker(_ marker: Marker, of type: NamedType) -> String {
    guard case .notANumber(let order) = marker.match else {
      return add(
        type, "Marker",
        "WirejigBinary.Marker(\(marker.bytes.swiftLiteral), isWhole: \(marker.match == .whole))")
    }
    return add(
      type, "Marker",
      "WirejigBinary.Marker(notANumber: \(marker.bytes.count), \(order.swiftLiteral))")
  }

  /// What paths call a struct's fields, by the index of their keys.
  func labels(_ labels: [String], of type: NamedType) -> String {
    add(type, "Labels", "\(labels.swiftLiteral) as [String]")
  }

  /// A member of `TextSyntax`, with its dot.
  func syntax(_ syntax: TextSyntax, of type: NamedType) -> String {
    switch syntax.kind {
    case .json: ".json"
    case .form(let lists): ".form(lists: \(lists.swiftLiteral))"
    case .envelope(let headers): ".envelope(headers: \(headers.swiftLiteral))"
    case .word: ".word"
    case .cbor: ".cbor"
    case .protobuf(let table, let message):
      ".protobuf(\(name(of: table, for: type)), message: \(message))"
    }
  }

  private func name(of table: ProtobufTable, for type: NamedType) -> String {
    if let name = protobufTables[ObjectIdentifier(table)] { return name }
    let messages = table.messages.map { fields in
      Self.list(fields.map { ".init(\($0.number), .\($0.kind), \($0.rule.swiftLiteral))" })
    }
    let name = add(type, "Messages", "WirejigCore.ProtobufTable(\(Self.list(messages)))")
    protobufTables[ObjectIdentifier(table)] = name
    return name
  }

  /// A constant run of bytes, which as a literal in place would be allocated on each use.
  func bytes(_ bytes: [UInt8], of type: NamedType) -> String {
    add(type, "Bytes", "\(bytes.swiftLiteral) as [UInt8]")
  }

  func write(to code: Code) {
    guard !entries.isEmpty else { return }
    code.gap()
    code.block("@usableFromInline enum Tables") {
      for entry in entries {
        code.line("@usableFromInline static let \(entry.name) = \(entry.value)")
      }
      for spotter in spotters {
        code.gap()
        code.line(
          "// The numbers spell each key, its closing quote and a colon, with the first byte lowest."
        )
        code.block(
          "@inline(__always) static func \(spotter.name)(_ key: inout WirejigCore.JSONKeyAhead) -> Int"
        ) {
          for line in spotter.lines + ["return -1"] { code.line(line) }
        }
      }
    }
  }

  private func add(
    _ type: NamedType, _ suffix: String, _ value: String
  ) -> String {
    if let name = known[[value]] { return "Tables.\(name)" }
    let name = freeName(type, suffix)
    entries.append((name, value))
    known[[value]] = name
    return "Tables.\(name)"
  }

  private func freeName(_ type: NamedType, _ suffix: String) -> String {
    let words = [type.parent?.name ?? "", type.name == Shape.unknownKey ? "unknown" : type.name]
      .map(Identifiers.typeName)
    let stem = Identifiers.memberName(words.joined() + suffix)
    var (name, number) = (stem, 1)
    while !takenNames.insert(name).inserted {
      (name, number) = ("\(stem)\(number + 1)", number + 1)
    }
    return name
  }

  private static func list(_ items: [String]) -> String { "[\(items.joined(separator: ", "))]" }

  private static func arguments(_ names: CaseNames) -> String {
    let options =
      (names.isOpen ? ", open: true" : "") + (names.ignoresCase ? ", ignoringCase: true" : "")
    return "(\(list(names.spellings.map { list($0.map(\.swiftLiteral)) }))\(options))"
  }
}

extension ProtobufField.Rule {
  fileprivate var swiftLiteral: String {
    if case .map(let key) = self { ".map(key: .\(key))" } else { ".\(self)" }
  }
}
