import WirejigBinary

/// Changes that no value can express, as they are other spellings or none at all.
extension Mutation {
  /// Sequences on both sides of each bound of well-formed UTF-8.
  private static let unicodeEdges = [
    "00", "7f", "80", "ff", "c080", "c1bf", "c280", "dfbf", "c2", "e09fbf", "e0a080", "ed9fbf",
    "eda080", "edbfbf", "ee8080", "efbbbf", "efbfbf", "e282", "f08fbfbf", "f0908080", "f48fbfbf",
    "f4908080", "f5808080", "f09f8c",
  ].compactMap(Hex.bytes)

  /// Puts one of those over some letters, so that no length changes.
  package mutating func respellText(in bytes: [UInt8]) -> [UInt8]? {
    guard let edge = chooser.pick(Self.unicodeEdges),
      let run = chooser.pick(bytes.split { !$0.isLetter }.filter { $0.count >= edge.count })
    else { return nil }
    let start = chooser.number(in: run.startIndex...run.endIndex - edge.count)
    return bytes[..<start] + edge + bytes[(start + edge.count)...]
  }

  /// Replaces some digits by another number.
  package mutating func respellNumber(in text: [UInt8]) -> [UInt8]? {
    guard let run = chooser.pick(text.split { !$0.isDigit && $0 != .ascii(".") }) else {
      return nil
    }
    return text[..<run.startIndex] + spellNumber(near: run) + text[run.endIndex...]
  }

  /// Digits beside an edge or the old ones, or any, perhaps with a fraction and an exponent.
  package mutating func spellNumber(near old: ArraySlice<UInt8> = []) -> [UInt8] {
    let near = chooser.oneIn(2) ? UInt64(String(decoding: old, as: UTF8.self)) : nil
    let whole =
      chooser.oneIn(2)
      ? (near ?? edgeNumber()) &+ UInt64(chooser.number(in: 0...2)) &- 1
      : chooser.next() >> chooser.number(in: 0...63)
    var number = String(whole)
    if chooser.oneIn(4) {
      number += ".\(chooser.oneIn(2) ? 0 : chooser.next() >> chooser.number(in: 0...63))"
    }
    if chooser.oneIn(4) {
      number += "e\(chooser.number(in: chooser.oneIn(4) ? -340...320 : -25...25))"
    }
    return Array(number.utf8)
  }

  /// Drops, doubles or moves one member or element of JSON, or gives it a value of another kind.
  package mutating func rearrangeJSON(_ text: [UInt8]) -> [UInt8]? {
    guard let from = chooser.pick(text.indices),
      let start = text[from...].firstIndex(where: { "{[,:".utf8.contains($0) }).map({ $0 + 1 })
    else { return nil }
    var (end, depth) = (start, 0)
    while end < text.count, depth > 0 || !"}],".utf8.contains(text[end]) {
      // The two kinds of bracket differ in one bit.
      depth += text[end] | 0x20 == .ascii("{") ? 1 : text[end] | 0x20 == .ascii("}") ? -1 : 0
      end += 1
    }
    let (head, part, tail) = (text[..<start], text[start..<end], text[end...])
    guard text[start - 1] != .ascii(":") else {
      return head + (chooser.pick(Self.jsonValues) ?? []) + tail
    }
    guard chooser.oneIn(2) else { return Array(head) + part + [.ascii(",")] + part + tail }
    guard tail.first == .ascii(",") else { return Array(head.dropLast() + tail) }
    let rest = tail.dropFirst()
    guard chooser.oneIn(2), let place = rest.firstIndex(of: .ascii("}")) else {
      return Array(head + rest)
    }
    return Array(head) + rest[..<place] + [.ascii(",")] + part + rest[place...]
  }

  private static let jsonValues = words(
    "null", "true", "0", "-1", "0.5", #""""#, #""a""#, #""\u0061""#, "[]", "[null]", "{}",
    #"{"a":1}"#, " 1 ")
}
