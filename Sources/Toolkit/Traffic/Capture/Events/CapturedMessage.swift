import WirejigCore
import WirejigMQTT

/// One whole message. It may be malformed, but then that is how it was sent.
package struct CapturedMessage {
  package var bytes: UnsafeRawBufferPointer
  package var carrier: Carrier
  package var place: InputPlace
  /// Nil in text, which has no connections.
  package var route: Route?
  /// Whether the words of a log say that its program sent the bytes, if they say either.
  package var isOutgoing: Bool?

  package init(
    bytes: UnsafeRawBufferPointer, carrier: Carrier, place: InputPlace, route: Route?,
    isOutgoing: Bool? = nil
  ) {
    (self.bytes, self.carrier, self.place, self.route, self.isOutgoing) = (
      bytes, carrier, place, route, isOutgoing
    )
  }
}

/// What a message's bytes are, with all that can pick a binding for them.
package enum Carrier {
  /// An MQTT control packet.
  case mqtt(MQTTContext)
  /// An ATT PDU, with the attribute value that it carries or completes.
  case att(GATTValue?)
  /// An attribute value with no PDU of its own: from a log, from a PDU that holds several, or a
  /// read that was held back in case more followed.
  case gatt(GATTAccess)
  /// The AD structures of an advertisement or scan response.
  case advertising(isScanResponse: Bool)
  /// The payload of an MQTT message, from a log that names its topic.
  case topic(String)
  /// An HTTP body, with chunking and compression undone. It may be empty.
  indirect case http(HTTPContext)
  /// A datagram, or the next bytes of a TCP stream, to or from a bound port.
  case port(NetworkPort, isFromStart: Bool, hasMissed: Bool = true)
  /// A JSON document, not yet checked.
  case json
  /// Bytes with nothing to say what they are.
  case bytes
}

package struct MQTTContext: Sendable, Equatable {
  package enum Basis: Sendable {
    /// The connection's CONNECT states the version.
    case seen
    /// The packets so far fit this version best.
    case inferred
    /// Nothing tells the versions apart yet, so this is the newest.
    case unknown
  }

  package var version: MQTT.Version
  package var basis: Basis
  /// Both directions were seen from the start with nothing lost, so connection rules apply.
  package var isWhole: Bool

  package init(version: MQTT.Version, basis: Basis, isWhole: Bool) {
    (self.version, self.basis, self.isWhole) = (version, basis, isWhole)
  }
}

package struct GATTValue {
  package var bytes: UnsafeRawBufferPointer
  package var access: GATTAccess

  package init(bytes: UnsafeRawBufferPointer, access: GATTAccess) {
    (self.bytes, self.access) = (bytes, access)
  }
}

package struct GATTAccess: Sendable, Equatable {
  /// The raw values are those of JSON output, and the words of a binding.
  package enum Operation: String, Sendable {
    case read, write
    case notification = "notify"
    case indication = "indicate"
    /// A log says only that the device gave the value.
    case update
  }

  package var operation: Operation
  package var handle: UInt16?
  /// Nil if the capture holds no discovery of the handle.
  package var uuid: WireUUID?

  package init(operation: Operation, handle: UInt16? = nil, uuid: WireUUID? = nil) {
    (self.operation, self.handle, self.uuid) = (operation, handle, uuid)
  }

  package var sender: Role { operation == .write ? .client : .server }
}
