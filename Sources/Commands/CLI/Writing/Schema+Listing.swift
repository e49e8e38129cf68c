import WirejigCompiler
import WirejigCore

extension Schema {
  /// What `list --format json` prints.
  var json: JSONValue {
    func list(_ names: [String]) -> JSONValue { .array(names.map(JSONValue.string)) }
    let typeList: [JSONValue] = types.map { type in
      [
        "name": .string(type.qualifiedName), "format": .string(type.format?.rawValue ?? "enum"),
        "isMessage": .bool(type.isMessage), "from": list(type.senders), "to": list(type.receivers),
        "versions": list(type.versionNames), "parameters": list(type.parameters.map(\.name)),
      ]
    }
    let bindingList: [JSONValue] = bindings.map { binding in
      var object = JSONObject()
      object["channel"] = .string(binding.channel.phrase)
      object["operation"] = .string(binding.operation.rawValue)
      object["message"] = .string(binding.target)
      if binding.isStream { object["isStream"] = .bool(true) }
      if let condition = binding.channel.route?.condition, !condition.tests.isEmpty {
        object["condition"] = .string(condition.description)
      }
      return .object(object)
    }
    return [
      "protocol": .string(name), "versions": list(versions), "peers": list(peers),
      "types": .array(typeList), "bindings": .array(bindingList),
    ]
  }
}

extension NamedType {
  var versionNames: [String] { versions.map { schema.versions[$0] } }
}

extension Binding {
  /// The type, as `--as` would name it.
  var target: String { type.qualifiedName + (version.map { "@" + type.schema.versions[$0] } ?? "") }
}

extension Binding.Channel {
  var phrase: String {
    switch self {
    case .gatt(let uuid): "gatt \(uuid.shortName)"
    case .manufacturerData(let company): "advertising, company \(Wording.hex(company))"
    case .serviceData(let uuid): "advertising, service \(uuid.shortName)"
    case .tcp(let port), .udp(let port): "\(kind) \(port)"
    case .mqtt(let filter): "mqtt \(filter)"
    case .http(let route):
      "http \(route.method) \(route.path)" + (route.mediaType.map { " (\($0))" } ?? "")
    }
  }
}
