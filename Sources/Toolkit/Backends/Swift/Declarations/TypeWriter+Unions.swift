import WirejigCompiler
import WirejigCore

extension TypeWriter {
  func writeUnion(_ cases: [ValueCase]) {
    let isIndirect = cases.compactMap(\.payload).contains(where: type.isContained)
    writeNonexhaustive()
    code.block("public \(isIndirect ? "indirect " : "")enum \(name): \(conformances())") {
      for valueCase in cases {
        let unknown =
          valueCase.name == Shape.unknownKey ? ["What the version does not list, as it came."] : []
        code.documentation(
          unknown
            + remarks(
              valueCase.notes, valueCase.versions, of: type.versions, value: valueCase.payload))
        code.line(
          "case \(member(valueCase.name))\(valueCase.heldValue.map { "(\(names.type($0)))" } ?? "")"
        )
      }
      for valueCase in cases { writeFactory(for: valueCase) }
      code.gap()
      code.documentation(["The cases without their values."])
      writeNonexhaustive()
      code.block("public enum Case: Hashable, Sendable") {
        for valueCase in cases { code.line("case \(member(valueCase.name))") }
      }
      writeActiveCase(cases)
      if type.format == .binary { writeBinaryUnion(cases) } else { writeJSONUnion(cases) }
      for inner in type.caseStructs where !inner.isBare {
        TypeWriter(type: inner, code: code, names: names, tables: tables).write()
      }
    }
  }

  func writeActiveCase(_ cases: [ValueCase]) {
    code.gap()
    code.documentation(["The case without its value."])
    code.block("@inlinable public var activeCase: Case") {
      code.line("switch self {")
      for valueCase in cases {
        code.line("case .\(member(valueCase.name)): Case.\(member(valueCase.name))")
      }
      code.line("}")
    }
  }

  /// Lets a caller write `.setLimit(limit: 5)` for `.setLimit(.init(limit: 5))`.
  private func writeFactory(for valueCase: ValueCase) {
    guard let inner = valueCase.heldValue?.reference?.type, inner.parent === type else { return }
    let writer = TypeWriter(type: inner, code: code, names: names, tables: tables)
    let arguments = writer.storedNames.map { "\(Identifiers.bare($0)): \($0)" }
    code.gap()
    code.documentation(["Builds the case from its fields."])
    code.block(
      "@inlinable public static func \(member(valueCase.name))(\(writer.initializerParameters)) -> Self"
    ) {
      code.line(
        ".\(member(valueCase.name))(\(names.name(inner))(\(arguments.joined(separator: ", "))))")
    }
  }

  /// Writes the arm of a decoder that sets `self` to a case.
  func assign(_ valueCase: ValueCase, in body: Body, _ read: (ValueType) -> String) {
    guard let payload = valueCase.payload, payload.reference?.type.isBare != true else {
      return body.code.line("self = .\(member(valueCase.name))")
    }
    let value = read(payload)
    if valueCase.heldValue == nil { body.code.line("_ = \(value)") }
    body.code.line(
      "self = .\(member(valueCase.name))\(valueCase.heldValue == nil ? "" : "(\(value))")")
  }

  /// Writes a `switch` over `self`, with `write` writing the value of each case that the version has.
  func writeEachCase(
    _ cases: [ValueCase], present: [String], in body: Body,
    _ write: (Int, String?, ValueType) -> Void
  ) {
    let held = cases.filter { $0.heldValue != nil }.map(\.name)
    let indices = Dictionary(uniqueKeysWithValues: zip(present, 0...))
    body.switchOnSelf(cases.map(\.name), present: present, binding: held) { name, local in
      guard let valueCase = type.valueCase(named: name),
        let payload = valueCase.payload,
        let index = indices[name]
      else { return }
      body.path(name)
      let value = valueCase.heldValue == nil ? "\(names.type(payload))()" : local
      write(index, payload.reference?.type.isBare == true ? nil : value, payload)
    }
  }

  private func writeJSONUnion(_ cases: [ValueCase]) {
    writeJSONCodec { body, layout in
      guard case .jsonUnion(let union) = layout.body else { return }
      let arms = union.cases.enumerated().map { index, own in
        (
          "\(index)",
          {
            guard let valueCase = type.valueCase(named: own.name) else { return }
            assign(valueCase, in: body) { payload in
              guard union.wrappingKey(of: own) != nil else {
                return body.read(own.body, as: payload, hint: "value")
              }
              return body.scanning("try input.onlyMember", payload, hint: "value") {
                body.read(own.body, as: payload, hint: "value")
              }
            }
          }
        )
      }
      body.code.select("try \(tables.selector(union, of: type)).select(input)", arms)
    } write: { body, layout in
      guard case .jsonUnion(let union) = layout.body else { return }
      let start = body.mark("start", in: "output")
      writeEachCase(cases, present: union.cases.map(\.name), in: body) { index, value, payload in
        let own = union.cases[index]
        if let key = union.wrappingKey(of: own) {
          body.code.line("try output.beginObject()")
          body.writeMember(key)
        }
        body.write(value ?? "", payload, as: own.body, hint: "value")
        if union.wrappingKey(of: own) != nil { body.code.line("output.endObject()") }
        if own.mayBeMisread {
          body.code.line(
            "try \(tables.selector(union, of: type)).verify(\(index), in: output, since: \(start))")
        }
      }
    }
  }
}

extension ValueCase {
  /// The case's associated value; nil if it declares no fields in any version.
  var heldValue: ValueType? {
    guard let type = payload?.reference?.type, type.parent != nil,
      case .structure(let fields, false) = type.shape, fields.isEmpty
    else { return payload }
    return nil
  }
}

extension NamedType {
  /// Whether it is the struct of a binary case that has no bytes and checks nothing.
  var isBare: Bool {
    parent != nil
      && layouts.compactMap { $0 }.allSatisfy {
        $0.binaryStruct.map { $0.steps.count == 1 && !$0.ignoresTrailingBytes } ?? false
      }
  }
}
