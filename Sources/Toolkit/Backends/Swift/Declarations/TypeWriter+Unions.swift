import WirejigCompiler

extension TypeWriter {
  func writeUnion(_ cases: [ValueCase]) {
    let isIndirect = cases.compactMap(\.payload).contains(where: type.isContained)
    let measured = cases.compactMap { own in
      own.heldValue?.steps == nil ? own.notes.unit.map { (own.name, $0) } : nil
    }
    // Swift prints any other union well enough by itself.
    let prints = !measured.isEmpty || cases.contains { $0.heldValue?.isNullable == true }
    code.nonexhaustive()
    code.block(
      "public \(isIndirect ? "indirect " : "")enum \(name): \(conformances(prints ? ["WirejigBinary.WireUnion"] : []))"
    ) {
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
      code.nonexhaustive()
      code.block("public enum Case: Swift.CaseIterable, Hashable, Sendable") {
        for valueCase in cases { code.line("case \(member(valueCase.name))") }
      }
      for valueCase in cases { writeAccessor(for: valueCase) }
      writeChannels()
      writePrintedUnits(measured)
      writeMirror()
      writeActiveCase(cases)
      if type.format == .binary { writeBinaryUnion(cases) } else { writeJSONCodec() }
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

  private func writeAccessor(for valueCase: ValueCase) {
    guard let held = valueCase.heldValue else { return }
    let name = member(valueCase.name)
    code.gap()
    code.documentation(["What it holds, if it is this case."])
    code.line(
      "@inlinable public var \(name): \(names.type(held))? { if case .\(name)(let value) = self { Swift.Optional(value) } else { nil } }"
    )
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
}
