import WirejigCompat
import WirejigCompiler
import WirejigCore

extension CompatibilityReport {
  package func writeJSON(to output: Output) {
    var object: JSONObject = ["verdict": .string("\(verdict)")]
    switch kind {
    case .pair:
      object = comparisons[0].json
      object["verdict"] = .string("\(verdict)")
      for direction in Direction.allCases {
        object[direction.rawValue] = comparisons.map { $0.verdict(direction) }.max().map {
          .string("\($0)")
        }
      }
      let older = comparisons.dropFirst().flatMap { comparison in
        comparison.findings.map { comparison.json(for: $0, version: comparison.old.versionName) }
      }
      object["findings"] = .array((object["findings"]?.elements ?? []) + older)
    case .matrix(let name, let versions):
      object["protocol"] = .string(name)
      object["versions"] = .array(versions.map(JSONValue.string))
    case .gate(let reference): object["against"] = .string(reference)
    }
    if case .pair = kind {
    } else {
      object["comparisons"] = .array(comparisons.map { .object($0.json) })
    }
    object["capture"] = traffic.map { ["messages": .integer($0.seen), "broken": .integer($0.hit)] }
    object["notes"] = .array(notes.map(JSONValue.string))
    output.line(JSONValue.object(object).description)
  }
}

extension Compatibility {
  fileprivate var json: JSONObject {
    var object: JSONObject = [
      "verdict": .string("\(verdict)"), "backward": .string("\(verdict(.backward))"),
      "forward": .string("\(verdict(.forward))"), "old": old.json, "new": new.json,
    ]
    switch requirement {
    case .full: object["require"] = "full"
    case .direction(let direction): object["require"] = .string(direction.rawValue)
    case .upgrade(let peer): object["upgrade"] = .string(peer)
    }
    object["findings"] = .array(findings.map { json(for: $0) })
    return object
  }

  fileprivate func json(for finding: Finding, version: String? = nil) -> JSONValue {
    var object: JSONObject = [
      "rule": .string(finding.change.rawValue), "kind": .string(finding.kind.rawValue),
      "direction": .string(finding.direction.rawValue), "message": .string(finding.message),
      "path": .string(finding.path), "text": .string(sentence(for: finding)),
      "cause": .string(finding.cause), "fix": .string(finding.fix),
      "file": .string(finding.place.file.path), "line": .integer(finding.place.line),
      "column": .integer(finding.place.column), "counts": .bool(counts(finding)),
    ]
    object[finding.kind == .review ? "example" : "witness"] = finding.witness?.json
    object.add("version", version)
    object.add("deliberate", finding.acknowledgement)
    object["packets"] = finding.packets.map(JSONValue.integer)
    return .object(object)
  }
}

extension Side {
  fileprivate var json: JSONValue {
    [
      "protocol": .string(schema.name), "version": .string(versionName),
      "file": .string(schema.place.file.path),
    ]
  }
}

extension Witness {
  fileprivate var json: JSONValue {
    var object: JSONObject = ["hex": .string(Hex.string(bytes))]
    object.add("text", text)
    object.add("channel", channel)
    if !arguments.isEmpty {
      object["arguments"] = .object(
        JSONObject(arguments.sorted { $0.key < $1.key }.map { .init(key: $0, value: $1) }))
    }
    object["written"] = written
    object["read"] = read
    object["error"] = error.map {
      [
        "code": .string($0.code.rawValue), "path": .string($0.path), "offset": .integer($0.offset),
        "text": .string($0.message),
      ]
    }
    object["units"] = units.map { ["written": .string($0.written), "read": .string($0.read)] }
    return .object(object)
  }
}
