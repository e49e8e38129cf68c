import WirejigCore

/// Cuts text into JSON's brackets, keys and values. Unlike a scanner, it goes on through any damage.
package struct JSONTokens: Sequence, IteratorProtocol {
  package enum Kind { case open, close, key, value }

  private var rest: Slice<UnsafeRawBufferPointer>

  package init(_ text: Slice<UnsafeRawBufferPointer>) { rest = text }

  package mutating func next() -> (kind: Kind, bytes: Range<Int>)? {
    let gap = rest.prefix {
      $0.isJSONSpace || $0 == .ascii(",") || $0 == .ascii(":") || $0 == ItemSpelling.mark
    }
    rest = rest[gap.endIndex...]
    let start = rest.startIndex
    var kind = Kind.value
    switch rest.popFirst() {
    case nil: return nil
    case .ascii("{")?, .ascii("[")?: kind = .open
    case .ascii("}")?, .ascii("]")?: kind = .close
    case .ascii("\"")?:
      while let byte = rest.popFirst(), byte != .ascii("\"") {
        if byte == .ascii("\\") { rest = rest.dropFirst() }
      }
      let isBeforeColon = rest.first { !$0.isJSONSpace } == .ascii(":")
      if isBeforeColon && !gap.contains(.ascii(":")) { kind = .key }
    default: rest = rest.drop { !$0.isJSONSpace && !#"{}[],:""#.utf8.contains($0) }
    }
    return (kind, start..<rest.startIndex)
  }
}
