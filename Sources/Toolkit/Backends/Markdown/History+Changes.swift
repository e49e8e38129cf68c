import WirejigCompiler
import WirejigCore

extension History {
  /// What differs from the version before, if both have the type.
  func changes(in version: Int) -> [String] {
    guard let old = description(in: version - 1), let new = description(in: version) else {
      return []
    }
    var changes: [String] = []
    var unmatched = Set(old.rows.indices)
    let byName = Dictionary(grouping: old.rows.indices) { old.rows[$0].name }
    let byIdentity = Dictionary(grouping: old.rows.indices) { old.rows[$0].identities.first }
    var order: [Int] = []
    for row in new.rows {
      let match =
        byName[row.name]?.first(where: unmatched.contains)
        ?? row.identities.flatMap { byIdentity[$0] ?? [] }.filter(unmatched.contains).min()
      guard let match else {
        changes.append("Adds \(row.name).")
        continue
      }
      unmatched.remove(match)
      order.append(match)
      let before = old.rows[match]
      if before.name != row.name { changes.append("Renames \(before.name) to \(row.name).") }
      guard old.headers == new.headers else { continue }
      for (header, (was, now)) in zip(new.headers, zip(before.cells, row.cells))
      where was != now && header != "Offset" && was != before.name {
        changes.append(Self.change(of: row.name, header.lowercased(), from: was, to: now))
      }
    }
    changes += unmatched.sorted().map { "Removes \(old.rows[$0].name)." }
    if ["Offset", "Sign", "Form"].contains(new.headers.first), order != order.sorted() {
      changes.append("The order changes.")
    }
    let (was, now) = (
      (old.lead + old.rules).filter { !$0.isEmpty }, (new.lead + new.rules).filter { !$0.isEmpty }
    )
    changes += now.filter { !was.contains($0) }.map { "Now: \($0)" }
    changes += was.filter { !now.contains($0) }.map { "No longer: \($0)" }
    return changes.isEmpty && old.diagrams != new.diagrams ? ["The layout changes."] : changes
  }

  private func description(in version: Int) -> Description? {
    versions.first { $0.version == version }?.description
  }

  private static func change(of name: String, _ aspect: String, from was: String, to now: String)
    -> String
  {
    func spell(_ cell: String) -> String {
      aspect == "size" ? Int(cell).map { Wording.count($0, "byte") } ?? cell : cell
    }
    guard aspect != "notes" else {
      return "For \(name): "
        + [now, was.isEmpty ? "" : "*\(now.isEmpty ? "No longer" : "Before"):* \(was)"].paragraph
    }
    return
      "The \(aspect) of \(name): was \(spell(was)); now \(spell(now))."
  }
}
