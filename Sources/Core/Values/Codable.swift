// For specs that opt into `Codable`. Each type goes through its lossless text. This is for
// storing values; it is not the wire format.
#if !hasFeature(Embedded)
  extension Decoder {
    fileprivate func text<Value>(as parse: (String) -> Value?) throws -> Value {
      let container = try singleValueContainer()
      guard let value = parse(try container.decode(String.self)) else {
        throw DecodingError.dataCorruptedError(
          in: container, debugDescription: "The text is no \(Value.self).")
      }
      return value
    }
  }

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

  extension WireUUID: Codable {
    /// Reads the value from its text.
    public init(from decoder: any Decoder) throws { self = try decoder.text(as: Self.init) }
    /// Stores the value as its text.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
  }

  extension WireDate: Codable {
    /// Reads the value from its text.
    public init(from decoder: any Decoder) throws { self = try decoder.text(as: Self.init) }
    /// Stores the value as its text.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
  }

  extension DeviceAddress: Codable {
    /// Reads the value from its text.
    public init(from decoder: any Decoder) throws { self = try decoder.text(as: Self.init) }
    /// Stores the value as its text.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
  }

  extension Indirect: Codable where Value: Codable {
    /// Reads the wrapped value.
    public init(from decoder: any Decoder) throws {
      self.init(wrappedValue: try decoder.singleValueContainer().decode(Value.self))
    }

    /// Stores the wrapped value alone.
    public func encode(to encoder: any Encoder) throws {
      var container = encoder.singleValueContainer()
      try container.encode(wrappedValue)
    }
  }
#endif
