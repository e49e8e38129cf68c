import WirejigCore

/// Forms that a spec lets a writer use, though Wirejig's own encoders never do.
package struct Spelling: OptionSet, Hashable, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }

  /// A field with a default is written just if the value has it.
  package static let literal = Self(rawValue: 1)
  /// An integer with two widths takes the wide one.
  package static let wide = Self(rawValue: 2)
  /// A varint takes as many bytes as it may.
  package static let paddedVarints = Self(rawValue: 4)
  /// A name whose letter case does not count is written in the other case.
  package static let otherCase = Self(rawValue: 8)

  package func cased(_ name: JSONValue) -> JSONValue {
    guard contains(.otherCase), case .string(let text) = name else { return name }
    return .string(String(decoding: text.utf8.map { $0.isLetter ? $0 ^ 0x20 : $0 }, as: UTF8.self))
  }
}
