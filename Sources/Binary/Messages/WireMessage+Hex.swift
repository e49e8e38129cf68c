extension WireMessage {
  /// Reads one whole message from pairs of hex digits. Between the pairs may stand white space,
  /// `:`, `-`, `,` and `0x`.
  public init(hex: String, version: Version) throws(DecodeError) {
    let bytes = try hex.utf8.withRawBytes(Hex.pastedBytes)
    try self.init(decoding: bytes, version: version)
  }

  /// The message's bytes in lower-case hex.
  public func encodedHex(version: Version) throws(EncodeError) -> String {
    Hex.string(try encoded(version: version))
  }
}

extension WireMessage where Version: DefaultingWireVersion {
  /// Reads one whole message of the default version from hex.
  public init(hex: String) throws(DecodeError) { try self.init(hex: hex, version: .default) }

  /// The message's bytes in the default version, in lower-case hex.
  public func encodedHex() throws(EncodeError) -> String { try encodedHex(version: .default) }
}
