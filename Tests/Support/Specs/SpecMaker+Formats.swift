/// Specs in CBOR and protobuf, and JSON with arrays, other keys and bytes that hold a message.
extension SpecMaker {
  package func formatText(kind: UInt64) -> String {
    switch kind % 4 {
    case 0:
      _ = jsonStruct("M", depth: 0)
      // The referee compares digits, of which an f64 shows more for the same f32.
      return specText.replacing("json ", with: "cbor ").replacing("f32", with: "f64")
    case 1: _ = mixedStruct("M", format: pick("M.format", ["json", "cbor"]), depth: 0)
    default: _ = protobufStruct("M", depth: 0)
    }
    return specText
  }

  private func mixedStruct(_ key: String, format: String, depth: Int) -> String {
    let isArray = has(key + ".array", odds: 3)
    let keys = members(of: key + "f", count: 3)
    var lines = keys.map { key in
      let (name, was) = name("f", key)
      let type =
        switch pick(
          key + ".kind",
          ["u8", "i16", "string", "bytes"] + (depth < 1 ? ["struct", "binary"] : []))
        {
        case "struct": mixedStruct(key + "s", format: format, depth: depth + 1)
        case "binary": binaryStruct(key + "b", depth: 2)
        case let plain: plain
        }
      let isOptional = (!isArray || key == keys.last) && has(key + ".optional", odds: 2)
      let number = format == "cbor" ? "\(key.suffix(1))" : #""\#(key)""#
      return "\(name): \(type)\(isOptional ? "?" : "")\(isArray ? "" : " @key(\(number))")\(was)"
    }
    let others = isArray ? "" : maybe(key + ".others", ["u8", "i16", "any"], odds: 2)
    if !others.isEmpty { lines.append("rest: [string: \(others)] @otherKeys") }
    let tolerance = others.isEmpty ? maybe(key + ".open", [isArray ? " @open" : " @closed"]) : ""
    return declare("\(format) struct", key, (isArray ? " @array" : "") + tolerance, lines)
  }

  private func protobufStruct(_ key: String, depth: Int) -> String {
    var values: [(name: String, kind: String)] = []
    var lines = members(of: key + "f", count: depth == 0 ? 4 : 2).map { key in
      let (name, was) = name("f", key)
      let (type, attributes, kind) = protobufType(key, depth: depth)
      let form = pick(
        key + ".form", ["T", "T", "T?", "T?", "[T]", "[string: T]", "[u32: T]", "[i32: T]"])
      values.append((name, form.hasPrefix("T") ? kind : "list"))
      let number = (Int(key.suffix(1)) ?? 0) + (has(key + ".number", odds: 1000) ? 5 : 1)
      let fallback =
        form == "T" && kind == "integer" ? maybe(key + ".default", [" @default(2)"], odds: 6) : ""
      return
        "\(name): \(form.replacing("T", with: type))\(attributes) @key(\(number))\(fallback)\(was)"
    }
    if depth < 2, has(key + ".oneof", odds: 2) {
      let cases = members(of: key + "c", count: 3).map { key in
        let ((name, was), (type, attributes, _)) = (name("c", key), protobufType(key, depth: depth))
        return "\(name) = \(10 + (Int(key.suffix(1)) ?? 0)): \(type)\(attributes)\(was)"
      }
      // Its name is no field's to the referee, as a case that the reader lacks leaves it unset.
      lines.append(
        "oneof: \(declare("protobuf union", key + "u", "", cases))\(pick(key + ".unset", ["?", "?", ""]))"
      )
    }
    return declare(
      "protobuf struct", key, maybe(key + ".open", [" @open", " @closed"]),
      lines + rule(key, values))
  }

  private func protobufType(_ key: String, depth: Int) -> (
    type: String, attributes: String, kind: String
  ) {
    let leaves = ["integer", "integer", "integer", "bool", "enum", "float", "string", "bytes"]
    switch pick(key + ".kind", leaves + (depth < 2 ? ["struct", "struct"] : [])) {
    case "integer":
      let attributes = number(key) + maybe(key + ".coding", [" @fixed", " @zigzag"])
      let isPlain = !attributes.contains("@scale")
      return (
        pick(key + ".integer", ["i32", "i64", "u32", "u64"]), attributes,
        isPlain ? "integer" : "other"
      )
    case "enum": return (enumeration(key, of: "i32"), "", "other")
    case "float": return (pick(key + ".float", ["f32", "f64"]), "", "other")
    case "string": return ("string", String(string(key).dropFirst("string".count)), "string")
    case "struct": return (protobufStruct(key + "s", depth: depth + 1), "", "other")
    case let plain: return (plain, "", plain == "bool" ? "bool" : "other")
    }
  }
}
