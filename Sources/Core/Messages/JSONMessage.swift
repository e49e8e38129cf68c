/// A message in JSON, read in one pass with no tree in between, or in a format that is read by way of JSON.
public protocol JSONMessage: WireMessage {
  // Stated again so that it can be inferred from the requirements below.
  associatedtype Version

  /// Reads and checks a value at the cursor, and leaves the cursor after it.
  @_documentation(visibility: internal)
  init(parsing input: inout JSONScanner, version: Version) throws(DecodeError)

  /// Appends the value as JSON.
  @_documentation(visibility: internal)
  func writeJSON(to output: inout ByteWriter, version: Version) throws(EncodeError)

  /// How a whole message is spelled: as JSON, unless it has another format.
  @_documentation(visibility: internal)
  static func textSyntax(version: Version) -> TextSyntax

  /// The keys that mark a message as this kind, each with its value if that is fixed.
  @_documentation(visibility: internal)
  static func marks(version: Version) -> [(key: String, value: JSONValue?)]
}

extension JSONMessage {
  /// Plain JSON.
  @_documentation(visibility: internal)
  @inlinable public static func textSyntax(version: Version) -> TextSyntax { .json }

  /// No keys, so that any push counts as this kind.
  @_documentation(visibility: internal)
  @inlinable public static func marks(version: Version) -> [(key: String, value: JSONValue?)] { [] }

  /// Reads one whole message in its syntax.
  @inlinable
  public init(decoding bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError) {
    try self.init(decoding: bytes, version: version, keepsValues: true)
  }

  /// Checks one whole message, and copies only what a rule reads.
  @inlinable
  public static func validate(_ bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError)
  {
    _ = try Self(decoding: bytes, version: version, keepsValues: false)
  }

  /// Appends the message in its syntax.
  @inlinable
  public func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
    let syntax = Self.textSyntax(version: version)
    guard !syntax.isJSON else { return try writeJSON(to: &output, version: version) }
    try syntax.write(to: &output) { output throws(EncodeError) in
      try writeJSON(to: &output, version: version)
    }
  }

  @inlinable
  init(decoding bytes: UnsafeRawBufferPointer, version: Version, keepsValues: Bool)
    throws(DecodeError)
  {
    let syntax = Self.textSyntax(version: version)
    guard syntax.isJSON else {
      self = try syntax.read(bytes, keepsValues: keepsValues) { input throws(DecodeError) in
        try Self(parsing: &input, version: version)
      }
      return
    }
    // With no closure in between, a large value is built in place and never copied.
    var input = JSONScanner(bytes, keepsValues: keepsValues)
    try self.init(parsing: &input, version: version)
    try input.expectEnd()
  }
}
