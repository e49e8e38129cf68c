import WirejigCore

/// Building and combining schemas. What is plainly true or false is folded away.
extension Subschema {
  static func keyword(_ name: String, _ value: JSONValue) -> Self {
    always.with(name, value: value)
  }

  static func type(_ name: String) -> Self { keyword("type", .string(name)) }

  static func constant(_ holds: Bool) -> Self { holds ? always : never }

  static func among(_ values: [JSONValue]) -> Self {
    guard let first = values.first else { return never }
    return values.count == 1 ? keyword("const", first) : keyword("enum", .array(values))
  }

  static func requiring(_ keys: [String]) -> Self {
    keys.isEmpty ? always : keyword("required", .array(keys.map(JSONValue.string)))
  }

  /// An object's members under these keys fit `schema`, if they are there.
  static func members(_ keys: [String], fit schema: Self) -> Self {
    schema.isAlways ? always : always.with("properties", .table(keys.map { ($0, schema) }))
  }

  /// An object has this key, and its member fits `schema`.
  static func member(_ key: String, is schema: Self) -> Self {
    schema.isNever ? never : members([key], fit: schema).with("required", value: [.string(key)])
  }

  static func all(_ parts: [Self]) -> Self {
    parts.contains(where: \.isNever)
      ? never : joining(parts.filter { !$0.isAlways }, "allOf") ?? always
  }

  static func any(_ parts: [Self]) -> Self {
    parts.contains(where: \.isAlways)
      ? always : joining(parts.filter { !$0.isNever }, "anyOf") ?? never
  }

  static func when(_ condition: Self, then: Self, else other: Self = always) -> Self {
    guard !condition.isAlways, !condition.isNever else { return condition.isAlways ? then : other }
    return [("then", then), ("else", other)].filter { !$0.1.isAlways }
      .reduce(always.with("if", .schema(condition))) { $0.with($1.0, .schema($1.1)) }
  }

  var negated: Self {
    guard !isAlways, !isNever else { return .constant(isNever) }
    if keywords.count == 1, case .schema(let inner)? = self["not"] { return inner }
    return Self.always.with("not", .schema(self))
  }

  /// With further schemas that must all hold.
  func and(_ others: [Self]) -> Self {
    guard !others.contains(where: \.isNever) else { return .never }
    var list = others.filter { !$0.isAlways }
    if case .list(let own)? = self["allOf"] { list = own + list }
    return list.isEmpty ? self : with("allOf", .list(list))
  }

  var orNull: Self {
    let bindsEveryType = ["enum", "const", "anyOf", "allOf", "if", "not", "$ref"]
    guard case .value(.string(let name))? = self["type"],
      !keywords.contains(where: { bindsEveryType.contains($0.name) })
    else { return .any([self, .type("null")]) }
    return with("type", value: [.string(name), "null"])
  }

  private static func joining(_ parts: [Self], _ keyword: String) -> Self? {
    guard parts.count > 1 else { return parts.first }
    let flat = parts.flatMap { part -> [Self] in
      if part.keywords.count == 1, case .list(let inner)? = part[keyword] { inner } else { [part] }
    }
    return always.with(keyword, .list(flat))
  }
}
