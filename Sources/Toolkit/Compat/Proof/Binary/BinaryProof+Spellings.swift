import WirejigCompiler
import WirejigCore
import WirejigEngine

/// What the proof does not follow bit by bit: both sides must spell it alike, and then only its
/// content is compared.
extension BinaryProof {
  /// - Parameter head: What the reader found in its bit group.
  func readNumber(
    _ integer: IntegerType, _ storage: IntegerStorage, head: Reading? = nil, _ context: Context,
    _ cursor: Cursor
  ) -> [(Cursor, Reading)] {
    cursor.settled().flatMap { cursor -> [(Cursor, Reading)] in
      guard case .number(let cell, let own, let inputs, let ownHead)? = cursor.pending.last?.kind,
        head?.whole === ownHead, (head == nil) == (ownHead == nil),
        Prefix(integer: integer, storage: storage).reads(
          Prefix(integer: cell.integer, storage: own)),
        zip(inputs, storage.paths).allSatisfy({ $0.hasSources(of: context.scope.lookUp($1.names)) })
      else {
        // A long form shows only with a length that needs it.
        let most = storage.hasLongForm ? integer.allowed.bounds?.upperBound.clamped : nil
        var doubt = spellingDoubt(context)
        doubt.size = most.map { min($0, 1 << 17) }
        if context.partner.type?.isNullable == true, integer.missing == nil {
          doubt.change = .nullChanged
        }
        return fail(cursor, doubt)
      }
      writer.unreadCarriers.remove(cell.variable)
      let after = cursor.dropping(1)
      if let stop = storage.extent.stop { expect(stop, context, after) }
      return [(after, .cell(cell, agreeing: .everything))]
    }
  }

  func read(_ inner: BinaryType, enclosedIn framing: Framing, _ context: Context, _ cursor: Cursor)
    -> [Cursor]
  {
    let extent = framing.extent(around: inner.extent(hasOutsideTag: context.tag != nil))
    func ending(_ after: Cursor) -> [Cursor] {
      guard let stop = extent.stop else {
        return extent.runsToEnd ? expect(after, at: context.limit, context) : [after]
      }
      expect(stop, context, after)
      return [after]
    }
    if case .number(_, .digits, _, _)? = cursor.pending.last?.kind,
      let digits = BinaryType.framed(framing, inner).digitsThatMayBeEmpty
    {
      return read(digits, context, cursor).flatMap(ending)
    }
    guard case .enclosed(let own, let content)? = cursor.pending.last?.kind else {
      return fail(cursor, spellingDoubt(context, framing, around: inner))
    }
    guard framing.reads(own) else {
      return fail(cursor, spellingDoubt(context, framing, own, around: inner))
    }

    let after = cursor.dropping(1)
    guard var content else { return read(inner, context, after) }
    if case .coded(let coding) = framing, case .trimmedZeros(let size, _, false) = coding.kind,
      let written = (content.end - content.start).value, written < size
    {
      content.add(.fill(0), size: Linear(size - written))
    }
    var inside = context
    (inside.limit, inside.pad, inside.isLenient) = (content.end, nil, false)
    if case .missing = framing {
      valueSources.add(.constant(.null), at: context.route, when: cursor.when && !content.when)
    }
    if let start = cursor.assuming(content.when)?.starting(on: content) {
      let ends = read(inner, inside, start).flatMap { expect($0, at: content.end, inside) }
      guard !ends.isEmpty || content.when != .always else { return [] }
    }
    return ending(after)
  }

  /// Raises a doubt unless the bytes ahead end, or start with something at which the reader stops.
  func expect(_ stop: Extent.Stop, _ context: Context, _ cursor: Cursor) {
    for cursor in cursor.settled() {
      guard let cursor = cursor.assuming(!cursor.isSurelyZero(context.limit - cursor.position))
      else {
        continue
      }
      if case .list(let list)? = cursor.pending.last?.kind {
        let isEmpty = Formula.member(list.run.length, IntegerSet(0))
        if let first = cursor.assuming(!isEmpty)?.starting(on: list.element) {
          expect(stop, context, first)
        }
        if let after = cursor.assuming(isEmpty)?.dropping(1),
          after.simplified(context.limit - after.position) != 0
        {
          expect(stop, context, after)
        }
        continue
      }
      let count = if case .bytes(let bytes) = stop { bytes.count } else { 1 }
      for cursor in cursor.exposing(count) where !stop.isMet(by: cursor.constantBytes(count) ?? [])
      {
        prover.raise(cursor.facts, framingDoubt(context))
      }
    }
  }

  /// A pair of types inside themselves, with all that their proof depends on.
  struct Nesting: Hashable {
    let layouts: LayoutPair
    let inputs: [String]
    let isAtLimit: Bool
  }

  /// A pair that is met again holds if it does the first time.
  func read(
    nested reference: TypeReference, _ arguments: [Argument], _ context: Context, _ cursor: Cursor
  ) -> [Cursor] {
    cursor.settled(keeping: context.partner.route).flatMap { cursor -> [Cursor] in
      let given = context.scope.entries(for: arguments, reference.layout.parameters)
      var tag: Variable?
      if case .cell(let cell)? = context.tag { tag = cell.variable }
      guard case .choice(let branches)? = cursor.pending.last?.kind, let layout = branches.deferred,
        let own = branches.nesting, own.tag === tag || context.tag?.isOnly(own.tag, cursor) == true,
        own.arguments.count == given.count,
        own.arguments.allSatisfy({ $1.hasSources(of: given[$0] ?? []) })
      else { return read(reference, arguments, context, cursor) }
      let after = cursor.dropping(1)
      let inputs = own.arguments.sorted { $0.key < $1.key }.flatMap(\.value).map { entry in
        if case .integer(let variable, _) = entry.source { return "\(cursor.facts[variable])" }
        return "\(entry.source)"
      }
      let nesting = Nesting(
        layouts: LayoutPair(layout, reference.layout),
        inputs: inputs + [own.tag.map { "\(cursor.facts[$0])" } ?? ""],
        isAtLimit: after.simplified(context.limit - after.position) == 0)
      guard nestings.insert(nesting).inserted else {
        valueSources.add(.present, at: context.route, when: cursor.when)
        return [after]
      }
      return merged(cursor) {
        read(reference, arguments, context, $0).flatMap { expect($0, at: after.position, context) }
      }
    }
  }

  /// - Parameter framings: What only one side has, which tells where a witness may be found.
  func spellingDoubt(_ context: Context, _ framings: Framing..., around inner: BinaryType? = nil)
    -> Doubt
  {
    let (site, labels) = (context.site, "\(exchange.old.label) and \(exchange.new.label)")
    var doubt = Doubt(
      .encodingChanged, site, "\(labels) spell \(site.name) differently", evidence: .anywhere)
    if context.partner.type?.isNullable == true { doubt.hints = [.null] }
    for framing in framings {
      switch framing {
      case .missing(let marker):
        doubt.change = .nullChanged
        doubt.cause = "\(labels) do not have the same bytes for no value in \(site.name)"
        doubt.hints += [inner?.decode(marker.bytes)].compactMap { $0 }
      case .coded(let coding):
        if case .escaped(_, let bytes, _, _) = coding.kind { doubt.favourites += bytes }
      default: break
      }
    }
    return doubt
  }
}

extension BinaryType {
  /// Its digits, if it only adds that their place may be empty. Digits never are.
  fileprivate var digitsThatMayBeEmpty: BinaryType? {
    switch self {
    case .framed(.upTo(let stop, _), let inner):
      inner.digitsThatMayBeEmpty.flatMap { $0.extent.stop?.isMet(by: stop) == true ? $0 : nil }
    case .framed(.missing(let marker), let inner) where marker.bytes.isEmpty && inner.isScalar:
      inner
    default: nil
    }
  }
}

extension BinaryProof.Number {
  fileprivate func isOnly(_ variable: Variable?, _ cursor: Cursor) -> Bool {
    guard case .constant(let raw) = self, let variable else { return false }
    return cursor.facts[variable].onlyValue == raw
  }
}

extension Reading {
  /// The writer's integer, if this is all of it.
  var whole: Cell? { if case .cell(let cell, .everything) = self { cell } else { nil } }
}

extension [Entry] {
  /// Whether both sides take a bool or an integer from the same choices of the writer.
  func hasSources(of other: Self) -> Bool {
    elementsEqual(other) {
      switch ($0.source, $1.source) {
      case (.integer(let own, _), .integer(let other, _)): own === other
      case (.constant(let own), .constant(let other)): own == other
      default: false
      }
    }
  }
}

extension Prefix {
  /// Whether a raw integer that is written as the other comes out the same, if it is allowed.
  fileprivate func reads(_ written: Prefix) -> Bool {
    switch (storage, written.storage) {
    case (.digits(let own), .digits(let other)):
      own.radix == other.radix && own.places.upperBound == other.places.upperBound
        && (own.size == nil || own.size == other.size)
    case (.packed(let width, _), .packed) where width.constant == nil:
      storage == written.storage && integer.kind.isSigned == written.integer.kind.isSigned
        && integer.kind.bits >= written.integer.kind.bits
    case (.longForm(let head, let forms), .longForm(let otherHead, let others)):
      head.storage == otherHead.storage && head.integer.kind == otherHead.integer.kind
        && others.allSatisfy(forms.contains)
        && otherHead.shortValues(besides: others).isSubset(of: head.shortValues(besides: forms))
    case (.delta(let step, let cell, let start), .delta(let other, let otherCell, let otherStart)):
      cell == otherCell && start == otherStart && step.reads(other)
        && other.integer.allowed.isSubset(of: step.integer.allowed)
    case (.sticky(_, _, let flag), .sticky):
      storage == written.storage && (flag != nil || integer.allowed == written.integer.allowed)
    default:
      storage == written.storage && integer.kind == written.integer.kind
        && integer.code == written.integer.code
    }
  }
}

extension Framing {
  fileprivate func reads(_ written: Framing) -> Bool {
    switch (self, written) {
    case (.skipping(let own, _), .skipping(let other, _)): return own == other
    case (.upTo(let own, _), .upTo(let other, _)): return own == other
    case (.coded(let own), .coded(let other)):
      switch (own.kind, other.kind) {
      case (.hex, .hex), (.trimmedZeros(_, _, false), .trimmedZeros(_, _, false)): return true
      case (.trimmedZeros(let size, _, true), .trimmedZeros(let other, _, true)):
        return size == other
      case (
        .escaped(let escape, let bytes, _, let mask?),
        .escaped(let otherEscape, let others, _, let otherMask?)
      ):
        return escape == otherEscape && mask == otherMask && bytes.allSatisfy(others.contains)
      default: return own == other
      }
    default: return self == written
    }
  }
}
