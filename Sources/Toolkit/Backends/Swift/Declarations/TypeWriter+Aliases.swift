import WirejigCompiler

/// Fields use what an alias stands for. To be a message of its own, it also gets a wrapper.
extension TypeWriter {
  func writeAlias(_ value: ValueType) {
    code.block("public struct \(name): \(conformances())") {
      code.documentation(["What the alias stands for.", value.stepsRemark])
      code.line(
        "\(type.isContained(in: value) ? "@WirejigBinary.Indirect " : "")public var value: \(names.type(value))"
      )
      code.gap()
      code.documentation(["Takes the value as it is. Encoding checks it."])
      code.line("@inlinable public init(value: \(names.type(value))) { self.value = value }")
      writeChannels()
      writeMirror()
      type.format == .binary ? writeWrapper(around: value, at: "self.value") : writeJSONCodec()
    }
  }

  /// The view and the writer of a type that is one binary value, stored at `place`.
  func writeWrapper(around value: ValueType, at place: String) {
    let holding = holding(of: "")
    code.gap()
    code.documentation(["Copies a view, so that the value can outlive the bytes."])
    code.line(
      "@inlinable public init(_ view: View) { \(place) = \(names.copy("view.value", value, holding)) }"
    )
    writeBinaryWriter()
    code.gap()
    code.documentation([
      "The same value, checked once and left in place. It is valid only while the bytes are."
    ])
    code.block("public struct View\(viewConformance)") {
      code.documentation(["What the alias stands for, in place."])
      code.line("public let value: \(names.type(value, holding))")
      writeViewParser()
    }
  }
}
