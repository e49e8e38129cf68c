import WirejigCompiler

extension TypeWriter {
  func writeEnum(_ cases: [ValueCase], raw: ValueType, isOpen: Bool) {
    code.nonexhaustive()
    code.block("public enum \(name): \(conformances(["Hashable", "Swift.CaseIterable"]))") {
      for valueCase in cases {
        code.documentation(remarks(valueCase.notes, valueCase.versions, of: type.versions))
        code.line("case \(member(valueCase.name))")
      }
      if isOpen {
        code.documentation(["A value that the version does not list."])
        code.line("case \(member(Shape.unknownKey))(\(names.type(raw)))")
        code.gap()
        code.documentation(["The cases that the spec lists, in any version."])
        let known = cases.map { "Self.\(member($0.name))" }.joined(separator: ", ")
        code.line("public static var allCases: [Self] { [\(known)] }")
      }
      writeChannels()
      raw == .string ? writeJSONCodec() : writeIntegerCodec(raw: names.type(raw))
    }
  }

  private func writeIntegerCodec(raw: String) {
    function(
      about: "The case that a version gives this number; nil if there is none.",
      "@inlinable public init?(wireValue: \(raw), \(versionParameter))", .caseOfRaw)
    function(
      about: "The number that a version gives this case.",
      "@inlinable public func wireValue(\(versionParameter))", .rawOfCase, returning: raw)
    guard type.isMessage, let version = type.versions.first else { return }
    writeWrapper(around: .named(TypeReference(type, version: version)), at: "self")
  }
}
