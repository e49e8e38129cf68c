import WirejigCompat
import WirejigCore
import WirejigEngine

extension Compatibility {
  /// `Wearable v1 to v2`.
  var title: String {
    (old.label.hasPrefix(old.schema.name + "@") ? "" : "\(old.schema.name) ")
      + "\(old.label) to \(new.label)"
  }

  /// `v2 reads what v1 writes`.
  func phrase(for direction: Direction) -> String {
    let (writer, reader) = direction == .backward ? (old, new) : (new, old)
    return "\(reader.label) reads what \(writer.label) writes"
  }

  /// What the witness shows, in one sentence. A review has only its cause.
  func sentence(for finding: Finding) -> String {
    guard let witness = finding.witness, finding.kind != .review else { return finding.cause }
    let (writer, reader) = sides(of: finding)
    let message = witness.shown + (witness.arguments.isEmpty ? "" : " with \(witness.argumentList)")
    if finding.change == .meaningChanged, witness.difference?.written == witness.difference?.read {
      return "in \(message), \(finding.cause)"
    }
    if let (path, written, read) = witness.difference {
      let readings = [
        (written, witness.units?.written, writer), (read, witness.units?.read, reader),
      ].map { value, unit, side in
        let others = [written, read].compactMap { $0 }
        return
          "\(value?.brief(among: others) ?? "absent")\(unit.map { " \($0)" } ?? "") to \(side.label)"
      }
      return (path.isEmpty ? "\(message) is " : "in \(message), \(path) is ")
        + readings.joined(separator: " and ")
    }
    if let error = witness.error {
      return
        "\(writer.label) writes \(message), and \(reader.label) rejects it: \(error.path.isEmpty ? "" : "\(error.path): ")\(error.message.abridged(to: 200))"
    }
    let outcome = witness.read == nil ? "has no message for it" : "takes it for another message"
    return "\(writer.label) writes \(message), and \(reader.label) \(outcome)"
  }

  /// Says why a finding does not count, if it does not.
  func remark(on finding: Finding) -> String {
    switch requirement {
    case _ where isAccepted(finding): " (deliberate)"
    case .upgrade where !counts(finding): " (not in this upgrade)"
    default: counts(finding) ? "" : " (not required)"
    }
  }

  /// A change to a type that several messages hold is told once, with the other messages' names.
  func grouped(_ findings: [Finding]) -> [(finding: Finding, others: [String])] {
    struct Key: Hashable {
      let root: Finding.Root
      let kind: Finding.Kind
      let acknowledgement: String?
      let counts: Bool
    }
    var (groups, firsts) = ([(finding: Finding, others: [String])](), [Key: Int]())
    for finding in findings {
      let key = Key(
        root: finding.root, kind: finding.kind, acknowledgement: finding.acknowledgement,
        counts: counts(finding))
      if let first = firsts[key], groups[first].finding.message != finding.message,
        finding.packets ?? 0 == 0
      {
        groups[first].others.append(finding.message)
      } else {
        firsts[key] = firsts[key] ?? groups.count
        groups.append((finding, []))
      }
    }
    return groups
  }

  /// What follows the sentence, by label.
  func details(of finding: Finding) -> [(label: String, text: String)] {
    var rows: [(String, String)] = []
    if finding.kind != .review {
      if let witness = finding.witness, !witness.isText, witness.difference == nil {
        rows.append(("value", witness.written.description.abridged(to: 200)))
      }
      rows.append(("why", finding.cause))
    } else if let witness = finding.witness {
      rows.append(("example", witness.shown))
    }
    rows += [("at", finding.place.description), ("fix", finding.fix)]
    if let reason = finding.acknowledgement { rows.append(("deliberate", reason)) }
    if let packets = finding.packets { rows.append(("capture", Wording.count(packets, "packet"))) }
    return rows
  }
}

extension Finding {
  /// `Wearable.Command readTemp`.
  var subject: String { path.isEmpty ? message : "\(message) \(path)" }

  var headline: String {
    "\(kind.rawValue), \(direction.rawValue): \(subject) [\(change.rawValue)]"
  }
}

extension Witness {
  var text: String? { isText ? String(decoding: bytes, as: UTF8.self) : nil }

  /// Cut to a readable length. JSON output has all of it.
  var shown: String {
    guard !bytes.isEmpty else { return "the empty message" }
    let limit = isText ? 240 : 48
    let head =
      isText
      ? String(decoding: bytes.prefix(limit), as: UTF8.self)
      : Hex.string(bytes.prefix(limit), separator: " ")
    return bytes.count > limit ? "\(head)… (\(bytes.count) bytes)" : head
  }

  fileprivate var argumentList: String {
    Wording.list(
      arguments.sorted { $0.key < $1.key }.map { "\($0)=\($1.string ?? $1.description)" }, "and")
  }
}

extension JSONValue {
  /// A case goes by its name, where the two sides have different ones.
  fileprivate func brief(among readings: [JSONValue]) -> String {
    let names = readings.compactMap(\.caseName)
    guard case .object = self, let name = caseName, names.count == 2, names[0] != names[1] else {
      return description.abridged(to: 80)
    }
    return name == "$unknown" ? "an unknown case" : name
  }
}
