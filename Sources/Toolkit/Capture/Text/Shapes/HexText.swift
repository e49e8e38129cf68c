import WirejigCore

/// Hex digits, in one run or in groups: `0x1648`, `16 48`, `16-48`, `16:48`, `(0x) 16-48`.
enum HexText {
  /// Nil if the text is something else.
  static func read(_ text: Text) -> Reading? {
    var rest = text.trimmed
    _ = rest.take("(0x)")
    var bytes: [UInt8] = []
    var (isElided, isOdd, isPunctuated, hasWideGroup) = (false, false, false, false)
    while !rest.isEmpty {
      if rest.take("...") || rest.take("…") {
        isElided = true
        _ = rest.take { $0 == .ascii(".") }
      } else if rest.first?.isOne(of: "-:") == true, !bytes.isEmpty {
        isPunctuated = true
        rest = rest.dropFirst()
      } else if rest.take(while: { $0.isBlank || $0 == .ascii(",") }).isEmpty {
        let isPrefixed = rest.take("0x") || rest.take("0X")
        var digits = rest.take(while: \.isHexDigit)
        guard !digits.isEmpty else { return nil }
        if isPrefixed && digits.count == 1 { digits = [.ascii("0")] + digits }
        isOdd = isOdd || digits.count % 2 == 1
        hasWideGroup = hasWideGroup || digits.count > 2
        bytes += pairs(digits)
      }
    }
    // Dates and UUIDs have dashes between wider groups.
    guard !(isPunctuated && hasWideGroup) else { return nil }
    if isElided { return .elided }
    if isOdd {
      return text.count > 2 && text.contains(where: \.isDigit)
        ? .unreadable("a group has an odd number of hex digits") : nil
    }
    return bytes.isEmpty ? nil : .bytes(bytes)
  }

  /// What spoils a line that starts with six bytes of plain hex or more.
  static func fault(in text: Text) -> Reading? {
    let start = text.prefix { $0.isHexDigit || $0.isBlank }
    let groups = start.split(whereSeparator: \.isBlank)
    guard start.count < text.count, groups.joined().count >= 12,
      groups.dropLast().allSatisfy({ $0.count % 2 == 0 }), start.contains(where: \.isDigit)
    else { return nil }
    // The letters that start a word may be hex digits.
    let length =
      start.lastIndex(where: \.isBlank).flatMap {
        start.endIndex - $0 <= 8 ? $0 - text.startIndex + 1 : nil
      } ?? start.count
    let rest = Wording.quote(text.dropFirst(length).prefix(256).string)
    return .unreadable("\(rest) at column \(length + 1) is not hex; a comment needs # before it")
  }

  /// The bytes of a run of digits.
  static func pairs(_ digits: Text) -> [UInt8] {
    stride(from: digits.startIndex, to: digits.endIndex - 1, by: 2).map {
      (Hex.value(ofDigit: digits[$0]) ?? 0) << 4 | (Hex.value(ofDigit: digits[$0 + 1]) ?? 0)
    }
  }

  /// A value in a log line, where nothing else could stand and it may be empty.
  static func value(_ text: Text) -> Reading {
    text.trimmed.isEmpty
      ? .bytes([]) : read(text) ?? (text.hasEllipsis ? .elided : .unreadable("it is not hex"))
  }
}

/// How Apple's and Node's types describe themselves: `{length = 2, bytes = 0x1648}` and `<1648>`.
enum DataDescription {
  static func read(_ text: Text) -> Reading? {
    if text.begins("{length"), let shown = text.after("bytes = ") {
      let count = text.number(after: "length = ")
      let hex = shown.before("}").trimmed
      guard !hex.hasEllipsis else {
        let digits = hex.dropFirst(2).count(where: \.isHexDigit)
        return .shortened("\(Wording.count(count ?? 0, "byte")) declared, \(digits / 2) shown")
      }
      return HexText.value(hex.count == 2 && hex.begins("0x") ? [] : hex).expecting(count: count)
    }
    var rest = text
    guard rest.take("<") else { return nil }
    if rest.take("Buffer") && rest.hasEllipsis { return .elided }
    guard let tail = rest.after(">") else {
      return HexText.read(rest).map { _ in .shortened("the closing > is missing") }
    }
    guard tail.allSatisfy({ $0.isOne(of: ");,. ") }) else { return nil }
    return rest.begins(">") ? .bytes([]) : HexText.read(rest.before(">"))
  }
}
