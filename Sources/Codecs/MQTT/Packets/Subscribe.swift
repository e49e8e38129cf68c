import WirejigCore

extension MQTT {
  /// SUBSCRIBE: a client asks for the messages that match one or more filters.
  public struct Subscribe: Sendable, Hashable {
    /// The packet identifier, which ties an answer to its request. Never 0.
    public var packetID: UInt16
    /// The filters with their options, of which there is at least one.
    public var subscriptions: [Subscription]
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]

    /// Takes the fields as they are. Encoding checks them.
    public init(packetID: UInt16, subscriptions: [Subscription], properties: [Property] = []) {
      self.packetID = packetID
      self.subscriptions = subscriptions
      self.properties = properties
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(
        packetID: view.packetID, subscriptions: view.subscriptions.map(Subscription.init),
        properties: view.properties.copied)
    }

    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      output.integer(packetID, .big)
      try output.properties(properties, version: version)
      for (index, subscription) in subscriptions.enumerated() {
        do { try subscription.write(to: &output, version: version) } catch {
          throw error.within(index: index).within("subscriptions")
        }
      }
    }
  }
}

extension MQTT.Subscribe {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    @usableFromInline let propertyBytes: UnsafeRawBufferPointer
    @usableFromInline let subscriptionBytes: UnsafeRawBufferPointer
    /// The packet identifier, which ties an answer to its request. Never 0.
    public let packetID: UInt16

    /// The filters with their options, of which there is at least one.
    @inlinable
    public var subscriptions: MQTT.ViewList<MQTT.Subscription.View> {
      .init(subscriptionBytes, read: MQTT.Subscription.View.init(checked:))
    }

    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable
    public var properties: MQTT.ViewList<MQTT.Property.View> { .init(properties: propertyBytes) }

    init(parsing body: inout MQTT.Parser) throws(DecodeError) {
      packetID = try body.packetID()
      propertyBytes = try body.properties(in: .subscribe).bytes
      subscriptionBytes = try body.list(
        "subscriptions", .someSubscription, MQTT.Subscription.View.check)
    }
  }
}
