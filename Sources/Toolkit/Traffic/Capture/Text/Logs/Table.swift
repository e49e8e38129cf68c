import WirejigCore

/// Rows of cells, as spreadsheets and scripts export them, with or without a header.
struct Table {
  private static let delimiters = Array("\t;,|".utf8)

  private var header: (delimiter: UInt8, names: [Text], columns: [Int], hasRows: Bool)?

  mutating func read(_ line: Text, _ log: LogReader) -> Match? {
    if let (delimiter, names, columns, hasRows) = header {
      let cells = Self.cells(of: line, delimiter)
      if line.allSatisfy({ $0 == delimiter || $0.isOne(of: " -:\"") }) {
        return log.output.passOverDetail()
      }
      if cells.count >= names.count, cells[names.count...].allSatisfy(\.isEmpty),
        cells[columns[0]] != names[columns[0]]
      {
        header?.hasRows = true
        let isRow = hasRows || line.first?.isLetter != true
        let matches = columns.compactMap { column in
          read(column, of: cells, named: names, log)
            ?? (isRow ? log.output.emit(.unreadable("column \(column + 1) holds no bytes")) : nil)
        }
        if let match = matches.last { return match }
      }
      if !hasRows { header = nil }
    }
    guard let delimiter = Self.delimiters.first(where: line.before("{").contains) else {
      return nil
    }
    let cells = Self.cells(of: line, delimiter)
    guard cells.count > 1 else { return nil }
    guard cells.allSatisfy(Self.isName) else {
      return log.output.options.input == .auto ? Self.readWithoutHeader(cells, line, log) : nil
    }
    let nouns = cells.map { Label($0).words.last }
    guard let noun = Label.nouns.first(where: nouns.contains) else { return nil }
    let columns = (noun == "rx" ? ["tx", "rx"] : [noun]).compactMap(nouns.lastIndex)
    header = (delimiter, cells, columns, false)
    return log.output.passOverDetail()
  }

  private func read(_ column: Int, of cells: [Text], named names: [Text], _ log: LogReader)
    -> Match?
  {
    let topic = names.firstIndex { Label($0).words.last == "topic" }.map { cells[$0] }
    let label = names.indices.filter { $0 != column }.flatMap { index -> Text in
      names[index] + "=".utf8 + cells[index].prefix(64).before(" ") + ", ".utf8
    }
    return Self.read(cells[column], label: Text(label + names[column]), topic: topic, log)
  }

  private static func isName(_ cell: Text) -> Bool {
    cell.count(where: \.isBlank) < 3 && cell.first?.isDigit != true
      && !cell.contains { $0.isOne(of: ":={\"/") }
  }

  private static func read(_ cell: Text, label: Text, topic: Text?, _ log: LogReader) -> Match? {
    let output = log.output
    if let topic { return TopicLine(topic: topic, payload: cell, output).read() }
    guard !cell.isEmpty else { return output.passOverDetail() }
    guard output.options.expects != .text else { return output.emit(.bytes(Array(cell))) }
    let line = label + ": ".utf8 + cell
    return log.read(line, from: line.endIndex - cell.count)
  }

  /// Takes the one cell that can hold a message. Lists of bytes and sentences have commas too.
  private static func readWithoutHeader(_ cells: [Text], _ line: Text, _ log: LogReader) -> Match? {
    let cells = cells.filter { !$0.isEmpty }
    guard let last = cells.last, cells.count > 1 else { return nil }
    if let index = cells.dropLast().firstIndex(where: {
      TopicLine.isName($0) && (line.has("\t") || !$0.has(" "))
    }) {
      let later = cells[(index + 1)...]
      guard let payload = later.count == 1 ? last : later.first(where: { $0.begins("{") }) else {
        return log.output.emit(
          .ambiguous("as several columns follow the topic; add a header that calls one \"payload\"")
        )
      }
      return TopicLine(topic: cells[index], payload: payload, time: cells[0], log.output).read()
    }
    let runs = cells.map { cell in HexRun(cell).flatMap { $0.rest.isEmpty ? $0 : nil } }
    let isWordy = zip(cells, runs).contains {
      $1 == nil && ($0.has(" ") || $0.has(":"))
        && ($0.has(": ") || $0.first?.isDigit != true || !Label($0).wording.isEmpty)
    }
    let isList = cells.allSatisfy {
      $0.count <= 2 || $0.count <= 4 && ByteList($0)?.reading.bytes != nil
    }
    guard !isWordy, log.output.options.expects != .text,
      !isList
        || !line.has(", ") && (cells.count == 2 || line.has(",")) && !line.has("0x")
          && !line.trimmed.ends(",") && ByteList(line, isDecimal: true)?.reading.bytes != nil
    else { return nil }
    guard !isList else {
      return log.output.emit(
        .ambiguous(
          "as a list or a table's row; choose with --input hex or decimal, or add a header"))
    }
    let candidates = runs.compactMap { $0 }.filter {
      HexText.read($0.text)?.bytes != nil
        && !($0.isTight
          && ($0.groups.count == 6 && $0.separator == .ascii(":")
            || $0.groups.count <= 3 && !$0.hasLetter))
    }
    let plain = candidates.filter { $0.groups.count > 1 || $0.hasLetter && $0.groups[0].count > 4 }
    guard let chosen = plain.first ?? candidates.first,
      !plain.isEmpty || line.contains(where: \.isDigit) && cells[0].first?.isDigit == true
    else { return nil }
    guard (plain.isEmpty ? candidates : plain).count == 1 else {
      return log.output.emit(
        .ambiguous(
          "as several columns could hold it; add a header that calls one \"hex\", or join them with --input hex"
        ))
    }
    let others = cells.filter { $0 != chosen.text }.joined(separator: [0x20])
    return read(chosen.text, label: Text(others) + " data".utf8, topic: nil, log)
  }

  /// A cell may be quoted as in RFC 4180, or be JSON with no quotes around it.
  private static func cells(of line: Text, _ delimiter: UInt8) -> [Text] {
    var (rest, cells) = (line, [Text]())
    repeat {
      _ = rest.take { $0 == 0x20 }
      var cell = Text()
      if rest.take("\"") {
        while true {
          cell += rest.take { $0 != .ascii("\"") }
          guard rest.take("\""), rest.take("\"") else { break }
          cell.append(.ascii("\""))
        }
      } else if rest.first?.isOne(of: "{[") == true {
        cell = rest.prefix(rest.bracketedLength ?? .max)
        rest = rest.dropFirst(cell.count)
      }
      cells.append((Text(Array(cell)) + rest.take { $0 != delimiter }).trimmed)
    } while rest.popFirst() != nil && cells.count < 256
    return cells
  }
}
