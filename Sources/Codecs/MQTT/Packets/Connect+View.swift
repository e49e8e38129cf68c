import WirejigCore

extension MQTT.Connect {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    /// Empty asks the server to choose one, which 3.1 lacks and 3.1.1 ties to a clean start.
    public let clientID: WireText
    @usableFromInline let propertyBytes: UnsafeRawBufferPointer
    /// The will and the login are read on demand, which keeps every packet's view small.
    private let optionalBytes: UnsafeRawBufferPointer
    /// The longest silence from the client, in seconds, or 0 for no limit.
    public let keepAlive: UInt16
    private let flags: MQTT.ConnectFlags
    private let level: UInt8

    /// Whether to drop any earlier session. Before 5.0 it is called Clean Session.
    public var isCleanStart: Bool { flags.contains(.cleanStart) }
    /// Whether the protocol level has the top bit that Mosquitto's bridges set.
    public var isBridge: Bool { level & MQTT.Version.bridgeBit != 0 }
    /// What the server publishes if the connection breaks.
    public var will: MQTT.Will.View? { optionalFields.will }
    /// The name to log in with.
    public var userName: WireText? { optionalFields.userName }
    /// Before 5.0 it needs a user name.
    public var password: UnsafeRawBufferPointer? { optionalFields.password }

    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable
    public var properties: MQTT.ViewList<MQTT.Property.View> { .init(properties: propertyBytes) }

    private var optionalFields:
      (will: MQTT.Will.View?, userName: WireText?, password: UnsafeRawBufferPointer?)
    {
      var input = ByteReader(optionalBytes)
      let version = MQTT.Version(level: level & ~MQTT.Version.bridgeBit)
      return (
        flags.contains(.will) ? try? .init(checked: &input, flags: flags, version: version) : nil,
        flags.contains(.userName) ? try? input.checkedText() : nil,
        flags.contains(.password) ? try? input.prefixedBytes() : nil
      )
    }

    init(parsing body: inout MQTT.Parser) throws(DecodeError) {
      level = try body.protocolLevel()
      flags = try MQTT.ConnectFlags(parsing: &body)
      do { keepAlive = try body.input.integer(UInt16.self, .big) } catch {
        throw error.within("keepAlive")
      }
      let propertyStart = body.input.offset
      let (bytes, present) = try body.properties(in: .connect)
      guard present.contains(.authenticationMethod) || !present.contains(.authenticationData) else {
        throw .missingAuthenticationMethod(in: .connect, at: propertyStart)
      }
      propertyBytes = bytes
      do { clientID = try body.clientID(flags: flags) } catch {
        throw error.citing(.clientID, body.version).within("clientID")
      }
      let optionalStart = body.input.offset
      if flags.contains(.will) {
        do { _ = try MQTT.Will.View(parsing: &body, flags: flags) } catch {
          throw error.citing(.willFields, body.version).within("will")
        }
      }
      try body.login(flags: flags)
      optionalBytes = body.input.bytes(from: optionalStart, to: body.input.offset)
    }
  }
}

extension MQTT.Parser {
  /// Reads the protocol's name and level, which must be those of the version.
  fileprivate mutating func protocolLevel() throws(DecodeError) -> UInt8 {
    let start = input.offset
    let name: WireText
    do { name = try text() } catch { throw error.within("protocolName") }
    guard name == version.protocolName else {
      throw MQTT.Rule.protocolName.error(
        at: start, path: "protocolName",
        expected: "\(Wording.quote(version.protocolName)) for \(version.description)",
        found: Wording.quote(String(name)), version: version)
    }
    let level = try byte("protocolLevel")
    guard level & (version == .v5 ? 0xFF : ~MQTT.Version.bridgeBit) == version.level else {
      throw MQTT.Rule.protocolLevel.error(
        at: input.offset - 1, path: "protocolLevel",
        expected: "\(version.level) for \(version.description)", found: "\(level)", version: version
      )
    }
    return level
  }

  fileprivate mutating func clientID(flags: MQTT.ConnectFlags) throws(DecodeError) -> WireText {
    let start = input.offset
    let id = try text()
    if id.isEmpty && version == .v3_1 {
      throw broken(.namedClient, found: "an empty one", at: start)
    }
    if id.isEmpty && version == .v3_1_1 && !flags.contains(.cleanStart) {
      throw broken(.emptyClientID, found: "neither", at: start)
    }
    return id
  }

  /// Checks that the user name and password are there exactly when flagged. In 3.1 the packet may
  /// end before either.
  fileprivate mutating func login(flags: MQTT.ConnectFlags) throws(DecodeError) {
    if flags.contains(.userName) && !(version == .v3_1 && input.isAtEnd) {
      do { _ = try text() } catch { throw error.citing(.userName, version).within("userName") }
    }
    if flags.contains(.password) && !(version == .v3_1 && input.isAtEnd) {
      do { _ = try input.prefixedBytes() } catch {
        throw error.citing(.password, version).within("password")
      }
    } else {
      do { try input.expectEnd() } catch {
        throw error.citing(flags.contains(.userName) ? .noPassword : .noUserName, version)
      }
    }
  }
}
