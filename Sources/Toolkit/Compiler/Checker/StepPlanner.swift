import WirejigCore

/// Works out where each field of a binary struct ends, and puts the steps in order.
final class StepPlanner {
  /// A field, a bit group, or all that one size field measures.
  private struct Item {
    let marks: Range<Int>
    var extent: Extent
    var condition: Guard?
    var field: BinaryField?

    var isOptional: Bool { field?.isOptional ?? false }
    var isOpenEnded: Bool { extent.runsToEnd || isOptional }
  }

  private var fields: [BinaryField]
  private let units: [BinaryStructBuilder.Unit]
  private let rules: [Rule]
  /// The size fields that steer the reading, with the marks between which they confine it.
  private var measured: [(marks: Range<Int>, bound: Region.Bound)] = []
  /// By mark: the steps that end there, the checks that become possible, the regions that start.
  private var closing: [Int: [BinaryStep]] = [:]
  private var checks: [Int: [Int]] = [:]
  private var opening: [Int: [BinaryStep]] = [:]
  private var regionCount = 0

  init(_ builder: BinaryStructBuilder) {
    (fields, units, rules) = (builder.fields, builder.units, builder.rules)
  }

  func plan(ignoresTrailingBytes: Bool) throws -> (BinaryStruct, Extent) {
    for field in fields { assignDuty(to: field) }
    for field in fields { limitToPossibleSizes(field) }
    let extent = try planBlock(0..<units.count, isOpen: ignoresTrailingBytes)
    var steps: [BinaryStep] = []
    for mark in 0...units.count {
      steps += closing[mark, default: []] + [.mark(mark)]
      steps += checks[mark, default: []].map { .verify(fields[$0]) } + opening[mark, default: []]
      guard mark < units.count, case let unit = units[mark] else { break }
      let members = unit.fields.map { fields[$0] }
      steps.append(
        unit.group.map {
          .bits(
            BitGroup(
              byteCount: $0.byteCount, order: $0.order, fields: members, condition: unit.condition))
        }
          ?? .field(members[0]))
    }
    steps += rules.map { rule in
      .rule(rule, fields.first { $0.name == rule.condition.paths.first?.root })
    }
    var structure = BinaryStruct(
      steps: steps, fields: fields, patches: try PatchOrder.of(fields),
      ignoresTrailingBytes: ignoresTrailingBytes)
    structure.extentOfFields = extent
    return (structure, ignoresTrailingBytes ? .rest(atLeast: extent.minimum) : extent)
  }

  /// Lets a size or count steer the reading if it comes in time; otherwise it is checked afterwards.
  private func assignDuty(to field: BinaryField) {
    switch field.role {
    case .size(let span, _):
      let start = max(span.lowerBound, field.mark + 1)
      let crosses = measured.contains { other, _ in
        other.lowerBound < start && start < other.upperBound && other.upperBound < span.upperBound
          || start < other.lowerBound && other.lowerBound < span.upperBound
            && span.upperBound < other.upperBound
      }
      guard start < span.upperBound, !crosses,
        units[span].allSatisfy({ Guard.implies($0.condition, field.condition) })
      else { return checks[max(start, span.upperBound), default: []].append(field.id) }
      measured.append(
        (
          start..<span.upperBound,
          .measured(by: field.id, from: start > span.lowerBound ? span.lowerBound : nil)
        ))
    case .count(let id, _):
      let target = fields[id]
      guard case .list(var list) = target.type, case .limit = list.end, list.filler == nil,
        list.tolerance == nil, field.mark < target.mark,
        !target.isOptional, Guard.implies(target.condition, field.condition),
        Guard.implies(field.condition, target.condition)
      else { return checks[max(field.mark, target.mark) + 1, default: []].append(field.id) }
      list.end = .field(field.id)
      fields[id].type = .list(list)
    case .checksum(let covered, _):
      let salts = covered.compactMap {
        if case .salt(let id) = $0 { fields[id].mark + 1 } else { nil }
      }
      checks[(salts + field.spans.map(\.upperBound)).reduce(field.mark + 1, max), default: []]
        .append(field.id)
    case .value, .caseTag, .computed, .part, .reserved, .constant, .constantBytes, .echo, .tag,
      .flag, .padding:
      break
    }
  }

  /// Refuses at once a size that its content cannot have, so that a stream does not wait for the bytes.
  private func limitToPossibleSizes(_ field: BinaryField) {
    guard case .size(let span, let measure) = field.role, measure.multiplier > 0,
      case var integer = field.integer,
      case let most = span.map({ item(at: $0).extent }).reduce(.fixed(0), +).maximum,
      most < Extent.largest,
      let lowest = integer.allowed.bounds?.lowerBound,
      let highest =
        ((CheckedInteger(most) * CheckedInteger(measure.multiplier) + CheckedInteger(measure.addend))
        / CheckedInteger(measure.divisor)).value,
      lowest <= WideInteger(highest)
    else { return }
    integer.allowed = integer.allowed.intersection(IntegerSet([lowest...WideInteger(highest)]))
    fields[field.id].type = .scalar(.integer(integer), field.storage)
  }

  /// Plans what lies between two marks, under one limit.
  private func planBlock(_ marks: Range<Int>, isOpen: Bool = false) throws -> Extent {
    var items: [Item] = []
    while case let mark = items.last?.marks.upperBound ?? marks.lowerBound, mark < marks.upperBound
    {
      let starting = measured.indices.filter { measured[$0].marks.lowerBound == mark }
      guard let widest = starting.max(by: { measured[$0].marks.count < measured[$1].marks.count })
      else {
        items.append(item(at: mark))
        continue
      }
      let (inner, bound) = measured.remove(at: widest)
      let extent = try planBlock(inner)
      confine(inner, to: bound)
      let shared =
        units[inner].allSatisfy { $0.condition == units[mark].condition }
        ? units[mark].condition : nil
      items.append(
        Item(
          marks: inner, extent: extent.isFixed ? extent : .variable(atLeast: extent.minimum),
          condition: shared))
    }
    let stop = settleStops(of: &items)
    try planOpenEnd(of: items, isOpen: isOpen)
    var whole = try items.reduce(Extent.fixed(0)) {
      try extent(of: $1, after: $0, isFromStart: marks.lowerBound == 0)
    }
    let sizes = items.filter { !$0.isOptional }.map {
      ($0.condition?.terms ?? [], $0.extent.minimum)
    }
    whole.minimum = min(max(whole.minimum, Guard.leastSize(sizes)), Extent.largest)
    guard let stop else { return whole }
    return whole.runsToEnd || isOpen
      ? .rest(atLeast: whole.minimum) : .until(stop, atLeast: whole.minimum)
  }

  /// Takes each item that stops before what follows it for one that tells its own end.
  /// - Returns: The stop of such an item that nothing may follow.
  private func settleStops(of items: inout [Item]) -> Extent.Stop? {
    var open: Extent.Stop?
    for index in items.indices {
      guard let stop = items[index].extent.stop else { continue }
      let later = items[(index + 1)...].lazy.filter { [own = items[index].condition] in
        $0.extent != .fixed(0) && !Guard.exclude(own, $0.condition)
      }
      var isFollowed = false
      let fits = later.allSatisfy { next in
        guard !isFollowed else { return true }
        var (start, isCertain) = (leadingConstants(at: next.marks.lowerBound), !next.isOptional)
        if case .list(let list)? = next.field?.type {
          if case .prefixed = list.end { return false }
          if case .sentinel = list.end { return false }
          (start, isCertain) = (list.filler == nil ? list.element.leadingConstants : [], false)
        }
        isFollowed = isCertain && Guard.implies(items[index].condition, next.condition)
        return stop.isMet(by: start)
      }
      guard fits, isFollowed || open ?? stop == stop else { continue }
      if !isFollowed { open = stop }
      // A reader of a stream must wait for the stop before it looks at the content.
      if isFollowed, let field = items[index].field,
        case .framed(.upTo(let bytes, _), let inner) = field.type
      {
        fields[field.id].type = .framed(.upTo(bytes, isFollowed: true), inner)
      }
      items[index].extent = .variable(atLeast: items[index].extent.minimum)
    }
    return open
  }

  private func leadingConstants(at mark: Int) -> [UInt8] {
    units[mark].group == nil ? fields[units[mark].fields[0]].leadingConstants.bytes : []
  }

  private func item(at mark: Int) -> Item {
    let unit = units[mark]
    guard let group = unit.group else {
      let field = fields[unit.fields[0]]
      var extent = field.type.extent(hasOutsideTag: field.tagField != nil)
      if case .padding = field.role { extent = .variable(atLeast: 0) }
      return Item(marks: mark..<mark + 1, extent: extent, condition: unit.condition, field: field)
    }
    let isFixed = unit.fields.allSatisfy { fields[$0].type.extent.isFixed }
    return Item(
      marks: mark..<mark + 1,
      extent: isFixed ? .fixed(group.byteCount) : .variable(atLeast: group.byteCount),
      condition: unit.condition)
  }

  private func extent(of item: Item, after before: Extent, isFromStart: Bool) throws -> Extent {
    if item.isOptional { return before + .rest(atLeast: 0) }
    if item.condition != nil { return before + item.extent.or(.fixed(0)) }
    guard let field = item.field, case .padding(let padding) = field.role, isFromStart else {
      return before + item.extent
    }
    if padding.isAlignment {
      let size = (before.minimum + padding.size - 1) / padding.size * padding.size
      return before.isFixed ? .fixed(size) : .variable(atLeast: size)
    }
    guard before.minimum <= padding.size else {
      throw Diagnostic(
        .badValue, at: field.place, "the fields before this take \(before.minimum) bytes already",
        suggestion: "pad to a larger size")
    }
    return .fixed(padding.size)
  }

  /// Checks that what runs to the end, or is there if bytes remain, has only a trailer after it.
  private func planOpenEnd(of items: [Item], isOpen: Bool) throws {
    let open = items.filter(\.isOpenEnded)
    let areBranches = open.allSatisfy { own in
      !own.isOptional
        && open.allSatisfy { $0.marks == own.marks || Guard.exclude($0.condition, own.condition) }
    }
    guard open.count < 2 || !areBranches else {
      for branch in open { try planBranch(branch, among: items) }
      return
    }
    guard let first = items.firstIndex(where: \.isOpenEnded),
      var last = items.lastIndex(where: \.isOpenEnded)
    else { return }
    while last + 1 < items.count,
      open.allSatisfy({ Guard.exclude($0.condition, items[last + 1].condition) })
    { last += 1 }
    let areAllOptional = items[first...last].allSatisfy {
      $0.isOptional && $0.field?.isValue == true
    }
    for index in first...last {
      guard let field = items[index].field, items[index].isOpenEnded else { continue }
      if field.isOptional, items[index].extent.minimum == 0 {
        throw Diagnostic(
          .notInvertible, at: field.place,
          "'\(field.name)' may take no bytes, so empty could not be told from absent",
          suggestion: "remove the '?', or add @length(1...)")
      }
      guard !(field.isOptional && !items[index].extent.runsToEnd && areAllOptional) else {
        continue
      }
      for later in items[index + 1..<last + 1]
      where !Guard.exclude(field.condition, later.condition) {
        let fits =
          later.isOptional
          ? later.field?.isValue == true || !field.isValue : later.extent == .rest(atLeast: 0)
        guard !items[index].extent.runsToEnd, fits else { throw unbounded(field) }
      }
    }
    let marks = items[first].marks.lowerBound..<items[last].marks.upperBound
    if open.contains(where: \.isOptional) {
      closing[marks.upperBound, default: []].append(.endOfOptionals)
    }
    guard let field = open.last?.field, last + 1 < items.count else { return }
    guard !(isOpen && field.isOptional) else { throw unbounded(field) }
    confine(
      marks, to: .trailer(try trailer(items[(last + 1)...], after: field, from: marks), onlyIf: nil)
    )
  }

  /// Gives one of several fields that run to the end, in branches of their own, its own trailer.
  private func planBranch(_ branch: Item, among items: [Item]) throws {
    let later = items.filter {
      $0.marks.lowerBound >= branch.marks.upperBound
        && !Guard.exclude($0.condition, branch.condition)
    }
    guard let field = branch.field, !later.isEmpty else { return }
    confine(
      branch.marks,
      to: .trailer(
        try trailer(later[...], after: field, from: branch.marks), onlyIf: branch.condition))
  }

  /// The sizes of some items, which must all be known before `marks` is read.
  private func trailer(_ items: ArraySlice<Item>, after field: BinaryField, from marks: Range<Int>)
    throws -> [(size: Int, condition: Guard?)]
  {
    let unread = Set(fields.filter { $0.mark >= marks.lowerBound }.map(\.name))
    return try items.map { item in
      guard item.extent.isFixed,
        unread.isDisjoint(with: item.condition?.condition.paths.map(\.root) ?? [])
      else { throw unbounded(field) }
      return (item.extent.minimum, item.condition)
    }
  }

  private func unbounded(_ field: BinaryField) -> Diagnostic {
    if case .nonDigit? = field.type.extent.stop, !field.isOptional {
      return Diagnostic(
        .ambiguous, at: field.place,
        "what follows '\(field.name)' could pass for more of its digits",
        suggestion: "put a constant or a separator after it, or give it or all after it a @size")
    }
    return Diagnostic(
      .ambiguous, at: field.place,
      "'\(field.name)' \(field.isOptional ? "is there if bytes remain" : "runs to the end"), so what follows it could not be found",
      suggestion: field.isOptional
        ? "move it to the end, or use 'if' with a flag"
        : "measure it with an earlier field such as 'n: u8 = size(\(field.name))', or move it to the end"
    )
  }

  /// Adds a region around all that have been added for these marks so far.
  private func confine(_ marks: Range<Int>, to bound: Region.Bound) {
    let names = fields.filter { marks.contains($0.mark) && $0.name != "_" }.map(\.name)
    var first = names.first
    if case .measured = bound, Set(names).count > 1 { first = nil }
    let region = Region(id: regionCount, bound: bound, first: first ?? "", last: names.last ?? "")
    regionCount += 1
    opening[marks.lowerBound, default: []].insert(.enter(region), at: 0)
    closing[marks.upperBound, default: []].append(.leave(region))
  }
}

extension BinaryType {
  package func extent(hasOutsideTag: Bool) -> Extent {
    switch self {
    case .framed(.nested(let extent, _), _): extent
    case .list(let list) where hasOutsideTag:
      list.extent(of: list.element.extent(hasOutsideTag: true))
    case .framed(let framing, let inner):
      framing.extent(around: inner.extent(hasOutsideTag: hasOutsideTag))
    case .named(let reference, _) where hasOutsideTag:
      reference.layout.binaryUnion?.bodyExtent ?? extent
    default: extent
    }
  }
}
