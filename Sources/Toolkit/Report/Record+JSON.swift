import WirejigCapture
import WirejigCore
import WirejigValidator

extension Record {
  /// Scripts rely on these keys, so none may change.
  func json(file: String) -> JSONObject {
    var object: JSONObject = ["file": .string(file), "frame": .integer(place.number)]
    object.add("time", place.time?.description)
    object.add("source", route?.source?.description)
    object.add("destination", route?.destination?.description)
    object.add("sender", route?.sender?.name)
    switch channel {
    case .topic(let utf8): object.add("topic", String(decoding: utf8, as: UTF8.self))
    case .gatt(let access):
      object.add("operation", access.operation.rawValue)
      object["handle"] = access.handle.map { .integer($0) }
      object.add("uuid", access.uuid?.description)
    case .http(let context):
      object.add("method", context.method)
      object.add("target", context.target)
      object["httpStatus"] = context.status.map { .integer($0) }
    case nil: break
    }
    object.members += verdict.json.members
    object["payload"] = payloads.first.map { .object($0.json) }
    if payloads.count > 1 {
      object["morePayloads"] = .array(payloads.dropFirst().map { .object($0.json) })
    }
    return object
  }
}

extension Verdict {
  fileprivate var json: JSONObject {
    var object: JSONObject = [
      "message": .string(type.name), "version": type.version.map(JSONValue.string) ?? .null,
    ]
    object.add("versionBasis", type.version.map { _ in type.basis.rawValue })
    object.add("status", status.rawValue)
    object.add("hex", Hex.string(bytes))
    object["value"] = value
    object["problems"] = .array(problems.map(\.json))
    if !alternatives.isEmpty { object["notes"] = .array(notes.map(JSONValue.string)) }
    return object
  }
}

extension Problem {
  var json: JSONValue {
    var object: JSONObject = [
      "code": .string(code.rawValue), "severity": .string(severity.rawValue),
      "path": .string(path), "offset": offset.map { .integer($0) } ?? .null, "text": .string(text),
    ]
    object.add("rule", rule)
    return .object(object)
  }
}

extension JSONObject {
  mutating func add(_ key: String, _ text: String?) {
    if let text { append(key, .string(text)) }
  }
}
