import WirejigCompiler
import WirejigCore

extension ProtobufField {
  /// The name of its type, with its coding unless that goes without saying.
  func adding(to name: String, of type: JSONType) -> String {
    let own = declaration(of: type)
    return ["message", "bytes", "string", "bool"].contains(own)
      ? name : "\(name) as \(Markdown.code(own))"
  }

  /// Its type as a `.proto` file would have it.
  private func declaration(of type: JSONType) -> String {
    var inner = type
    if case .list(let element, _) = type { inner = element }
    if case .map(let value, _, _) = type { inner = value }
    var isWide = false
    if case .scalar(let scalar) = inner { isWide = scalar.integer.kind.bits > 32 }
    let name = kind.name(isWide: isWide)
    switch rule {
    case .repeated: return "repeated \(name)"
    case .packed: return "repeated \(name) [packed]"
    case .map(let key):
      guard case .map(_, _, let keys) = type else { return name }
      return "map<\(key.name(isWide: keys?.matches("4294967296".utf8) == true)), \(name)>"
    default: return name
    }
  }
}

extension ProtobufField.Kind {
  fileprivate func name(isWide: Bool) -> String {
    switch self {
    case .unsigned: isWide ? "uint64" : "uint32"
    case .zigzag: isWide ? "sint64" : "sint32"
    case .message: "message"
    default: "\(self)"
    }
  }
}
