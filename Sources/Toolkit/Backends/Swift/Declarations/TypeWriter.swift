import WirejigCompiler
import WirejigCore

/// Writes the declaration of one named type. Each kind of type has an extension of its own.
struct TypeWriter {
  let type: NamedType
  let code: Code
  let names: SwiftNames
  let tables: Tables
  private let holdings: [String: Holding]

  init(type: NamedType, code: Code, names: SwiftNames, tables: Tables) {
    (self.type, self.code, self.names, self.tables) = (type, code, names, tables)
    holdings = type.holdings
  }

  func holding(of member: String) -> Holding { holdings[member] ?? .owned }

  var name: String { names.ownName(type) }
  var layouts: [Layout] { type.layouts.compactMap { $0 } }

  /// Whether it can be decoded and encoded alone, with nothing more than a version.
  var standsAlone: Bool {
    type.parent == nil && type.parameters.allSatisfy { $0.defaultValue != nil }
  }

  var isSelfDelimiting: Bool {
    layouts.allSatisfy { !$0.extent.runsToEnd && $0.extent.minimum > 0 }
  }

  func write() {
    code.gap()
    let senders = type.senders.isEmpty ? "" : "Sent by \(Wording.list(type.senders, "and"))."
    let own =
      type.parent == nil
      ? remarks(type.notes, type.versions, of: Array(type.layouts.indices))
      : ["The fields of `\(member(type.name, of: type.parent))`."]
    code.documentation(own + [senders])
    switch type.shape {
    case .enumeration(let cases, let raw, let isOpen): writeEnum(cases, raw: raw, isOpen: isOpen)
    case .structure(let fields, let keepsUnknownKeys):
      writeStruct(fields, keepsUnknownKeys: keepsUnknownKeys)
    case .union(let cases): writeUnion(cases)
    case .alias(let value): writeAlias(value)
    }
  }

  func member(_ name: String, of other: NamedType? = nil) -> String {
    names.member(name, of: other ?? type)
  }

  /// The list after the type's name.
  func conformances(_ extra: [String] = []) -> String {
    let message =
      switch type.format {
      case .binary: "WirejigBinary.\(isSelfDelimiting ? "SelfDelimiting" : "Binary")Message"
      case nil: type.isMessage ? "WirejigBinary.SelfDelimitingMessage" : ""
      default: "WirejigCore.JSONMessage"
      }
    let basics =
      standsAlone && !message.isEmpty ? [message] : ["Sendable", "Equatable"]
    let more = Set(
      extra + type.schema.conformances + (holdsSecrets ? ["WirejigBinary.SecretHolder"] : []))
    return (basics.filter { $0 != "Equatable" || !more.contains("Hashable") } + more.sorted())
      .joined(separator: ", ")
  }

  /// The paragraphs of a doc comment.
  func remarks(_ notes: Notes, _ versions: [Int], of all: [Int], value: ValueType? = nil)
    -> [String]
  {
    var facts = notes.unit.map { ["In \($0.swiftComment)."] } ?? []
    if versions != all {
      facts.append("Only in \(Wording.list(versions.map { type.schema.versions[$0] }, "and")).")
    }
    let caution =
      notes.isConvention ? "- Note: A convention of this spec, which no vendor documents." : ""
    return [notes.documentation, facts.joined(separator: " "), value?.stepsRemark ?? "", caution]
  }

  /// Writes a function whose body is one of the type's routines.
  /// - Parameter summary: Its doc comment, unless it has that of a protocol's requirement.
  func function(
    about summary: String = "", _ signature: String, _ purpose: Routine.Purpose,
    returning result: String? = nil
  ) {
    let printer = RoutinePrinter(self, purpose)
    let effects = purpose == .caseOfRaw ? "" : " throws(\(printer.errorType))"
    code.gap()
    code.documentation([summary])
    code.block(signature + effects + (result.map { " -> \($0)" } ?? ""), printer.printBody)
  }

  var versionParameter: String { SwiftNames.versionParameter(of: type.schema) }

  /// Writes a function that gives a constant for each version.
  func function(_ signature: String, giving constant: (Layout?) -> String) {
    let (constants, members) = (type.layouts.map(constant), SwiftNames.versions(of: type.schema))
    let groups = Dictionary(grouping: constants.indices) { constants[$0] }.values.sorted {
      $0[0] < $1[0]
    }
    code.gap()
    code.block(signature) {
      guard groups.count > 1 else { return code.line(constants[0]) }
      code.line("switch version {")
      for group in groups {
        let label = "case \(group.map { ".\(members[$0])" }.joined(separator: ", ")):"
        code.line(group == groups.last ? "default:" : label)
        code.indented { code.line(constants[group[0]]) }
      }
      code.line("}")
    }
  }

  /// What a function calls each of the type's parameters.
  private var parameterLocals: [String] {
    var locals = Locals()
    return type.parameters.map { locals.newName($0.name) }
  }

  /// The parameters after `version:`, for a signature.
  func parameterList(withDefaults: Bool = false) -> String {
    zip(type.parameters, parameterLocals).map { parameter, local in
      let label = Identifiers.bare(Self.label(of: parameter))
      let fallback =
        withDefaults
        ? parameter.defaultValue.map { " = \(names.literal($0, as: parameter.type))" } : nil
      return
        ", \(label == local ? label : "\(label) \(local)"): \(names.type(parameter.type))\(fallback ?? "")"
    }.joined()
  }

  /// The same parameters, handed on.
  var argumentList: String {
    zip(type.parameters, parameterLocals).map { ", \(Self.label(of: $0)): \($1)" }
      .joined()
  }

  static func label(of parameter: Parameter) -> String {
    let label = Identifiers.memberName(parameter.name)
    return ["inout", "var", "let", "self", "init"].contains(label) ? label + "_" : label
  }
}

extension ValueType {
  /// What a doc comment must say if Swift code sees raw integers here.
  var stepsRemark: String {
    steps.map {
      "Raw: the value is this × \($0.factor) + \($0.offset), which a `Double` could not hold exactly."
    } ?? ""
  }
}
