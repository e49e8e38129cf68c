// For specs that opt into `Codable`. Each type goes through its lossless text. This is for
// storing values; it is not the wire format.
#if !hasFeature(Embedded)
  extension Decoder {
    package func text<Value>(as parse: (String) -> Value?) throws -> Value {
      let container = try singleValueContainer()
      guard let value = parse(try container.decode(String.self)) else {
        throw DecodingError.dataCorruptedError(
          in: container, debugDescription: "The text is no \(Value.self).")
      }
      return value
    }
  }

  extension WireUUID: Codable {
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

  // The compiler's own conformance has the same form, and adds 12 KB to every program.
  extension MedicalFloat: Codable {
    private struct Key: CodingKey {
      let stringValue: String
      var intValue: Int? { nil }

      init(_ name: String) { stringValue = name }
      init(stringValue: String) { self.init(stringValue) }
      init?(intValue: Int) { nil }
    }

    private static var specials: [(name: String, value: Self)] {
      [
        ("infinity", .infinity), ("negativeInfinity", .negativeInfinity),
        ("notANumber", .notANumber), ("notAtThisResolution", .notAtThisResolution),
        ("reserved", .reserved),
      ]
    }

    /// Reads the name of the case, and what stands under it.
    public init(from decoder: any Decoder) throws {
      let outer = try decoder.container(keyedBy: Key.self)
      let names = (Self.specials.map { $0.name } + ["number"]).filter { outer.contains(Key($0)) }
      guard names.count == 1 else {
        throw DecodingError.dataCorrupted(
          .init(codingPath: outer.codingPath, debugDescription: "A MedicalFloat has one case."))
      }
      let parts = try outer.nestedContainer(keyedBy: Key.self, forKey: Key(names[0]))
      if let special = Self.specials.first(where: { $0.name == names[0] }) {
        self = special.value
        return
      }
      self = .number(
        mantissa: try parts.decode(Int32.self, forKey: Key("mantissa")),
        exponent: try parts.decode(Int8.self, forKey: Key("exponent")))
    }

    /// Stores the name of the case, and under it any mantissa and exponent.
    public func encode(to encoder: any Encoder) throws {
      var outer = encoder.container(keyedBy: Key.self)
      let name = Self.specials.first { $0.value == self }?.name ?? "number"
      var parts = outer.nestedContainer(keyedBy: Key.self, forKey: Key(name))
      guard case .number(let mantissa, let exponent) = self else { return }
      try parts.encode(mantissa, forKey: Key("mantissa"))
      try parts.encode(exponent, forKey: Key("exponent"))
    }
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
