import WirejigCore

/// Changes that no value can express, as they are other spellings or none at all.
extension Mutation {
  /// Sequences on both sides of each bound of well-formed UTF-8.
  private static let unicodeEdges = [
    "00", "7f", "80", "ff", "c080", "c1bf", "c280", "dfbf", "c2", "e09fbf", "e0a080", "ed9fbf",
    "eda080", "edbfbf", "ee8080", "efbbbf", "efbfbf", "e282", "f08fbfbf", "f0908080", "f48fbfbf",
    "f4908080", "f5808080", "f09f8c",
  ].compactMap(Hex.bytes)

  /// Puts one of those over some letters, so that no length changes.
  mutating func respellText(in bytes: [UInt8]) -> [UInt8]? {
    guard let edge = chooser.pick(Self.unicodeEdges),
      let run = chooser.pick(bytes.split { !$0.isLetter }.filter { $0.count >= edge.count })
    else { return nil }
    let start = chooser.number(in: run.startIndex...run.endIndex - edge.count)
    return bytes[..<start] + edge + bytes[(start + edge.count)...]
  }

  /// Replaces some digits by a number of any length, perhaps with a fraction and an exponent.
  mutating func respellNumber(in text: [UInt8]) -> [UInt8]? {
    guard let run = chooser.pick(text.split { !$0.isDigit && $0 != .ascii(".") }) else {
      return nil
    }
    var number = "\(chooser.next() >> chooser.number(in: 0...63))"
    if chooser.oneIn(3) {
      number += ".\(chooser.oneIn(2) ? 0 : chooser.next() >> chooser.number(in: 0...63))"
    }
    if chooser.oneIn(2) {
      number += "e\(chooser.number(in: chooser.oneIn(4) ? -340...320 : -25...25))"
    }
    return Array(text[..<run.startIndex]) + number.utf8 + text[run.endIndex...]
  }
}
