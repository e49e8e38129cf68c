import WirejigCapture
import WirejigCore
import WirejigValidator

/// Writes a record as one JSON object, in pieces, as its value may be many times its size.
/// Scripts rely on its keys, so none may change.
struct RecordWriter {
  private static let pieceSize = 4096

  let output: Output
  let explainer: Explainer

  /// - Parameter more: Writes further members, each after a comma. It is told whether any is masked.
  func write(
    _ record: Record, file: String, rivals: [Guess]? = nil, more: (Bool) -> Void = { _ in }
  ) {
    let layers = explainer.explain(record, rivals: rivals, listsFields: false)
    output.write("{" + record.origin(file: file).membersText + ",")
    write(membersOf: layers[0])
    for (index, payload) in layers.dropFirst().enumerated() {
      output.write([#","payload":{"#, #","morePayloads":[{"#].dropFirst(index).first ?? ",{")
      write(membersOf: payload)
      output.write("}")
    }
    if layers.count > 2 { output.write("]") }
    more(layers.contains(where: \.isMasked))
    output.write("}")
  }

  private func write(membersOf layer: Explanation) {
    let (verdict, type) = (layer.verdict, layer.verdict.type)
    var head: JSONObject = [
      "message": .string(type.name), "version": type.version.map(JSONValue.string) ?? .null,
    ]
    head.add("versionBasis", type.version.map { _ in type.basis.rawValue })
    head.add("status", verdict.status.rawValue)
    if layer.isMasked { head.append("masked", true) }
    output.write(head.membersText + #","hex":""#)
    for start in stride(from: 0, to: layer.bytes.count, by: Self.pieceSize) {
      output.write(verbatim: layer.hex(start..<start + Self.pieceSize).utf8)
    }
    output.write(layer.hasValue ? #"","value":"# : "\"")
    layer.printValue(output.write)
    var tail: JSONObject = ["problems": .array(verdict.problems.map(\.json))]
    if !verdict.alternatives.isEmpty { tail["notes"] = .array(verdict.notes.map(JSONValue.string)) }
    output.write("," + tail.membersText)
  }
}

extension Record {
  fileprivate func origin(file: String) -> JSONObject {
    var object: JSONObject = ["file": .string(file), "frame": .integer(place.number)]
    object.add("member", member)
    if !frames.isEmpty { object["frames"] = .array(frames.map { .integer($0) }) }
    object.add("time", place.date?.description)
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
    case .port(let port, _):
      object.add("transport", port.transport.rawValue)
      object["port"] = .integer(port.number)
    case nil: break
    }
    return object
  }
}

extension Problem {
  package var json: JSONValue {
    var object: JSONObject = [
      "code": .string(code.rawValue), "severity": .string(severity.rawValue),
      "path": .string(path), "offset": offset.map { .integer($0) } ?? .null, "text": .string(text),
    ]
    object.add("rule", rule)
    return .object(object)
  }
}

extension JSONObject {
  /// Its JSON without the braces.
  var membersText: String {
    String(decoding: JSONValue.object(self).description.utf8.dropFirst().dropLast(), as: UTF8.self)
  }

  package mutating func add(_ key: String, _ text: String?) {
    if let text { append(key, .string(text)) }
  }
}
