import WirejigCompiler
import WirejigCore

extension TypeReference {
  /// Whether a writer has no choice in how to write a value.
  package var hasOneSpelling: Bool {
    if case .binary(let type) = root { !type.isRespelled } else { false }
  }

  /// Whether a decoded value may rightly fail to encode in this way. Encoding fills in defaults and
  /// spells text, digits and codings afresh, which can take it past a size limit, or out of its frame in a binary type.
  func excuses(_ error: EncodeError?) -> Bool {
    guard let code = error?.code else { return false }
    guard case .binary(let type) = root, type.isRespelled else { return code == .tooLarge }
    return [.tooLarge, .outOfRange, .lengthMismatch, .ambiguousValue].contains(code)
  }
}

extension BinaryType {
  fileprivate var isRespelled: Bool {
    switch self {
    case .json, .scalar(_, .digits), .scalar(_, .longForm), .framed(.coded, _), .framed(.nested, _):
      true
    case .framed(_, let inner): inner.isRespelled
    case .list(let list): list.element.isRespelled
    case .named(let reference, _):
      switch reference.layout.body {
      case .binaryAlias(let inner): inner.isRespelled
      case .binaryStruct(let structure): structure.fields.contains(where: \.type.isRespelled)
      case .binaryUnion(let union): union.cases.contains(where: \.body.isRespelled)
      default: false
      }
    default: false
    }
  }
}
