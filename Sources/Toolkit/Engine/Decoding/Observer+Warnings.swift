import WirejigCompiler
import WirejigCore

extension Observer {
  /// Whether a warning would be kept, so that it is worth making.
  func heeds(_ code: ErrorCode) -> Bool {
    result.warnings.count < mostWarnings && !scrutiny.allowed.contains(code)
  }

  func warn(_ code: ErrorCode, _ warning: @autoclosure () -> DecodeError) throws(DecodeError) {
    guard !stopsAtWarnings else { throw Self.unclean }
    if heeds(code) { result.warnings.append(warning()) }
  }

  /// - Parameter values: The remark's operands.
  func warn(of warning: Remark.Warning, _ values: [Datum], in input: ByteReader) throws(DecodeError)
  {
    let start = values[0].size
    func warn(
      _ code: ErrorCode, at offset: Int = start, expected: String, found: String,
      message: String? = nil
    ) throws(DecodeError) {
      try self.warn(
        code, DecodeError(code, at: offset, expected: expected, found: found, message: message))
    }
    switch warning {
    case .unknownValue(let expected):
      let value = values[1].json
      try warn(
        .unknownValue, expected: expected, found: value.string.map(Wording.quote) ?? "\(value)")
    case .unknownCase(let words):
      try warn(
        .unknownValue, expected: "a known case",
        found: values.count > 1 ? "the tag \(values[1].json)" : words)
    case .nullValue(let expected):
      try warn(
        .nullValue, expected: expected, found: "null", message: "null is taken for an absent key")
    case .ignoredBytes:
      guard input.offset > start else { return }
      let extra = Wording.count(input.offset - start, "byte")
      try warn(
        .trailingBytes, expected: "no more bytes", found: extra,
        message: "\(extra) ignored after the last field")
    // New firmware often shows first in bytes that an older spec passes over.
    case .filling(let filling, let what):
      let bytes = input.bytes(from: start, to: input.offset)
      guard scrutiny.checksFilling,
        let index = bytes.indices.first(where: { bytes[$0] != filling[$0 % filling.count] })
      else {
        return
      }
      try warn(
        .reservedInUse, at: start + index,
        expected: "\(Wording.hex(filling[index % filling.count])) in \(what)",
        found: Wording.hex(bytes[index]))
    case .reservedBits(let own, let right, let below):
      let held = values[1].bits.bitField(UInt64.self, shift: own.lowerBound, width: own.count)
      guard scrutiny.checksFilling, held != right else { return }
      let range = own.lowerBound + below..<own.upperBound + below
      let name =
        range.count == 1
        ? "bit \(range.lowerBound)" : "bits \(range.upperBound - 1)-\(range.lowerBound)"
      try warn(.reservedInUse, expected: "\(right) in the reserved \(name)", found: "\(held)")
    }
  }
}
