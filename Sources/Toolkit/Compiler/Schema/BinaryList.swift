import WirejigCore

package struct BinaryList: Sendable {
  package enum End: Sendable {
    case limit
    case counted(Operand)
    case prefixed(Prefix)
    /// The derived field with this id counts the elements.
    case field(Int)
    case sentinel(UInt8)
    /// The limit, or this byte where an element would start. It is not the list's.
    case before(UInt8)
  }

  /// What a reader puts up with. Each element then has a size in front, and the list runs to the end.
  package enum Tolerance: String, Sendable {
    /// An invalid element is left out, and bytes left over in one are ignored.
    case lenient
    /// A last element that the end cuts short is left out.
    case mayBeCut
  }

  package let element: BinaryType
  package var end: End
  package var length = anyLength
  /// A byte that may stand before, between and after the elements, and means nothing.
  package var filler: UInt8?
  package var tolerance: Tolerance?
  /// Its first element goes by what was carried before the list, and its last leaves that behind.
  package var isContinued = false

  /// The parts of an element that has its size in front.
  package var sizedElement: (prefix: Prefix, content: BinaryType)? {
    if case .framed(.prefixed(let prefix), let content) = element { (prefix, content) } else { nil }
  }

  /// The struct of its elements, if that is packed.
  package var packedStruct: BinaryStruct? {
    guard case .named(let reference, _) = element else { return nil }
    return reference.layout.binaryStruct.flatMap { $0.packing == nil ? nil : $0 }
  }

  package var isPacked: Bool { packedStruct != nil || packedWidth != nil }

  /// The bits of each element, if they are packed and alike.
  package var packedWidth: Operand? {
    if let packedStruct {
      return packedStruct.packedBits.map { .number(Rational(WideInteger($0))) }
    }
    guard case .scalar(_, let storage) = element, case .packed(let width, _) = storage.innermost
    else { return nil }
    return width
  }

  package var isSeparated: Bool {
    if case .separated? = element.framings.first { true } else { false }
  }

  /// The bytes that each element after the first starts with.
  package var startOfNext: [UInt8] {
    if case .framed(.separated(let separator), _) = element {
      separator
    } else {
      element.leadingConstants
    }
  }

  /// The cases of the element's union that run to the end, and so can only come last.
  package var endingCases: [String] {
    guard case .named(let reference, _) = element else { return [] }
    return reference.layout.binaryUnion?.cases.filter(\.body.extent.runsToEnd).map(\.name) ?? []
  }

  /// The form of its elements, if they are integers for which any bytes are valid.
  var plainIntegers: (integer: IntegerType, byteCount: Int, order: ByteOrder)? {
    switch end {
    case .sentinel, .before: return nil
    case .limit, .counted, .prefixed, .field: break
    }
    guard filler == nil,
      case .scalar(.integer(let integer), .bytes(let count, let order)) = element,
      integer.code == .plain, integer.missing == nil, integer.kind.bits == 8 * count,
      integer.allowed.ranges == [integer.kind.range]
    else { return nil }
    return (integer, count, order)
  }

  var extent: Extent { extent(of: element.extent) }

  /// - Parameter each: That of an element.
  func extent(of each: Extent) -> Extent {
    func repeated(_ count: Int) -> Extent {
      guard let width = packedWidth?.constant else { return each.repeated(count) }
      if case .scalar(_, .delta(_, _, .first)) = element { return .variable(atLeast: 0) }
      let size = (min(count, Extent.largest) * width + 7) / 8
      return size <= Extent.largest ? .fixed(size) : .variable(atLeast: size)
    }
    let least = repeated(length.lowerBound).minimum
    var extent: Extent =
      switch end {
      case .limit: .rest(atLeast: least)
      case .before(let byte): .until(.bytes([byte]), atLeast: least)
      case .counted(let count): count.constant.map(repeated) ?? .variable(atLeast: least)
      case .prefixed(let prefix): prefix.storage.extent + .variable(atLeast: least)
      case .field: .variable(atLeast: least)
      case .sentinel: .variable(atLeast: least + 1)
      }
    // The last element still needs something to end it.
    if let stop = each.stop, !extent.runsToEnd { extent = .until(stop, atLeast: extent.minimum) }
    return extent
  }
}
