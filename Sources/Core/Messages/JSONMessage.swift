/// A message in JSON, read in one pass with no tree in between.
public protocol JSONMessage: WireMessage {
  /// Reads and checks a value at the cursor, and leaves the cursor after it.
  init(parsing input: inout JSONScanner, version: Version) throws(DecodeError)
}

extension JSONMessage {
  @inlinable
  public init(decoding bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError) {
    var input = JSONScanner(bytes)
    try self.init(parsing: &input, version: version)
    try input.expectEnd()
  }

  @inlinable
  public static func validate(_ bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError)
  {
    var input = JSONScanner(bytes, keepsValues: false)
    _ = try Self(parsing: &input, version: version)
    try input.expectEnd()
  }
}
