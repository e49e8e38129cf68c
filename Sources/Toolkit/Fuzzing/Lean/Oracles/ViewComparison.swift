import WirejigBinary

extension BinaryMessage {
  /// The view of the bytes that this value was decoded from must show what the value holds.
  package func checkView(of bytes: UnsafeRawBufferPointer, version index: Int) throws {
    let version = Array(Version.allCases)[index]
    let view = try View(decoding: bytes, version: version)
    // A NaN equals nothing, though an array that holds one equals itself.
    let holdsNaN = try Self(decoding: bytes, version: version) != self
    try require(Self(view) == self || holdsNaN, "a copy of the view is not \(self)")
    try require(shows(view, self, within: bytes), "the view does not show \(self)")
  }
}

/// Compares the parts that both have under one name. What is borrowed must lie within `bytes`.
private func shows(_ view: Any, _ owned: Any, within bytes: UnsafeRawBufferPointer) -> Bool {
  let (borrowed, copied) = (Mirror(reflecting: view), Mirror(reflecting: owned))
  if copied.displayStyle == .optional, borrowed.displayStyle != .optional {
    return copied.children.allSatisfy { shows(view, $0.value, within: bytes) }
  }
  if borrowed.displayStyle != .optional {
    if let text = view as? WireText {
      // A String mends malformed UTF-8, so this also shows any that got past the check.
      return bytes.holds(text.utf8) && (owned as? String)?.utf8.elementsEqual(text.utf8) == true
    } else if let part = view as? UnsafeRawBufferPointer {
      return bytes.holds(part) && owned as? [UInt8] == Array(part)
    } else if let number = view as? any BinaryInteger, let other = owned as? any BinaryInteger {
      return number.description == other.description
    } else if copied.displayStyle == .collection, let list = view as? any Collection {
      let elements = list.byIndex
      return list.count == copied.children.count && elements.count == list.count
        && zip(elements, copied.children).allSatisfy { shows($0, $1.value, within: bytes) }
    }
  }
  // Parts of one type are plain copies, which the interpreter's value is compared with.
  guard borrowed.subjectType != copied.subjectType else { return true }
  guard borrowed.displayStyle != .optional || borrowed.children.count == copied.children.count
  else { return false }
  return borrowed.revealedChildren.allSatisfy { part in
    let twin = copied.revealedChildren.first { $0.label == part.label }
    return twin.map { shows(part.value, $0.value, within: bytes) }
      ?? (borrowed.displayStyle != .enum)
  }
}

extension Collection {
  /// Copying a list goes through its iterator, so this takes the other way.
  fileprivate var byIndex: [Any] { indices.map { self[$0] } }
}

extension UnsafeRawBufferPointer {
  package func holds(_ part: Self) -> Bool {
    guard !part.isEmpty else { return true }
    guard let start = baseAddress, let inner = part.baseAddress else { return false }
    return start <= inner && inner + part.count <= start + count
  }
}

extension Mirror {
  /// Secrets too.
  package var revealedChildren: [Child] {
    children.map { ($0.label, ($0.value as? Secret)?.value ?? $0.value) }
  }
}
