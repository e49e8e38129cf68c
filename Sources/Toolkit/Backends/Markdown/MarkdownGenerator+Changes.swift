import WirejigCompiler
import WirejigCore

extension MarkdownGenerator {
  /// What a version changes in the one before it.
  func changes(in version: Int) -> [String] {
    let own = histories.filter { $0.type.schema === schema }
    func links(only present: Int, notIn absent: Int) -> [String] {
      own.filter {
        $0.type.parent == nil && $0.type.layouts[present] != nil && $0.type.layouts[absent] == nil
      }
      .map { outline.link(to: $0.type) }
    }
    var items = reasons(for: schema.versions[version]).map { "**Breaks on purpose:** \($0)" }
    let added = links(only: version, notIn: version - 1)
    let removed = links(only: version - 1, notIn: version)
    if !added.isEmpty { items.append("Adds \(Wording.list(added, "and")).") }
    if !removed.isEmpty { items.append("Removes \(Wording.list(removed, "and")).") }
    // Types that include the same fields change alike.
    var groups: [(links: [String], changes: [String])] = []
    for history in own {
      guard case let changes = history.changes(in: version), !changes.isEmpty else { continue }
      let index = groups.firstIndex { $0.changes == changes } ?? groups.count
      if index == groups.count { groups.append(([], changes)) }
      groups[index].links.append(outline.link(to: history.type))
    }
    items += groups.map { links, changes in
      ([Wording.list(links, "and")] + changes).joined(
        separator: changes.count == 1 ? ": " : "\n  - ")
    }
    return [
      "**From \(schema.words(for: [version - 1])) to \(schema.words(for: [version]))**",
      items.isEmpty ? "Nothing changes on the wire." : Markdown.list(items),
    ]
  }

  /// The deliberate breaks with earlier copies of the spec.
  var corrections: [String] {
    guard case let reasons = reasons(for: nil), !reasons.isEmpty else { return [] }
    return ["**Corrections to published versions**", Markdown.list(reasons)]
  }

  private func reasons(for version: String?) -> [String] {
    schema.everyBreak.filter { $0.version == version }.map(\.reason).sorted().map(Markdown.prose)
  }
}
