/// Spells the way from a message to one of its parts, as in `inputs[2].label`.
package enum FieldPath {
  package static func step(index: Int) -> String { "[\(index)]" }

  /// A key that could be taken for path syntax is quoted: `["a.b"]`.
  package static func step(key: String) -> String {
    let isPlain = key.utf8.allSatisfy { byte in
      byte > 0x20 && byte < 0x7F && byte != .ascii(".") && byte != .ascii("[")
        && byte != .ascii("]") && byte != .ascii("\"")
    }
    return isPlain && !key.isEmpty && key.utf8.count <= 64 ? key : "[\(Wording.quote(key))]"
  }

  /// Whether `inner` leads to the same part as `outer`, or into it. The empty path encloses all.
  package static func encloses(_ outer: String, _ inner: String) -> Bool {
    let next = inner.utf8.dropFirst(outer.utf8.count).first
    return inner.utf8.starts(with: outer.utf8)
      && (outer.isEmpty || next == nil || next == .ascii(".") || next == .ascii("["))
  }

  package static func join(_ outer: String, _ inner: String) -> String {
    outer.isEmpty || inner.isEmpty || inner.utf8.first == .ascii("[")
      ? outer + inner : "\(outer).\(inner)"
  }
}
