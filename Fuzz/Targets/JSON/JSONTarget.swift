import WirejigCore
import WirejigHarness

/// Holds the scanner to a reference parser, and its numbers to the standard library's.
final class JSONTarget: FuzzTarget {
  private let mutator: MessageMutator

  init() throws { mutator = MessageMutator(try Container.har.interpreter()) }

  var dictionary: [[UInt8]] {
    jsonTokens + words("2024-02-29T23:59:60.5+01:00", "00:11:22:aa:bb:cc")
  }

  func seeds() throws -> [[UInt8]] {
    try mutator.seeds() + dictionary + samples("Cedalo", "Message", under: 600).prefix(20)
      + samples("APNs", "Payload", under: 600)
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    mutator.mutate(input, &mutation)
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let result = Result { () throws(DecodeError) in try JSONValue(decoding: input) }
    let expected = ReferenceJSON.parse(input)
    try require(
      (try? result.get()) == expected,
      "the scanner gives \(result), but the reference \(expected?.description ?? "an error")")
    var checker = JSONScanner(input, keepsValues: false)
    let checked = Result { () throws(DecodeError) in
      _ = try checker.value()
      try checker.expectEnd()
    }
    try require(checked.failure == result.failure, "checking gives \(checked), reading \(result)")
    try result.failure?.check(against: input)
    guard let value = expected else { return }

    let again = try value.encoded().withExactCopy { ReferenceJSON.parse($0) }
    try require(
      again == value && again?.hashValue == value.hashValue, "\(value) is written wrongly")
    let start = input.unevenPieces.dropLast().joined()
    let cut = Array(start).withExactCopy { bytes in
      Result { () throws(DecodeError) in try JSONValue(decoding: bytes) }
    }
    try require(cut.failure?.needsMoreBytes != false, "the start of a valid text gives \(cut)")
    try checkLeaves(of: value)
    // Foundation takes longer than all the rest.
    if input.count % 4 == 0 { try checkBridging(of: value) }
  }

  private func checkLeaves(of value: JSONValue) throws {
    switch value {
    case .array(let elements): for element in elements { try checkLeaves(of: element) }
    case .object(let object): for member in object.members { try checkLeaves(of: member.value) }
    case .number(let number): try check(number)
    case .string(let text):
      try checkSpelling(WireDate(text))
      try checkSpelling(WireUUID(text))
      try checkSpelling(DeviceAddress(text))
    case .null, .bool: break
    }
  }

  private func check(_ number: JSONNumber) throws {
    let literal = number.description
    func scan<Value>(_ read: (inout JSONScanner) throws -> Value) -> Value? {
      literal.utf8.withExactCopy { bytes in
        var scanner = JSONScanner(bytes)
        return try? read(&scanner)
      }
    }
    let (double, float) = (Double(literal) ?? .nan, Float(literal) ?? .nan)
    try require(
      scan { try $0.double() }?.bitPattern == (double.isFinite ? double.bitPattern : nil)
        && scan { try $0.float() }?.bitPattern == (float.isFinite ? float.bitPattern : nil)
        && number.double == double, "\(literal) is not read as \(double) and \(float)")
    try require(
      !double.isFinite || JSONNumber(double).flatMap { Double($0.description) } == double,
      "\(double) is written wrongly")
    let whole = Self.wholeDigits(of: literal)
    try require(
      scan { try $0.integer(Int64.self) } == whole.flatMap { Int64($0) }
        && scan { try $0.integer(UInt64.self) } == whole.flatMap { UInt64($0) }
        && number.exactly(Int8.self) == whole.flatMap { Int8($0) },
      "\(literal) is not read as the integer \(whole ?? "that it is not")")
  }

  /// A whole number with its point and exponent worked into the digits; nil if it is none, or huge.
  private static func wholeDigits(of literal: String) -> String? {
    let parts = literal.lowercased().split(separator: "e")
    let digits = parts[0].filter(\.isNumber)
    let zeros = digits.reversed().prefix { $0 == "0" }.count
    guard zeros < digits.count else { return "0" }
    guard let stated = parts.count > 1 ? Int32(parts[1]) : 0 else { return nil }
    let power = Int(stated) + zeros - parts[0].drop { $0 != "." }.dropFirst().count
    guard (0...20).contains(power) else { return nil }
    return (literal.hasPrefix("-") ? "-" : "") + digits.dropLast(zeros)
      + String(repeating: "0", count: power)
  }

  private func checkSpelling<Value: LosslessStringConvertible & Codable & Equatable>(
    _ value: Value?
  )
    throws
  {
    guard let value else { return }
    try require(Value(value.description) == value, "\(value) does not read back")
    try checkCoding(of: value)
  }
}
