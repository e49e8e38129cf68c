import WirejigCore

extension String {
  /// The escapes are JSON's own, so compact JSON stays well-formed and keeps its meaning.
  package var printable: String {
    guard utf8.contains(where: { $0 < 0x20 || $0 >= 0x7F }) else { return self }
    return unicodeScalars.reduce(into: "") { $0 += Wording.printable($1) }
  }

  /// Printable, and safe as the text or a quoted attribute of XML and HTML.
  var inMarkup: String {
    printable.unicodeScalars.map { scalar in
      switch scalar {
      case "&": "&amp;"
      case "<": "&lt;"
      case ">": "&gt;"
      case "\"": "&quot;"
      default: String(scalar)
      }
    }.joined()
  }
}

extension Output {
  package func table(_ rows: [[String]], indent: String = "  ", rightAligned: Set<Int> = []) {
    table(rows.map { $0.map { ($0, nil) } }, indent: indent, rightAligned: rightAligned)
  }

  /// Lines cells up in columns. An overlong cell pushes only its own row aside.
  func table(_ rows: [[Phrase]], indent: String = "  ", rightAligned: Set<Int> = []) {
    let rows = rows.map { $0.map { Phrase($0.text.printable, $0.tone) } }
    var widths = [Int](repeating: 0, count: rows.map(\.count).max() ?? 0)
    for row in rows {
      for (column, cell) in row.enumerated() where cell.text.count <= 48 {
        widths[column] = max(widths[column], cell.text.count)
      }
    }
    for row in rows {
      var phrases: [Phrase] = [(indent, nil)]
      for (column, cell) in row.enumerated() where widths[column] > 0 || !cell.text.isEmpty {
        let padding = String(repeating: " ", count: max(0, widths[column] - cell.text.count))
        phrases += rightAligned.contains(column) ? [(padding, nil), cell] : [cell, (padding, nil)]
        phrases.append(("  ", nil))
      }
      while phrases.last?.text.allSatisfy({ $0 == " " }) == true { phrases.removeLast() }
      line(phrases)
    }
  }
}
