import WirejigCompiler
import WirejigCore

/// Declares the types of one protocol, inside its object.
struct KotlinTypes {
  let dialect: KotlinDialect
  let code: Code
  private var names: KotlinNames { dialect.names }

  /// A constructor of the JVM takes at most 255 words, of which `copy` needs some for itself.
  static func expectRoom(for type: NamedType) throws(UnfitForLanguage) {
    let fields = type.storedFields
    let wide = fields.count { field in
      let sort = type.sort(ofField: field.name)
      return sort == sort.plain && (field.type == .float64 || Term("", sort).tier != .small)
    }
    guard fields.count + wide + (fields.count + 31) / 32 + 2 > 255 else { return }
    throw UnfitForLanguage(
      description:
        "\(type.qualifiedName) has \(fields.count) fields, more than a Kotlin class can take on the JVM "
        + "(245, where each of 64 bits counts twice); move some into a struct of their own")
  }

  private struct Property {
    let name: String
    let sort: Sort
    var fallback: String?
    var remarks: [String] = []
    var isSecret = false
  }

  func write(_ type: NamedType) {
    code.gap()
    code.documentation(type.remarks)
    let name = names.ownName(of: type)
    switch type.shape {
    case .structure: writeClass(name, properties(of: type), entriesOf: type)
    case .alias(let value):
      writeClass(
        name, [Property(name: "value", sort: .value(value), isSecret: type.isAllSecret)],
        entriesOf: type)
    case .enumeration(let cases, _, false):
      code.braces("public enum class \(name)") {
        for own in cases {
          code.documentation(type.remarks(onCase: own.name))
          code.line(names.member(own.name, of: type) + ",")
        }
        if type.hasEntries { code.line(";") }
        writeEntries(of: type)
      }
    case .enumeration, .union:
      code.braces("public sealed interface \(name)") {
        for own in type.caseNames { writeCase(own, of: type) }
        writeEntries(of: type)
      }
    }
  }

  private func properties(of type: NamedType) -> [Property] {
    type.storedFields.map { field in
      let sort = type.sort(ofField: field.name)
      let fallback = field.defaultValue.map {
        dialect.fit(dialect.constant($0, field.type), to: sort).text
      }
      return Property(
        name: names.member(field.name, of: type), sort: sort,
        fallback: field.isOptional ? "null" : fallback,
        remarks: type.remarks(on: field), isSecret: type.isAllSecret || field.notes.isSecret)
    }
  }

  private func writeCase(_ name: String, of type: NamedType) {
    let isSecret =
      !type.isEnum && (type.isAllSecret || type.valueCase(named: name)?.notes.isSecret == true)
    let held = type.heldType(ofCase: name).map {
      [Property(name: "value", sort: .value($0), isSecret: isSecret)]
    }
    code.gap()
    code.documentation(type.remarks(onCase: name))
    writeClass(
      names.member(name, of: type), type.structure(ofCase: name).map(properties) ?? held ?? [],
      extending: " : \(names.name(of: type))")
  }

  private func writeClass(
    _ name: String, _ properties: [Property], extending parent: String = "",
    entriesOf type: NamedType? = nil
  ) {
    let hasBytes = properties.contains { $0.sort.type.innermost == .bytes }
    let hasDescription = hasBytes || properties.contains(where: \.isSecret)
    var head = "public data object \(name)\(parent)"
    if !properties.isEmpty {
      code.line("public data class \(name)(")
      code.indented {
        for property in properties {
          code.documentation(property.remarks)
          code.line(
            "public val \(property.name): \(dialect.type(property.sort))\(property.fallback.map { " = \($0)" } ?? ""),"
          )
        }
      }
      head = ")\(parent)"
    }
    guard hasDescription || type?.hasEntries == true else { return code.line(head) }
    code.braces(head) {
      if hasBytes { writeEquality(name, properties) }
      if hasDescription {
        let shown = properties.map { property in
          let value = "this.\(property.name)"
          return
            "\(dialect.string(property.name.filter { $0 != "`" })) to \(property.isSecret ? "masked(\(value))" : value)"
        }
        code.gap()
        code.line(
          "override fun toString(): String = describeFields(\"\(name)\", \(shown.joined(separator: ", ")))"
        )
      }
      if let type { writeEntries(of: type, isObject: properties.isEmpty) }
    }
  }

  /// A data class would compare arrays by their identity.
  private func writeEquality(_ name: String, _ properties: [Property]) {
    func all(of owner: String) -> String { dialect.list(properties.map { "\(owner).\($0.name)" }) }
    code.line(
      "override fun equals(other: Any?): Boolean = other is \(name) && same(\(all(of: "this")), \(all(of: "other")))"
    )
    code.gap()
    code.line("override fun hashCode(): Int = hashOf(\(all(of: "this")))")
  }

  /// - Parameter isObject: It has no companion.
  private func writeEntries(of type: NamedType, isObject: Bool = false) {
    guard type.hasEntries else { return }
    let (schema, own) = (type.schema, names.parameters(of: type))
    let versions = names.versions(of: schema)
    let parameters =
      (schema.hasVersions
        ? ["version: Version" + (schema.defaultVersion.map { " = Version.\(versions[$0])" } ?? "")]
        : [])
      + zip(own, type.parameters).map { name, parameter in
        let sort = Sort.value(parameter.type)
        let fallback = parameter.defaultValue.map {
          " = " + dialect.fit(dialect.constant($0, parameter.type), to: sort).text
        }
        return "\(name): \(dialect.type(sort))\(fallback ?? "")"
      }
    let arguments = (schema.hasVersions ? ["version.ordinal"] : []) + own
    func write(
      _ summary: String, _ name: String, _ parameters: [String], _ result: String,
      _ arguments: [String]
    ) {
      code.gap()
      code.documentation([summary])
      code.line("public fun \(name)(\(parameters.joined(separator: ", "))): \(result) =")
      code.indented { code.line(dialect.call(on: names.codec(of: type), name, arguments)) }
    }
    func writeDecoders() {
      write(
        "Reads one whole message, or throws [DecodeException].", "decode",
        ["bytes: ByteArray"] + parameters,
        names.name(of: type), ["bytes"] + arguments)
      guard type.hasStream else { return }
      write(
        "A decoder for messages that arrive in any pieces.", "stream",
        parameters + ["maximumSize: Int = 1 shl 20"],
        "StreamDecoder<\(names.name(of: type))>", ["maximumSize"] + arguments)
    }
    write(
      "Its bytes, or else [EncodeException]. With [rounding] a scaled value goes to its nearest step.",
      "encode",
      parameters + ["rounding: Boolean = false"], "ByteArray", ["this", "rounding"] + arguments)
    guard !isObject else { return writeDecoders() }
    code.gap()
    code.braces("public companion object", writeDecoders)
  }
}
