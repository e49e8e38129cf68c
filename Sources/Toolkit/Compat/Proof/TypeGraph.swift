import WirejigCompiler

/// The pairs of types that a proof has met in one message, and what only one side has of each.
final class TypeGraph {
  /// A field or a case.
  struct Member {
    enum Kind: CaseIterable { case field, unionCase, enumCase }

    let kind: Kind
    let name: String
    let type: ValueType?
    let notes: Notes
    let place: SpecPlace

    /// By `@was(_)` on it, or on each of its fields.
    var isDeclaredNew: Bool {
      let fields = type?.fields ?? []
      return notes.isNewMeaning || !fields.isEmpty && fields.allSatisfy(\.notes.isNewMeaning)
    }

    func enter(_ site: Site, asWriter: Bool) -> Site {
      let step = kind == .field ? Step.field(name) : .choice(name)
      return asWriter
        ? site.entering(writer: step, notes, place) : site.entering(reader: step, notes, place)
    }
  }

  typealias Edge = (node: Node, enter: (Site) -> Site)

  final class Node {
    fileprivate let writer: Layout
    fileprivate let reader: Layout
    /// The nearest place where it stands.
    let site: Site
    /// What only the older side has, and only the newer one, unless it is in doubt already.
    var (gone, come) = ([Member](), [Member]())
    fileprivate(set) var edges: [Edge] = []
    /// Finds the nearest member of each kind that has gone from it, or from a type inside it.
    fileprivate(set) var losses: [Member.Kind: (Site) -> (member: Member, site: Site)] = [:]

    fileprivate init(_ writer: Layout, _ reader: Layout, at site: Site) {
      (self.writer, self.reader, self.site) = (writer, reader, site)
    }

    var isStruct: Bool { writer.shape.cases.isEmpty }
  }

  private(set) var nodes: [Node] = []
  private(set) var roots: [Edge] = []
  private var known: [LayoutPair: Node] = [:]
  private let prover: Prover
  private let isWriterNewer: Bool

  init(
    _ prover: Prover, _ writer: ValueType, _ reader: ValueType, at site: Site, isWriterNewer: Bool
  ) {
    (self.prover, self.isWriterNewer) = (prover, isWriterNewer)
    let doubted = (
      writer: Set(prover.doubts.map(\.site.places.writer)),
      reader: Set(prover.doubts.map(\.site.places.reader))
    )
    roots = edges(writer, reader, from: site) { $0 }
    var next = 0
    while next < nodes.count {
      let node = nodes[next]
      let (pairing, others) = (prover.pairings[node.writer, node.reader], node.reader.members)
      let tolerated = prover.meetings[LayoutPair(node.writer, node.reader)] ?? []
      var unread: [Member] = []
      for own in node.writer.members {
        guard let index = pairing.readerNames[own.name].flatMap(node.reader.index) else {
          if node.isStruct || tolerated.contains(own.name), !doubted.writer.contains(own.place) {
            unread.append(own)
          }
          continue
        }
        let other = others[index]
        guard let written = own.type, let read = other.type else { continue }
        node.edges += edges(written, read, from: node.site) {
          other.enter(own.enter($0, asWriter: true), asWriter: false)
        }
      }
      let unwritten = others.filter {
        pairing.writerNames[$0.name] == nil && !doubted.reader.contains($0.place)
      }
      (node.gone, node.come) = isWriterNewer ? (unwritten, unread) : (unread, unwritten)
      next += 1
    }
  }

  /// Types may contain themselves.
  deinit { for node in nodes { node.edges = [] } }

  /// Fills in each node's `losses`.
  func findLosses() {
    var users: [ObjectIdentifier: [Edge]] = [:]
    for node in nodes {
      for edge in node.edges {
        users[ObjectIdentifier(edge.node), default: []].append((node, edge.enter))
      }
    }
    for kind in Member.Kind.allCases {
      var waiting: ArraySlice<Node> = []
      for node in nodes {
        guard let first = node.gone.first, first.kind == kind else { continue }
        node.losses[kind] = { [isWriterNewer] in (first, first.enter($0, asWriter: !isWriterNewer))
        }
        waiting.append(node)
      }
      while let node = waiting.popFirst(), let find = node.losses[kind] {
        for (user, enter) in users[ObjectIdentifier(node)] ?? [] where user.losses[kind] == nil {
          user.losses[kind] = { find(enter($0)) }
          waiting.append(user)
        }
      }
    }
  }

  /// The pairs that two types lead to, through lists and maps, and the bodies of a union on one side.
  private func edges(
    _ writer: ValueType, _ reader: ValueType, from start: Site, _ way: @escaping (Site) -> Site
  ) -> [Edge] {
    var (edges, opened) = ([Edge](), Set<LayoutPair>())
    func follow(_ writer: ValueType, _ reader: ValueType, _ way: @escaping (Site) -> Site) {
      let enter = { way($0).noting(writer: writer, reader: reader) }
      let pair = LayoutPair(writer.layout, reader.layout)
      if let own = writer.layout, let other = reader.layout, prover.meetings[pair] != nil {
        let node = known[pair] ?? Node(own, other, at: enter(start))
        if known.updateValue(node, forKey: pair) == nil { nodes.append(node) }
        return edges.append((node, enter))
      }
      if let own = writer.element, let other = reader.element {
        return follow(own, other) { enter($0).element }
      }
      guard writer.isUnion != reader.isUnion || (writer.element ?? reader.element) != nil,
        opened.insert(pair).inserted
      else { return }
      let opensWriter = writer.isUnion || !reader.isUnion && writer.element == nil
      let (whole, other) = opensWriter ? (writer, reader) : (reader, writer)
      for member in whole.layout?.members ?? [] {
        // A struct meets a map key by key.
        guard let type = member.type, let other = whole.isUnion ? other : other.element else {
          continue
        }
        follow(opensWriter ? type : other, opensWriter ? other : type) {
          var site = member.enter(enter($0), asWriter: opensWriter)
          guard !whole.isUnion else { return site }
          if opensWriter { site.readerRoute.append(.element) } else { site.route.append(.element) }
          return site
        }
      }
    }
    follow(writer, reader, way)
    return edges
  }
}

extension Layout {
  /// In the order of its shape, in which the unknown case is last.
  var members: [TypeGraph.Member] {
    shape.fields.map {
      .init(kind: .field, name: $0.name, type: $0.type, notes: $0.notes, place: $0.place)
    }
      + shape.cases.known.map {
        .init(
          kind: $0.payload == nil ? .enumCase : .unionCase, name: $0.name, type: $0.payload,
          notes: $0.notes, place: $0.place)
      }
  }
}
