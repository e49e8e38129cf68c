/// Finds among many topic filters or paths the few that may match, best first.
package struct ChannelIndex<Value> {
  package struct Entry {
    package let form: ChannelForm
    package let value: Value
  }

  private struct Node {
    var fixed: [[UInt8]: Int] = [:]
    var open: Int?
    /// The entries that end here, and those that take any further levels.
    var ending: [Int] = []
    var continuing: [Int] = []
  }

  private var entries: [Entry] = []
  /// Two trees of levels. The second holds the forms with a free prefix, from their end.
  private var nodes = [Node(), Node()]

  package init() {}

  /// Adds bindings of equal standing, below those that are here already.
  package mutating func add(_ bindings: [(channel: Binding.Channel, value: Value)]) {
    let ranked = bindings.flatMap { channel, value in
      channel.forms.map { (rank: channel.specificity(of: $0), Entry(form: $0, value: value)) }
    }
    for (_, entry) in ranked.sorted(by: { $1.rank.lexicographicallyPrecedes($0.rank) }) {
      add(entry)
    }
  }

  package func entries(matching levels: [[UInt8]]) -> [Entry] {
    let known = levels.map(Optional.some)
    return (walk(known, from: 0) + walk(known.reversed(), from: 1)).sorted().map { entries[$0] }
      .filter { $0.form.matches(levels) }
  }

  /// At least those that match a channel which `form` matches too.
  package func entries(near form: ChannelForm) -> [Entry] {
    let known = form.levels.map(\.literal)
    let (start, end) = (form.allowsPrefix ? [] : known, form.allowsSuffix ? [] : known)
    let isOpen = form.allowsPrefix || form.allowsSuffix
    let found = walk(start, from: 0, isOpen: isOpen) + walk(end.reversed(), from: 1, isOpen: isOpen)
    return found.sorted().map { entries[$0] }
  }

  private mutating func add(_ entry: Entry) {
    let form = entry.form
    var node = form.allowsPrefix ? 1 : 0
    let levels = form.allowsPrefix ? (form.allowsSuffix ? [] : form.levels.reversed()) : form.levels
    for literal in levels.map(\.literal) {
      let next = (literal.map { nodes[node].fixed[$0] } ?? nodes[node].open) ?? nodes.count
      if next == nodes.count { nodes.append(Node()) }
      if let literal { nodes[node].fixed[literal] = next } else { nodes[node].open = next }
      node = next
    }
    if form.allowsPrefix || form.allowsSuffix {
      nodes[node].continuing.append(entries.count)
    } else {
      nodes[node].ending.append(entries.count)
    }
    entries.append(entry)
  }

  /// - Parameters:
  ///   - levels: Nil stands for any text.
  ///   - isOpen: Any further levels may follow.
  private func walk(_ levels: [[UInt8]?], from root: Int, isOpen: Bool = false) -> [Int] {
    var (found, reached, depth) = ([Int](), [root], 0)
    while !reached.isEmpty {
      let isPast = depth >= levels.count
      for node in reached { found += nodes[node].continuing + (isPast ? nodes[node].ending : []) }
      if isPast && !isOpen { break }
      let level = isPast ? nil : levels[depth]
      reached = reached.flatMap { index -> [Int] in
        let node = nodes[index]
        guard let level else { return Array(node.fixed.values) + [node.open].compactMap { $0 } }
        return [node.fixed[level], node.open].compactMap { $0 }
      }
      depth += 1
    }
    return found
  }
}
