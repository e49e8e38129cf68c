import WirejigCore

/// What comes along when text is copied from a terminal or a web page.
extension ArraySlice<UInt8> {
  /// `#` and `//` lines, and the fences of Markdown.
  var isComment: Bool {
    let text = drop(while: \.isBlank)
    return text.begins("#") || text.begins("//") || text.begins("```")
  }

  /// A shell's prompt, and what was typed at it.
  var isCommand: Bool {
    let word = prefix { !$0.isBlank }
    let isHost =
      word.has("@") && !word.has("\"") && !word.before(":").has("/")
      && (prefix(96).has("$ ") || prefix(96).has(" % ") || word.ends("#"))
    return isHost || begins("$ ") || begins("% ") || begins("PS ") && has("> ")
  }

  /// What gatttool and bluetoothctl print after their prompt. A command there is left out.
  var afterPrompt: Text {
    let head = prefix(128).prefix { !$0.isOne(of: "#>\"") }
    guard begins("["), head.ends("]"), dropFirst(head.count).first?.isOne(of: "#>") == true,
      dropFirst(head.count + 1).first?.isBlank ?? true
    else { return self }
    let rest = dropFirst(head.count + 2)
    let word = rest.prefix { !$0.isBlank }
    let isTyped = word.count > 2 && word.allSatisfy { $0 > 0x60 || $0.isOne(of: "-.") }
    return isTyped ? [] : rest
  }

  /// Drops invisible characters and makes all spaces plain, but for those in quotes or a payload.
  var withPlainSpaces: Text {
    guard contains(where: { $0 >= 0xC2 }) else { return self }
    var (rest, plain, quote, isPayload) = (self, Text(), UInt8?.none, false)
    while let byte = rest.first {
      let length = byte == 0xC2 ? 2 : byte >= 0xE2 ? 3 : 0
      let scalar = quote == nil ? rest.prefix(length).string.unicodeScalars.first : nil
      let kind = scalar?.properties.generalCategory
      let wasInTopic = !isPayload && !plain.prefix(256).has(" ")
      if kind == .format && (!isPayload || rest.count == length) {
        rest = rest.dropFirst(length)
      } else if kind == .spaceSeparator && !isPayload {
        rest = rest.dropFirst(length)
        plain.append(0x20)
      } else {
        let taken = rest.prefix(quote != nil && byte == .ascii("\\") ? 2 : 1)
        rest = rest.dropFirst(taken.count)
        plain += taken
        if byte == quote {
          quote = nil
        } else if quote == nil && byte.isOne(of: "\"'") {
          quote = byte
        }
      }
      if wasInTopic && plain.last == 0x20 && plain.count <= 256 {
        isPayload = TopicLine.isName(plain.dropLast())
      }
    }
    return plain
  }
}
