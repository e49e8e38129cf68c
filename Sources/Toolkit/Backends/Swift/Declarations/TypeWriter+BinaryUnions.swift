import WirejigCompiler

/// A union with a leading tag has its tag and its body apart, so that a struct can hold the tag.
extension TypeWriter {
  private var hasTag: Bool { layouts.contains { $0.binaryUnion?.tag != nil } }

  func writeBinaryUnion(_ cases: [ValueCase]) {
    code.gap()
    code.documentation(["Copies a view, so that the value can outlive the bytes."])
    code.block("@inlinable public init(_ view: View)") {
      code.line("switch view {")
      for valueCase in cases {
        let name = member(valueCase.name)
        let copy = valueCase.heldValue.map {
          "(\(names.copy("value", $0, holding(of: valueCase.name))))"
        }
        code.line("case .\(name)\(copy == nil ? "" : "(let value)"): self = .\(name)\(copy ?? "")")
      }
      code.line("}")
    }
    writeBinaryWriter()
    if hasTag { writeTagAndBody() }
    code.gap()
    code.documentation([
      "The same cases, checked once and left in place. It is valid only while the bytes are."
    ])
    code.nonexhaustive()
    code.block("public enum View\(viewConformance)") {
      for valueCase in cases {
        code.line(
          "case \(member(valueCase.name))\(valueCase.heldValue.map { "(\(names.type($0, holding(of: valueCase.name))))" } ?? "")"
        )
      }
      writeActiveCase(cases)
      writeViewParser()
      guard hasTag else { return }
      let tag = "tag: \(type.tagKind.swiftType), at tagOffset: Int"
      function(
        about: "For generated code that has read the tag already.",
        "\(viewInlining) public init(parsing input: inout ByteReader, \(tag), version: Version\(parameterList()))",
        .readBody)
    }
  }

  private func writeTagAndBody() {
    function(
      about: "The tag that a version gives this case.", "public func wireTag(\(versionParameter))",
      .tag,
      returning: type.tagKind.swiftType)
    function(
      about: "For generated code that writes the tag itself.",
      "public func writeBody(to output: inout ByteWriter, version: Version\(parameterList()))",
      .writeBody)
  }
}
