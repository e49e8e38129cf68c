extension String {
  package func abridged(to length: Int) -> String {
    let head = unicodeScalars.prefix(length)
    return head.endIndex == unicodeScalars.endIndex ? self : String(head) + "…"
  }
}
