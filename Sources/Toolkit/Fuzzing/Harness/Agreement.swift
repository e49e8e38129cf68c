import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Holds the generated code of one type, in one version, to the interpreter and to itself.
package struct Agreement {
  package let interpreter: Interpreter
  private let checkExactCopy: (UnsafeRawBufferPointer) throws -> Bool

  package init<Message: WireMessage>(_: Message.Type, _ reference: TypeReference) {
    let comparison = Comparison<Message>(reference)
    (interpreter, checkExactCopy) = (comparison.interpreter, comparison.check)
  }

  /// - Returns: Whether the bytes are valid.
  @discardableResult
  package func check(_ bytes: [UInt8]) throws -> Bool {
    do { return try bytes.withExactCopy(checkExactCopy) } catch {
      let shown = interpreter.isText ? String(decoding: bytes, as: UTF8.self) : Hex.string(bytes)
      throw OracleFailure("\(interpreter.reference.label): \(error)\nThe message: \(shown)")
    }
  }
}

private final class Comparison<Message: WireMessage> {
  let interpreter: Interpreter
  private let reference: TypeReference
  private let own: MessageChecks<Message>
  private let screen: Screen
  private let values: ValueComparison
  /// One for each version that has the type.
  private let writers: [Interpreter?]

  init(_ reference: TypeReference) {
    self.reference = reference
    interpreter = Interpreter(reference)
    own = MessageChecks(
      version: reference.version, hasRespelledParts: reference.hasRespelledParts)
    screen = Screen(interpreter)
    values = ValueComparison(reference.type.schema)
    writers = reference.type.layouts.enumerated().map { version, layout in
      layout.map { _ in Interpreter(TypeReference(reference.type, version: version)) }
    }
  }

  func check(_ bytes: UnsafeRawBufferPointer) throws -> Bool {
    let hash = InputHash(bytes)
    let (decoded, decoding) = (try own.decode(bytes, hash), interpreter.decode(bytes))
    try expect(decoded.failure, of: "generated code", toBe: decoding.errors.first)
    if hash.callsForCheck(oneIn: 4) { try checkShortcuts(bytes, decoding) }
    guard case .success(let message) = decoded, let value = decoding.value else { return false }
    if hash.callsForCheck(oneIn: 4) {
      try require(
        values.isSame(message, as: value, .named(reference)),
        "generated code reads \(message), but the interpreter \(value)")
    }
    if hash.callsForCheck(oneIn: 16) { try checkPrinting(of: bytes, as: value) }
    // All NaNs are one value, whose bits only generated code keeps.
    guard !value.holdsNaN else { return true }
    for (index, version) in own.versions.enumerated()
    where index == reference.version || hash.callsForCheck(oneIn: 4) {
      let written = Result { () throws(EncodeError) in try message.encoded(version: version) }
      let other = try? writers[index]?.encode(value)
      try require(
        (try? written.get()) == other,
        "in \(version), generated code writes \(written.map { Hex.string($0) }), "
          + "but the interpreter \(other.map { Hex.string($0) } ?? "nothing")")
      try written.failure?.check()
      if index == reference.version {
        try own.checkRoundTrip(of: message, from: bytes, written, hash)
      }
    }
    return true
  }

  private func expect(_ error: DecodeError?, of reader: String, toBe expected: DecodeError?) throws
  {
    try require(
      error?.code == expected?.code && error?.offset == expected?.offset
        && (error?.path == expected?.path
          || error?.found == Wording.mask && expected?.path.hasPrefix(error?.path ?? "") == true),
      "\(reader) says \(error?.description ?? "valid"), "
        + "but the interpreter \(expected?.description ?? "valid")")
  }

  /// The quicker ways of `validate` must come to the same.
  private func checkShortcuts(_ bytes: UnsafeRawBufferPointer, _ decoding: Decoding) throws {
    try reference.layout.syntax.checkTranscription(of: bytes)
    try expect(
      interpreter.decode(bytes, detail: .problems).errors.first, of: "the interpreter's checking",
      toBe: decoding.errors.first)
    try require(
      screen.passes(bytes) == decoding.isClean,
      "the screen and the interpreter differ on \(decoding.errors + decoding.warnings)")
    try decoding.errors.first?.check(against: bytes)
  }

  private func checkPrinting(of bytes: UnsafeRawBufferPointer, as value: JSONValue) throws {
    var printed = ""
    interpreter.print(bytes, to: ValuePrinter(hides: nil) { printed += $0 })
    try require(
      Self.respelled(printed) == value.description,
      "the value is \(value), but it is printed as \(printed)")
  }

  /// Free JSON is printed with the escapes that it came with.
  private static func respelled(_ json: String) -> String {
    json.utf8.withRawBytes { text in
      var (result, end) = ("", 0)
      for (_, token) in JSONTokens(text[...]) where text[token.lowerBound] == .ascii("\"") {
        result += String(decoding: text[end..<token.lowerBound], as: UTF8.self)
        result += (try? JSONValue(decoding: text[token]))?.description ?? ""
        end = token.upperBound
      }
      return result + String(decoding: text[end...], as: UTF8.self)
    }
  }
}

extension JSONValue {
  package var holdsNaN: Bool {
    switch self {
    case .array(let elements): elements.contains(where: \.holdsNaN)
    case .object(let object): object.members.contains(where: \.value.holdsNaN)
    default: self == "NaN"
    }
  }
}
