@_exported import WirejigCore

/// MQTT 3.1, 3.1.1 and 5.0: packets, streams of packets, and topic filters.
///
/// ```swift
/// let packet = MQTT.Packet.publish(MQTT.Publish(topic: "plant/7", payload: [21]))
/// let bytes = try packet.encoded(version: .v5)
/// let copy = try MQTT.Packet(decoding: bytes, version: .v5)
/// ```
public enum MQTT {
  /// The side that sent a packet. Naming it turns on the rules that depend on direction.
  public enum Sender: Sendable {
    /// The side that opened the connection.
    case client
    /// The broker.
    case server
  }
}

extension ErrorCode {
  /// An MQTT topic name or filter is empty, or has a wildcard where none may be.
  public static var invalidTopic: Self { Self(rawValue: "invalid-topic") }
  /// Only the other side may send this MQTT packet or property.
  public static var wrongSender: Self { Self(rawValue: "wrong-sender") }
  /// Two fields of an MQTT packet rule each other out.
  public static var conflictingFields: Self { Self(rawValue: "conflicting-fields") }
}

extension MQTT.ViewList: Borrowing {}
extension MQTT.Connect.View: Borrowing {}
extension MQTT.ConnectAck.View: Borrowing {}
extension MQTT.Packet.View: Borrowing {}
extension MQTT.Property.View: Borrowing {}
extension MQTT.Publish.View: Borrowing {}
extension MQTT.PublishAck.View: Borrowing {}
extension MQTT.Status.View: Borrowing {}
extension MQTT.Subscribe.View: Borrowing {}
extension MQTT.Subscription.View: Borrowing {}
extension MQTT.SubscriptionAck.View: Borrowing {}
extension MQTT.Unsubscribe.View: Borrowing {}
extension MQTT.Will.View: Borrowing {}
