import WirejigCompiler
import WirejigCore

extension TypeReference {
  /// Whether a decoded value may rightly fail to encode in this way. Encoding fills in defaults and
  /// spells text afresh, which can take it past a size limit, or out of its frame in a binary type.
  func excuses(_ error: EncodeError?) -> Bool {
    guard let code = error?.code else { return false }
    guard case .binary(let type) = root, type.holdsJSON else { return code == .tooLarge }
    return [.tooLarge, .outOfRange, .lengthMismatch, .ambiguousValue].contains(code)
  }
}

extension BinaryType {
  fileprivate var holdsJSON: Bool {
    switch self {
    case .json: true
    case .framed(_, let inner): inner.holdsJSON
    case .list(let list): list.element.holdsJSON
    case .named(let reference, _):
      switch reference.layout.body {
      case .binaryAlias(let inner): inner.holdsJSON
      case .binaryStruct(let structure): structure.fields.contains(where: \.type.holdsJSON)
      case .binaryUnion(let union): union.cases.contains(where: \.body.holdsJSON)
      default: false
      }
    default: false
    }
  }
}
