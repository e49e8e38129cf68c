import WirejigCompiler

/// Finds the fields and cases that come to a message while others go.
///
/// A reader that tolerates both changes gets no error. Yet if the two are one thing under a new name,
/// or in a new place, its value is lost. Only `@was` can tell.
struct Turnover {
  private typealias Node = TypeGraph.Node
  private typealias Kind = TypeGraph.Member.Kind
  private typealias Located = (member: TypeGraph.Member, site: Site)

  private let prover: Prover
  private let isWriterNewer: Bool

  init(_ prover: Prover) {
    let (old, new) = (prover.exchange.old, prover.exchange.new)
    let isDowngrade = old.schema === new.schema && old.version > new.version
    (self.prover, isWriterNewer) = (prover, (prover.exchange.direction == .forward) != isDowngrade)
  }

  func doubts(_ writer: ValueType, _ reader: ValueType, at site: Site) -> [Doubt] {
    let graph = TypeGraph(prover, writer, reader, at: site, isWriterNewer: isWriterNewer)
    guard graph.nodes.contains(where: { !$0.gone.isEmpty }),
      graph.nodes.contains(where: { !$0.come.isEmpty })
    else { return [] }
    return moves(in: graph) + reviews(in: graph, at: site)
  }

  /// Takes out what `@was` says has gone from one type to another.
  private func moves(in graph: TypeGraph) -> [Doubt] {
    func everyPart(of member: TypeGraph.Member, in node: Node, isNew: Bool) -> [Located] {
      var parts: [Located] = [(member, member.enter(node.site, asWriter: isNew == isWriterNewer))]
      var (next, seen) = (0, Set<ObjectIdentifier>())
      while next < parts.count {
        var (type, site) = (parts[next].member.type, parts[next].site)
        while let element = type?.element { (type, site) = (element, site.element) }
        if let layout = type?.layout, !(isNew && parts[next].member.notes.isNewMeaning),
          seen.insert(ObjectIdentifier(layout)).inserted
        {
          parts += layout.members.map { ($0, $0.enter(site, asWriter: isNew == isWriterNewer)) }
        }
        next += 1
      }
      return parts
    }
    var origins: [String: (part: Located, node: Node, top: String)] = [:]
    for node in graph.nodes {
      for member in node.gone {
        for part in everyPart(of: member, in: node, isNew: false)
        where origins[part.member.name] == nil {
          origins[part.member.name] = (part, node, member.name)
        }
      }
    }
    var doubts: [Doubt] = []
    for node in graph.nodes {
      for member in node.come {
        for part in everyPart(of: member, in: node, isNew: true) {
          guard let origin = part.member.notes.formerNames.lazy.compactMap({ origins[$0] }).first
          else { continue }
          origin.node.gone.removeAll { $0.name == origin.top }
          node.come.removeAll { $0.name == member.name }
          let site = site(from: origin.part, to: part)
          doubts.append(
            Doubt(
              part.member.kind == .field ? .fieldMoved : .tagChanged, site,
              "\(part.member.name) stands at \(prover.exchange.contrast(site.route.path, site.readerRoute.path))",
              fix: "keep \(origin.part.member.name) where it was",
              evidence: .absence(site.readerRoute)))
        }
      }
    }
    return doubts
  }

  /// A doubt for each unmarked newcomer that can stand in one message with something that has gone.
  private func reviews(in graph: TypeGraph, at site: Site) -> [Doubt] {
    struct Visit: Hashable {
      var node: ObjectIdentifier
      var kinds: Set<Kind>
      var breaks: [DeliberateBreak]
    }
    graph.findLosses()
    var (doubts, visited) = ([Doubt](), Set<Visit>())
    // With each type goes what has been lost around it.
    var waiting = graph.roots.map { ($0.node, $0.enter(site), [Kind: Located]()) }[...]
    while let (node, site, around) = waiting.popFirst() {
      let visit = Visit(node: ObjectIdentifier(node), kinds: Set(around.keys), breaks: site.breaks)
      guard visited.insert(visit).inserted else { continue }
      let own: [Located] = node.gone.map { ($0, $0.enter(site, asWriter: !isWriterNewer)) }
      for (index, member) in node.come.enumerated() {
        let likeliest = own.isEmpty ? nil : own[min(index, own.count - 1)]
        guard let gone = likeliest ?? node.losses[member.kind]?(site) ?? around[member.kind] else {
          continue
        }
        // A mark that came along with a rename says nothing of it.
        let isInherited =
          gone.member.isDeclaredNew && prover.exchange.old.schema !== prover.exchange.new.schema
        guard !member.isDeclaredNew || isInherited else { continue }
        doubts.append(review(from: gone, to: (member, member.enter(site, asWriter: isWriterNewer))))
      }
      // The fields of a struct stand side by side, and the cases of a union do not.
      let losing = node.edges.indices.filter {
        node.isStruct && node.edges[$0].node.losses[.field] != nil
      }
      for (index, edge) in node.edges.enumerated() {
        var around = around
        if let beside = losing.first(where: { $0 != index }).map({ node.edges[$0] }) {
          around[.field] = beside.node.losses[.field]?(beside.enter(site))
        }
        if let first = own.first { around[first.member.kind] = first }
        waiting.append((edge.node, edge.enter(site), around))
      }
    }
    return doubts
  }

  private func review(from gone: Located, to come: Located) -> Doubt {
    let (site, exchange) = (site(from: gone, to: come), prover.exchange)
    let isOneType = site.route.dropLast() == site.readerRoute.dropLast()
    let names = [site.route, site.readerRoute].map {
      (isOneType ? PartPath($0.suffix(1)) : $0).path
    }
    let parts = exchange.byAge(
      written: "only \(exchange.writer.label) has \(names[0])",
      read: "only \(exchange.reader.label) has \(names[1])")
    let fix =
      "mark \(come.member.name) with @was(\(gone.member.name)) if it is the same, or "
      + (come.member.isDeclaredNew
        ? "add it in a change of its own if it is new, as both have @was(_)"
        : "with @was(_) if it is new")
    var doubt = Doubt(
      .nameChanged, site, "\(parts.old), and \(parts.new)", fix: fix, evidence: .none)
    doubt.isSymptom = true
    return doubt
  }

  private func site(from gone: Located, to come: Located) -> Site {
    let (written, read) = isWriterNewer ? (come.site, gone.site) : (gone.site, come.site)
    var site = read
    (site.route, site.places.writer) = (written.route, written.places.writer)
    site.breaks += written.breaks.filter { !read.breaks.contains($0) }
    return site
  }
}
