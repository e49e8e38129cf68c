import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Holds the generated code of one type, in one version, to the interpreter and to itself.
package struct Agreement {
  package let interpreter: Interpreter
  private let codec: any WireMessage.Type
  private let screen: Screen
  private let comparison: ValueComparison
  /// One for each version that has the type.
  private let writers: [Interpreter?]

  package init(_ codec: any WireMessage.Type, _ reference: TypeReference) {
    self.codec = codec
    interpreter = Interpreter(reference)
    screen = Screen(interpreter)
    comparison = ValueComparison(reference.type.schema)
    writers = reference.type.layouts.enumerated().map { version, layout in
      layout.map { _ in Interpreter(TypeReference(reference.type, version: version)) }
    }
  }

  /// - Returns: Whether the bytes are valid.
  @discardableResult
  package func check(_ bytes: [UInt8]) throws -> Bool {
    do { return try bytes.withExactCopy { try check(codec, on: $0) } } catch {
      let shown = interpreter.isText ? String(decoding: bytes, as: UTF8.self) : Hex.string(bytes)
      throw OracleFailure("\(interpreter.reference.label): \(error)\nThe message: \(shown)")
    }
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

  private func check<Message: WireMessage>(_: Message.Type, on bytes: UnsafeRawBufferPointer) throws
    -> Bool
  {
    let (reference, versions) = (interpreter.reference, Array(Message.Version.allCases))
    try reference.layout.syntax.checkTranscription(of: bytes)
    let (version, decoding) = (versions[reference.version], interpreter.decode(bytes))
    let decoded = Result { () throws(DecodeError) in try Message(decoding: bytes, version: version)
    }
    let checked = Result { () throws(DecodeError) in try Message.validate(bytes, version: version) }
    let quick = interpreter.decode(bytes, detail: .problems).errors.first
    let expected = decoding.errors.first
    for (reader, error) in [
      ("generated decoding", decoded.failure), ("generated checking", checked.failure),
      ("the interpreter's checking", quick),
    ] {
      try require(
        error?.code == expected?.code && error?.offset == expected?.offset
          && (error?.path == expected?.path
            || error?.found == Wording.mask && expected?.path.hasPrefix(error?.path ?? "") == true),
        "\(reader) says \(error?.description ?? "valid"), "
          + "but the interpreter \(expected?.description ?? "valid")")
    }
    try require(
      screen.passes(bytes) == decoding.isClean,
      "the screen and the interpreter differ on \(decoding.errors + decoding.warnings)")
    try expected?.check(against: bytes)
    if let framed = codec as? any SelfDelimitingMessage.Type {
      try framed.checkChunking(of: bytes, version: reference.version, isValid: expected == nil)
    }
    guard case .success(let message) = decoded, let value = decoding.value else { return false }
    var printed = ""
    interpreter.print(bytes, to: ValuePrinter(hides: nil) { printed += $0 })
    try require(
      Self.respelled(printed) == value.description,
      "the value is \(value), but it is printed as \(printed)")
    try require(
      comparison.isSame(message, as: value, .named(reference)),
      "generated code reads \(message), but the interpreter \(value)")
    try (message as? any BinaryMessage)?.checkView(of: bytes, version: reference.version)
    // All NaNs are one value, whose bits only generated code keeps.
    guard !value.holdsNaN else { return true }
    for (target, writer) in zip(versions, writers) {
      let own = Result { () throws(EncodeError) in try message.encoded(version: target) }
      let other = try? writer?.encode(value)
      try require(
        (try? own.get()) == other,
        "in \(target), generated code writes \(own.map { Hex.string($0) }), "
          + "but the interpreter \(other.map { Hex.string($0) } ?? "nothing")")
      if target == version, !reference.excuses(own.failure) { try message.checkRoundTrip(version) }
    }
    return true
  }
}

extension Result {
  package var failure: Failure? { if case .failure(let error) = self { error } else { nil } }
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
