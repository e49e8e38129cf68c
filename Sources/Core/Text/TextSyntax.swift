/// How a JSON struct or union is spelled on the wire. Any other syntax is read by way of the
/// JSON with the same keys, so that one set of rules serves all.
@_documentation(visibility: internal)
public struct TextSyntax: Equatable, Sendable {
  package enum Kind: Equatable, Sendable {
    case json
    case form(lists: [String])
    case envelope(headers: [String])
    case word
    case cbor
    case protobuf(ProtobufTable, message: Int)
  }

  package let kind: Kind

  /// Plain JSON.
  public static var json: Self { Self(kind: .json) }

  @usableFromInline var isJSON: Bool { if case .json = kind { true } else { false } }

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
  public func read<Value>(
    from input: inout ByteReader, _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    let (start, isMeasured) = (input.offset, input.limit.isMeasured)
    do {
      return try read(input.rest(), keepsValues: true, body)
    } catch {
      // More input cannot mend a text whose end a length or a terminator has set.
      let cutShort: ErrorCode = hasItems ? .lengthMismatch : .invalidJSON
      throw DecodeError(
        error.needsMoreBytes && isMeasured ? cutShort : error.code, at: start + error.offset,
        path: error.path, expected: error.expected, found: error.found, message: error.message)
    }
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

  @usableFromInline
  package func read<Value>(
    _ bytes: UnsafeRawBufferPointer, keepsValues: Bool,
    _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    func scan(_ json: UnsafeRawBufferPointer) throws(DecodeError) -> Value {
      try JSONScanner.readWhole(json, keepsValues: keepsValues) { input throws(DecodeError) in
        input.source = source
        return try body(&input)
      }
    }
    guard let transcript = try transcript(of: bytes) else { return try scan(bytes) }
    let value: Value
    do { value = try transcript.json.withRawBytes(scan) } catch {
      if error.needsMoreBytes, let fault = transcript.fault { throw fault.within(path: error.path) }
      throw error.moved(to: transcript.source(of: error.offset))
    }
    if let fault = transcript.fault { throw fault }
    return value
  }

  /// The JSON for a message; nil for text that is JSON already.
  package func transcript(of bytes: UnsafeRawBufferPointer) throws(DecodeError) -> Transcript? {
    switch kind {
    case .json: nil
    case .form(let lists): try FormSyntax.transcript(of: bytes, lists: lists)
    case .envelope(let headers): try EnvelopeSyntax.transcript(of: bytes, headers: headers)
    case .word: Transcript(string: try Transcript.text(bytes, at: 0))
    case .cbor: try CBORReading.transcript(of: bytes)
    case .protobuf(let table, let message):
      try ProtobufReading.transcript(of: bytes, as: message, in: table)
    }
  }
}
