import WirejigCompiler
import WirejigCore
import WirejigEngine

extension TypeReference {
  /// Whether a writer has no choice in how to write a value.
  package var hasOneSpelling: Bool {
    if case .binary(let type) = root { !type.isRespelled } else { false }
  }

  /// Whether it is binary, but has parts that may come out longer when they are written again.
  var hasRespelledParts: Bool {
    if case .binary(let type) = root { type.isRespelled } else { false }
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

extension Interpreter {
  /// What it decodes must encode, and decode to the same value. Invalid bytes pass.
  package func checkRoundTrip(of bytes: [UInt8]) throws {
    guard let value = decode(bytes, detail: .spans).value else { return }
    let again = Result { () throws(EncodeError) in decode(try encode(value)).value }
    try require(
      (try? again.get()) == value
        || again.failure?.isExcused(respelled: reference.hasRespelledParts) == true,
      "\(reference.label): \(Hex.string(bytes)) is \(value), but after encoding \(again)")
  }
}
