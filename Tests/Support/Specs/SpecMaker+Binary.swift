extension SpecMaker {
  func binaryStruct(_ key: String, depth: Int) -> String {
    let open = maybe(key + ".open", [" @open"], odds: depth == 0 ? 2 : 6)
    return declare(
      "binary struct", key,
      open + maybe(key + ".max", [" @maxSize(12)", " @maxSize(400)"], odds: 15),
      fields(key, depth: depth))
  }

  func binaryUnion(_ key: String, depth: Int) -> String {
    let style =
      depth == 0 || has(key + ".style", odds: 2)
      ? pick(
        key + ".tag",
        [": u8", ": u8", ": u8 @bodySize(u8)", ": u16", ": u4 @msbFirst", " @ordered"]) : ": u8"
    let cases = members(of: key + "c").map { key in
      let (name, was) = name("c", key)
      let index = Int(key.suffix(1)) ?? 0
      guard style != " @ordered" else {
        let lead = maybe(
          key + ".lead", ["_: u8 = \(index + 1), ", #"_: string = "A\#(index)", "#], odds: 1)
        return "\(name)\(was) { \(lead)f\(key)v: \(binaryType(key, depth: 2).type) }"
      }
      let head =
        name
        + maybe(
          key + ".tag", [" = \(4 + 3 * index)", " = \(4 + 3 * index)...\(5 + 3 * index)"], odds: 5)
      switch pick(key + ".body", ["none", "fields", "fields", "type"]) {
      case "fields":
        return
          "\(head)\(was) {\n    \(fields(key, depth: depth + 1).joined(separator: "\n    "))\n  }"
      case "type" where !head.contains("...") && !style.contains("u4"):
        return "\(head): \(binaryType(key, depth: depth + 1).type)\(was)"
      default: return head + was
      }
    }
    return declare(
      "binary union", key,
      style + maybe(key + ".open", [" @open"], odds: depth == 0 || style.contains("body") ? 2 : 20),
      cases)
  }

  private func fields(_ key: String, depth: Int) -> [String] {
    var (lines, values) = ([String](), [(name: String, kind: String)]())
    var tests: [String] = []
    if has(key + ".bits") {
      let parts = [
        "f\(key)a: bool",
        pick(key + ".bit1", ["_: u1", "f\(key)b: bool", "_: u1 = 0", "_: u1 = 1"]),
        pick(
          key + ".bit2",
          [
            "_: u3", "f\(key)k: u3", "f\(key)k: u2, _: u1", "f\(key)k: i3",
            "f\(key)k: u3 @range(0...3)",
          ]),
        has(key + ".bit3") ? "f\(key)n: \(enumeration(key, of: "u3"))" : "_: u3",
      ]
      lines.append(
        "bits u8 \(pick(key + ".order", ["@lsbFirst", "@lsbFirst", "@msbFirst"])) { \(parts.joined(separator: ", ")) }"
      )
      tests = ["f\(key)a", "!f\(key)a"] + (parts[1].hasPrefix("f") ? ["f\(key)b"] : [])
      if parts[2].hasPrefix("f") { tests += ["f\(key)k == 1", "f\(key)k > 0"] }
    }
    if has(key + ".magic", odds: 6) {
      lines.append(
        pick(
          key + ".constant",
          ["_: u8 = 0xA5", "_: u8 = 0x5A", #"_: bytes = hex("A5")"#, "_: u16 = 0xA5"]))
    }
    var names: [String] = []
    for key in members(of: key + "f", count: depth == 0 ? 4 : 2) {
      let (name, was) = name("f", key)
      guard !has(key + ".reserved", odds: 8) else {
        lines.append("_: " + pick(key + ".spare", ["u8", "u8", "u16"]))
        continue
      }
      var (type, kind) = binaryType(key, depth: depth)
      let condition = tests.isEmpty ? "" : maybe(key + ".if", tests.map { " if " + $0 }, odds: 2)
      if condition.isEmpty, type.contains("@sizePrefix(u8)") || type.contains("@countPrefix(u8)"),
        has(key + ".apart")
      {
        let isSize = type.contains("@sizePrefix(u8)")
        type = type.replacing(
          isSize ? " @sizePrefix(u8)" : " @countPrefix(u8)", with: "", maxReplacements: 1)
        lines.append(
          "n\(key): u8 = \(isSize ? "size" : "count")(\(name))\(maybe(key + ".plus", [" + 1"], odds: 8))"
        )
      }
      if kind == "integer", !condition.isEmpty, has(key + ".twin", odds: 4) {
        lines.append("\(condition) { \(name): u16\(was) } else { \(name): u8\(was) }")
      } else {
        lines.append("\(name): \(type)\(was)\(condition)")
      }
      values.append((name, kind))
      names.append(name)
      if kind == "integer", condition.isEmpty { tests.append("\(name) >= 2") }
    }
    lines += [maybe(key + ".pad", ["_: bytes @align(2)", "_: bytes @align(4)"], odds: 20)]
    let tails = [
      "u8?", "u16?", "u8? @default(1)", "u8? @default(2)", "bytes", "string", "[u8]", "[u16]",
    ]
    lines += [maybe(key + ".tail", tails.map { "f\(key)t: \($0)" }, odds: depth == 0 ? 2 : 6)]
    if lines.last?.contains("?") == true {
      lines += [maybe(key + ".tail2", ["f\(key)u: u8?", "f\(key)u: bytes"])]
    }
    if let first = names.first, let last = names.last {
      let sums = [
        "u8 = xor(\(first)...\(last))", "u8 = sum(\(first)...\(last))",
        "u16 = crc16Modbus(\(first)...\(last))", "u8 = xor(\(last))",
      ]
      lines += [maybe(key + ".check", sums.map { "check: " + $0 }, odds: 6)]
    }
    if has(key + ".length", odds: 6) {
      lines.insert(
        "_: \(pick(key + ".lengthType", ["u8", "u8", "u16", "u16 @varint"])) = remaining()", at: 0)
    }
    return lines.filter { !$0.isEmpty } + rule(key, values)
  }

  private func binaryType(_ key: String, depth: Int) -> (type: String, kind: String) {
    let leaves = [
      "integer", "integer", "integer", "integer", "bool", "enum", "float", "string", "bytes",
      "other",
    ]
    let frames = [" @sizePrefix(u8)", " @sizePrefix(u8)", " @sizePrefix(u16)", " @size(4)"]
    switch pick(
      key + ".kind",
      leaves + (depth < 2 ? ["list", "list", "struct", "struct", "union", "json"] : []))
    {
    case "integer":
      let type = pick(
        key + ".integer",
        [
          "u8", "u8", "u8", "i8", "u16", "i16", "u32", "u16 @varint", "u16 @varint(minimal)",
          "u8 @bcd", "i8 @signMagnitude",
        ])
      let attributes =
        (type.contains("@") ? "" : maybe(key + ".order", [" @bigEndian"], odds: 8)) + number(key)
      return (type + attributes, attributes.contains("@scale") ? "other" : "integer")
    case "bool": return ("bool", "bool")
    case "enum": return (enumeration(key, of: "u8"), "other")
    case "float":
      return (
        pick(key + ".float", ["f32", "f64"])
          + maybe(key + ".range", [" @range(0...1)", " @range(-5...5)"]), "other"
      )
    case "string":
      return (
        string(key) + pick(key + ".frame", frames + [" @terminator(0)", " @size(6) @pad(0)"]),
        "string"
      )
    case "bytes": return ("bytes" + length(key) + pick(key + ".frame", frames), "list")
    case "list":
      let element = binaryType(key + "i", depth: depth + 1).type
      if has(key + ".sized", odds: 6), !element.contains("@size") {
        let tolerance = maybe(key + ".tolerance", [" @lenient", " @mayBeCut"], odds: 2)
        return ("[\(element) @sizePrefix(u8)] @sizePrefix(u16)\(tolerance)", "list")
      }
      let end = pick(
        key + ".end",
        [
          " @countPrefix(u8)", " @countPrefix(u8)", " @sizePrefix(u16)", "2", "3",
          " @terminator(0xFF)",
        ])
      return (
        end.count == 1
          ? "[\(end) of \(element)]"
          : "[\(element)]\(end)\(element.contains("@length") ? "" : length(key))", "list"
      )
    case "struct":
      return (
        binaryStruct(key + "s", depth: depth + 1)
          + maybe(key + ".frame", [" @sizePrefix(u8)"], odds: 2), "other"
      )
    case "union":
      return (
        binaryUnion(key + "u", depth: depth + 1) + maybe(key + ".frame", [" @sizePrefix(u8)"]),
        "other"
      )
    case "json":
      return (
        jsonStruct(key + "j", depth: 2)
          + pick(key + ".frame", [" @sizePrefix(u16)", #" @terminator("\n")"#]), "other"
      )
    default:
      return (pick(key + ".other", ["uuid", "address", "medfloat16", "uuid @bigEndian"]), "other")
    }
  }
}
