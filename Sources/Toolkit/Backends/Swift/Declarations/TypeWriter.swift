import WirejigCompiler
import WirejigCore

/// Writes the declaration of one named type. Each kind of type has an extension of its own.
struct TypeWriter {
  let type: NamedType
  let code: Code
  let names: SwiftNames
  let tables: Tables
  /// Each form that a binary field or case has, in any version.
  let forms: [String: [BinaryType]]
  private let accesses: [String: Access]

  init(type: NamedType, code: Code, names: SwiftNames, tables: Tables) {
    (self.type, self.code, self.names, self.tables) = (type, code, names, tables)
    var forms: [String: [BinaryType]] = [:]
    for case let layout? in type.layouts {
      for field in layout.binaryStruct?.fields ?? [] where field.isValue {
        forms[field.name, default: []].append(field.type)
      }
      for item in layout.binaryUnion?.cases ?? [] {
        forms[item.name, default: []].append(item.body)
      }
    }
    (self.forms, accesses) = (forms, forms.mapValues { Access($0) })
  }

  func access(of member: String) -> Access { accesses[member] ?? .owned }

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
      case .binary: isSelfDelimiting ? "SelfDelimitingMessage" : "BinaryMessage"
      case nil: type.isMessage ? "SelfDelimitingMessage" : ""
      default: "JSONMessage"
      }
    let basics =
      standsAlone && !message.isEmpty ? ["WirejigCore.\(message)"] : ["Sendable", "Equatable"]
    let more = Set(extra + type.schema.conformances)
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

  /// Writes a function whose body `build` makes once for each version. Versions with the same body share it.
  /// - Parameter summary: Its doc comment, unless it has that of a protocol's requirement.
  func function(
    about summary: String = "", _ signature: String, _ direction: Body.Direction?,
    returning result: String? = nil,
    ifAbsent absent: String? = nil, _ build: (Body, Layout) -> Void
  ) {
    var arms: [(versions: [Int], lines: [Code.Line])] = []
    var twins: [[String]: Int] = [:]
    for (version, layout) in type.layouts.enumerated() {
      // A case's struct is only reached in the versions that have the case.
      guard layout != nil || type.parent == nil else { continue }
      let body = Body(self)
      let lines = body.finish(direction) {
        guard let layout else {
          return body.code.line(
            absent
              ?? "throw .notInVersion(version\(direction == .decode ? ", at: input.offset" : ""))")
        }
        build(body, layout)
      }
      let index = twins[lines.map(\.text)] ?? arms.count
      if index == arms.count { arms.append(([], lines)) }
      twins[lines.map(\.text)] = index
      arms[index].versions.append(version)
    }
    code.gap()
    code.documentation([summary])
    code.block(
      signature + (direction.map { " throws(\($0.errorType))" } ?? "")
        + (result.map { " -> \($0)" } ?? "")
    ) {
      guard arms.count > 1 else { return code.append(arms.first?.lines ?? []) }
      let members = SwiftNames.versions(of: type.schema)
      code.select(
        "version",
        arms.map { arm in
          (
            arm.versions.map { ".\(members[$0])" }.joined(
              separator: ", "), { code.append(arm.lines) }
          )
        })
    }
  }

  /// The parameters after `version:`, for a signature.
  func parameterList(withDefaults: Bool = false) -> String {
    zip(type.parameters, Body(self).parameterLocals).map { parameter, local in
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
    zip(type.parameters, Body(self).parameterLocals).map { ", \(Self.label(of: $0)): \($1)" }
      .joined()
  }

  static func label(of parameter: Parameter) -> String {
    let label = Identifiers.memberName(parameter.name)
    return ["inout", "var", "let", "self", "init"].contains(label) ? label + "_" : label
  }

  /// Marks an enum as one that later versions of the spec may add cases to.
  func writeNonexhaustive() {
    code.line("#if hasAttribute(nonexhaustive)")
    code.indented { code.line("@nonexhaustive") }
    code.line("#endif")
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
