import WirejigCore

extension MQTT {
  /// UNSUBSCRIBE: a client ends one or more subscriptions.
  public struct Unsubscribe: Sendable, Hashable {
    /// The packet identifier, which ties an answer to its request. Never 0.
    public var packetID: UInt16
    /// The topic filters, of which there is at least one.
    public var filters: [String]
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]

    /// Takes the fields as they are. Encoding checks them.
    public init(packetID: UInt16, filters: [String], properties: [Property] = []) {
      self.packetID = packetID
      self.filters = filters
      self.properties = properties
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(
        packetID: view.packetID, filters: view.filters.map { String($0) },
        properties: view.properties.copied)
    }

    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      output.integer(packetID, .big)
      try output.properties(properties, version: version)
      for (index, filter) in filters.enumerated() {
        do { try output.prefixed(filter, "", version: version) } catch {
          throw error.within(index: index).within("filters")
        }
      }
    }
  }
}

extension MQTT.Unsubscribe {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    @usableFromInline let propertyBytes: UnsafeRawBufferPointer
    @usableFromInline let filterBytes: UnsafeRawBufferPointer
    /// The packet identifier, which ties an answer to its request. Never 0.
    public let packetID: UInt16

    /// The topic filters, of which there is at least one.
    @inlinable
    public var filters: MQTT.ViewList<WireText> {
      .init(filterBytes) { input throws(DecodeError) in try input.checkedText() }
    }

    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable
    public var properties: MQTT.ViewList<MQTT.Property.View> { .init(properties: propertyBytes) }

    init(parsing body: inout MQTT.Parser) throws(DecodeError) {
      packetID = try body.packetID()
      propertyBytes = try body.properties(in: MQTT.PropertyBlocks(.unsubscribe)).bytes
      filterBytes = try body.list("filters", .someFilter) { body throws(DecodeError) in
        _ = try body.filter()
      }
    }
  }
}
