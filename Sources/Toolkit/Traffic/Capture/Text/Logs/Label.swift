import WirejigCore

/// The words beside a value in a log: its prefix, and what the program says of it.
struct Label {
  /// In the order in which a table's columns are preferred.
  static let nouns = [
    "hex", "raw", "payload", "data", "bytes", "value", "val", "buffer", "buf", "rx", "tx", "packet",
    "pdu", "message", "msg",
  ]
  private static let introductions = Set(
    nouns + [
      "received", "recv", "got", "sent", "send", "sending", "read", "write", "wrote", "writing",
      "notify", "notification", "indication", "changed", "response", "frame", "adv",
      "advertisement",
    ])
  private static let lengths: Set = ["len", "length", "size"]
  private static let numbers = lengths.union([
    "rssi", "handle", "seq", "mtu", "pid", "channel", "offset", "count",
  ])
  private static let attributes: Set = ["characteristic", "char", "chr", "descriptor", "uuid"]
  private static let identities: Set = [
    "address", "addr", "mac", "bda", "bssid", "ip", "id", "uuid", "device", "peripheral", "peer",
    "from", "connected", "discovered", "found", "name", "version", "serial", "flags", "time",
    "date",
    "key", "token", "password", "secret", "irk", "ltk", "sha", "sha256", "md5", "hash", "crc",
  ]
  private static let operations: [(stem: String, operation: GATTAccess.Operation)] = [
    ("notif", .notification), ("indicat", .indication), ("writ", .write), ("wrote", .write),
    ("read", .read),
  ]

  private static let sendings: Set = [
    "tx", "out", "send", "sent", "sending", "write", "wrote", "writing", "written",
  ]
  private static let receivings: Set = [
    "rx", "in", "recv", "receive", "received", "got", "read", "notify", "notification",
  ]

  let text: Text
  /// In lower case. `onCharacteristicChanged` is three.
  let words: [String]

  init(_ text: Text) {
    self.text = text.suffix(512)
    var words: [String] = []
    for token in self.text.split(whereSeparator: { !$0.isAlphanumeric }) {
      var rest = token
      while !rest.isEmpty {
        var word = rest.prefix { $0 < 0x60 }
        word =
          token.contains(where: \.isDigit)
          ? rest : rest.prefix(word.count + rest.dropFirst(word.count).prefix { $0 > 0x60 }.count)
        words.append(String(decoding: word.lazy.map { $0 | 0x20 }, as: UTF8.self))
        rest = rest.dropFirst(word.count)
      }
    }
    self.words = words
  }

  /// All that lines of one kind have in common.
  var wording: [String] { words.filter { $0.utf8.allSatisfy(\.isLetter) && $0.utf8.count > 2 } }
  var isWordless: Bool {
    !words.contains { $0.utf8.allSatisfy(\.isLetter) && $0 != "am" && $0 != "pm" }
  }
  /// Whether it ends in something other than a plain word, such as a colon.
  var isSetOff: Bool { !text.trimmed.reversed().prefix { !$0.isBlank }.allSatisfy(\.isLetter) }
  var mentionsBytes: Bool { words.contains(where: Self.introductions.contains) }
  var introducesBytes: Bool {
    ends(in: Self.introductions) || words.last == "to" && words.contains("value")
      || text.trimmed.ends("<<") || text.trimmed.ends(">>")
  }
  /// By the last word that says, or else by an arrow.
  var isOutgoing: Bool? {
    words.last { Self.sendings.contains($0) || Self.receivings.contains($0) }.map(
      Self.sendings.contains)
      ?? text.last { $0.isOne(of: "<>") }.map { $0 == .ascii(">") }
  }
  var namesOtherThing: Bool { ends(in: Self.identities) }

  /// Whether a group of so many digits after it is a number of the label's own.
  func claims(digits: Int) -> Bool {
    ends(in: Self.numbers) || ends(in: Self.attributes) && digits == 4
      || namesOtherThing && digits != 2
  }

  /// `len=4`, `4 bytes` or `data[4]:`.
  var statedCount: Int? {
    for (index, word) in words.enumerated().reversed() {
      guard let number = Int(word) else { continue }
      let (before, after) = (words.prefix(index).last ?? "", words.dropFirst(index + 1).first)
      let isCounted = (after == "bytes" || after == "byte") && !text.has("\(word),")
      if Self.lengths.contains(before) || isCounted { return number }
      let end = text.trimmed.dropping(suffix: ":").dropping(suffix: " =")
      let isBracketed = end.ends("(\(word))") || end.ends("[\(word)]")
      if isBracketed, number < 1000, Self.nouns.dropLast(4).contains(before) { return number }
    }
    return nil
  }

  /// The last that is written in full, or else a short one beside a word such as "characteristic".
  var uuid: WireUUID? {
    let tokens = text.split { !$0.isHexDigit && $0 != .ascii("-") }
    if let full = tokens.last(where: { $0.count == 36 }) { return WireUUID(full.string) }
    for (word, next) in zip(words, words.dropFirst()).reversed() {
      let short = Self.attributes.contains(word) ? next : next == "characteristic" ? word : ""
      if short.count == (short.hasPrefix("0x") ? 6 : 4), let uuid = WireUUID(logged: short) {
        return uuid
      }
    }
    return nil
  }

  var access: GATTAccess? {
    let (uuid, handle) = (uuid, handle)
    // gatttool says no more than this of a read.
    let isRead = text.has("value/descriptor:") || text.begins("handle: ")
    guard uuid != nil || handle != nil || isRead else { return nil }
    let verb = Self.operations.first { verb in words.contains { $0.hasPrefix(verb.stem) } }
    return GATTAccess(
      operation: verb?.operation ?? (isRead ? .read : .update), handle: handle, uuid: uuid)
  }

  /// The time in a prefix such as `10:15:02.345`, `[5.123456]` or `I (8120)`.
  var milliseconds: Int? {
    for token in text.split(whereSeparator: { !$0.isDigit && !$0.isOne(of: ":.,") }) {
      let whole = token.prefix { !$0.isOne(of: ".,") }
      let parts = whole.split(separator: .ascii(":")).compactMap { $0.prefix(12).number() }
      let digits = token.dropFirst(whole.count + 1)
      if !digits.isEmpty, let fraction = (digits + "00".utf8).prefix(3).number(),
        (1...3).contains(parts.count)
      {
        return parts.reduce(0) { $0 * 60 + $1 } * 1000 + fraction
      }
    }
    return text.number(after: " (") ?? (text.has(":") ? nil : text.number(after: "["))
  }

  private var handle: UInt16? {
    // BlueZ names a characteristic by the handle of its declaration, which its value follows.
    if let path = text.after("Attribute /") {
      return path.handle(after: "/desc") ?? path.handle(after: "/char").map { $0 &+ 1 }
    }
    let index = words.indices.dropLast().last {
      words[$0] == "handle" && words.prefix($0).last?.hasPrefix("conn") != true
    }
    return index.flatMap { Text(words[$0 + 1].utf8).handle(after: "0x") }
  }

  private func ends(in set: Set<String>) -> Bool { words.last.map(set.contains) == true }
}
