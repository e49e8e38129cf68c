/// Phrases that error messages share.
package enum Wording {
  /// `1 byte`, `2 bytes`.
  package static func count(_ count: some BinaryInteger, _ noun: String) -> String {
    count == 1 ? "1 \(noun)" : "\(count) \(noun)s"
  }

  /// `0x0a`, padded to whole bytes.
  package static func hex(_ value: some BinaryInteger) -> String {
    let digits = String(value.magnitude, radix: 16)
    return (value < 0 ? "-0x" : "0x") + (digits.utf8.count % 2 == 1 ? "0" : "") + digits
  }

  /// `4f 4b ("OK")`: in hex, and as text too if it is some.
  static func constant(_ bytes: [UInt8]) -> String {
    let isText = bytes.count > 1 && bytes.allSatisfy { $0 >= 0x20 && $0 < 0x7F }
    let text = isText ? " (\"\(String(decoding: bytes, as: UTF8.self))\")" : ""
    return Hex.string(bytes, separator: " ") + text
  }

  /// `a, b or c`.
  package static func list(_ items: [String], _ conjunction: String = "or") -> String {
    guard let last = items.last, items.count > 1 else { return items.first ?? "nothing" }
    return "\(items.dropLast().joined(separator: ", ")) \(conjunction) \(last)"
  }

  /// Text from outside in quotes, cut to a readable length and safe to print.
  package static func quote(_ text: String) -> String {
    let longest = 60
    var quoted = "\""
    for (index, scalar) in text.unicodeScalars.enumerated() {
      if index == longest { return quoted + "…\"" }
      quoted += scalar == "\"" || scalar == "\\" ? "\\\(scalar)" : printable(scalar)
    }
    return quoted + "\""
  }

  /// Escapes what would steer a terminal or reorder a line, and what XML has no spelling for.
  package static func printable(_ scalar: Unicode.Scalar) -> String {
    switch scalar.value {
    case 0x09: "\\t"
    case 0x0A: "\\n"
    case 0x0D: "\\r"
    case 0..<0x20, 0x7F...0x9F, 0x061C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069, 0xFEFF,
      0xFFFE, 0xFFFF:
      "\\u"
        + Hex.string([UInt8(scalar.value >> 8), UInt8(truncatingIfNeeded: scalar.value)])
    default: String(scalar)
    }
  }
}
