import WirejigCore

extension MQTT.Property {
  /// A property inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    /// A property's value, whatever its key. A flag is the integer 0 or 1.
    #if hasAttribute(nonexhaustive)
      @nonexhaustive
    #endif
    public enum Value {
      /// A number of any width, or a flag.
      case integer(UInt32)
      /// UTF-8 text.
      case text(WireText)
      /// Any bytes.
      case binary(UnsafeRawBufferPointer)
      /// A User Property.
      case pair(name: WireText, value: WireText)
    }

    /// The property's number on the wire.
    public let id: ID
    /// The property's value.
    public let value: Value

    @inlinable
    init(checked input: inout ByteReader) throws(DecodeError) {
      id = ID(rawValue: try input.byte())
      switch id.definition?.type {
      case .flag, .byte, nil: value = .integer(UInt32(try input.byte()))
      case .twoBytes: value = .integer(UInt32(try input.integer(UInt16.self, .big)))
      case .fourBytes: value = .integer(try input.integer(UInt32.self, .big))
      case .variable: value = .integer(UInt32(try input.variableInteger(version: .v5)))
      case .text: value = .text(try input.checkedText())
      case .binary: value = .binary(try input.prefixedBytes())
      case .pair: value = .pair(name: try input.checkedText(), value: try input.checkedText())
      }
    }
  }
}

/// Each subscript gives the value of the first property with that key.
extension MQTT.ViewList where Element == MQTT.Property.View {
  @inlinable
  init(properties bytes: UnsafeRawBufferPointer) { self.init(bytes, read: Element.init(checked:)) }

  /// The first number with this key.
  @inlinable
  public subscript<Number: UnsignedInteger>(key: MQTT.Property.Key<Number>) -> Number? {
    if case .integer(let number) = value(of: key.id) { Number(exactly: number) } else { nil }
  }

  /// The first flag with this key.
  @inlinable
  public subscript(key: MQTT.Property.Key<Bool>) -> Bool? {
    if case .integer(let number) = value(of: key.id) { number != 0 } else { nil }
  }

  /// The first text with this key, in place.
  @inlinable
  public subscript(key: MQTT.Property.Key<String>) -> WireText? {
    if case .text(let text) = value(of: key.id) { text } else { nil }
  }

  /// The first bytes with this key, in place.
  @inlinable
  public subscript(key: MQTT.Property.Key<[UInt8]>) -> UnsafeRawBufferPointer? {
    if case .binary(let bytes) = value(of: key.id) { bytes } else { nil }
  }

  @inlinable
  func value(of id: MQTT.Property.ID) -> Element.Value? { first { $0.id == id }?.value }

  var copied: [MQTT.Property] { map(MQTT.Property.init) }
}
