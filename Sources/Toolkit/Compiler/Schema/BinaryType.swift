import WirejigCore

package indirect enum BinaryType: Sendable {
  case scalar(Scalar, IntegerStorage)
  case float(FloatType, ByteOrder)
  case medicalFloat(bits: Int, ByteOrder)
  case uuid(ByteOrder)
  case address(ByteOrder)
  /// UTF-8 up to the enclosing limit.
  case text(TextType)
  /// All up to the enclosing limit.
  case bytes(length: ClosedRange<Int>)
  case list(BinaryList)
  /// Another type, inside a limit of its own.
  case framed(Framing, BinaryType)
  /// A struct or union, with one argument for each of its parameters.
  case named(TypeReference, [Argument])
  /// JSON, a form or an envelope, up to the enclosing limit.
  case json(JSONType, TextSyntax)

  package var valueType: ValueType {
    switch self {
    case .scalar(let scalar, _): scalar.valueType
    case .float(let float, _): float.valueType
    case .medicalFloat: .medicalFloat
    case .uuid: .uuid
    case .address: .address
    case .text: .string
    case .bytes: .bytes
    case .list(let list): .list(list.element.valueType)
    case .framed(_, let inner): inner.valueType
    case .named(let reference, _): .named(reference)
    case .json(let type, _): type.valueType
    }
  }

  package var extent: Extent {
    switch self {
    case .scalar(_, let storage): storage.extent
    case .float(let float, _): .fixed(float.bits / 8)
    case .medicalFloat(let bits, _): .fixed(bits / 8)
    case .uuid: .fixed(16)
    case .address: .fixed(6)
    case .text(let text): .rest(atLeast: text.length.lowerBound)
    case .bytes(let length): .rest(atLeast: length.lowerBound)
    case .list(let list): list.extent
    case .framed(let framing, let inner): framing.extent(around: inner.extent)
    case .named(let reference, _): reference.layout.extent
    case .json(_, let syntax): .rest(atLeast: syntax.mayBeEmpty ? 0 : 1)
    }
  }

  /// Whether it is the struct that a union's case declares in place.
  package var isCaseStruct: Bool {
    if case .named(let reference, _) = self { reference.type.parent != nil } else { false }
  }

  package var unframed: BinaryType {
    if case .framed(_, let inner) = self { inner.unframed } else { self }
  }

  /// The fields and parameters of the enclosing struct that reading it depends on.
  package var paths: [ValuePath] {
    switch self {
    case .list(let list):
      if case .counted(let count) = list.end {
        count.paths + list.element.paths
      } else {
        list.element.paths
      }
    case .framed(.sized(let size, _), let inner): size.paths + inner.paths
    case .framed(_, let inner): inner.paths
    case .named(_, let arguments):
      arguments.compactMap { if case .field(let path) = $0 { path } else { nil } }
    default: []
    }
  }

  /// Whether its bytes are text, to be shown as such and not as hex.
  package var isText: Bool {
    switch self {
    case .json(_, let syntax): !syntax.hasItems
    case .text: true
    case .list(let list): if case .limit = list.end { list.element.isText } else { false }
    case .framed(.terminated(let terminator), let inner): !terminator.contains(0) && inner.isText
    case .named(let reference, _):
      if case .binaryAlias(let inner) = reference.layout.body { inner.isText } else { false }
    default: false
    }
  }
}

extension TextSyntax {
  fileprivate var mayBeEmpty: Bool { if case .form = kind { true } else { source == .protobuf } }
}

package enum Argument: Sendable {
  case field(ValuePath)
  case literal(JSONValue)
}

/// Where an integer's bits lie.
package enum IntegerStorage: Equatable, Sendable {
  case bytes(Int, ByteOrder)
  case varint(Varint)
  /// So many bits above the lowest of the enclosing bit group.
  case bits(shift: Int)

  package var extent: Extent {
    switch self {
    case .bytes(let count, _): .fixed(count)
    case .varint: .variable(atLeast: 1)
    case .bits: .fixed(0)
    }
  }
}

/// An integer that stands just before what it measures or selects.
package struct Prefix: Sendable {
  package let integer: IntegerType
  package let storage: IntegerStorage

  package var type: BinaryType { .scalar(.integer(integer), storage) }
}

package enum Framing: Sendable {
  /// Exactly so many bytes. With `pad`, the content may be shorter.
  case sized(Operand, pad: UInt8?)
  case prefixed(Prefix)
  case terminated([UInt8])

  func extent(around inner: Extent) -> Extent {
    switch self {
    case .sized(let size, _): size.constant.map(Extent.fixed) ?? .variable(atLeast: inner.minimum)
    case .prefixed(let prefix):
      prefix.storage.extent + (inner.isFixed ? inner : .variable(atLeast: inner.minimum))
    case .terminated(let terminator): .variable(atLeast: inner.minimum + terminator.count)
    }
  }
}

package struct BinaryList: Sendable {
  package enum End: Sendable {
    case limit
    case counted(Operand)
    case prefixed(Prefix)
    /// The derived field with this id counts the elements.
    case field(Int)
    case sentinel(UInt8)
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

  /// The parts of an element that has its size in front.
  package var sizedElement: (prefix: Prefix, content: BinaryType)? {
    if case .framed(.prefixed(let prefix), let content) = element { (prefix, content) } else { nil }
  }

  /// The cases of the element's union that run to the end, and so can only come last.
  package var endingCases: [String] {
    guard case .named(let reference, _) = element else { return [] }
    return reference.layout.binaryUnion?.cases.filter(\.body.extent.runsToEnd).map(\.name) ?? []
  }

  /// The form of its elements, if they are integers for which any bytes are valid.
  var plainIntegers: (integer: IntegerType, byteCount: Int, order: ByteOrder)? {
    if case .sentinel = end { return nil }
    guard filler == nil,
      case .scalar(.integer(let integer), .bytes(let count, let order)) = element,
      integer.code == .plain, integer.missing == nil, integer.kind.bits == 8 * count,
      integer.allowed.ranges == [integer.kind.range]
    else { return nil }
    return (integer, count, order)
  }

  var extent: Extent {
    let least = element.extent.repeated(length.lowerBound).minimum
    return switch end {
    case .limit: .rest(atLeast: least)
    case .counted(let count):
      count.constant.map(element.extent.repeated) ?? .variable(atLeast: least)
    case .prefixed(let prefix): prefix.storage.extent + .variable(atLeast: least)
    case .field: .variable(atLeast: least)
    case .sentinel: .variable(atLeast: least + 1)
    }
  }
}
