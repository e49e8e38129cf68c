import WirejigCore

/// The path of an HTTP binding: `{name}` is any text without a slash, a leading `...` any prefix.
struct PathPattern {
  private let allowsPrefix: Bool
  /// Nil stands for a `{name}`.
  private var parts: [UInt8?] = []

  init(_ text: String) {
    allowsPrefix = text.hasPrefix("...")
    var rest = text.utf8.dropFirst(allowsPrefix ? 3 : 0)
    while let byte = rest.popFirst() {
      if byte == .ascii("{"), let close = rest.firstIndex(of: .ascii("}")) {
        parts.append(nil)
        rest = rest[close...].dropFirst()
      } else {
        parts.append(byte)
      }
    }
  }

  var literalCount: Int { parts.filter { $0 != nil }.count }

  /// Follows every way to match at once, so that no path makes it backtrack.
  func matches(_ path: String) -> Bool {
    var reached = [true] + parts.map { _ in false }
    for byte in Self.unescaped(path) {
      for index in parts.indices.reversed() {
        reached[index + 1] =
          parts[index].map { reached[index] && $0 == byte }
          ?? (byte != .ascii("/") && (reached[index] || reached[index + 1]))
      }
      reached[0] = allowsPrefix
    }
    return reached[parts.count]
  }

  /// Undoes percent-encoding, but for that of a slash, which must not end a segment.
  private static func unescaped(_ path: String) -> [UInt8] {
    var (bytes, rest) = ([UInt8](), Array(path.utf8)[...])
    while let byte = rest.popFirst() {
      let digits = byte == .ascii("%") ? rest.prefix(2).compactMap(Hex.value(ofDigit:)) : []
      if digits.count == 2 && digits != [2, 15] {
        bytes.append(digits[0] << 4 | digits[1])
        rest.removeFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return bytes
  }
}
