/// The versions of one protocol, oldest first.
public protocol WireVersion: Hashable, Comparable, Sendable, CaseIterable, CustomStringConvertible {
  // swift-format-ignore: NoLeadingUnderscores, AlwaysUseLowerCamelCase
  /// The number rises with each release that changes what generated code calls.
  @_documentation(visibility: internal)
  static var _coreRevision2: Void { get }
}

extension WireVersion {
  // swift-format-ignore: NoLeadingUnderscores, AlwaysUseLowerCamelCase
  /// Gives the compiler its words for code that lacks the mark of this release.
  @_documentation(visibility: internal)
  @available(
    *, unavailable, message: "another release of Wirejig generated this code; generate it again"
  )
  public static var _coreRevision2: Void { () }
}

/// The versions of a protocol that has only one, or pins one, so that callers need not choose.
public protocol DefaultingWireVersion: WireVersion {
  /// The version of a call that names none.
  static var `default`: Self { get }
}

/// An owned value that can be read from bytes and written back, in any version of its protocol.
///
/// ```swift
/// let command = try Wearable.Command(decoding: data, version: .v1)
/// let bytes = try command.encoded(version: .v2)
/// ```
///
/// Conforming is for generated code.
public protocol WireMessage: Sendable, Equatable {
  /// The versions of the protocol.
  associatedtype Version: WireVersion

  /// Reads one whole message and copies out what it needs.
  init(decoding bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError)

  /// Throws what decoding would throw, but keeps nothing.
  static func validate(_ bytes: UnsafeRawBufferPointer, version: Version) throws(DecodeError)

  /// Appends the message to a writer.
  func write(to output: inout ByteWriter, version: Version) throws(EncodeError)
}

extension WireMessage {
  /// Reads one whole message from `Data`, an array or a slice of either.
  @inlinable
  public init(decoding bytes: some Collection<UInt8>, version: Version) throws(DecodeError) {
    self = try bytes.withRawBytes { buffer throws(DecodeError) in
      try Self(decoding: buffer, version: version)
    }
  }

  /// Throws what decoding would throw, but keeps nothing.
  @inlinable
  public static func validate(_ bytes: some Collection<UInt8>, version: Version) throws(DecodeError)
  {
    try bytes.withRawBytes { buffer throws(DecodeError) in try validate(buffer, version: version) }
  }

  /// The message's bytes.
  @inlinable
  public func encoded(version: Version) throws(EncodeError) -> [UInt8] {
    try ByteWriter.collect { output throws(EncodeError) in try write(to: &output, version: version)
    }
  }

  /// The message's bytes. With `rounding`, each scaled value is put on its nearest step.
  @inlinable
  public func encoded(version: Version, rounding: Bool) throws(EncodeError) -> [UInt8] {
    let bytes = try ByteWriter.collect { output throws(EncodeError) in
      output.roundsToSteps = rounding
      try write(to: &output, version: version)
    }
    // Rounding can make values equal that a rule wants unique.
    do { if rounding { try Self.validate(bytes, version: version) } } catch {
      throw EncodeError(error)
    }
    return bytes
  }

  /// Writes the message at the start of `buffer`.
  /// - Returns: How many bytes were written.
  @inlinable
  public func encode(into buffer: UnsafeMutableRawBufferPointer, version: Version)
    throws(EncodeError) -> Int
  {
    try ByteWriter.fill(buffer) { output throws(EncodeError) in
      try write(to: &output, version: version)
    }
  }

  /// How large a buffer ``encode(into:version:)`` needs. It costs as much as encoding.
  @inlinable
  public func encodedSize(version: Version) throws(EncodeError) -> Int {
    try ByteWriter.withScratch { output throws(EncodeError) in
      try write(to: &output, version: version)
      return output.offset
    }
  }
}

/// The same calls, in the protocol's default version.
extension WireMessage where Version: DefaultingWireVersion {
  /// Reads one whole message in the default version.
  @inlinable
  public init(decoding bytes: some Collection<UInt8>) throws(DecodeError) {
    try self.init(decoding: bytes, version: .default)
  }

  /// Throws what decoding in the default version would throw.
  @inlinable
  public static func validate(_ bytes: some Collection<UInt8>) throws(DecodeError) {
    try validate(bytes, version: .default)
  }

  /// The message's bytes in the default version.
  @inlinable
  public func encoded() throws(EncodeError) -> [UInt8] { try encoded(version: .default) }

  /// The message's bytes in the default version, with `rounding` on the nearest steps.
  @inlinable
  public func encoded(rounding: Bool) throws(EncodeError) -> [UInt8] {
    try encoded(version: .default, rounding: rounding)
  }

  /// Writes the message in the default version, and returns how many bytes that took.
  @inlinable
  public func encode(into buffer: UnsafeMutableRawBufferPointer) throws(EncodeError) -> Int {
    try encode(into: buffer, version: .default)
  }

  /// How many bytes the message takes in the default version.
  @inlinable
  public func encodedSize() throws(EncodeError) -> Int { try encodedSize(version: .default) }
}
