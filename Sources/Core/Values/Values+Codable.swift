#if !hasFeature(Embedded)
  extension JSONValue: Codable {
    /// Reads the value from its text.
    public init(from decoder: any Decoder) throws {
      self = try decoder.text { try? JSONValue(decoding: $0.utf8) }
    }

    /// Stores the value as its text.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
  }

  extension JSONObject: Codable {
    /// Reads the value from its text.
    public init(from decoder: any Decoder) throws {
      self = try decoder.text { text in
        if case .object(let object)? = try? JSONValue(decoding: text.utf8) { object } else { nil }
      }
    }

    /// Stores the value as its text.
    public func encode(to encoder: any Encoder) throws {
      try JSONValue.object(self).encode(to: encoder)
    }
  }

  extension WireDate: Codable {
    /// Reads the value from its text.
    public init(from decoder: any Decoder) throws { self = try decoder.text(as: Self.init) }
    /// Stores the value as its text.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
  }
#endif
