import WirejigCompiler
import WirejigCore

extension TypeWriter {
  func writeStruct(_ fields: [ValueField], keepsUnknownKeys: Bool) {
    code.block("public struct \(name): \(conformances(["WirejigBinary.WireStruct"]))") {
      for field in fields {
        code.documentation(
          remarks(field.notes, field.versions, of: type.versions, value: field.type))
        let box = type.isContained(in: field.type) ? "@WirejigBinary.Indirect " : ""
        code.line("\(box)public var \(member(field.name)): \(swiftType(of: field))")
      }
      if keepsUnknownKeys {
        code.documentation(["The keys that the spec does not declare, as they came."])
        code.line("public var \(member(Shape.unknownKey)): JSONObject")
      }
      code.gap()
      code.documentation(["Takes the fields as they are. Encoding checks them."])
      code.block("@inlinable public init(\(initializerParameters))") {
        for name in storedNames { code.line("self.\(name) = \(name)") }
      }
      writeRawAccessors(fields, withScales: true)
      writeUnits(of: fields)
      writeChannels()
      writeMirror()
      writeCodable(fields)
      guard type.format == .binary else { return writeJSONCodec() }
      writeCopy(of: fields)
      writeBinaryWriter()
      writeView(of: fields)
    }
  }

  /// The names of the stored properties.
  var storedNames: [String] {
    (type.shape.fields.map(\.name) + (type.keepsUnknownKeys ? [Shape.unknownKey] : [])).map {
      member($0)
    }
  }

  var initializerParameters: String {
    let fields = type.shape.fields.map { field in
      let fallback =
        field.isOptional ? "nil" : field.defaultValue.map { names.literal($0, as: field.type) }
      return "\(member(field.name)): \(swiftType(of: field))\(fallback.map { " = \($0)" } ?? "")"
    }
    return
      (fields + (type.keepsUnknownKeys ? ["\(member(Shape.unknownKey)): JSONObject = [:]"] : []))
      .joined(separator: ", ")
  }

  private func swiftType(of field: ValueField, _ holding: Holding = .owned) -> String {
    names.type(field.type, holding) + (field.isOptional ? "?" : "")
  }

  private func writeCopy(of fields: [ValueField]) {
    code.gap()
    code.documentation(["Copies a view, so that the value can outlive the bytes."])
    code.block("@inlinable public init(_ view: View)") {
      for field in fields {
        let (source, holding) = ("view.\(member(field.name))", holding(of: field.name))
        let copy =
          field.isOptional && holding != .owned
          ? "\(source).map { \(names.copy("$0", field.type, holding)) }"
          : names.copy(source, field.type, holding)
        code.line("self.\(member(field.name)) = \(copy)")
      }
    }
  }

  private func writeView(of fields: [ValueField]) {
    code.gap()
    code.documentation([
      "The same fields, checked once and left in place. It is valid only while the bytes are."
    ])
    code.block("public struct View\(viewConformance)") {
      for field in fields {
        code.line(
          "public let \(member(field.name)): \(swiftType(of: field, holding(of: field.name)))")
      }
      writeRawAccessors(fields)
      writeViewParser(
        tag: type.takesCaseTag ? ", tag: \(type.parent?.tagKind.swiftType ?? "")" : "")
    }
  }

  /// For each scaled field whose scale never changes, the integer on the wire.
  private func writeRawAccessors(_ fields: [ValueField], withScales: Bool = false) {
    let forms = layouts.map(\.integerForms)
    for field in fields {
      let integers = forms.flatMap { $0[field.name] ?? [] }
      if withScales { writeRange(of: field, integers) }
      guard let scale = integers.first??.machineScale,
        integers.allSatisfy({ $0?.machineScale == scale }),
        let raw = IntegerSet(integers.compactMap { $0?.kind.range }).bounds?.machineKind.swiftType
      else { continue }
      let source =
        field.isOptional && field.type != field.type.withoutNull
        ? "(self.\(member(field.name)) ?? nil)" : "self.\(member(field.name))"
      let isList = field.type.element != field.type
      if withScales, scale.divisor != 1 {
        code.gap()
        code.documentation([
          "The steps of `\(member(field.name))`. `rounding(_:)` puts a computed value on one."
        ])
        code.line(
          "@inlinable public static var \(member(SwiftNames.scaleKey(field.name))): WirejigBinary.Scale { \(scale.swiftLiteral) }"
        )
      }
      code.gap()
      code.documentation([
        "`\(member(field.name))` before scaling; nil if it has no value that the wire can hold."
      ])
      code.block(
        "@inlinable public var \(member(SwiftNames.rawKey(field.name))): \(isList ? "[\(raw)?]?" : "\(raw)?")"
      ) {
        let convert = "\(scale.swiftLiteral).raw(\(raw).self, for: \(isList ? "$0" : source))"
        code.line(
          isList
            ? "\(source)\(field.isOptional || field.type != field.type.withoutNull ? "?" : "").map { \(convert) }"
            : convert)
      }
    }
  }
}

extension NamedType {
  /// Whether a value holds this type in place, with no list or map between, so that it must be boxed.
  /// A struct is boxed only where no union on the way is.
  func isContained(in value: ValueType) -> Bool {
    let isUnion = !shape.cases.isEmpty
    var (pending, seen) = ([value], Set<ObjectIdentifier>())
    while let next = pending.popLast() {
      guard let type = next.withoutNull.reference?.type,
        seen.insert(ObjectIdentifier(type)).inserted
      else { continue }
      if type === self { return true }
      if case .alias(let inner) = type.shape { pending.append(inner) }
      pending +=
        type.shape.fields.map(\.type) + (isUnion ? type.shape.cases.compactMap(\.payload) : [])
    }
    return false
  }
}
