import WirejigCore

extension JSONValue {
  /// Indented by two spaces, with a short array or object on one line. Whatever would end or reorder a
  /// line is in JSON's own escapes.
  var pretty: String {
    pretty(indent: "", room: 100).unicodeScalars.map { $0 == "\n" ? "\n" : Wording.printable($0) }
      .joined()
  }

  private func pretty(indent: String, room: Int) -> String {
    if let line = line(room: room) { return line }
    let inner = indent + "  "
    let lines = parts.map { label, value in
      inner + label + value.pretty(indent: inner, room: 99 - inner.utf8.count - label.utf8.count)
    }
    return "\(brackets.open)\n\(lines.joined(separator: ",\n"))\n\(indent)\(brackets.close)"
  }

  /// Nil if it could be broken into lines, and does not fit into one.
  private func line(room: Int) -> String? {
    guard case let parts = parts, !parts.isEmpty else { return description }
    var text = brackets.open
    for (index, (label, value)) in parts.enumerated() {
      text += (index == 0 ? "" : ", ") + label
      guard text.utf8.count < room, let part = value.line(room: room - text.utf8.count) else {
        return nil
      }
      text += part
    }
    return text.utf8.count < room ? text + brackets.close : nil
  }

  private var parts: [(label: String, value: JSONValue)] {
    switch self {
    case .array(let elements): elements.map { ("", $0) }
    case .object(let object): object.members.map { ("\(JSONValue.string($0.key)): ", $0.value) }
    default: []
    }
  }

  private var brackets: (open: String, close: String) {
    if case .array = self { ("[", "]") } else { ("{", "}") }
  }
}
