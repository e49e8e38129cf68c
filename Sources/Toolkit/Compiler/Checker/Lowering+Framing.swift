import WirejigCore

/// What tells where a binary value ends, and what else stands around it.
extension Lowering {
  /// JSON has a `@hex` of its own, and digits take their `@size` themselves.
  enum Content { case json, digits, other }

  /// Takes the framing attributes, and wraps what `content` lowers in them.
  func framed(
    _ attributes: Attributes, _ scope: Scope, holding kind: Content = .other,
    _ content: () throws -> BinaryType
  ) throws -> BinaryType {
    let (terminator, stop) = (attributes.take("terminator"), attributes.take("until"))
    let (lead, filler) = (attributes.take("prefix"), attributes.take("filler"))
    let codings = try Codings(taking: attributes, takesHex: kind != .json)
    let early = kind == .digits ? try content() : nil
    let size = try attributes.take(oneOf: "size", "sizePrefix")
    let pad = size?.name.text == "size" ? try attributes.take("pad")?.byte() : nil
    let prefix = try size.flatMap { size in
      size.name.text == "size"
        ? nil : try self.prefix(of: size, orderedAs: attributes)
    }
    var type = try codings.wrap(early ?? content(), missing: attributes.take("missing"))
    if let stop { type = try delimiting(type, by: stop) { .upTo($0) } }
    if let terminator {
      type = try delimiting(type, by: terminator) {
        .terminated($0, escape: type.escape(hiding: $0))
      }
    }
    if let prefix {
      type = .framed(.prefixed(prefix), type)
    } else if let size {
      type = try sized(type, by: size, pad: pad, scope)
    }
    let (first, skipped) = (try lead?.bytes(), try filler?.byte())
    let isOpenedByFiller = first != nil && first == skipped.map { [$0] }
    if let first, !isOpenedByFiller { type = .framed(.led(first), type) }
    guard let skipped else { return type }
    return .framed(.skipping(skipped, isWrittenFirst: isOpenedByFiller), type)
  }

  private func delimiting(
    _ type: BinaryType, by attribute: AttributeSyntax, _ framing: ([UInt8]) -> Framing
  ) throws -> BinaryType {
    let bytes = try attribute.bytes()
    guard !type.isBinaryNumber else {
      throw Diagnostic(
        .ambiguous, at: attribute.place, "a binary number could hold its own terminator",
        suggestion:
          #"add @digits("0") if it is written in digits, or follow it with a constant field"#)
    }
    return .framed(framing(bytes), type)
  }

  private func sized(_ type: BinaryType, by size: AttributeSyntax, pad: UInt8?, _ scope: Scope)
    throws
    -> BinaryType
  {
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
    if case .json(_, let syntax) = type, syntax != .word, length.constant != nil, pad == nil {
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
}

extension BinaryType {
  /// Whether padding after it is told by its bytes, and not by where reading stops.
  package var trimsPadding: Bool {
    switch self {
    case .text, .json: true
    default: false
    }
  }

  /// The same value in a place that a separator ends.
  func ended(by separator: [UInt8]) -> BinaryType {
    guard extent.runsToEnd, extent.stop?.isMet(by: separator) != true else { return self }
    // A record with the same separator spreads over several places.
    if case .named(let reference, _) = self, reference.layout.binaryStruct?.separator == separator {
      return self
    }
    return .framed(.upTo(separator), self)
  }

  /// The escape byte of its stuffing, if an escaped byte could pass for the start of a terminator.
  fileprivate func escape(hiding terminator: [UInt8]) -> UInt8? {
    guard case .framed(.coded(let coding), _) = self,
      case .escaped(let escape, _, let codes, _) = coding.kind, codes.contains(terminator[0])
    else { return nil }
    return escape
  }

  fileprivate var isBinaryNumber: Bool {
    switch self {
    case .scalar, .float: textuality == .ruledOut
    default: false
    }
  }
}
