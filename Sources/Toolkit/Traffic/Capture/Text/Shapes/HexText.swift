import WirejigCore

/// Hex digits, in one run or in groups: `0x1648`, `16 48`, `16-48`, `16:48`, `(0x) 16-48`.
enum HexText {
  static let odd = Reading.unreadable("a group has an odd number of hex digits")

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
      } else if rest.first?.isOne(of: "-:.") == true, !bytes.isEmpty {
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
    // Dates, UUIDs and fractions have marks between wider groups.
    guard !(isPunctuated && hasWideGroup) else { return nil }
    if isElided { return .elided }
    if isOdd {
      return text.count > 2 && text.contains(where: \.isDigit)
        ? odd : nil
    }
    return bytes.isEmpty ? nil : .bytes(bytes)
  }

  /// `[16][48]` or `<16><48>`.
  static func takeBracketed(from text: inout Text) -> [UInt8]? {
    var (rest, bytes) = (text, [UInt8]())
    while let opener = rest.first, opener.isOne(of: "[<"), rest.dropFirst(3).first == opener + 2,
      case let digits = rest.dropFirst().prefix(2), digits.allSatisfy(\.isHexDigit)
    {
      bytes += pairs(digits)
      rest = rest.dropFirst(4)
    }
    guard bytes.count > 1 else { return nil }
    text = rest
    return bytes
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
  static func take(from rest: inout Text) -> Reading? {
    let isApple = rest.begins("{length = ")
    guard isApple || rest.begins("<") else { return nil }
    var inside = rest.dropFirst().before(isApple ? "}" : ">")
    let isClosed = inside.endIndex < rest.endIndex
    // `<<< 16 48` has an arrow.
    guard isClosed || inside.first?.isBlank == false else { return nil }
    let count = isApple ? inside.number(after: "length = ") : nil
    if isApple { inside = inside.after("bytes = ")?.trimmed ?? inside }
    let reading: Reading? =
      if inside.take("Buffer") || isApple {
        HexText.value(inside.elementsEqual("0x".utf8) ? [] : inside)
      } else {
        inside.isEmpty ? .bytes([]) : HexText.read(inside)
      }
    guard let reading else { return nil }
    rest = rest[inside.endIndex...].drop(while: \.isBlank).dropFirst()
    guard reading == .elided, let count else {
      return isClosed ? reading.expecting(count: count) : .unclosed
    }
    let shown = inside.dropFirst(2).count(where: \.isHexDigit) / 2
    return .shortened("\(Wording.count(count, "byte")) declared, \(shown) shown")
  }
}
