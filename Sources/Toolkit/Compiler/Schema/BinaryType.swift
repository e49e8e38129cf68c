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
    case .framed(.missing, let inner): .nullable(inner.valueType)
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
    case .framed(.nested(let extent, _), _): extent
    case .framed(let framing, let inner): framing.extent(around: inner.extent)
    case .named(let reference, _): reference.layout.extent
    case .json(_, let syntax): .rest(atLeast: syntax.mayBeEmpty ? 0 : 1)
    }
  }

  package var isScalar: Bool { if case .scalar = self { true } else { false } }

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
    case .scalar(_, let storage): storage.paths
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

  /// How many things in it carry something to the next element of a list around it.
  package var carriers: Int {
    switch self {
    case .scalar(_, let storage): storage.cell == nil ? 0 : 1
    case .list(let list) where list.isContinued: list.element.carriers
    case .framed(.nested, _): 0
    case .framed(_, let inner): inner.carriers
    case .named(let reference, _): reference.layout.carriers
    default: 0
    }
  }

  /// The framings around its content, from the outside.
  package var framings: [Framing] {
    if case .framed(let framing, let inner) = self { [framing] + inner.framings } else { [] }
  }

  /// Whether it, or each of its elements, is a type inside itself.
  package var isNested: Bool {
    if case .list(let list) = unframed { return list.element.isNested }
    return if case .nested? = framings.last { true } else { false }
  }

  /// The bytes that every value starts with.
  package var leadingConstants: [UInt8] {
    switch self {
    case .framed(.led(let bytes), let inner): bytes + inner.leadingConstants
    case .named(let reference, _): reference.layout.binaryStruct?.leadingConstants ?? []
    default: []
    }
  }
}

extension TextSyntax {
  fileprivate var mayBeEmpty: Bool {
    if case .form = kind { true } else { self == .word || source == .protobuf }
  }
}

package enum Argument: Sendable {
  case field(ValuePath)
  case literal(JSONValue)
}
