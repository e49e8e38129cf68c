import WirejigCompiler
import WirejigCore

/// Lists, and what tells where a value ends.
extension PieceWriter {
  func write(_ inner: BinaryType, in framing: Framing, _ context: Context, to branch: inout Branch)
    -> Linear?
  {
    var (context, cell) = (context, Cell?.none)
    switch framing {
    case .prefixed(let prefix): cell = write(prefix, context, to: &branch)
    case .led(let bytes): branch.add(constant: bytes)
    case .separated, .skipping:
      branch.add(.enclosed(framing, nil), size: size(.variable(atLeast: 0), context))
    case .coded, .upTo, .missing: return enclose(inner, in: framing, context, to: &branch)
    case .sized, .terminated, .nested: break
    }
    if case .sized(_, let pad) = framing, inner.trimsPadding { context.pad = pad }
    let start = branch.end
    let count = write(inner, context, to: &branch)
    let content = branch.end - start
    switch framing {
    case .prefixed(let prefix): if let cell { state(content, in: cell, prefix.measure, &branch) }
    case .led, .separated, .skipping, .coded, .upTo, .missing, .nested: break
    case .terminated(let terminator, _):
      branch.add(constant: terminator)
      branch.pieces[branch.pieces.count - terminator.count].terminator = (terminator, start)
    case .sized(let operand, let pad):
      let size = length(operand, context, &branch)
      let ends = size.bounds(Facts())
      branch.limit(
        content,
        to: IntegerSet(lengths: (pad == nil ? ends.lowerBound : -.infinity)...ends.upperBound))
      if let pad {
        branch.slacks.append(size - content)
        branch.add(.fill(pad), size: size - content)
      } else if content != size {
        branch.equations.append(content - size)
      }
    }
    return count
  }

  private func enclose(
    _ inner: BinaryType, in framing: Framing, _ context: Context, to branch: inout Branch
  ) -> Linear? {
    var (own, content) = (context, Branch(end: size(.variable(atLeast: 0), context)))
    own.pad = nil
    if case .missing = framing {
      content.when = !variable(.isNull, context).isSet
      valueSources.add(.constant(.null), at: context.route, when: context.when && !content.when)
      own.when = context.when && content.when
    }
    let count = write(inner, own, to: &content)
    let extent = framing.extent(around: inner.extent(hasOutsideTag: context.tag != nil))
    branch.add(.enclosed(framing, content), size: size(extent, context), origin: context.origin)
    return count
  }

  func write(_ list: BinaryList, _ context: Context, to branch: inout Branch) -> Linear {
    var lengths = IntegerSet(length: list.length)
    var (cell, stated, avoided) = (Cell?.none, Linear?.none, list.filler)
    switch list.end {
    case .prefixed(let prefix): cell = write(prefix, context, to: &branch)
    case .counted(let operand): stated = length(operand, context, &branch)
    case .sentinel(let byte), .before(let byte): avoided = byte
    case .limit, .field: break
    }
    if let stated { lengths = lengths.intersection(IntegerSet(lengths: stated.bounds(Facts()))) }
    let run = Entry.Run(
      length: variable(.length, context, in: lengths),
      elements: (list.element.valueType, list.element.valueType))
    let count = Linear(run.length)
    if let stated {
      branch.limit(stated, to: lengths)
      branch.equations.append(count - stated)
      if let isEmpty = stated.isMember(of: IntegerSet(0)) {
        let hasNone = Formula.member(run.length, IntegerSet(0))
        branch.facts.append(isEmpty && hasNone || !isEmpty && !hasNone)
      }
    }
    let (element, end) = element(of: list, run, context)
    var written = WrittenList(
      run: run, count: count, element: element, elementEnd: end, avoided: avoided)
    let size: Linear
    written.isContinued = list.isContinued
    if list.isPacked || list.isSeparated {
      let extent = BinaryType.list(list).extent
      size = self.size(extent.isFixed ? extent : .variable(atLeast: 0), context)
      written.needsItsCount = !list.end.isLimit && list.packedWidth?.constant ?? 0 < 8
    } else {
      size = self.size(of: run, each: end - element.start, context, &branch)
    }
    branch.add(
      .list(written),
      size: size, origin: context.origin)
    valueSources.add(.run(run), at: context.route, when: context.when)
    if let cell, case .prefixed(let prefix) = list.end {
      state(count, in: cell, prefix.measure, &branch)
    }
    if case .sentinel(let byte) = list.end { branch.add(constant: [byte]) }
    return count
  }

  private func element(of list: BinaryList, _ run: Entry.Run, _ context: Context) -> (
    Branch, end: Linear
  ) {
    var inner = context.entering(.element, unit: context.origin.unit, context.origin.place)
    inner.tag = context.tag
    // An offset of its own keeps what is known of the element apart from the rest of the message.
    var element = Branch(
      end: Linear(variable(.other("start"), inner, in: IntegerSet(length: anyLength))))
    write(list.element, inner, to: &element)
    let end = element.end
    // Nothing follows a case that runs to the end, nor the only element.
    let endingCases = list.endingCases
    // Asking for the entries of a type inside itself would write it out for ever.
    let isEnding = (endingCases.isEmpty ? [] : valueSources[inner.route]).filter {
      if case .constant(let value) = $0.source {
        endingCases.contains(value.caseName ?? "")
      } else {
        false
      }
    }
    let isLast = isEnding.presence || .member(run.length, IntegerSet(1))
    var more = Branch(when: !isLast, end: end)
    if list.element.extent.stop != nil { more.add(constant: list.startOfNext) }
    more.add(
      .unknown, size: Linear(variable(.other("rest"), inner, in: IntegerSet(0...Linear.endless))))
    choose(among: [more, Branch(when: isLast, end: end)], inner, to: &element)
    return (element, end)
  }

  private func size(
    of run: Entry.Run, each element: Linear, _ context: Context, _ branch: inout Branch
  ) -> Linear {
    let each = element.bounds(Facts())
    if each.lowerBound == each.upperBound, each.upperBound < 0x1p30 {
      return Linear(run.length) * Int(each.upperBound)
    }
    let counts = Linear(run.length).bounds(Facts())
    let (least, most) = (
      max(1, each.lowerBound) * counts.lowerBound, max(1, each.upperBound) * counts.upperBound
    )
    let size = variable(.size, context, in: IntegerSet(lengths: least...most))
    let (isEmpty, hasNone) = (
      Formula.member(size, IntegerSet(0)), Formula.member(run.length, IntegerSet(0))
    )
    branch.facts.append(isEmpty && hasNone || !isEmpty && !hasNone)
    return Linear(size)
  }

  private func write(_ prefix: Prefix, _ context: Context, to branch: inout Branch) -> Cell {
    let cell = cell(derived: prefix.integer, prefix.storage, context)
    write(cell, prefix.storage, context, to: &branch)
    return cell
  }

  /// Has a cell state a size or count, which limits both.
  func state(
    _ length: Linear, in cell: Cell, _ measure: Measure, _ branch: inout Branch,
    when: Formula = .always
  ) {
    measures[cell.variable] = (length, measure)
    guard measure.isModest, length.isModest else { return }
    let (scaled, divisor) = (
      length * Int(measure.multiplier) + Linear(Int(measure.addend)), Double(measure.divisor)
    )
    func whole(_ value: Double) -> Int { Int(min(max(value, -0x1p52), 0x1p52)) }
    let ends = scaled.bounds(Facts())
    let stated = Formula.member(
      cell.variable,
      IntegerSet(
        whole(
          (ends.lowerBound / divisor).rounded(.down))...whole(
            (ends.upperBound / divisor).rounded(.up))))
    branch.facts.append(!when || stated)
    guard when == .always else { return }
    let allowed = cell.variable.domain.ranges.map {
      WideInteger(
        whole($0.lowerBound.double * divisor))...WideInteger(whole($0.upperBound.double * divisor))
    }
    branch.limit(scaled, to: IntegerSet(allowed))
  }

  /// A size or count that fields give. An encoder refuses a value that lacks them.
  private func length(_ operand: Operand, _ context: Context, _ branch: inout Branch) -> Linear {
    let cases = context.scope.cases(for: operand.paths).filter {
      $0.sources.isEmpty == operand.paths.isEmpty
    }
    branch.facts.append(.any(cases.map(\.when)))
    let lengths = cases.map { context.scope.linear(operand, $0.sources) }
    if lengths.count == 1 {
      branch.facts += [lengths[0].isMember(of: IntegerSet(from: 0))].compactMap { $0 }
      return lengths[0]
    }
    // A choice that is never written serves to name a length that depends on the case.
    var aside = Branch(end: 0)
    choose(among: zip(cases, lengths).map { Branch(when: $0.when, end: $1) }, context, to: &aside)
    return aside.end
  }
}

extension Measure {
  var isModest: Bool { [multiplier, addend, divisor].allSatisfy { $0.magnitude <= 1 << 15 } }
}
