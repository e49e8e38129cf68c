import WirejigCore

/// What a list takes for itself of the attributes that would otherwise frame it. They stand where
/// the next element would, and are not searched for.
struct ListEnds {
  var sentinel: AttributeSyntax?
  var stop: AttributeSyntax?
  var filler: AttributeSyntax?

  init(taking attributes: Attributes) {
    guard !(Codings.names + ["separator"]).contains(where: attributes.has) else { return }
    (sentinel, stop) = (attributes.take("terminator"), attributes.take("until"))
    filler = attributes.take("filler")
  }
}

extension Lowering {
  /// - Parameter lead: What stands before each element.
  func list(
    of syntax: TypeSyntax, count: ExpressionSyntax?, _ given: ListEnds, _ attributes: Attributes,
    _ scope: Scope, hasOutsideTag: Bool, eachAfter lead: [UInt8]?
  ) throws -> BinaryType {
    let (prefix, filler) = (attributes.take("countPrefix"), given.filler)
    let ends = [
      count?.place, prefix?.place, given.sentinel?.place, given.stop?.place, filler?.place,
    ]
    .compactMap { $0 }
    guard ends.count < 2 else {
      throw Diagnostic(
        .misplacedAttribute, at: ends[1], "this list's end is told in two ways",
        suggestion: "keep one of a count, @countPrefix, @terminator, @until and @filler")
    }
    var end = BinaryList.End.limit
    if let count {
      end = .counted(try ExpressionLowering(lowering: self, scope: scope).length(count))
    }
    if let prefix {
      end = .prefixed(try self.prefix(of: prefix, orderedAs: attributes))
    }
    if let sentinel = given.sentinel { end = .sentinel(try sentinel.byte()) }
    if let stop = given.stop { end = .before(try stop.byte()) }
    let length = try length(attributes)
    let tolerance = try attributes.take(oneOf: "lenient", "mayBeCut")
    if case .counted(let operand) = end, let count, let constant = operand.constant,
      !length.contains(constant)
    {
      throw count.fault("this count is outside the list's @length", "remove @length")
    }
    let element = try element(syntax, attributes, scope, hasOutsideTag: hasOutsideTag, after: lead)
    var list = BinaryList(element: element, end: end, length: length, filler: try filler?.byte())
    if let continued = attributes.take("continued") {
      try continued.bare()
      guard element.carriers > 0 else {
        throw continued.misplaced(
          "nothing in these elements goes by the last one", "add @delta or @sticky, or remove this")
      }
      list.isContinued = true
    }
    if !list.isPacked {
      try checkElements(of: list, hasOutsideTag: hasOutsideTag, mayEnd: ends.isEmpty, syntax)
    } else if let byte = given.sentinel ?? given.stop ?? filler {
      throw byte.misplaced("packed elements do not start at a byte", "give the list a count")
    }
    guard let tolerance else { return .list(list) }
    list.tolerance = BinaryList.Tolerance(rawValue: try tolerance.bare())
    guard list.sizedElement != nil, ends.isEmpty || filler != nil && list.tolerance == .lenient,
      element.carriers == 0, !element.isNested, !hasOutsideTag
    else {
      throw tolerance.misplaced(
        "a reader could not step over these elements",
        "give each a @sizePrefix and no tie to the others, and let the list run to the end")
    }
    return .list(list)
  }

  private func element(
    _ syntax: TypeSyntax, _ attributes: Attributes, _ scope: Scope, hasOutsideTag: Bool,
    after lead: [UInt8]?
  ) throws -> BinaryType {
    let separator = try attributes.take("separator")?.bytes()
    let packing = try attributes.take(oneOf: "lsbFirst", "msbFirst")
    var inner = scope
    (inner.isInList, inner.cells) = (true, Scope.Counter())
    attributes.add(syntax.attributes)
    if let packing {
      guard separator == nil, lead == nil,
        let scalar = try storedScalar(syntax, attributes, inner, in: .packed(packing.packing()))
      else {
        throw packing.misplaced(
          "these elements cannot be packed",
          "use bools, integers or enums, or move this to the declaration of a struct of them")
      }
      return scalar
    }
    let element = try binaryType(syntax, attributes, inner, hasOutsideTag: hasOutsideTag)
    if let separator { return .framed(.separated(separator), element.ended(by: separator)) }
    return lead.map { .framed(.led($0), element.ended(by: $0)) } ?? element
  }

  private func checkElements(
    of list: BinaryList, hasOutsideTag: Bool, mayEnd: Bool, _ syntax: TypeSyntax
  ) throws {
    let (element, extent) = (list.element, list.element.extent(hasOutsideTag: hasOutsideTag))

    var isEnded = !extent.runsToEnd || mayEnd && !hasOutsideTag && element.hasDelimitedCase
    switch list.end {
    case .sentinel, .before: break
    default:
      isEnded = isEnded || list.filler == nil && extent.stop?.isMet(by: list.startOfNext) == true
    }
    guard isEnded, extent.minimum > 0 || list.isSeparated else {
      throw Diagnostic(
        .ambiguous, at: syntax.place,
        isEnded
          ? "an element may take no bytes, so the elements could not be counted"
          : "an element runs to the end, so the next one could not be found",
        suggestion: "give each a length, as in [\(syntax.place.text) @sizePrefix(u8)]")
    }
    guard element.carriers < 2 else {
      throw Diagnostic(
        .tooComplex, at: syntax.place, "several structs in an element go by the last element",
        suggestion: "keep all fields with @delta or @sticky in one struct")
    }
  }
}

extension BinaryType {
  /// Whether it is a union with a tag, at least one of whose cases tells its own end.
  fileprivate var hasDelimitedCase: Bool {
    guard case .named(let reference, _) = self, let union = reference.layout.binaryUnion else {
      return false
    }
    if case .ordered = union.selection { return false }
    return union.cases.contains { !$0.body.extent.runsToEnd }
  }
}

extension AttributeSyntax {
  /// The order of `@lsbFirst` or `@msbFirst`.
  func packing() throws -> ByteOrder { try bare() == "lsbFirst" ? .little : .big }
}
