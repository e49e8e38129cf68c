import WirejigCompiler
import WirejigCore

extension JSONField {
  /// The default as it is spelled on the wire.
  var wireDefault: JSONValue? { defaultValue.map(type.wire) }
}

extension JSONType {
  /// The JSON on the wire for a number, string, bool, case, null or empty list.
  fileprivate func wire(_ value: JSONValue) -> JSONValue {
    switch self {
    case .nullable(let inner): value == .null ? .null : inner.wire(value)
    case .quoted(let inner): .string(inner.wire(value).description)
    case .tagged(let inner, _): inner.wire(value)
    case .spelledBool(let yes, let no): .string(value == true ? yes : no)
    case .scalar(.integer(let integer)): (try? integer.raw(for: value))?.json ?? value
    case .scalar(.enumeration(let reference, _)), .named(let reference):
      reference.layout.enumeration?.cases.first { .string($0.name) == value }?.spellings.first
        ?? value
    default: value
    }
  }
}

extension JSONUnion {
  var knownCases: [Case] { cases.filter { $0.name != Shape.unknownKey } }

  var isOpen: Bool { cases.last?.name == Shape.unknownKey }
}
