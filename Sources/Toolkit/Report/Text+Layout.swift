import WirejigCore

extension String {
  /// The escapes are JSON's own, so compact JSON stays well-formed and keeps its meaning.
  package var printable: String {
    guard utf8.contains(where: { $0 < 0x20 || $0 >= 0x7F }) else { return self }
    return unicodeScalars.map(Wording.printable).joined()
  }

  func abridged(to length: Int) -> String {
    let head = unicodeScalars.prefix(length)
    return head.endIndex == unicodeScalars.endIndex ? self : String(head) + "…"
  }
}

extension Output {
  /// Lines cells up in columns. An overlong cell pushes only its own row aside.
  package func table(_ rows: [[String]], indent: String = "  ", rightAligned: Set<Int> = []) {
    let rows = rows.map { $0.map(\.printable) }
    let widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
      rows.compactMap { $0.dropFirst(column).first?.count }.filter { $0 <= 48 }.max() ?? 0
    }
    for row in rows {
      var text = row.enumerated().filter { widths[$0.offset] > 0 || !$0.element.isEmpty }
        .map { column, cell in
          let padding = String(repeating: " ", count: max(0, widths[column] - cell.count))
          return rightAligned.contains(column) ? padding + cell : cell + padding
        }
        .joined(separator: "  ")
      while text.last == " " { text.removeLast() }
      line(indent + text)
    }
  }
}
