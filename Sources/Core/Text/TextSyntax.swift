/// How a JSON struct or union is spelled on the wire. Any other syntax is read by way of the
/// JSON with the same keys, so that one set of rules serves all.
@_documentation(visibility: internal)
public struct TextSyntax: Equatable, Sendable {
  @usableFromInline package enum Kind: Equatable, Sendable {
    case json
    case form(lists: [String])
    case envelope(headers: [String])
    case word
    case cbor
    case protobuf(ProtobufTable, message: Int)
  }

  @usableFromInline package let kind: Kind

  @inlinable init(kind: Kind) { self.kind = kind }

  /// Plain JSON.
  @inlinable public static var json: Self { Self(kind: .json) }

  @inlinable var isJSON: Bool { if case .json = kind { true } else { false } }

  /// `application/x-www-form-urlencoded`.
  /// - Parameter lists: The keys that may repeat.
  public static func form(lists: [String] = []) -> Self { Self(kind: .form(lists: lists)) }

  /// A first line, header lines, an empty line, and perhaps a JSON body.
  /// - Parameter headers: The declared names, which are matched in any letter case.
  public static func envelope(headers: [String]) -> Self { Self(kind: .envelope(headers: headers)) }

  /// A string's content, with no quotes and no escapes.
  public static var word: Self { Self(kind: .word) }

  /// One item of CBOR.
  public static var cbor: Self { Self(kind: .cbor) }

  /// The protobuf message with this index in a table.
  public static func protobuf(_ table: ProtobufTable, message: Int) -> Self {
    Self(kind: .protobuf(table, message: message))
  }

  package var source: JSONScanner.Source {
    switch kind {
    case .cbor: .cbor
    case .protobuf: .protobuf
    default: .json
    }
  }

  /// Whether it is CBOR or protobuf, and so no text after all.
  package var hasItems: Bool { source != .json }

  /// Has `body` read the message that fills the reader up to its limit.
  /// - Parameter packsFloats: False if `body` looks at the text of numbers.
  @inlinable
  public func read<Value>(
    from input: inout ByteReader, packsFloats: Bool = true,
    _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    let (start, isMeasured) = (input.offset, input.limit.isMeasured)
    do {
      return try read(input.rest(), keepsValues: true, packsFloats: packsFloats, body)
    } catch {
      throw placed(error, after: start, isMeasured: isMeasured)
    }
  }

  @usableFromInline
  func placed(_ error: DecodeError, after start: Int, isMeasured: Bool) -> DecodeError {
    // More input cannot mend a text whose end a length or a terminator has set.
    let cutShort: ErrorCode = hasItems ? .lengthMismatch : .invalidJSON
    return DecodeError(
      error.needsMoreBytes && isMeasured ? cutShort : error.code, at: start + error.offset,
      path: error.path, expected: error.expected, found: error.found, message: error.message)
  }

  /// Writes the JSON that `body` writes in this syntax.
  public func write(
    to output: inout ByteWriter, _ body: (inout ByteWriter) throws(EncodeError) -> Void
  )
    throws(EncodeError)
  {
    guard !isJSON else { return try body(&output) }
    let json = try output.collect(part: body)
    guard !hasItems else { return try writeItems(of: json, to: &output) }
    let value = try? JSONValue(decoding: json)
    let object = if case .object(let object)? = value { object } else { JSONObject() }
    let start = output.offset
    if case .word = kind, case .string(let text)? = value {
      output.text(text)
    } else if case .form = kind {
      FormSyntax.write(object, to: &output)
    } else {
      try EnvelopeSyntax.write(object, to: &output)
    }
    let again = try? transcript(of: output.bytes(from: start, to: output.offset))
    guard again.flatMap({ try? JSONValue(decoding: $0.json) }) == value else {
      throw .ambiguous("a key or value has no spelling in this syntax that reads back the same")
    }
  }

  private func writeItems(of json: [UInt8], to output: inout ByteWriter) throws(EncodeError) {
    let start = output.offset
    let value: JSONValue
    do { value = try JSONValue(decoding: json) } catch { throw EncodeError(error) }
    if case .protobuf(let table, let message) = kind {
      try output.protobuf(value, as: message, in: table)
    } else {
      try output.cbor(value)
    }
    // Each item has a byte, so only a large message can be past what a reader takes.
    guard output.offset - start > ItemWriter.mostItems else { return }
    do throws(DecodeError) {
      if let fault = try transcript(of: output.bytes(from: start, to: output.offset))?.fault {
        throw fault
      }
    } catch {
      throw EncodeError(error)
    }
  }

  @inlinable
  package func read<Value>(
    _ bytes: UnsafeRawBufferPointer, keepsValues: Bool, packsFloats: Bool = true,
    _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    var value: Value?
    try scan(bytes, keepsValues: keepsValues, packsFloats: packsFloats) {
      input throws(DecodeError) in value = try body(&input)
    }
    guard let value else { preconditionFailure("a message was neither read nor refused") }
    return value
  }

  /// Code that is generic over the value would look its type up for each message.
  @usableFromInline
  func scan(
    _ bytes: UnsafeRawBufferPointer, keepsValues: Bool, packsFloats: Bool,
    _ body: (inout JSONScanner) throws(DecodeError) -> Void
  ) throws(DecodeError) {
    func scan(_ json: UnsafeRawBufferPointer) throws(DecodeError) {
      try JSONScanner.readWhole(json, keepsValues: keepsValues) { input throws(DecodeError) in
        input.source = source
        try body(&input)
      }
    }
    guard hasItems else {
      guard let transcript = try transcript(of: bytes) else { return try scan(bytes) }
      do { return try transcript.json.withRawBytes(scan) } catch {
        throw error.moved(to: transcript.source(of: error.offset))
      }
    }
    return try ByteWriter.withScratch { json throws(DecodeError) in
      let fault = try transcribe(
        bytes, to: &json, .init(packsFloats: packsFloats, keepsPlaces: false)
      ).fault
      do throws(DecodeError) { try scan(json.bytes(from: 0, to: json.offset)) } catch {
        if error.needsMoreBytes, let fault { throw fault.within(path: error.path) }
        json.removeAll()
        let places = try transcribe(bytes, to: &json, .init(packsFloats: packsFloats))
        throw error.moved(to: places.source(of: error.offset))
      }
      if let fault { throw fault }
    }
  }

  /// Writes the JSON for CBOR or protobuf.
  /// - Returns: The rest of the transcript.
  func transcribe(
    _ bytes: UnsafeRawBufferPointer, to json: UnsafeMutablePointer<ByteWriter>,
    _ style: ItemWriter.Style
  )
    throws(DecodeError) -> Transcript
  {
    let output = try ItemWriter(for: bytes, to: json, style)
    guard case .protobuf(let table, let message) = kind else {
      return try CBORReading.transcribe(bytes, to: output)
    }
    if !style.keepsPlaces,
      ProtobufShortcut.transcribe(
        bytes, as: message, in: table, to: &json.pointee, packsFloats: style.packsFloats)
    {
      return output.places
    }
    json.pointee.removeAll()
    return try ProtobufReading.transcribe(bytes, as: message, in: table, to: output)
  }

  /// The JSON for a message; nil for text that is JSON already.
  package func transcript(of bytes: UnsafeRawBufferPointer) throws(DecodeError) -> Transcript? {
    switch kind {
    case .json: nil
    case .form(let lists): try FormSyntax.transcript(of: bytes, lists: lists)
    case .envelope(let headers): try EnvelopeSyntax.transcript(of: bytes, headers: headers)
    case .word: Transcript(string: try Transcript.text(bytes, at: 0))
    case .cbor, .protobuf:
      try ByteWriter.withScratch { json throws(DecodeError) in
        var transcript = try transcribe(bytes, to: &json, .init())
        transcript.json = Array(json.bytes(from: 0, to: json.offset))
        return transcript
      }
    }
  }
}
