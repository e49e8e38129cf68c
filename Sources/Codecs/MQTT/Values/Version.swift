import WirejigCore

extension MQTT {
  /// A version of the protocol. Only CONNECT states it, so every other packet needs to be told.
  public struct Version: WireVersion {
    /// The protocol level that a CONNECT carries.
    public let level: UInt8

    // swift-format-ignore: NoLeadingUnderscores, AlwaysUseLowerCamelCase
    /// See ``WireVersion``.
    @_documentation(visibility: internal)
    public static var _coreRevision2: Void { () }

    @inlinable
    init(level: UInt8) { self.level = level }

    // swift-format-ignore: AlwaysUseLowerCamelCase
    /// MQTT 3.1, which calls itself `MQIsdp`.
    @inlinable public static var v3_1: Self { Self(level: 3) }
    // swift-format-ignore: AlwaysUseLowerCamelCase
    /// MQTT 3.1.1.
    @inlinable public static var v3_1_1: Self { Self(level: 4) }
    /// MQTT 5.0.
    @inlinable public static var v5: Self { Self(level: 5) }

    /// The versions, oldest first.
    public static var allCases: [Self] { [.v3_1, .v3_1_1, .v5] }

    /// The member's name, such as `v3_1_1`.
    public var description: String { self == .v3_1 ? "v3_1" : self == .v3_1_1 ? "v3_1_1" : "v5" }

    /// Whether the two are one version.
    @inlinable
    public static func == (left: Self, right: Self) -> Bool { left.level == right.level }

    /// Whether `left` is the older.
    @inlinable
    public static func < (left: Self, right: Self) -> Bool { left.level < right.level }

    var protocolName: String { self == .v3_1 ? "MQIsdp" : "MQTT" }

    /// Mosquitto's bridges add this to the protocol level.
    static var bridgeBit: UInt8 { 0x80 }
  }
}
