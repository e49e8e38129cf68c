/// Bytes with their media type, sent as `data:image/jpeg;base64,…` (RFC 2397).
public struct DataURI: Hashable, Sendable {
  /// Such as `image/jpeg`, with any parameters. Empty means plain ASCII text.
  public var mediaType: String
  /// The bytes themselves, not their base64.
  public var data: [UInt8]

  /// Encoding checks the media type.
  public init(mediaType: String, data: [UInt8]) {
    self.mediaType = mediaType
    self.data = data
  }

  /// Whether the text can stand between `data:` and `;base64,`.
  static func isMediaType(_ utf8: some Collection<UInt8>) -> Bool {
    let type = utf8.prefix { $0 != .ascii(";") }
    return utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F && $0 != .ascii(",") }
      && (type.isEmpty || type.dropFirst().dropLast().contains(.ascii("/")))
  }
}

#if !hasFeature(Embedded)
  extension DataURI: Codable {}
#endif
