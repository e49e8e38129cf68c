import WirejigCore

extension MQTT {
  /// CONNECT: a client's first packet. Its protocol name and level follow from the version.
  public struct Connect: Sendable, Hashable {
    /// Empty asks the server to choose one, which 3.1 lacks and 3.1.1 ties to a clean start.
    public var clientID: String
    /// Whether to drop any earlier session. Before 5.0 it is called Clean Session.
    public var isCleanStart: Bool
    /// The longest silence from the client, in seconds, or 0 for no limit.
    public var keepAlive: UInt16
    /// What the server publishes if the connection breaks.
    public var will: Will?
    /// The name to log in with.
    public var userName: String?
    /// Before 5.0 it needs a user name.
    public var password: [UInt8]?
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]
    /// Whether the top bit of the protocol level is set, as Mosquitto's bridges do before 5.0.
    /// No standard has it, so other servers may refuse it.
    public var isBridge: Bool

    /// Takes the fields as they are. Encoding checks them.
    public init(
      clientID: String, isCleanStart: Bool = true, keepAlive: UInt16 = 60, will: Will? = nil,
      userName: String? = nil, password: [UInt8]? = nil, properties: [Property] = [],
      isBridge: Bool = false
    ) {
      self.clientID = clientID
      self.isCleanStart = isCleanStart
      self.keepAlive = keepAlive
      self.will = will
      self.userName = userName
      self.password = password
      self.properties = properties
      self.isBridge = isBridge
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(
        clientID: String(view.clientID), isCleanStart: view.isCleanStart, keepAlive: view.keepAlive,
        will: view.will.map(Will.init), userName: view.userName.map { String($0) },
        password: view.password.map { Array($0) }, properties: view.properties.copied,
        isBridge: view.isBridge)
    }

    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      guard !isBridge || version != .v5 else { throw .notInVersion(version).within("isBridge") }
      var flags = will?.flags ?? []
      if isCleanStart { flags.insert(.cleanStart) }
      if userName != nil { flags.insert(.userName) }
      if password != nil { flags.insert(.password) }

      try output.prefixed(version.protocolName, "protocolName", version: version)
      output.byte(version.level | (isBridge ? Version.bridgeBit : 0))
      output.byte(flags.rawValue)
      output.integer(keepAlive, .big)
      try output.properties(properties, version: version)
      try output.prefixed(clientID, "clientID", version: version)
      do { try will?.write(to: &output, version: version) } catch { throw error.within("will") }
      if let userName { try output.prefixed(userName, "userName", version: version) }
      if let password { try output.prefixed(password, "password", version: version) }
    }
  }
}

#if !hasFeature(Embedded)
  extension MQTT.Connect: CustomReflectable {
    /// Masks the password for `print` and `dump`.
    public var customMirror: Mirror {
      Mirror(
        self,
        children: [
          "clientID": clientID, "isCleanStart": isCleanStart, "keepAlive": keepAlive,
          "will": will as Any, "userName": userName as Any, "password": Secret(password),
          "properties": properties, "isBridge": isBridge,
        ], displayStyle: .struct)
    }
  }
#endif
