import WirejigCore

extension MQTT {
  /// UNSUBSCRIBE: a client ends one or more subscriptions.
  public struct Unsubscribe: Sendable, Equatable {
    public var packetID: UInt16
    public var filters: [String]
    public var properties: [Property]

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
    public let packetID: UInt16

    @inlinable
    public var filters: MQTT.ViewList<WireText> {
      .init(filterBytes) { input throws(DecodeError) in try input.checkedText() }
    }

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
