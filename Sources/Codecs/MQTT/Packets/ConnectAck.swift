import WirejigCore

extension MQTT {
  /// CONNACK: a server's answer to CONNECT.
  public struct ConnectAck: Sendable, Hashable {
    /// The outcome.
    public var reason: ReasonCode
    /// Whether the server resumed a session. MQTT 3.1 cannot say so.
    public var isSessionPresent: Bool
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]

    /// Takes the fields as they are. Encoding checks them.
    public init(
      reason: ReasonCode = .success, isSessionPresent: Bool = false, properties: [Property] = []
    ) {
      self.reason = reason
      self.isSessionPresent = isSessionPresent
      self.properties = properties
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(
        reason: view.reason, isSessionPresent: view.isSessionPresent,
        properties: view.properties.copied)
    }

    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      guard !isSessionPresent || version != .v3_1 else {
        throw .notInVersion(version).within("isSessionPresent")
      }
      guard let code = version == .v5 ? reason.rawValue : reason.returnCode else {
        throw .notInVersion(version).within("reason")
      }
      output.byte(isSessionPresent ? 1 : 0)
      output.byte(code)
      try output.properties(properties, version: version)
    }
  }
}

extension MQTT.ConnectAck {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    @usableFromInline let propertyBytes: UnsafeRawBufferPointer
    /// The outcome.
    public let reason: MQTT.ReasonCode
    /// Whether the server resumed a session. MQTT 3.1 cannot say so.
    public let isSessionPresent: Bool

    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable
    public var properties: MQTT.ViewList<MQTT.Property.View> { .init(properties: propertyBytes) }

    init(parsing body: inout MQTT.Parser) throws(DecodeError) {
      let start = body.input.offset
      // 3.1 has this byte, but gives it no meaning.
      let flags = try body.byte("flags") & (body.version == .v3_1 ? 0 : 0xFF)
      guard flags <= 1 else {
        throw MQTT.Rule.connectAckReserved.error(
          at: start, path: "flags", found: Wording.hex(flags), version: body.version)
      }
      isSessionPresent = flags == 1
      reason = body.version == .v5 ? try body.reason(for: .connectAck) : try body.returnCode()
      guard !isSessionPresent || reason == .success else {
        throw body.broken(.noSessionOnFailure, "isSessionPresent", found: "one", at: start)
      }
      propertyBytes = try body.properties(in: .connectAck).bytes
    }
  }
}

extension MQTT.Parser {
  fileprivate mutating func returnCode() throws(DecodeError) -> MQTT.ReasonCode {
    let code = try byte("reason")
    guard let reason = MQTT.ReasonCode(returnCode: code) else {
      throw .undefinedReason(code, for: .connectAck, at: input.offset - 1, version).within("reason")
    }
    return reason
  }
}
