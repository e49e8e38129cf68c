import WirejigCore

/// A JSON Schema, with the rules that belong at this place and that it cannot state.
struct Subschema {
  indirect enum Part {
    case value(JSONValue)
    case schema(Subschema)
    case list([Subschema])
    case table([(key: String, schema: Subschema)])
  }

  struct UnstatedRule {
    /// The fault that breaking it gives. Nil if there are several.
    var code: ErrorCode?
    var text: String
  }

  private(set) var keywords: [(name: String, part: Part)] = []
  private var unstated: [UnstatedRule] = []
  private(set) var isNever = false

  static var always: Self { Self() }
  static var never: Self { Self(isNever: true) }

  var isAlways: Bool { !isNever && keywords.isEmpty && unstated.isEmpty }

  subscript(name: String) -> Part? { keywords.first { $0.name == name }?.part }

  /// With a keyword added, or replaced in its place.
  func with(_ name: String, _ part: Part) -> Self {
    var copy = self
    if let index = keywords.firstIndex(where: { $0.name == name }) {
      copy.keywords[index].part = part
    } else {
      copy.keywords.append((name, part))
    }
    return copy
  }

  func with(_ name: String, value: JSONValue?) -> Self {
    value.map { with(name, .value($0)) } ?? self
  }

  /// With sentences put before its description, which comes first.
  func described(_ sentences: [String]) -> Self {
    var all = sentences.filter { !$0.isEmpty }
    guard !all.isEmpty else { return self }
    if case .value(.string(let own))? = self["description"] { all.append(own) }
    var copy = self
    copy.keywords =
      [("description", .value(.string(all.joined(separator: " "))))]
      + keywords.filter { $0.name != "description" }
    return copy
  }

  func lacking(_ code: ErrorCode?, _ text: String) -> Self {
    var copy = self
    copy.unstated.append(UnstatedRule(code: code, text: text))
    return copy
  }

  /// - Parameters:
  ///   - pointer: Where it stands in the file.
  ///   - rules: Gets an entry for each rule that it leaves unstated.
  func json(at pointer: String, rules: inout [JSONValue]) -> JSONValue {
    guard !isNever, !isAlways else { return .bool(isAlways) }
    for rule in unstated {
      var entry: JSONObject = ["at": .string(pointer)]
      entry["code"] = rule.code.map { .string($0.rawValue) }
      entry["rule"] = .string(rule.text)
      rules.append(.object(entry))
    }
    var object = JSONObject()
    for (name, part) in keywords {
      let place = "\(pointer)/\(name)"
      switch part {
      case .value(let value): object.append(name, value)
      case .schema(let schema): object.append(name, schema.json(at: place, rules: &rules))
      case .list(let schemas):
        let list = schemas.enumerated().map { $1.json(at: "\(place)/\($0)", rules: &rules) }
        object.append(name, .array(list))
      case .table(let entries):
        let members = entries.map { key, schema in
          JSONObject.Member(
            key: key, value: schema.json(at: "\(place)/\(Self.step(key))", rules: &rules))
        }
        object.append(name, .object(JSONObject(members)))
      }
    }
    return .object(object)
  }

  /// A key as a step of a JSON Pointer in a URI's fragment.
  static func step(_ key: String) -> String {
    key.utf8.map { byte in
      switch byte {
      case .ascii("~"): "~0"
      case .ascii("/"): "~1"
      case _ where byte.isLetter || byte.isDigit || "-._@$".utf8.contains(byte):
        String(Unicode.Scalar(byte))
      default: "%" + Hex.string([byte]).uppercased()
      }
    }.joined()
  }
}
