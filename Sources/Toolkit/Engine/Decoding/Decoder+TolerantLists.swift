import WirejigCompiler
import WirejigCore

/// Lists that are `@lenient` or `@mayBeCut`.
extension Decoder {
  /// Reads an element of a lenient list. If it is invalid, its fault becomes a warning, whose path
  /// has no index, as the value has no such element.
  mutating func readIfValid(
    _ index: Int, of list: BinaryList, from input: inout ByteReader, _ scope: Scope
  ) throws(DecodeError) -> JSONValue? {
    guard let (prefix, content) = list.sizedElement else { return nil }
    let start = input.offset
    let outer = try within(FieldPath.step(index: index)) { decoder throws(DecodeError) in
      try input.narrow(toCount: decoder.length(prefix, "(size)", from: &input))
    }
    var value: JSONValue?
    // What has been printed or watched cannot be taken back, so a trial goes first.
    var (trial, ahead) = (Decoder(detail: .problems), input)
    do {
      _ = try trial.read(content, from: &ahead, scope)
      value = try within(FieldPath.step(index: index)) { decoder throws(DecodeError) in
        defer { decoder.ignoreRest(of: &input) }
        return try decoder.read(content, from: &input, scope)
      }
    } catch {
      _ = input.rest()
      warn(error)
      note(.null, .ignored, at: start..<input.offset, path: "(left out)", content: .unknown)
    }
    try input.widen(to: outer)
    return value
  }

  mutating func passOverCutElement(in input: inout ByteReader, upTo outer: ByteReader.Limit)
    throws(DecodeError)
  {
    try input.widen(to: outer)
    let (start, rest) = (input.offset, input.rest())
    note(.null, .ignored, at: start..<input.offset, path: "(cut)", content: .unknown)
    if !rest.isEmpty { trace?.evidence.addCatchAll(taking: rest.count) }
  }

  /// Passes over the bytes after the last field, with a warning if there are any.
  mutating func ignoreRest(of input: inout ByteReader) {
    guard !input.isAtEnd else { return }
    let (start, extra) = (input.offset, Wording.count(input.rest().count, "byte"))
    warn(
      DecodeError(
        .trailingBytes, at: start, expected: "no more bytes", found: extra,
        message: "\(extra) ignored after the last field"))
    note(.null, .ignored, at: start..<input.offset, path: "(ignored)", content: .unknown)
    trace?.evidence.addCatchAll(taking: input.offset - start)
  }
}

extension BinaryList {
  func narrowToWholeElements(_ input: inout ByteReader) throws(DecodeError) -> ByteReader.Limit? {
    guard let prefix = sizedElement?.prefix else { return nil }
    return try input.narrow(toWholeElements: { ahead throws(DecodeError) in
      try ahead.skip(ahead.length(prefix))
    })
  }
}
