import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Runs a reader's type over the pieces of all that a writer may write. Each step takes one cursor,
/// and gives one for each way in which reading can go on.
final class BinaryProof {
  /// What the writer has for the part that the reader is at.
  enum Partner {
    case part(PartPath, ValueType)
    /// Nothing. Only the reader has this field, which encloses the part or is it.
    case stranger(Pairing.Item, Site)
    /// Nothing, and that is accounted for: the part may hold anything.
    case anything

    var route: PartPath? { if case .part(let route, _) = self { route } else { nil } }

    var type: ValueType? { if case .part(_, let type) = self { type } else { nil } }
  }

  struct Context {
    var site: Site
    var partner: Partner
    /// Where the reader's input ends.
    var limit: Linear
    var scope: Translator
    /// What earlier fields of the enclosing struct say of this one.
    var tag: Number?
    var count: Linear?
    var pad: UInt8?
    /// It is an element of a lenient list, whose frame may have bytes left over.
    var isLenient = false

    var route: PartPath { site.readerRoute }
  }

  /// An integer that has been read.
  enum Number {
    case constant(WideInteger)
    case cell(Cell)

    func isMember(of set: IntegerSet) -> Formula {
      switch self {
      case .constant(let raw): .given(set.contains(raw))
      case .cell(let cell): .member(cell.variable, set)
      }
    }

    func source(_ scalar: Scalar) -> Entry.Source {
      switch self {
      case .constant(let raw): .constant(scalar.value(of: raw))
      case .cell(let cell): .integer(cell.variable, scalar)
      }
    }
  }

  let prover: Prover
  let writer: PieceWriter
  /// What the reader has made of its fields so far.
  let valueSources = ValueSources()
  /// The writer's fields that the reader does not know.
  var orphans: [PartPath: ValueField] = [:]
  /// The names that the reader's conditions have, whose values it must therefore read in place.
  var testedNames: Set<String> = []
  /// The large types that cannot be proved apart from what follows them.
  private var inseparable: Set<Prover.Visit> = []
  /// The types inside themselves that are proved, or being proved.
  var nestings: Set<Nesting> = []
  /// What to doubt if a list continues, and the reader passes over an integer that the writer carries.
  var continuation: (facts: Facts, doubt: Doubt)?

  var exchange: Exchange { prover.exchange }

  init(_ prover: Prover, _ division: Division) {
    (self.prover, writer) = (prover, PieceWriter(prover, division))
  }

  func prove(_ written: TypeReference, _ read: TypeReference, at site: Site) {
    let (own, other, facts) = parameters(written, read, site)
    let scopes = zip([writer.valueSources, valueSources], [own, other]).map {
      $0.scope(at: [], parameters: $1, root: prover.root)
    }
    var message = Branch(end: 0)
    writer.write(
      written.binaryRoot,
      .init(origin: Origin(route: [], place: written.type.place), scope: scopes[0]), to: &message)
    guard let start = Cursor(writer, facts).starting(on: message) else { return }
    let context = Context(
      site: site, partner: .part([], .named(written)), limit: message.end, scope: scopes[1])
    for cursor in self.read(read.binaryRoot, context, start) {
      _ = expect(cursor, at: message.end, context)
    }
    if let (facts, doubt) = continuation, !writer.unreadCarriers.isEmpty, prover.doubts.isEmpty {
      prover.raise(facts, doubt)
    }
  }

  func read(_ type: BinaryType, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    guard prover.step(atDepth: max(context.route.count, context.site.route.count)) else {
      return []
    }
    var context = context
    context.site = context.site.noting(writer: context.partner.type, reader: type.valueType)
    if let cursors = splitByWrittenCase(type, context, cursor)
      ?? readConstant(type, context, cursor)
    {
      return cursors
    }
    switch type {
    case .scalar(let scalar, let storage):
      return readInteger(scalar.integer, storage, context, cursor).flatMap {
        take($1, as: scalar, context, $0)
      }
    case .list(let list): return read(list, context, cursor)
    case .framed(.nested, .named(let reference, let arguments)):
      return read(nested: reference, arguments, context, cursor)
    case .framed(let framing, let inner): return read(inner, in: framing, context, cursor)
    case .named(let reference, let arguments):
      guard arguments.isEmpty, context.tag == nil, let route = context.partner.route,
        writer.valueSources.hasDeferredType(at: route)
      else { return read(reference, arguments, context, cursor) }
      return cursor.settled(keeping: route).flatMap {
        readApart(reference, context, $0).map { [$0] } ?? read(reference, [], context, $0)
      }
    default: return readLeaf(type, context, cursor)
    }
  }

  /// Passes a large type, which is proved only the first time that it is met.
  /// - Returns: Nil if it must be read in place.
  private func readApart(_ reference: TypeReference, _ context: Context, _ cursor: Cursor)
    -> Cursor?
  {
    guard let piece = cursor.pending.last, case .choice(let branches) = piece.kind,
      let written = branches.deferred, branches.nesting == nil, let route = piece.origin?.route,
      case let after = cursor.dropping(1),
      !reference.layout.extent.runsToEnd || after.simplified(context.limit - after.position) == 0
    else { return nil }
    if case .field(let name)? = context.route.last, testedNames.contains(name) { return nil }
    let visit = Prover.Visit(
      writer: ObjectIdentifier(written), reader: ObjectIdentifier(reference.layout), isShared: true,
      units: [piece.origin?.unit, context.site.units.reader], breaks: context.site.breaks)
    // What rules say of one place does not hold in the next.
    let isGeneral = !cursor.facts.concern(route)
    if isGeneral, let first = prover.visited[visit] {
      prover.repeats.append((first, context.site))
      valueSources.add(.present, at: context.route, when: cursor.when)
      return after
    }
    guard !inseparable.contains(visit), let branch = branches.all.first,
      let start = cursor.starting(on: branch)
    else { return nil }
    var inner = context
    inner.limit = branch.end
    guard
      prover.attempt({
        for end in read(reference, [], inner, start) { _ = expect(end, at: branch.end, inner) }
      })
    else {
      inseparable.insert(visit)
      return nil
    }
    prover.hasDivided = true
    if isGeneral { prover.visited[visit] = context.site }
    return after
  }

  func read(
    _ reference: TypeReference, _ arguments: [Argument], _ context: Context, _ cursor: Cursor
  ) -> [Cursor] {
    let layout = reference.layout
    var inner = context
    inner.scope = valueSources.scope(
      at: context.route, parameters: context.scope.entries(for: arguments, layout.parameters),
      root: prover.root)
    let cursors =
      switch layout.body {
      case .binaryStruct(let structure):
        StructProof(structure, layout, inner, self).run(cursor)
      case .binaryUnion(let union): read(union, of: reference, inner, cursor)
      case .binaryAlias(let type): read(type, inner, cursor)
      default: [Cursor]()
      }
    guard let limit = layout.sizeLimit else { return cursors }
    for end in cursors where !end.isNeverNegative(Linear(limit) - (end.position - cursor.position))
    {
      let fits = end.resolved(end.position - cursor.position).isMember(
        of: IntegerSet(through: WideInteger(limit)))
      let written = context.partner.type?.reference?.layout.sizeLimit
      prover.raise(
        if: fits.map(!) ?? .always, end.facts,
        prover.sizeDoubt(context.site, written: written, read: limit))
    }
    return cursors
  }

  /// Raises a doubt about the messages for which `trouble` holds, and goes on with the others.
  func avoiding(_ trouble: Formula, _ cursor: Cursor, _ doubt: @autoclosure () -> Doubt) -> [Cursor]
  {
    guard prover.raise(if: trouble, cursor.facts, doubt()) else { return [cursor] }
    return cursor.assuming(!trouble).map { [$0] } ?? []
  }

  /// Raises a doubt about all messages of a cursor, so that no way goes on.
  func fail<Way>(_ cursor: Cursor, _ doubt: @autoclosure () -> Doubt) -> [Way] {
    prover.raise(cursor.facts, doubt())
    return []
  }

  /// Reads something, and joins the cursors that come out if it can.
  func merged(_ cursor: Cursor, _ read: (Cursor) -> [Cursor]) -> [Cursor] {
    let doubts = prover.doubts.count
    let cursors = read(cursor)
    return cursor.merging(cursors, isComplete: prover.doubts.count == doubts)
  }

  /// Both sides are taken to be given the same arguments, where they have a parameter in common.
  private func parameters(_ written: TypeReference, _ read: TypeReference, _ site: Site) -> (
    [String: [Entry]], [String: [Entry]], Facts
  ) {
    var (own, other, facts) = ([String: [Entry]](), [String: [Entry]](), Facts())
    let readNames = read.layout.parameters.map(\.name)
    var variables: [String: Variable] = [:]
    for parameter in written.layout.parameters {
      let scalar = Scalar(parameter.type)
      let variable = prover.root.fresh(.value, of: [.field(parameter.name)], in: scalar.written)
      (own[parameter.name], variables[parameter.name]) = (
        [Entry(when: .always, source: .integer(variable, scalar))], variable
      )
      var raws = scalar.written
      if parameter.name == "sender", let senders = exchange.senders,
        let cases = scalar.enumeration?.cases, cases.contains(where: { senders.contains($0.name) })
      {
        raws = IntegerSet(each: cases.filter { senders.contains($0.name) }.map(\.raw))
      } else if !readNames.contains(parameter.name), let fallback = parameter.defaultValue,
        let raw = scalar.raw(for: fallback)
      {
        raws = IntegerSet(raw)
      }
      facts = facts.assuming(.member(variable, raws)) ?? facts
    }
    for parameter in read.layout.parameters {
      guard let partner = written.layout.parameters.first(where: { $0.name == parameter.name }),
        let variable = variables[parameter.name]
      else {
        other[parameter.name] =
          parameter.defaultValue.map { [Entry(when: .always, source: .constant($0))] } ?? []
        guard parameter.defaultValue == nil else { continue }
        prover.raise(
          facts,
          Doubt(
            .parameterChanged, site,
            "only \(exchange.reader.label) needs the parameter \(parameter.name)", evidence: .none))
        continue
      }
      let scalar = Scalar(partner.type)
      other[parameter.name] =
        scalar.enumeration?.cases.map {
          Entry(when: .member(variable, IntegerSet($0.raw)), source: .constant(.string($0.name)))
        } ?? own[parameter.name]
      if partner.defaultValue != parameter.defaultValue, let first = partner.defaultValue,
        let second = parameter.defaultValue
      {
        let cause =
          "the default of the parameter \(parameter.name) is \(exchange.contrast(first, second))"
        prover.raise(facts, Doubt(.parameterChanged, site, cause, evidence: .anywhere))
      }
    }
    return (own, other, facts)
  }
}
