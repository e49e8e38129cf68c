import WirejigCore

extension MQTT {
  /// DISCONNECT or AUTH: a reason with its properties. Before 5.0 it is always the default.
  public struct Status: Sendable, Hashable {
    /// The outcome.
    public var reason: ReasonCode
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]

    /// Takes the fields as they are. Encoding checks them.
    public init(reason: ReasonCode = .success, properties: [Property] = []) {
      self.reason = reason
      self.properties = properties
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) { self.init(reason: view.reason, properties: view.properties.copied) }

    /// Writes the shortest form: trailing fields that hold their default are left out.
    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      guard reason == .success || version == .v5 else {
        throw .notInVersion(version).within("reason")
      }
      if reason != .success || !properties.isEmpty { output.byte(reason.rawValue) }
      if !properties.isEmpty { try output.properties(properties, version: version) }
    }
  }
}

extension MQTT.Status {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    @usableFromInline let propertyBytes: UnsafeRawBufferPointer
    /// The outcome.
    public let reason: MQTT.ReasonCode

    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable
    public var properties: MQTT.ViewList<MQTT.Property.View> { .init(properties: propertyBytes) }

    /// What a packet means when it ends before its reason.
    @inlinable static var implied: Self { Self(reason: .success, propertyBytes: .noBytes) }

    @inlinable
    init(reason: MQTT.ReasonCode, propertyBytes: UnsafeRawBufferPointer) {
      self.reason = reason
      self.propertyBytes = propertyBytes
    }

    init(parsing body: inout MQTT.Parser, type: MQTT.PacketType) throws(DecodeError) {
      let hasReason = body.version == .v5 && !body.input.isAtEnd
      reason = hasReason ? try body.reason(for: type) : .success
      guard hasReason && !body.input.isAtEnd else {
        propertyBytes = .noBytes
        return
      }
      let start = body.input.offset
      let properties = try body.properties(in: MQTT.PropertyBlocks(type))
      guard type != .auth || properties.present.contains(.authenticationMethod) else {
        throw .missingAuthenticationMethod(in: .auth, at: start)
      }
      propertyBytes = properties.bytes
    }
  }
}
