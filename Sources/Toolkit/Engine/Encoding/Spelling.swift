import WirejigCore

/// Forms that a spec lets a writer use, though Wirejig's own encoders never do.
package struct Spelling: OptionSet, Sendable {
  package let rawValue: Int
  /// Set to write what the spec does not allow.
  var damage: Damage?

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
    guard contains(.otherCase), let text = name.string else { return name }
    return .string(String(decoding: text.utf8.map { $0.isLetter ? $0 ^ 0x20 : $0 }, as: UTF8.self))
  }
}

extension ByteWriter {
  /// Adds empty groups to a varint that has been written.
  /// - Parameter count: How many; by default, as many as the format allows.
  /// - Returns: How many.
  mutating func pad(varint bytes: ClosedRange<Int>, _ format: Varint, count: Int? = nil) -> Int {
    let count = count ?? (format.bits + 6) / 7 - bytes.count
    let isLittle = format.order == .little
    insertZeros(count: count, at: isLittle ? bytes.upperBound + 1 : bytes.lowerBound)
    for offset in bytes.lowerBound..<bytes.upperBound + count {
      patch(0x80, at: offset, byteCount: 1, .little)
    }
    return count
  }
}
