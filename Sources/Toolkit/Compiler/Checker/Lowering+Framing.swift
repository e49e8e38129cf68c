import WirejigCore

/// What tells where a binary value ends: sizes, prefixes, terminators and the ends of lists.
extension Lowering {
  /// Takes the framing attributes, and wraps what `content` lowers in them.
  func framed(_ attributes: Attributes, _ scope: Scope, _ content: () throws -> BinaryType) throws
    -> BinaryType
  {
    let terminator = attributes.take("terminator")
    let size = try attributes.take(oneOf: "size", "sizePrefix")
    let pad = size?.name.text == "size" ? try attributes.take("pad")?.byte() : nil
    let prefix =
      size?.name.text == "sizePrefix" ? try size.map { try self.prefix($0, attributes) } : nil
    var type = try content()
    if let terminator {
      let value = try terminator.value(#"(0), ("\n") or (hex("0d 0a"))"#)
      let bytes = value.constant == nil ? try value.bytes() : [try terminator.byte()]
      guard !bytes.isEmpty else {
        throw value.fault("a terminator cannot be empty", "give it a byte")
      }
      guard !type.isNumber else {
        throw Diagnostic(
          .ambiguous, at: terminator.place, "a binary number could hold its own terminator",
          suggestion: "add @inString if it is written in digits, or follow it with a constant field"
        )
      }
      type = .framed(.terminated(bytes), type)
    }
    if let prefix { return .framed(.prefixed(prefix), type) }
    guard let size else { return type }
    let length = try ExpressionLowering(lowering: self, scope: scope).length(size.value("(8)"))
    let extent = type.extent
    if let count = length.constant,
      extent.minimum > count || extent.isFixed && pad == nil && extent.minimum < count
    {
      throw Diagnostic(
        .badValue, at: size.place,
        "the content takes \(extent.isFixed ? "" : "at least ")\(extent.minimum) bytes",
        suggestion: "change the size, or add @pad(0) if it is larger")
    }
    if case .json = type, length.constant != nil, pad == nil {
      throw Diagnostic(
        .notInvertible, at: size.place,
        "JSON is written in its shortest form, which may not fill this size",
        suggestion: #"add @pad(" ")"#)
    }
    guard pad == nil || !extent.runsToEnd || type.trimsPadding else {
      throw Diagnostic(
        .notInvertible, at: size.place,
        "padding could not be told from this content, which runs to the end",
        suggestion: "give the content a length of its own, or remove @pad")
    }
    return .framed(.sized(length, pad: pad), type)
  }

  private func prefix(_ attribute: AttributeSyntax, _ outer: Attributes) throws -> Prefix {
    let attributes = Attributes([], checker)
    attributes.byteOrder = try outer.takeByteOrder()
    return try prefix(attribute.value("(u8)").typeName(), attributes)
  }

  func list(
    of syntax: TypeSyntax, count: ExpressionSyntax?, _ sentinel: AttributeSyntax?,
    _ attributes: Attributes,
    _ scope: Scope
  ) throws -> BinaryType {
    let (prefix, filler) = (attributes.take("countPrefix"), attributes.take("filler"))
    let ends = [count?.place, prefix?.place, sentinel?.place, filler?.place].compactMap { $0 }
    guard ends.count < 2 else {
      throw Diagnostic(
        .misplacedAttribute, at: ends[1], "this list's end is told in two ways",
        suggestion: "keep one of a count, @countPrefix, @terminator and @filler")
    }
    var end = BinaryList.End.limit
    if let count {
      end = .counted(try ExpressionLowering(lowering: self, scope: scope).length(count))
    }
    if let prefix { end = .prefixed(try self.prefix(prefix, attributes)) }
    if let sentinel { end = .sentinel(try sentinel.byte()) }
    let length = try length(attributes)
    let tolerance = try attributes.take(oneOf: "lenient", "mayBeCut")
    if case .counted(let operand) = end, let count, let constant = operand.constant,
      !length.contains(constant)
    {
      throw count.fault("this count is outside the list's @length", "remove @length")
    }
    var inner = scope
    inner.isInList = true
    attributes.add(syntax.attributes)
    let element = try binaryType(syntax, attributes, inner)
    let mayEndList = ends.isEmpty && element.hasDelimitedCase
    guard !element.extent.runsToEnd || mayEndList, element.extent.minimum > 0 else {
      throw Diagnostic(
        .ambiguous, at: syntax.place,
        element.extent.runsToEnd
          ? "an element runs to the end, so the next one could not be found"
          : "an element may take no bytes, so the elements could not be counted",
        suggestion: "give each a length, as in [\(syntax.place.text) @sizePrefix(u8)]")
    }
    var list = BinaryList(element: element, end: end, length: length, filler: try filler?.byte())
    guard let tolerance else { return .list(list) }
    list.tolerance = BinaryList.Tolerance(rawValue: try tolerance.bare())
    guard list.sizedElement != nil, ends.isEmpty || filler != nil && list.tolerance == .lenient
    else {
      throw Diagnostic(
        .misplacedAttribute, at: tolerance.place, "a reader could not step over these elements",
        suggestion: "give each a @sizePrefix, and let the list run to the end")
    }
    return .list(list)
  }
}

extension BinaryType {
  /// Whether padding after it is told by its bytes, and not by where reading stops.
  package var trimsPadding: Bool {
    switch self {
    case .text, .json: true
    default: false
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

  fileprivate var isNumber: Bool {
    switch self {
    case .scalar, .float: true
    default: false
    }
  }
}
