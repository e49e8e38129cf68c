extension SpecMaker {
  func jsonStruct(_ key: String, depth: Int) -> String {
    let tolerance = maybe(key + ".open", [" @open", " @closed", #" @forbid("\#(key)f3")"#])
    return declare(
      "json struct", key,
      tolerance + maybe(key + ".max", [" @maxSize(60)", " @maxSize(500)"], odds: 15),
      jsonFields(key, depth: depth))
  }

  func textStruct(_ key: String) -> String {
    let format = pick(key + ".format", ["form", "envelope"])
    let line =
      format == "form"
      ? []
      : ["fLine: \(pick(key + ".line", ["u16", "u8", #"string @pattern("[A-Z]+")"#])) @firstLine"]
    return declare(
      "\(format) struct", key, maybe(key + ".open", [" @open", " @closed"]),
      line + jsonFields(key, depth: 2))
  }

  func jsonUnion(_ key: String, depth: Int) -> String {
    let style = pick(
      key + ".style",
      [
        #" @tagKey("type")"#, #" @tagKey("type")"#, #" @tagKey("kind")"#, " @keyed", " @ordered",
        "",
      ])
    let cases = members(of: key + "c").map { key in
      let (name, was) = name("c", key)
      guard !style.isEmpty else {
        return
          "\(name): \(pick(key + ".type", ["i32", "f64", string(key), "bool", "[u8]", "object"]))\(was)"
      }
      let tag =
        style == " @ordered"
        ? "" : maybe(key + ".tag", [#" = "\#(key)""#, #" = "x\#(key)""#], odds: 4)
      return
        "\(name)\(tag)\(was) {\n    \(jsonFields(key, depth: depth + 1).joined(separator: "\n    "))\n  }"
    }
    let folds = style.contains("ey") ? maybe(key + ".case", [" @ignoreCase"], odds: 8) : ""
    return declare(
      "json union", key, style + folds + maybe(key + ".open", [" @open"], odds: 2), cases)
  }

  private func jsonFields(_ key: String, depth: Int) -> [String] {
    var values: [(name: String, kind: String)] = []
    let lines = members(of: key + "f", count: depth == 0 ? 4 : 2).map { key in
      let (name, was) = name("f", key)
      let (type, attributes, kind) = jsonType(key, depth: depth)
      let literals =
        ["integer": ["2", "10"], "bool": ["true", "false"], "string": [#""ab""#, #""abc""#]][kind]
        ?? []
      let presence = pick(
        key + ".presence",
        ["", "", "?", "?"] + literals.map { " @default(\($0))" }
          + literals.prefix(1).map { " = \($0)" })
      let spelling = maybe(
        key + ".key",
        [#"("x\#(key)")"#, #"("x\#(key)") @also("\#(key)")"#, #"("\#(key)") @also("x\#(key)")"#],
        odds: 12)
      if !presence.contains("=") { values.append((name, kind)) }
      let keyed = " @key" + (spelling.isEmpty ? #"("\#(key)")"# : spelling)
      return
        "\(name): \(type)\(presence == "?" ? "?" : "")\(attributes)\(keyed)\(was)\(presence == "?" ? "" : presence)"
    }
    return lines + rule(key, values)
  }

  private func jsonType(_ key: String, depth: Int) -> (
    type: String, attributes: String, kind: String
  ) {
    let leaves = [
      "integer", "integer", "integer", "bool", "enum", "float", "string", "string", "other",
    ]
    let nullable = maybe(key + ".null", [" @nullable"], odds: 12)
    switch pick(
      key + ".kind",
      leaves + (depth < 2 ? ["list", "map", "struct", "struct", "union", "self"] : []))
    {
    case "integer":
      let attributes = number(key) + maybe(key + ".quoted", [" @inString"], odds: 12) + nullable
      return (
        pick(key + ".integer", ["u8", "i16", "i32", "i64", "u64"]), attributes,
        attributes.contains("@scale") ? "other" : "integer"
      )
    case "bool":
      return (
        "bool",
        maybe(key + ".quoted", [" @inString", #" @inString(true: "Y", false: "N")"#], odds: 8)
          + nullable, "bool"
      )
    case "enum":
      return (
        enumeration(key, of: pick(key + ".raw", ["string", "string", "u8"])), nullable, "other"
      )
    case "float":
      return (
        pick(key + ".float", ["f32", "f64"]),
        maybe(key + ".range", [" @range(0...1)", " @range(-5...5)"]) + nullable, "other"
      )
    case "string":
      return ("string", String(string(key).dropFirst("string".count)) + nullable, "string")
    case "list", "map":
      let (type, attributes, _) = jsonType(key + "i", depth: depth + 1)
      let isList = pick(key + ".collection", [true, true, false])
      return (
        "[\(isList ? "" : "string: ")\(type)\(attributes)]",
        attributes.contains("@length") ? "" : length(key), "list"
      )
    case "struct": return (jsonStruct(key + "s", depth: depth + 1), nullable, "other")
    case "union": return (jsonUnion(key + "u", depth: depth + 1), "", "other")
    case "self": return ("[M]", "", "list")
    default:
      return (
        pick(key + ".other", ["uuid", "date", "bytes", "any", "object", "dataURI", "bytes @hex"]),
        "", "other"
      )
    }
  }
}
