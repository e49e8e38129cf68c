import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigPrimitiveTargets

/// Holds the scanner to a reference parser, and its numbers to the standard library's.
final class JSONTarget: FuzzTarget {
  private let mutator: MessageMutator

  init() throws {
    let spec = SourceFile(path: "Any.wire", text: "protocol Anything {}\njson alias Value = any")
    guard let schema = SpecLibrary([spec]).compileAll().first else {
      throw OracleFailure("the spec of any JSON does not compile")
    }
    mutator = try withExtendedLifetime(schema) {
      MessageMutator(Interpreter(try schema.reference("Value")))
    }
  }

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
    if InputHash(input).callsForCheck(oneIn: 16) { try checkBridging(of: value) }
  }

  private func checkLeaves(of value: JSONValue) throws {
    switch value {
    case .array(let elements): for element in elements { try checkLeaves(of: element) }
    case .object(let object): for member in object.members { try checkLeaves(of: member.value) }
    case .number(let number): try checkReading(ofNumber: number.description)
    case .string(let text):
      try checkSpelling(WireDate(text))
      try checkSpelling(WireUUID(text))
      try checkSpelling(DeviceAddress(text))
    case .null, .bool: break
    }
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
