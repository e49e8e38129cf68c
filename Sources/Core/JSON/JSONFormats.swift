/// Values that travel as strings of a set form.
@_documentation(visibility: internal)
extension JSONScanner {
  /// Reads bytes in base64.
  /// - Parameter count: How many bytes are allowed.
  public mutating func base64(count: ClosedRange<Int> = 0...Int.max) throws(DecodeError) -> [UInt8]
  {
    let token = try stringToken()
    return try token.withUTF8 { text throws(DecodeError) in
      try bytes(inBase64: text, count: count, at: token.offset)
    }
  }

  /// Reads bytes as pairs of hex digits in either letter case.
  /// - Parameter count: How many bytes are allowed.
  public mutating func hex(count: ClosedRange<Int> = 0...Int.max) throws(DecodeError) -> [UInt8] {
    let token = try stringToken()
    return try token.withUTF8 { text throws(DecodeError) in
      guard text.count % 2 == 0, text.allSatisfy({ Hex.value(ofDigit: $0) != nil }) else {
        // The bytes may spell a message with secrets.
        throw DecodeError(
          .invalidFormat, at: token.offset, expected: "pairs of hex digits",
          found: text.count % 2 == 1 ? Wording.count(text.count, "character") : "another character")
      }
      guard count.contains(text.count / 2) else {
        throw .wrongLength(text.count / 2, "byte", count, at: token.offset)
      }
      return keepsValues ? Hex.bytes(utf8: text) ?? [] : []
    }
  }

  /// Reads a data URI in base64.
  /// - Parameter count: How many bytes of data are allowed.
  public mutating func dataURI(count: ClosedRange<Int> = 0...Int.max) throws(DecodeError) -> DataURI
  {
    let token = try stringToken()
    return try token.withUTF8 { text throws(DecodeError) in
      let header = text.prefix { $0 != .ascii(",") }
      let mediaType = header.dropFirst(5).dropLast(7)
      guard header.count < text.count, header.count >= 12,
        header.prefix(5).equalsIgnoringCase("data:".utf8),
        header.suffix(7).equalsIgnoringCase(";base64".utf8), DataURI.isMediaType(mediaType)
      else { throw .badFormat(token, expected: "a data URI such as data:image/jpeg;base64,…") }
      let digits = UnsafeRawBufferPointer(rebasing: text.dropFirst(header.count + 1))
      return DataURI(
        mediaType: keepsValues ? String(decoding: mediaType, as: UTF8.self) : "",
        data: try bytes(inBase64: digits, count: count, at: token.offset))
    }
  }

  /// Reads a UUID in either letter case.
  public mutating func uuid() throws(DecodeError) -> WireUUID {
    let token = try stringToken()
    guard let uuid = token.withUTF8(WireUUID.init(utf8:)) else {
      throw .badFormat(token, expected: "a UUID of 8-4-4-4-12 hex digits")
    }
    return uuid
  }

  /// Reads an RFC 3339 date and time.
  public mutating func date() throws(DecodeError) -> WireDate {
    let token = try stringToken()
    guard let date = token.withUTF8(WireDate.init(utf8:)) else {
      throw .badFormat(token, expected: "a date such as 2023-11-14T22:15:23.456Z")
    }
    return date
  }

  private func bytes(inBase64 text: UnsafeRawBufferPointer, count: ClosedRange<Int>, at offset: Int)
    throws(DecodeError) -> [UInt8]
  {
    var bytes: [UInt8] = []
    if let fault = Base64.decode(text, into: &bytes, keeps: keepsValues) {
      throw DecodeError(.invalidFormat, at: offset, expected: "base64", found: fault)
    }
    let found = Base64.byteCount(of: text)
    guard count.contains(found) else { throw .wrongLength(found, "byte", count, at: offset) }
    return bytes
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes bytes in base64.
  public mutating func jsonBase64(_ bytes: [UInt8]) {
    inQuotes { output in bytes.withUnsafeBytes { Base64.encode($0, to: &output) } }
  }

  /// Writes bytes as pairs of hex digits.
  public mutating func jsonHex(_ bytes: some Sequence<UInt8>, upperCase: Bool = false) {
    inQuotes { output in
      for byte in bytes {
        output.byte(Hex.digit(byte >> 4, upperCase: upperCase))
        output.byte(Hex.digit(byte & 0x0F, upperCase: upperCase))
      }
    }
  }

  /// Writes a data URI in base64.
  public mutating func jsonDataURI(_ uri: DataURI) throws(EncodeError) {
    guard DataURI.isMediaType(uri.mediaType.utf8) else {
      throw EncodeError(
        .invalidFormat, path: "mediaType", expected: "a media type such as image/jpeg",
        found: Wording.quote(uri.mediaType))
    }
    inQuotes { output in
      output.json("data:")
      uri.mediaType.utf8.withRawBytes { output.escaped($0) }
      output.json(";base64,")
      uri.data.withUnsafeBytes { Base64.encode($0, to: &output) }
    }
  }

  /// Writes a UUID in the 8-4-4-4-12 form.
  public mutating func jsonUUID(_ uuid: WireUUID, upperCase: Bool = false) {
    inQuotes { uuid.write(to: &$0, upperCase: upperCase) }
  }

  /// Writes a date and time in UTC.
  public mutating func jsonDate(_ date: WireDate) { inQuotes(date.write) }

  private mutating func inQuotes(_ body: (inout ByteWriter) -> Void) {
    byte(.ascii("\""))
    body(&self)
    byte(.ascii("\""))
  }
}

extension DecodeError {
  @inline(never)
  fileprivate static func badFormat(_ token: JSONString, expected: String) -> Self {
    Self(.invalidFormat, at: token.offset, expected: expected, found: Wording.quote(token.string))
  }
}
