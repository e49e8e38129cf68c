import WirejigCore

extension MQTT {
  /// One property of a 5.0 packet. A packet holds them in an array, which keeps order and repeats.
  ///
  /// ```swift
  /// let properties: [MQTT.Property] = [.init(.contentType, "text/plain"), .user("unit", "°C")]
  /// let type = properties[.contentType]
  /// ```
  public struct Property: Sendable, Hashable {
    /// A property's value, whatever its key. A flag is the integer 0 or 1.
    #if hasAttribute(nonexhaustive)
      @nonexhaustive
    #endif
    public enum Value: Sendable, Hashable {
      /// A number of any width, or a flag.
      case integer(UInt32)
      /// UTF-8 text.
      case text(String)
      /// Any bytes.
      case binary([UInt8])
      /// A User Property.
      case pair(name: String, value: String)
    }

    /// The property's number on the wire.
    public let id: ID
    /// The property's value.
    public let value: Value

    /// Encoding refuses a value that does not suit `id`.
    package init(id: ID, value: Value) {
      self.id = id
      self.value = value
    }

    /// A property that holds a number.
    public init<Number: UnsignedInteger>(_ key: Key<Number>, _ value: Number) {
      self.init(id: key.id, value: .integer(UInt32(value)))
    }

    /// A property that holds a flag.
    public init(_ key: Key<Bool>, _ value: Bool) {
      self.init(id: key.id, value: .integer(value ? 1 : 0))
    }

    /// A property that holds text.
    public init(_ key: Key<String>, _ value: String) { self.init(id: key.id, value: .text(value)) }

    /// A property that holds bytes.
    public init(_ key: Key<[UInt8]>, _ value: [UInt8]) {
      self.init(id: key.id, value: .binary(value))
    }

    /// A User Property. Any packet with properties may carry any number of them.
    public static func user(_ name: String, _ value: String) -> Self {
      Self(id: .userProperty, value: .pair(name: name, value: value))
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      id = view.id
      value =
        switch view.value {
        case .integer(let number): .integer(number)
        case .text(let text): .text(String(text))
        case .binary(let bytes): .binary(Array(bytes))
        case .pair(let name, let value): .pair(name: String(name), value: String(value))
        }
    }
  }
}

/// Each subscript gives the value of the first property with that key.
extension [MQTT.Property] {
  /// The first number with this key.
  public subscript<Number: UnsignedInteger>(key: MQTT.Property.Key<Number>) -> Number? {
    if case .integer(let number) = value(of: key.id) { Number(exactly: number) } else { nil }
  }

  /// The first flag with this key.
  public subscript(key: MQTT.Property.Key<Bool>) -> Bool? {
    if case .integer(let number) = value(of: key.id) { number != 0 } else { nil }
  }

  /// The first text with this key.
  public subscript(key: MQTT.Property.Key<String>) -> String? {
    if case .text(let text) = value(of: key.id) { text } else { nil }
  }

  /// The first bytes with this key.
  public subscript(key: MQTT.Property.Key<[UInt8]>) -> [UInt8]? {
    if case .binary(let bytes) = value(of: key.id) { bytes } else { nil }
  }

  /// The User Properties, in order and with repeats.
  public var userProperties: [(name: String, value: String)] {
    compactMap { if case .pair(let name, let value) = $0.value { (name, value) } else { nil } }
  }

  private func value(of id: MQTT.Property.ID) -> MQTT.Property.Value? {
    first { $0.id == id }?.value
  }
}

#if !hasFeature(Embedded)
  extension MQTT.Property: CustomReflectable {
    /// Masks authentication data for `print` and `dump`.
    public var customMirror: Mirror {
      let shown: Any = id == Key.authenticationData.id ? Secret(value) : value
      return Mirror(self, children: ["id": id, "value": shown], displayStyle: .struct)
    }
  }
#endif
