import WirejigCore

package indirect enum JSONType: Sendable {
  /// A bool, an integer, or an enum of integers.
  case scalar(Scalar)
  /// A bool as one of two strings.
  case spelledBool(true: String, false: String)
  case float(FloatType)
  case string(TextType)
  case base64(length: ClosedRange<Int>)
  case hex(length: ClosedRange<Int>, isUpperCase: Bool)
  /// Bytes as they are, in CBOR or protobuf.
  case byteString(length: ClosedRange<Int>)
  case dataURI(length: ClosedRange<Int>)
  case uuid(isUpperCase: Bool)
  case date
  case any
  case object
  case list(JSONType, length: ClosedRange<Int>)
  case map(JSONType, length: ClosedRange<Int>, keys: TextPattern?)
  case nullable(JSONType)
  /// JSON inside a string.
  case quoted(JSONType)
  /// An item of CBOR inside the tag with this number.
  case tagged(JSONType, UInt64)
  /// Bytes that hold a whole message in binary, CBOR or protobuf.
  case embedded(TypeReference, BytesSpelling)
  /// A struct, a union, an alias with a size limit, or an enum of strings.
  case named(TypeReference)

  package var valueType: ValueType {
    switch self {
    case .scalar(let scalar): scalar.valueType
    case .spelledBool: .bool
    case .float(let float): float.valueType
    case .string: .string
    case .base64, .hex, .byteString: .bytes
    case .dataURI: .dataURI
    case .uuid: .uuid
    case .date: .date
    case .any: .any
    case .object: .object
    case .list(let element, _): .list(element.valueType)
    case .map(let value, _, _): .map(value.valueType)
    case .nullable(let inner): .nullable(inner.valueType)
    case .quoted(let inner), .tagged(let inner, _): inner.valueType
    case .named(let reference), .embedded(let reference, _): .named(reference)
    }
  }

  /// Whether `null` on the wire is one of its values.
  package var hasNull: Bool {
    switch self {
    case .any, .nullable: return true
    case .named(let reference):
      if case .jsonAlias(let inner) = reference.layout.body { return inner.hasNull }
      guard case .jsonUnion(let union) = reference.layout.body else { return false }
      return union.cases.contains { $0.shape.kinds.contains(.null) }
    default: return false
    }
  }

  /// Whether white space may surround it inside a string: not a bare number or bool.
  package var allowsSpaceInString: Bool {
    switch self {
    case .scalar, .float: false
    default: true
    }
  }
}
