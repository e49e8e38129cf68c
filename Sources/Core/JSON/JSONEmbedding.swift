/// How bytes stand in JSON.
@_documentation(visibility: internal)
public enum BytesSpelling: Equatable, Sendable {
  case base64, hex, upperCaseHex
  /// As they are, in CBOR or protobuf.
  case byteString
}

@_documentation(visibility: internal)
extension JSONScanner {
  /// Reads bytes, and has `body` read the message in them. Faults inside are reported at the bytes' start.
  public mutating func embedded<Value>(
    in spelling: BytesSpelling, _ body: (inout ByteReader) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    let start = startOfValue()
    let bytes = try keeping { input throws(DecodeError) in
      switch spelling {
      case .base64: try input.base64()
      case .hex, .upperCaseHex: try input.hex()
      case .byteString: try input.byteString()
      }
    }
    do { return try ByteReader.readWhole(bytes, body) } catch {
      // The text around the bytes is whole and sound, so no more input can help, and reading can go on.
      let code: ErrorCode =
        error.needsMoreBytes
        ? .lengthMismatch : error.code == .invalidJSON ? .invalidFormat : error.code
      throw DecodeError(
        code, at: start, path: error.path, expected: error.expected, found: error.found,
        message: "\(error.message), at byte \(error.offset) of its content")
    }
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes the bytes that `body` writes as one JSON value.
  public mutating func embedded(
    in spelling: BytesSpelling, _ body: (inout ByteWriter) throws(EncodeError) -> Void
  ) throws(EncodeError) {
    let bytes = try collect(part: body)
    switch spelling {
    case .base64: jsonBase64(bytes)
    case .hex, .upperCaseHex: jsonHex(bytes, upperCase: spelling == .upperCaseHex)
    case .byteString: try itemBytes(bytes)
    }
  }
}
