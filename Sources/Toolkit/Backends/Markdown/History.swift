import WirejigCompiler

/// A type's descriptions in all of its versions.
struct History {
  let type: NamedType
  let versions: [(version: Int, description: Description)]

  /// What all versions share is said once, and the rest is marked with its versions.
  var blocks: [String] {
    var blocks = sentences(\.lead)
    let layouts = merge { description in
      [
        Description(
          diagrams: description.diagrams, headers: description.headers, rows: description.rows)
      ]
    }
    let all = layouts.map(\.item)
    if !all.allSatisfy({ all.allSatisfy($0.sharesTable) }) {
      let newestFirst = layouts.sorted { $0.versions.last ?? 0 > $1.versions.last ?? 0 }
      for (layout, versions) in newestFirst {
        blocks.append("**In \(type.schema.words(for: versions))**")
        blocks += layout.diagrams.map { Markdown.block($0) }
        blocks.append(
          layout.rows.isEmpty
            ? "No fields." : Markdown.table(layout.headers, layout.rows.map(\.cells)))
      }
    } else if let layout = all.last {
      blocks += layout.diagrams.map { Markdown.block($0) }
      let rows = merge { $0.rows.map(\.cells) }
      let labels = rows.map { label(for: $0.versions) }
      let everywhere = labels.contains { $0 != nil } ? "all" : ""
      blocks.append(
        Markdown.table(
          layout.headers + ["Versions"], zip(rows, labels).map { $0.item + [$1 ?? everywhere] }))
    }
    return blocks + [Markdown.list(sentences(\.rules))]
  }

  private func label(for own: [Int]) -> String? {
    own.count == versions.count ? nil : type.schema.words(for: own)
  }

  private func sentences(_ part: (Description) -> [String]) -> [String] {
    merge { part($0).filter { !$0.isEmpty } }.map { text, versions in
      (label(for: versions).map { "*In \($0):* " } ?? "") + text
    }
  }

  /// Each item once, after the one that it follows in the newest version that has it.
  private func merge<Item: Hashable>(_ items: (Description) -> [Item]) -> [(
    item: Item, versions: [Int]
  )] {
    var merged: [(item: Item, versions: [Int])] = []
    var seen: Set<Item> = []
    for (version, description) in versions.reversed() {
      var next = 0
      for item in items(description) {
        let places = seen.insert(item).inserted ? [] : [next..<merged.count, 0..<next]
        let known = places.joined().first {
          merged[$0].item == item && merged[$0].versions.last != version
        }
        if known == nil { merged.insert((item, []), at: next) }
        merged[known ?? next].versions.append(version)
        next = (known ?? next) + 1
      }
    }
    return merged.map { ($0.item, $0.versions.reversed()) }
  }
}

extension Schema {
  /// `v1, v2` or `r1 to r4`, in Markdown.
  func words(for chosen: [Int]) -> String {
    IntegerSet(chosen.map { WideInteger($0)...WideInteger($0) }).ranges.map { range in
      let names = versions[Int(range.lowerBound.magnitude)...Int(range.upperBound.magnitude)]
        .map(Markdown.text)
      return names.count > 2
        ? "\(names[0]) to \(names[names.count - 1])" : names.joined(separator: ", ")
    }.joined(separator: ", ")
  }
}
