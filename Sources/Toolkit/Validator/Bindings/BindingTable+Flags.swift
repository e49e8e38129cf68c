import WirejigCapture
import WirejigCore
import WirejigMQTT
import WirejigSpec

extension BindingTable {
  /// Reads the values of `--bind`, each `CHANNEL[:OPERATION]=Protocol.Type[@version]`.
  init(flags: [String], catalog: Catalog) throws(UsageError) {
    self.init()
    var bindings: [BoundChannel] = []
    for flag in flags {
      guard let equals = flag.lastIndex(of: "="), equals != flag.startIndex else {
        throw UsageError("--bind takes TOPIC, UUID or HANDLE, then =Protocol.Type, not '\(flag)'")
      }
      let (named, version) = try catalog.find(String(flag[equals...].dropFirst()))
      guard !Arguments.areNeeded(by: named) else {
        throw UsageError("\(named.qualifiedName) cannot be bound: its parameters need defaults")
      }
      let type = try catalog.requiredType(named, version: version)
      let key = String(flag[..<equals])
      let head = String(key.prefix { $0 != ":" })
      if let binding = try Self.prefixed(head, key.dropFirst(head.count + 1), type) {
        bindings.append(binding)
        continue
      }
      let (handle, uuid) = (UInt16(handleName: head), WireUUID(bluetooth: head))
      if handle != nil || uuid != nil {
        // 0x2A37 may be a handle or a UUID. A capture is most unlikely to have both.
        for operation in try Self.operations(named: key.dropFirst(head.count), of: named) {
          if let handle { add(.handle(handle), operation, type) }
          if let uuid { add(.uuid(uuid), operation, type) }
        }
        if let uuid {
          bindings.append(.init(channel: .serviceData(uuid), operation: .data, type: type))
        }
      } else if head.lowercased().hasPrefix("0x") && !key.contains("/") {
        throw UsageError("'\(head)' in --bind is no handle (0x0012) and no UUID (2A37)")
      }
      if let request = Self.request(key, type) {
        bindings.append(request)
      } else {
        bindings.append(try Self.topic(key, type))
      }
    }
    add(bindings)
  }

  /// Without an operation, a type that only one side sends is bound to that side alone.
  private static func operations(named suffix: Substring, of type: NamedType) throws(UsageError)
    -> [Binding.Operation]
  {
    let all: [Binding.Operation] = [.read, .write, .notify, .indicate]
    guard suffix.isEmpty else {
      let name = String(suffix.dropFirst())
      if let operation = all.first(where: { $0.rawValue == name }) { return [operation] }
      throw UsageError("--bind knows no operation", name, among: all.map(\.rawValue))
    }
    let bound: [Role?] = type.gattOperations.map { $0 == .write ? .client : .server }
    let roles = bound.isEmpty ? type.senders.map(Role.init(peer:)) : bound
    guard !roles.isEmpty, !roles.contains(nil) else { return all }
    return all.filter { roles.contains($0 == .write ? .client : .server) }
  }

  /// `company:0x004C`. A port is refused, which would otherwise pass for a topic.
  private static func prefixed(_ head: String, _ rest: Substring, _ type: MessageType)
    throws(UsageError) -> BoundChannel?
  {
    if ["udp", "tcp"].contains(head), UInt16(rest) != nil {
      throw UsageError("--bind takes no port; \(CaptureSummary.advice(forPayloadsOf: head))")
    }
    guard head == "company", !rest.isEmpty, !rest.contains("/") else { return nil }
    guard let company = UInt16(handleName: String(rest)) else {
      throw UsageError("'\(rest)' in --bind is no company's number (0x004C)")
    }
    return BoundChannel(channel: .manufacturerData(company: company), operation: .data, type: type)
  }

  /// `POST /things/{id}`, with `:response` or `:error` for the answer.
  private static func request(_ key: String, _ type: MessageType) -> BoundChannel? {
    let method = key.prefix { $0.isASCII && $0.isUppercase }
    var path = key.dropFirst(method.count)
    guard !method.isEmpty, path.hasPrefix(" /") || path.hasPrefix(" .../") else { return nil }
    let named = [Binding.Operation.request, .response, .error]
      .first { path.hasSuffix(":\($0.rawValue)") }
    path = path.dropFirst().dropLast(named.map { $0.rawValue.count + 1 } ?? 0)
    return BoundChannel(
      channel: .http(method: String(method), path: String(path), mediaType: nil),
      operation: named ?? .request, type: type)
  }

  private static func topic(_ key: String, _ type: MessageType) throws(UsageError) -> BoundChannel {
    do { _ = try MQTT.TopicFilter(key) } catch {
      throw UsageError("'\(key)' in --bind is no topic filter: \(error.message)")
    }
    return BoundChannel(channel: .mqtt(filter: key), operation: .publish, type: type)
  }
}
