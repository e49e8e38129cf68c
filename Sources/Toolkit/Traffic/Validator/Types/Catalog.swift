import WirejigCompiler
import WirejigCore
import WirejigMQTT

/// The protocols within reach, the versions that the user assumes, and the types in use.
package final class Catalog {
  /// The user's specs, on top of the built-in ones. It keeps every Schema alive.
  package let library: SpecLibrary
  private(set) var assumedVersions: [String: Int] = [:]
  private var streamedTypes: [Int: MessageType] = [:]
  private var types: [String: MessageType] = [:]
  /// False if the user's own spec of MQTT takes the place of the handwritten codec.
  private let hasBuiltInMQTT: Bool

  package init(_ library: SpecLibrary = SpecLibrary(files: [])) {
    self.library = library
    hasBuiltInMQTT = !library.ownNames.contains("MQTT")
  }

  /// Takes `Protocol@version`.
  package func assume(_ text: String) throws(UsageError) {
    let (name, version) = text.splitVersion
    let schema = try schema(named: name)
    guard let version else {
      let choices = Wording.list(schema.versions.map { "\(name)@\($0)" })
      throw UsageError("--assume needs a version too: \(choices)")
    }
    assumedVersions[name] = try schema.version(named: version)
  }

  /// Takes `Protocol.Type[@version]`, whose version then holds for its whole protocol.
  package func choose(_ text: String, from sender: String? = nil, parameters: [String] = [])
    throws(UsageError) -> MessageType
  {
    let (type, version) = try find(text)
    let message = try requiredType(type, version: version)
    if assumedVersions[type.schema.name] == nil { assumedVersions[type.schema.name] = version }
    message.arguments = try Arguments(for: type, sender: sender, assignments: parameters)
    return message
  }

  func requiredType(_ type: NamedType, version: Int?) throws(UsageError) -> MessageType {
    if let message = messageType(type, version: version, basis: .given) { return message }
    let versions = Wording.list(type.versions.map { type.schema.versions[$0] }, "and")
    throw UsageError("\(type.qualifiedName) exists only in \(versions)")
  }

  /// Nil if the version, or else the assumed one, lacks the type.
  /// - Parameter basis: Why `version` holds, if there is one.
  func messageType(_ type: NamedType, version: Int? = nil, basis: MessageType.Basis = .seen)
    -> MessageType?
  {
    let schema = type.schema
    let pinned = schema.defaultVersion.flatMap { type.layouts[$0] == nil ? nil : $0 }
    let assumed = assumedVersions[schema.name]
    guard let chosen = version ?? assumed ?? pinned ?? type.versions.last,
      type.layouts[chosen] != nil
    else { return nil }
    let fallback: MessageType.Basis = assumed != nil ? .given : pinned != nil ? .default : .newest
    let basis = schema.versions.count == 1 ? .only : version == nil ? fallback : basis
    return intern(type.qualifiedName, schema.versions[chosen], basis) {
      // A type does not own its schema, so this closure does.
      withExtendedLifetime(schema) { TypeReference(type, version: chosen) }
    }
  }

  /// The type that a capture's own layer is read as.
  func messageType(of layer: MessageType.Layer) -> MessageType {
    let type = (try? find(layer.rawValue))?.type
    return type.flatMap { messageType($0) } ?? placeholder(layer.rawValue)
  }

  func packetType(_ version: MQTT.Version, basis: MessageType.Basis) -> MessageType {
    let name = MessageType.Layer.mqtt.rawValue
    guard hasBuiltInMQTT else {
      guard let (type, index) = try? find("\(name)@\(version)") else {
        return messageType(of: .mqtt)
      }
      return messageType(type, version: index, basis: basis) ?? messageType(of: .mqtt)
    }
    return intern(name, version.description, basis) { [library] in
      guard let schema = library.schema(named: "MQTT"), let type = schema.type(named: "Packet"),
        let index = schema.versions.firstIndex(of: version.description)
      else { return nil }
      return TypeReference(type, version: index)
    }
  }

  var assumedPacketVersion: MQTT.Version? {
    assumedVersions["MQTT"].flatMap {
      MQTT.Version(name: library.schema(named: "MQTT")?.versions[$0])
    }
  }

  /// The same type, for a channel that is a stream.
  func streamed(_ type: MessageType) -> MessageType {
    if type.isStream { return type }
    if let known = streamedTypes[type.index] { return known }
    let twin = intern(type.name, type.version, type.basis, isStream: true) { type.reference }
    (twin.arguments, streamedTypes[type.index]) = (type.arguments, twin)
    return twin
  }

  /// A name for records of what has no spec.
  func placeholder(_ name: String) -> MessageType { intern(name, nil, .only) { nil } }

  private func intern(
    _ name: String, _ version: String?, _ basis: MessageType.Basis, isStream: Bool = false,
    find: @escaping () -> TypeReference?
  ) -> MessageType {
    let key = "\(name)@\(version ?? "") \(basis.rawValue) \(isStream)"
    if let known = types[key] { return known }
    let type = MessageType(
      index: types.count, name: name, version: version, basis: basis, find: find)
    if hasBuiltInMQTT && type.layer == .mqtt { type.packetVersion = MQTT.Version(name: version) }
    type.isStream = isStream
    types[key] = type
    return type
  }
}

extension MQTT.Version {
  init?(name: String?) {
    guard let version = Self.allCases.first(where: { $0.description == name }) else { return nil }
    self = version
  }
}
