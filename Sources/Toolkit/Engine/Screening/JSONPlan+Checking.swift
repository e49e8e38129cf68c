import WirejigCompiler
import WirejigCore

extension JSONPlan {
  /// Whether a whole text is clean by the step at `index`.
  func passes(_ bytes: UnsafeRawBufferPointer, step index: Int = 0) -> Bool {
    var input = JSONScanner(bytes, keepsValues: false)
    return (try? isClean(index, &input)) == true && (try? input.expectEnd()) != nil
  }

  /// Reads a value by the step at `index`. It throws or returns false at the first error or warning.
  @inline(__always)
  func isClean(_ index: Int, _ input: inout JSONScanner) throws(DecodeError) -> Bool {
    switch steps[index] {
    case .double: _ = try input.double()
    case .string: _ = try input.stringToken()
    case .bool: _ = try input.bool()
    case .integer(let isSigned, let own):
      let bits =
        try isSigned ? UInt64(bitPattern: input.integer(Int64.self)) : input.integer(UInt64.self)
      return own.contains { bits &- bounds[$0].lowest <= bounds[$0].span }
    case .structure(let own, let fields, let required):
      return try isClean(keys[own], fields: fields, required: required, &input)
    default: return try isCleanRarer(index, &input)
    }
    return true
  }

  @inline(never)
  private func isClean(
    _ keys: JSONKeys, fields: Range<Int>, required: UInt64, _ input: inout JSONScanner
  )
    throws(DecodeError) -> Bool
  {
    var missing = required
    var cursor = try input.beginObject()
    while let index = try input.nextKey(in: keys, &cursor) {
      guard index >= 0, index < fields.count, try isClean(fields.lowerBound &+ index, &input) else {
        return false
      }
      missing &= ~(1 &<< UInt64(truncatingIfNeeded: index))
    }
    return missing == 0
  }

  @inline(never)
  private func isCleanRarer(_ index: Int, _ input: inout JSONScanner) throws(DecodeError) -> Bool {
    let start = input.startOfValue()
    switch steps[index] {
    case .any: try input.skipValue()
    case .constant(let own): try input.expect(constants[own])
    case .name(let own, let knownCount):
      return try names[own].index(of: input.stringToken()) < knownCount
    case .nullable(let inner): if try !input.skipNull() { return try isClean(inner, &input) }
    case .list(let element, let length):
      _ = try input.array(count: length) { input throws(DecodeError) in
        try expectClean(element, &input)
      }
    case .map(let value, let length):
      _ = try input.map(count: length) { input, _ throws(DecodeError) in
        try expectClean(value, &input)
      }
    case .limited(let inner, let size):
      guard try isClean(inner, &input) else { return false }
      try input.expectSize(atMost: size, since: start)
    case .union(let own, let cases):
      return try isClean(cases.lowerBound + selectors[own].select(input), &input)
    case .unknown: return false
    case .other(let own):
      var decoder = Decoder(detail: .problems)
      _ = try decoder.read(types[own], from: &input)
      return decoder.result.isClean
    case .double, .string, .bool, .integer, .structure: return try isClean(index, &input)
    }
    return true
  }

  /// For the scanner's loops, which only an error ends. Nobody reads that error.
  private func expectClean(_ index: Int, _ input: inout JSONScanner) throws(DecodeError) {
    guard try isClean(index, &input) else { throw .brokenRule("a clean value", at: input.offset) }
  }
}
