import WirejigCore

/// The one rule that finds a value after any prefix. Each word is tried in turn, and is a value if
/// its own form or the label before it shows that it is no time, number or address.
struct ValueFinder {
  enum Kind {
    case value(Reading)
    /// Hex that may as well be a number or an identifier.
    case doubtful([UInt8])
    /// Bytes with the same as text beside them, as in a dump.
    case row([UInt8])
    case dump, json
  }

  struct Find {
    var kind: Kind
    var label: Label
    var text: Text
    var rest: Text = []

    var bytes: [UInt8]? { if case .value(let reading) = kind { reading.bytes } else { nil } }

    /// What the lines that one statement of a program prints have in common.
    var pattern: [String] {
      let mark = text.dropFirst(2).first ?? 0x20
      return label.wording + [mark.isOne(of: " \t,-:.") ? "\(mark)" : ""]
    }
  }

  private static let longestLabel = 1024

  let sink: EventSink
  private var input: CaptureOptions.Input { sink.options.input }

  func first(in line: Text, from start: Int) -> Find? {
    var rest = line[start...]
    while let byte = rest.first, rest.startIndex - start < Self.longestLabel {
      let before = line[..<rest.startIndex]
      var next = rest.dropFirst(
        max(1, rest.prefix { $0.isAlphanumeric || $0 == .ascii("_") }.count))
      if byte.isOne(of: "{[<(b\"'\\"), let find = literal(rest, after: before) { return find }
      if byte.isHexDigit, !Self.continuesWord(before) {
        if let run = HexRun(rest) {
          let label = Label(before)
          let isClaimed = !run.isTight && label.claims(digits: run.groups[0].count)
          if !isClaimed, let find = hex(run, label) { return find }
          next = isClaimed ? line[run.groups[0].endIndex...] : run.rest
        } else if let find = spoiled(rest, after: before) {
          return find
        }
      }
      if before.trimmed.last?.isOne(of: ":=") ?? true, let find = base64(rest, after: before) {
        return find
      }
      rest = next
    }
    return nil
  }

  /// The digits in `-60`, `#12`, `main.c:42` and `+01:00` start nothing.
  private static func continuesWord(_ before: Text) -> Bool {
    guard before.ends(":") else {
      return before.last?.isOne(of: "-+.#/%@") == true
        || before.ends(",") && before.dropLast().last?.isDigit == true && before.suffix(8).has(":")
    }
    let word = before.dropLast().reversed().prefix(64).prefix { !$0.isOne(of: " \t[]()=") }
    return word.contains { $0.isOne(of: ".+") }
      || word.first?.isDigit == true && word.contains(.ascii(":"))
  }

  /// Values that mark their own ends.
  private func literal(_ text: Text, after before: Text) -> Find? {
    var rest = text
    func found(_ kind: Kind, if isValue: (Label) -> Bool = { _ in true }) -> Find? {
      let label = Label(before)
      return label.namesOtherThing || !isValue(label)
        ? nil : Find(kind: kind, label: label, text: text, rest: rest)
    }
    var isLast: Bool { !rest.contains(where: \.isAlphanumeric) }
    if rest.take("(0x)") {
      let digits = rest.take { $0.isAlphanumeric || $0.isOne(of: " -.") || $0 > 0x7F }
      return found(.value(HexText.value(digits)))
    }
    if EscapedBlock.isStart(text.prefix(64).before(" ")) {
      return found(.value(EscapedBlock.take(from: &rest)))
    }
    if let bytes = HexText.takeBracketed(from: &rest) {
      return found(.value(.bytes(bytes))) { _ in isLast }
    }
    if let reading = DataDescription.take(from: &rest) {
      // A title or a prefix may hold `<2024>`.
      let isPlain =
        text.begins("{") || text.begins("<Buffer") || rest.startIndex - text.startIndex > 8
      return found(.value(reading)) {
        isPlain || $0.introducesBytes || isLast && ($0.isWordless || before.has(":"))
      }
    }
    guard text.first?.isOne(of: "{[") == true else { return nil }
    let opening = text.dropFirst().drop(while: \.isBlank)
    let isJSON =
      opening.isEmpty || opening.first?.isOne(of: "\"{") == true || opening.begins("AnyHashable(")
    if isJSON && sink.options.expects != .binary
      || sink.options.expects == .json && text.count < 1 << 12 && text.trimmed.isJSON
        && Label(before).introducesBytes
    {
      rest = []
      return found(.json) { !opening.isEmpty || $0.isSetOff || $0.introducesBytes }
    }
    let inside = opening.prefix { $0.isAlphanumeric || $0.isOne(of: " ,-.") || $0 > 0x7F }
    rest = text[inside.endIndex...]
    let isClosed = rest.take("]") || rest.take("}")
    guard isClosed || rest.isEmpty,
      var list = ByteList(inside, isDecimal: input == .decimal)?.reading
    else { return nil }
    let isSeveral = list.bytes?.count ?? 0 > 1
    if input != .decimal && ByteList.isInEitherBase(inside) {
      if input == .hex {
        list = HexText.value(inside)
      } else if isSeveral && !inside.has(",") {
        list = .hexOrDecimal
      }
    }
    return found(.value(isClosed ? list : .unclosed)) {
      // `data[4]:` holds a length, and `{76=[2, 21]}` is an entry of a dictionary.
      let isIndex = !isSeveral && !(isLast || $0.isSetOff)
      return $0.introducesBytes && !isIndex
        || isSeveral && !$0.claims(digits: 2) && (isLast || before.ends("=") && before.has("Data"))
    }
  }

  private func hex(_ run: HexRun, _ label: Label) -> Find? {
    guard !label.namesOtherThing else { return nil }
    let text = run.line
    if let row = DumpRow(text), row.canOpenDump, label.isWordless || label.isSetOff {
      return Find(kind: .dump, label: label, text: text)
    }
    if text.count < 160, run.groups[0].count == 2, let row = DumpRow.columns(text), row.hasText {
      return Find(kind: .row(row.bytes), label: label, text: text)
    }
    guard !run.isPrefix, let (run, kind) = judgeWithoutNumbers(run, label) else { return nil }
    let isCut = if case .value = kind { run.isElided } else { false }
    return isCut
      ? Find(kind: .value(.elided), label: label, text: run.line)
      : Find(kind: kind, label: label, text: run.line, rest: run.rest)
  }

  /// The first groups may belong to the prefix. Where they could be hex, the type has to tell.
  private func judgeWithoutNumbers(_ run: HexRun, _ label: Label) -> (HexRun, Kind)? {
    // `node 12 16 48`
    let mayBeCounted =
      sink.options.expects == .binary && !label.isSetOff && !label.introducesBytes
      && !label.isWordless
    guard input == .auto, let tail = run.afterNumbers ?? (mayBeCounted ? run.afterOneNumber : nil),
      let bytes = HexText.read(tail.text)?.bytes,
      tail.isPlainlyHex || run.groups[0].count > 2 && run.groups[0].number() ?? .max > 255
    else { return judge(run, label).map { (run, $0) } }
    // `6 F4 48` may be hex with no leading zeros.
    var takesAll = run.groups[0].count == 1 && !tail.isPadded
    if let all = HexText.read(run.text)?.bytes, run.separator == 0x20,
      !(run.isMarked && !tail.isMarked)
    {
      let (allFit, tailFits) = (sink.accepts(all), sink.accepts(bytes))
      if allFit && tailFits {
        let ways =
          "with its first digits as bytes or as a prefix; choose with --input hex, or remove them"
        return (run, .value(.ambiguous(ways)))
      }
      takesAll =
        allFit
        || label.text.isEmpty
          && (run.groups[0].number() == nil || !tailFits && run.groups[0].count < 10)
    }
    let chosen = takesAll ? run : tail
    return judge(chosen, label).map { (chosen, $0) }
  }

  private func judge(_ run: HexRun, _ label: Label) -> Kind? {
    let (count, width, reading) = (run.groups.count, run.groups[0].count, HexText.read(run.text))
    let isAlone = label.text.allSatisfy { $0.isOne(of: " \t\"'`") }
    let isIntroduced = label.introducesBytes || label.statedCount != nil && label.mentionsBytes
    let isDeclared = isIntroduced && label.isSetOff
    let isTrusted = isIntroduced || label.isWordless
    let tail = run.rest.trimmed
    let isClosed =
      tail.first?.isOne(of: ",;)]}'\"") == true
      || ["to ", "from ", "on "].contains(where: tail.begins)
    let isLong = !run.isTight && run.isInPairs && count >= (run.hasLetter || isAlone ? 3 : 4)
    let next = tail.prefix { $0.isAlphanumeric || $0 == .ascii("_") }
    let afterNext = tail.dropFirst(next.count)
    let isFollowed = afterNext.begins("=") || isDeclared && width > 4 && run.hasLetter
    let isEnded = run.isLast || (isIntroduced || label.text.ends("\"")) && (isClosed || isFollowed)
    let hasSlip =
      run.isInPairs && !run.isTight && (count > 1 || isDeclared) && next.count == 2
      && next.contains(where: \.isHexDigit)
      && (afterNext.isEmpty
        ? next.contains(where: \.isDigit) : HexRun(afterNext.trimmed)?.isInPairs == true)
    guard isEnded || isLong || hasSlip,
      run.hasDigit || isTrusted && (count > 1 || isDeclared || isAlone)
    else { return nil }
    if input == .decimal { return ByteList(run.text, isDecimal: true).map { .value($0.reading) } }
    if !isEnded && (isAlone || hasSlip || next.count <= 2 && next.contains(where: \.isDigit)) {
      return .value(Self.notHex(at: tail.startIndex - label.text.startIndex))
    }
    guard let bytes = reading?.bytes else {
      return run.isTight ? nil : unpadded(run, isTrusted: isAlone || isDeclared)
    }
    var isSure = true
    if run.isTight {
      let isDotted = run.separator == .ascii(".")
      let isAddress = isDotted ? count == 4 && !run.isPlainlyHex : count == 6
      let isTime = !run.hasLetter && count <= 3
      if isAddress && !isDeclared && !label.isWordless && run.separator != .ascii("-") {
        return nil
      }
      isSure =
        isAddress
        ? isDeclared || label.isWordless : !isTime || run.separator == .ascii("-") && isDeclared
    } else if count == 1 {
      // `Feed` is hex, but no tool mixes its cases so.
      if !run.hasDigit && width > 2 && run.text[run.text.startIndex] < 0x60
        && run.text.last ?? 0 > 0x60
      {
        return nil
      }
      let isSelfEvident =
        run.isMarked ? width > 8 : run.isPlainlyHex && width > (label.isSetOff ? 2 : 16)
      let isAttested =
        label.words.contains("hex") || label.statedCount == bytes.count
        || Label(label.text + run.rest.prefix(128)).access != nil
      isSure =
        isAlone || isSelfEvident || isIntroduced && (isAttested || run.isPlainlyHex && width > 4)
        || (isDeclared || label.isWordless) && (run.isPlainlyHex || width > 10)
    } else if run.separator == .ascii(",") && ByteList.isInEitherBase(run.text) && input != .hex {
      return isTrusted ? .value(.hexOrDecimal) : nil
    } else if run.isInPairs {
      isSure = isTrusted || label.isSetOff || run.isPlainlyHex && count > 2 || count > 3
    } else if run.groups.dropLast().allSatisfy({ $0.count == width })
      && run.groups[count - 1].count <= width
    {
      isSure = isTrusted || label.isSetOff && run.hasLetter && !run.isMarked
    } else if !isDeclared && !label.isWordless {
      return nil
    }
    return isSure || input == .hex ? .value(.bytes(bytes)) : .doubtful(bytes)
  }

  /// Groups of an odd width: decimal, hex as Arduino prints it, or hex that has lost a digit.
  private func unpadded(_ run: HexRun, isTrusted: Bool) -> Kind? {
    let (groups, isNarrow) = (run.groups, run.groups.allSatisfy { $0.count <= 2 })
    guard groups.count > 1 else {
      return isTrusted && run.text.count > 2 && run.hasDigit
        && (run.hasLetter || run.text.count > 6) ? .value(HexText.odd) : nil
    }
    guard isTrusted || isNarrow && run.hasLetter && groups.count > 2 else { return nil }
    if isNarrow,
      input == .hex
        || run.hasLetter && !run.isPadded && groups.dropLast().contains(where: { $0.count == 1 })
    {
      let words = run.text.split { !$0.isAlphanumeric }
      return .value(HexText.value(Text(words.flatMap { $0.count == 1 ? [.ascii("0")] + $0 : $0 })))
    }
    guard !run.hasLetter && !run.isPadded || run.isMarked, let list = ByteList(run.text)?.reading,
      list.bytes != nil
    else { return .value(HexText.odd) }
    let isDecimal = groups.count > 2 && (!isNarrow || run.separator == .ascii(","))
    return .value(isDecimal || run.isMarked ? list : .hexOrDecimal)
  }

  /// A long word of hex with a slip in it, so that a mistyped message is not taken for a title.
  private func spoiled(_ text: Text, after before: Text) -> Find? {
    let (digits, word) = (text.prefix(while: \.isHexDigit), text.prefix(while: \.isAlphanumeric))
    guard word.count >= 8, word.count(where: { !$0.isHexDigit }) == 1,
      word.count(where: \.isDigit) * 4 >= word.count,
      case let label = Label(before),
      label.isWordless && word.count == text.trimmed.count || label.introducesBytes
    else { return nil }
    return Find(
      kind: .value(Self.notHex(at: digits.endIndex - before.startIndex)), label: label, text: text)
  }

  private func base64(_ text: Text, after before: Text) -> Find? {
    let word = text.trimmed
    guard input == .auto, text.first?.isBlank == false, PastedBase64.isLikely(word),
      let bytes = PastedBase64.bytes(word),
      case let label = Label(before), label.words.isEmpty || label.introducesBytes && !word.has("_")
    else { return nil }
    return Find(kind: .value(.bytes(bytes)), label: label, text: text)
  }

  private static func notHex(at offset: Int) -> Reading {
    .unreadable("the text at column \(offset + 1) is not hex; a comment needs # before it")
  }
}
