import WirejigCompiler

extension BinaryField {
  /// Its name, or for a nameless one, its job in brackets.
  var label: String {
    guard name == "_" else { return name }
    return switch role {
    case .size: "(length)"
    case .count: "(count)"
    case .checksum: "(checksum)"
    case .tag, .caseTag: "(tag)"
    case .padding: "(padding)"
    case .constant, .constantBytes: isSeparator ? "(separator)" : "(constant)"
    case .echo: "(repeat)"
    case .value, .computed, .part, .reserved, .flag: "(reserved)"
    }
  }

  /// How the text refers to it.
  var reference: String { name == "_" ? label : Markdown.code(name) }

  /// The length or count that stands before its content, if any, and that content.
  var split: (head: (prefix: Prefix, name: String, noun: String)?, content: BinaryType) {
    if case .framed(.prefixed(let prefix), let inner) = type {
      return ((prefix, "(length of \(label))", "bytes"), inner)
    }
    guard case .list(var list) = type, case .prefixed(let prefix) = list.end else {
      return (nil, type)
    }
    list.end = .field(id)
    return ((prefix, "(count of \(label))", "elements"), .list(list))
  }
}
