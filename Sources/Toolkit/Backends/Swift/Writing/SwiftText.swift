import WirejigCore

/// The two forms in which text from a spec may enter Swift code.
extension String {
  var swiftLiteral: String {
    let isPlain = unicodeScalars.allSatisfy { (0x20..<0x7F).contains($0.value) }
    if isPlain, contains("\""), !contains("#") { return "#\"\(self)\"#" }
    let escaped = unicodeScalars.map { scalar in
      switch scalar {
      case "\"", "\\": "\\\(scalar)"
      case " "..."~": String(scalar)
      default: "\\u{\(String(scalar.value, radix: 16))}"
      }
    }
    return "\"\(escaped.joined())\""
  }

  /// Text to follow `//`, with nothing that would end the line or reorder it.
  var swiftComment: String { unicodeScalars.map(Wording.printable).joined() }
}
