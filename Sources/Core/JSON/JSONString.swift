/// A checked JSON string, still in the input. It is valid only while the input is.
@_documentation(visibility: internal)
public struct JSONString {
  /// The bytes between the quotes, escapes included.
  @usableFromInline let spelling: UnsafeRawBufferPointer
  @usableFromInline let hasEscapes: Bool
  /// Where the opening quote stands.
  public let offset: Int

  @inlinable
  init(spelling: UnsafeRawBufferPointer, hasEscapes: Bool, offset: Int) {
    self.spelling = spelling
    self.hasEscapes = hasEscapes
    self.offset = offset
  }

  /// A copy to keep, with escapes resolved.
  @inlinable package var string: String { withUTF8 { String(decoding: $0, as: UTF8.self) } }

  /// The length in UTF-8 bytes, with escapes resolved.
  @inlinable public var count: Int { withUTF8 { $0.count } }

  /// Lets a `switch` compare with string literals, byte for byte.
  package static func ~= (pattern: StaticString, value: JSONString) -> Bool {
    pattern.withUTF8Buffer { value.equals(UnsafeRawBufferPointer($0)) }
  }

  @inlinable @inline(__always)
  package func equals(_ utf8: some Collection<UInt8>) -> Bool {
    hasEscapes
      ? withUTF8 { $0.elementsEqual(utf8) }
      : spelling.count == utf8.count && spelling.elementsEqual(utf8)
  }

  @inlinable
  package func withUTF8<Value, Failure: Error>(
    _ body: (UnsafeRawBufferPointer) throws(Failure) -> Value
  ) throws(Failure) -> Value {
    guard hasEscapes else { return try body(spelling) }
    return try ByteWriter.withScratch { output throws(Failure) in
      unescape(into: &output)
      return try body(output.bytes(from: 0, to: output.offset))
    }
  }

  @usableFromInline
  func unescape(into output: inout ByteWriter) {
    let input = JSONScanner(spelling)
    var start = 0
    while let slash = spelling[start...].firstIndex(of: .ascii("\\")),
      let (scalar, end) = try? input.escape(at: slash)
    {
      output.bytes(input.input.bytes(from: start, to: slash))
      for byte in scalar.utf8 { output.byte(byte) }
      start = end
    }
    output.bytes(input.input.bytes(from: start, to: spelling.count))
  }
}

extension TextPattern {
  /// Throws unless a string in the input fits.
  @_documentation(visibility: internal)
  public func verify(_ text: JSONString) throws(DecodeError) {
    guard text.withUTF8(matches) else { throw mismatch(text.string, at: text.offset) }
  }
}

extension DecodeError {
  @inline(never)
  static func unknownValue(_ found: JSONString, expected: String) -> Self {
    Self(.unknownValue, at: found.offset, expected: expected, found: Wording.quote(found.string))
  }
}
