/// Packed lists, codings, recursion, computed values, state across a list and text records.
extension SpecMaker {
  package func spelledText() -> String {
    _ = has("M.record") ? record("M", depth: 0) : spelledStruct("M", depth: 0)
    return specText
  }

  private func spelledStruct(_ key: String, depth: Int) -> String {
    var lines = members(of: key + "f", count: depth == 0 ? 3 : 2).map { member($0, depth: depth) }
    lines += [
      maybe(
        key + ".check",
        ["check: u8 = sum(...)", "check: u8 = sum(..., 1)", #"check: u8 @hex = xor(...)"#], odds: 5)
    ]
    return declare("binary struct", key, maybe(key + ".open", [" @open"], odds: 5), lines)
  }

  private func member(_ key: String, depth: Int) -> String {
    let (name, was) = name("f", key)
    func field(_ type: String) -> String { "\(name): \(type)\(was)" }
    let leaves = ["packed", "float", "computed", "repeat", "delta", "long", "byte", "wide"]
    switch pick(
      key + ".kind",
      leaves + (depth < 2 ? ["coded", "coded", "tree", "events", "record", "runs", "lent"] : []))
    {
    case "packed":
      let element = pick(key + ".element", ["bool", "u3", "u4", "i4", "u11", "u4 @range(0...9)"])
      let order = pick(key + ".order", [" @lsbFirst", " @msbFirst"])
      let end = pick(key + ".end", ["2", "3", " @countPrefix(u8)", " @sizePrefix(u8)"])
      return field((end.count == 1 ? "[\(end) of \(element)]" : "[\(element)]\(end)") + order)
    case "float":
      return field(
        pick(key + ".float", ["f16", "f32", #"f32 @shuffle("CDAB")"#, #"f32 @shuffle("DCBA")"#])
          + maybe(key + ".missing", [" @missing(NaN)", " @missing(-1)", " @missing(0)"]))
    case "computed":
      let formula = pick(
        key + ".formula", ["a * 10 + b", "a * 16 + b", "b * 16 + a", "a * 16 + b - 4"])
      let parts = pick(key + ".parts", ["a: u4, b: u4", "b: u4, a: u4", "a: u5, b: u3"])
      return "bits u8 @lsbFirst { \(parts) }\nlet ".replacing(/\b(a|b)\b/) { $0.1 + key }
        + "\(name): i16\(number(key))\(was) = " + formula.replacing(/\b(a|b)\b/) { $0.1 + key }
    case "repeat":
      return field("u8") + "\nagain\(key): u8 = " + pick(key + ".echo", [name, "~" + name])
    case "delta":
      let start = pick(key + ".start", [" @delta", " @delta(from: 1)", " @delta(first: u16)", ""])
      return field(
        "[\(pick(key + ".step", ["i8", "u8", "i16"]))\(start)\(number(key))] @countPrefix(u8)")
    case "long":
      let forms = [
        "0xFE: u8 + 254", "0xFE: u8 + 254, 0xFF: u16", "0xFF: u16",
        "0x81: u8, reserved: 0x80...0xFF",
      ]
      return
        "n\(key): u8\(maybe(key + ".forms", forms.map { " @longForm(\($0))" }, odds: 1)) = size(\(name))\n"
        + field("bytes" + length(key))
    case "wide":
      let middle = pick(key + ".middle", ["_: u56", "_: u56 @default(1)", "f\(key)m: u56"])
      let order = pick(key + ".order", ["@lsbFirst", "@msbFirst"])
      return "bits u72 \(order) { f\(key)a: u4, \(middle), \(field("u12" + number(key))) }"
    case "coded":
      let content =
        has(key + ".plain") ? "bytes" + length(key) : spelledStruct(key + "s", depth: depth + 1)
      let codings = [
        "@stuffing(slip) @terminator(0xC0)", "@stuffing(slip) @terminator(0xC0) @filler(0xC0)",
        "@stuffing(cobs) @terminator(0)", "@stuffing(cobs) @sizePrefix(u8)", "@sizePrefix(u8)",
        "@stuffing(escape: 0x7D, bytes: [1], xor: 0x20) @sizePrefix(u8)",
        "@stuffing(escape: 0x7D, bytes: [0...2], xor: 0x20) @sizePrefix(u8)",
        "@base64 @sizePrefix(u8)", "@hex @sizePrefix(u8)", "@hex @upperCase @sizePrefix(u8)",
        "@trimZeros @sizePrefix(u8)", "@trimZeros(keep: 1) @sizePrefix(u8)",
        "@trimZeros(leading: true) @sizePrefix(u8)",
      ]
      return field("\(content) \(pick(key + ".coding", codings))")
    case "tree":
      let (own, leaf) = ("T\(key)t", pick(key + ".leaf", ["u8", "u16", "i8"]) + number(key))
      let inner = [
        "[\(own)] @countPrefix(u8)", "[\(own)] @terminator(9)", "[\(own)] @sizePrefix(u8)", own,
      ]
      let cases = [
        "c\(key)l: \(leaf)", "c\(key)n: \(pick(key + ".inner", inner))",
        maybe(key + ".more", ["c\(key)x"]),
      ]
      return field(declare("binary union", key + "t", ": u8", cases))
    case "events":
      let flag = pick(key + ".flag", ["(if: same)", "(unless: same)"])
      let lines = [
        "bits u8 @lsbFirst { same: bool, f\(key)d: u7\(maybe(key + ".delta", [" @delta"], odds: 2)) }",
        "f\(key)i: \(pick(key + ".id", ["u8", "u16"])) @sticky\(flag)\(number(key))",
      ]
      return field("[\(declare("binary struct", key + "e", "", lines))] @countPrefix(u8)")
    case "runs":
      let step = declare(
        "binary struct", key + "p", pick(key + ".order", [" @lsbFirst", " @msbFirst"]),
        members(of: key + "p", count: 2).map {
          "f\($0): \(pick($0 + ".bits", ["u4", "i4", "u8", "u12"]))\(maybe($0 + ".delta", [" @delta"], odds: 1))"
        })
      let lists = ["a", "b"].map {
        "\(name)\($0): [\(step)] @countPrefix(u8\(maybe(key + $0 + ".adding", [", adding: 1"], odds: 8)))"
          + maybe(key + $0 + ".continued", [" @continued"], odds: 2)
      }
      return lists.joined(separator: "\n")
    case "lent":
      let cases = [
        "c\(key)s = \(pick(key + ".block", ["0x00...0x07", "0x08...0x0F"])) { bits u3 { "
          + pick(key + ".bits", ["f\(key)v: u3", "f\(key)v: u2, _: u1", "_: u1, f\(key)v: u2"])
          + " } }",
        "c\(key)t = 0xA0...0xBF { bits u5 { _: u5 = size(f\(key)t) }, f\(key)t: \(string(key)) }",
        "c\(key)n = \(pick(key + ".tag", ["0xC0", "0xC1"])): \(pick(key + ".body", ["u8", "u16"]))",
      ]
      return field(declare("binary union", key + "u", ": u8", cases))
    case "record": return field(record(key + "r", depth: depth + 1) + #" @terminator("\n")"#)
    default: return field("u8" + number(key))
    }
  }

  private func record(_ key: String, depth: Int) -> String {
    let places = members(of: key + "p", count: 3).map { key in
      let (name, was) = name("f", key)
      let type =
        switch pick(key + ".kind", ["digits", "digits", "word", "bool", "string", "list"]) {
        case "digits":
          pick(key + ".integer", ["u8", "u16", "i8"])
            + " @digits(\"\(pick(key + ".picture", ["0", "00", "+0", "0.0", "0.0#", "XX", "xx"]))\")"
            + maybe(key + ".range", [" @range(0...9)", " @range(1...20)"])
            + maybe(key + ".size", [" @size(4)"], odds: 8)
        case "word": enumeration(key, of: "string")
        case "bool": "bool @spelled(true: \(pick(key + ".yes", [#""1""#, #""Y""#])), false: \"0\")"
        case "list": #"[u8 @digits("0")] @separator(" ")"#
        default: string(key)
        }
      return
        "\(name): \(type)\(maybe(key + ".empty", [#" @missing("")"#, #" @missing("-")"#]))\(was)"
    }
    let tail = maybe(key + ".tail", [#"f\#(key)t: u8? @digits("0")"#, "f\(key)t: string?"])
    return declare(
      "binary struct", key, pick(key + ".separator", [#" @separator(",")"#, #" @separator(";")"#]),
      places + [tail])
  }
}
