import WirejigCore
import WirejigValidator

extension Coverage {
  /// `Wearable v1`.
  var title: String { "\(protocolName) \(version)" }

  func count(_ kind: Kind) -> (exercised: Int, total: Int) {
    let own = items.filter { $0.kind == kind }
    return (own.filter(\.isExercised).count, own.count)
  }

  /// `2 of 3 messages, 4 of 9 cases and 3 of 7 fields`.
  var summary: String {
    let kinds = Kind.allCases.filter { count($0).total > 0 }
    return Wording.list(
      kinds.map { "\(count($0).exercised) of \(Wording.count(count($0).total, $0.rawValue))" },
      "and")
  }

  /// What was never exercised, by owner. What lies inside one of these goes without saying.
  var gaps: [(kind: Kind, owner: String, names: [String])] {
    Kind.allCases.flatMap { kind in
      items.filter { $0.kind == kind && !$0.isExercised && $0.wasInReach }
        .reduce(into: [(kind: Kind, owner: String, names: [String])]()) { gaps, item in
          if gaps.last?.owner != item.owner { gaps.append((kind, item.owner, [])) }
          gaps[gaps.count - 1].names.append(item.name)
        }
    }
  }

  var json: JSONValue {
    var object: JSONObject = ["protocol": .string(protocolName), "version": .string(version)]
    for kind in Kind.allCases {
      let missing = items.filter { $0.kind == kind && !$0.isExercised }
      object["\(kind.rawValue)s"] = [
        "total": .integer(count(kind).total), "exercised": .integer(count(kind).exercised),
        "missing": .array(missing.map { .string("\($0.owner).\($0.name)") }),
      ]
    }
    return .object(object)
  }

  package func write(to output: Output) {
    let ending = gaps.isEmpty ? "" : ". Never exercised:"
    output.line([("Coverage of \(title): ", .strong), (summary + ending, nil)])
    output.table(
      gaps.flatMap { kind, owner, names in
        Self.lines(of: names).enumerated().map { index, line -> [Output.Phrase] in
          [
            (index == 0 ? "\(kind.rawValue)s" : "", .faint), (index == 0 ? owner : "", .name),
            (line, nil),
          ]
        }
      })
  }

  private static func lines(of names: [String]) -> [String] {
    names.dropFirst().reduce(into: Array(names.prefix(1))) { lines, name in
      let fits = lines[lines.count - 1].utf8.count + name.utf8.count < 56
      lines[lines.count - 1] += fits ? ", \(name)" : ","
      if !fits { lines.append(name) }
    }
  }
}
