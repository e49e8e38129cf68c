/// A checked message that points into its bytes. It is valid only while those bytes are.
public protocol WireView {
  /// The versions of the protocol.
  associatedtype Version: WireVersion

  /// Reads and checks a value at the cursor, and leaves the cursor after it.
  init(parsing input: inout ByteReader, version: Version) throws(DecodeError)
}

extension WireView {
  /// Checks one whole message, with no copy and no allocation. This is unsafe: the view must not
  /// outlive the bytes, and nothing checks that.
  @inlinable @inline(__always)
  public init(decoding bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError) {
    var input = ByteReader(bytes)
    try self.init(parsing: &input, version: version)
    try input.expectEnd()
  }
}

extension WireView where Version: DefaultingWireVersion {
  /// Checks one whole message in the protocol's default version.
  @inlinable @inline(__always)
  public init(decoding bytes: UnsafeRawBufferPointer) throws(DecodeError) {
    try self.init(decoding: bytes, version: .default)
  }
}

/// A message in a binary format, which can also be read in place through its `View`.
public protocol BinaryMessage: WireMessage {
  /// The same message, left in place.
  associatedtype View: WireView where View.Version == Version

  /// Copies a view, so that the value can outlive the bytes.
  init(_ view: View)
}

extension BinaryMessage {
  /// Checks one whole message as a view, and copies that.
  @inlinable
  public init(decoding bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError) {
    self.init(try View(decoding: bytes, version: version))
  }

  /// Checks one whole message as a view, and drops that.
  @inlinable
  public static func validate(_ bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError)
  {
    _ = try View(decoding: bytes, version: version)
  }

  /// Lends `body` a view of `Data`, an array or a slice. No view and no part of one is `Sendable`,
  /// so none can be returned.
  ///
  /// ```swift
  /// let battery = try Tour.Reading.withView(of: data, version: .v1) { $0.battery }
  /// ```
  @inlinable
  public static func withView<Value: Sendable>(
    of bytes: some Collection<UInt8>, version: Version, _ body: (View) -> Value
  ) throws(DecodeError) -> Value {
    try bytes.withRawBytes { buffer throws(DecodeError) in
      body(try View(decoding: buffer, version: version))
    }
  }
}

extension BinaryMessage where Version: DefaultingWireVersion {
  /// Lends `body` a view in the protocol's default version.
  @inlinable
  public static func withView<Value: Sendable>(
    of bytes: some Collection<UInt8>, _ body: (View) -> Value
  )
    throws(DecodeError) -> Value
  {
    try withView(of: bytes, version: .default, body)
  }
}

#if !hasFeature(Embedded)
  extension BinaryMessage {
    /// Lends a view to a closure that may throw.
    @inlinable
    public static func withView<Value: Sendable>(
      of bytes: some Collection<UInt8>, version: Version, _ body: (View) throws -> Value
    ) throws -> Value {
      try bytes.withRawBytes { try body(View(decoding: $0, version: version)) }
    }
  }

  extension BinaryMessage where Version: DefaultingWireVersion {
    /// Lends a view in the protocol's default version to a closure that may throw.
    @inlinable
    public static func withView<Value: Sendable>(
      of bytes: some Collection<UInt8>, _ body: (View) throws -> Value
    ) throws -> Value {
      try withView(of: bytes, version: .default, body)
    }
  }
#endif
