/// How a JSON struct or union is spelled on the wire. A form or an envelope is read by way of the
/// JSON object with the same keys, so that one set of rules serves all three.
@_documentation(visibility: internal)
public struct TextSyntax: Equatable, Sendable {
  package enum Kind: Equatable, Sendable {
    case json
    case form(lists: [String])
    case envelope(headers: [String])
    case word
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

  /// Has `body` read the message that fills the reader up to its limit.
  public func read<Value>(
    from input: inout ByteReader, _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    let (start, isMeasured) = (input.offset, input.limit.isMeasured)
    do {
      return try read(input.rest(), keepsValues: true, body)
    } catch {
      // More input cannot mend a text whose end a length or a terminator has set.
      throw DecodeError(
        error.needsMoreBytes && isMeasured ? .invalidJSON : error.code, at: start + error.offset,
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
    let json = try ByteWriter.collect(body)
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

  @usableFromInline
  package func read<Value>(
    _ bytes: UnsafeRawBufferPointer, keepsValues: Bool,
    _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    func scan(_ json: UnsafeRawBufferPointer) throws(DecodeError) -> Value {
      try JSONScanner.readWhole(json, keepsValues: keepsValues, body)
    }
    guard let transcript = try transcript(of: bytes) else { return try scan(bytes) }
    do { return try transcript.json.withRawBytes(scan) } catch {
      throw error.moved(to: transcript.source(of: error.offset))
    }
  }

  /// The JSON for a form or an envelope; nil for text that is JSON already.
  package func transcript(of bytes: UnsafeRawBufferPointer) throws(DecodeError) -> Transcript? {
    switch kind {
    case .json: nil
    case .form(let lists): try FormSyntax.transcript(of: bytes, lists: lists)
    case .envelope(let headers): try EnvelopeSyntax.transcript(of: bytes, headers: headers)
    case .word: Transcript(string: try Transcript.text(bytes, at: 0))
    }
  }
}
