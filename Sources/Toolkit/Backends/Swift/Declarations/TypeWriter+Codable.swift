import WirejigCompiler

extension TypeWriter {
  /// What Swift would make by itself takes a stored null for an absent field.
  func writeCodable(_ fields: [ValueField]) {
    guard type.schema.conformances.contains("Codable"),
      fields.contains(where: { $0.isOptional && $0.type.isNullable })
    else { return }
    let forms =
      fields.map { (names.type($0.type), $0.isOptional, $0.type.isNullable) }
      + [("JSONObject", false, false)]
    code.gap()
    code.block("private enum CodingKeys: Swift.CodingKey") {
      for name in storedNames { code.line("case \(name)") }
    }
    code.gap()
    code.documentation(["Reads a stored value, in which absent and null differ."])
    code.block("public init(from decoder: any Swift.Decoder) throws") {
      code.line("let stored = try decoder.container(keyedBy: CodingKeys.self)")
      for (name, (swiftType, isOptional, isNullable)) in zip(storedNames, forms) {
        let read =
          isNullable
          ? "stored.decodeIfPresent(\(swiftType.dropLast()).self, forKey: .\(name))"
          : "stored.decode\(isOptional ? "IfPresent" : "")(\(swiftType).self, forKey: .\(name))"
        code.line(
          isNullable && isOptional
            ? "self.\(name) = try stored.contains(.\(name)) ? .some(\(read)) : .none"
            : "self.\(name) = try \(read)")
      }
    }
    code.gap()
    code.documentation(["Stores the value."])
    code.block("public func encode(to encoder: any Swift.Encoder) throws") {
      code.line("var stored = encoder.container(keyedBy: CodingKeys.self)")
      for (name, (_, isOptional, _)) in zip(storedNames, forms) {
        code.line(
          "try stored.encode\(isOptional ? "IfPresent" : "")(self.\(name), forKey: .\(name))")
      }
    }
  }
}
