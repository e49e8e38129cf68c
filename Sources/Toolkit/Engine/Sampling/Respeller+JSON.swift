import WirejigCore

extension Respeller {
  enum JSONQuirk: CaseIterable {
    case order, spaces, escapes, numbers, unknownKeys, nulls, aliases
  }

  mutating func json(_ bytes: [UInt8], with quirk: JSONQuirk) -> [UInt8]? {
    (try? JSONValue(decoding: bytes)).map {
      Array((space(quirk) + text($0, quirk) + space(quirk)).utf8)
    }
  }

  private mutating func space(_ quirk: JSONQuirk) -> String {
    quirk == .spaces ? chooser.pick(["", " ", "\t", "\r\n", "\n  "]) ?? "" : ""
  }

  private mutating func text(_ value: JSONValue, _ quirk: JSONQuirk) -> String {
    switch value {
    case .array(let elements):
      return "[" + space(quirk)
        + elements.map { space(quirk) + text($0, quirk) + space(quirk) }.joined(separator: ",")
        + "]"
    case .object(let object):
      var members = quirk == .order ? object.members.shuffled(using: &chooser) : object.members
      let strange: [JSONValue] = [
        1, "}", .null, [[], ["a": [true]]], ["unlisted": ["more": -0.5]],
      ]
      let key =
        quirk == .unknownKeys ? "unlisted" : quirk == .nulls ? chooser.pick(optionalKeys) : nil
      if let key, object[key] == nil, chooser.oneIn(2) {
        members.insert(
          .init(key: key, value: quirk == .nulls ? .null : chooser.pick(strange) ?? 0),
          at: chooser.number(in: 0...members.count))
      }
      let parts = members.map {
        "\(space(quirk))\(text(.string($0.key), quirk))\(space(quirk)):\(space(quirk))\(text($0.value, quirk))\(space(quirk))"
      }
      return "{" + space(quirk) + parts.joined(separator: ",") + "}"
    case .string(let string) where quirk == .escapes:
      let parts = string.unicodeScalars.map { scalar -> String in
        guard !scalar.isASCII || chooser.oneIn(6) else {
          return scalar == "/"
            ? #"\/"#
            : String(
              JSONValue.string(String(scalar)).description.unicodeScalars.dropFirst().dropLast())
        }
        return scalar.utf16.map {
          #"\u"#
            + String(String(0x10000 + Int($0), radix: 16, uppercase: chooser.oneIn(2)).dropFirst())
        }.joined()
      }
      return "\"\(parts.joined())\""
    case .number(let number)
    where quirk == .numbers && !number.description.lowercased().contains("e") && chooser.oneIn(2):
      let (literal, hasPoint) = (number.description, number.description.contains("."))
      return literal
        + (chooser.pick(
          hasPoint
            ? ["0", "e0", "E+00"] : [".0", "e0", ".00E-0"] + (literal.last == "0" ? [] : ["0e-1"]))
          ?? "")
    default:
      return
        (quirk == .aliases && chooser.oneIn(2)
        ? chooser.pick(aliases[value] ?? []) ?? value : value).description
    }
  }
}
