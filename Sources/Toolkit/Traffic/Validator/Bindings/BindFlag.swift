import WirejigCapture
import WirejigCompiler
import WirejigCore

/// One value of `--bind`: `CHANNEL[:OPERATION][ if CONDITION]=Protocol.Type[@version]`.
struct BindFlag {
  let text: String
  /// Each thing that the channel could mean.
  private(set) var bindings: [BoundChannel] = []
  private(set) var handles: [(handle: UInt16, operation: Binding.Operation, type: MessageType)] = []

  /// - Parameter isStream: The user says that the channel is one.
  init(_ flag: String, catalog: Catalog, isStream: Bool) throws(UsageError) {
    text = flag
    guard let equals = flag.lastIndex(of: "="), equals != flag.startIndex else {
      throw UsageError(
        "--bind takes TOPIC, UUID, HANDLE or tcp:PORT, then =Protocol.Type, not '\(flag)'")
    }
    let (named, version) = try catalog.find(String(flag[equals...].dropFirst()))
    guard !Arguments.areNeeded(by: named) else {
      throw UsageError("\(named.qualifiedName) cannot be bound: its parameters need defaults")
    }
    let type = try catalog.requiredType(named, version: version)
    let key = String(flag[..<equals])
    let head = String(key.prefix { $0 != ":" })
    /// A type that its spec binds to a stream is in one wherever a flag puts it.
    func bound(on kind: String) throws(UsageError) -> MessageType {
      guard kind == "tcp" || isStream || named.isStream(on: kind) else { return type }
      if type.layer != .mqtt { try type.requireStreamable(as: "'\(key)' is a stream") }
      return catalog.streamed(type)
    }
    if ["tcp", "udp"].contains(head), key.count > head.count, !key.contains("/") {
      bindings = try Self.port(head, key.dropFirst(head.count + 1), try bound(on: head), named)
      return
    }
    let company = try Self.company(head, key.dropFirst(head.count + 1), type)
    if let binding = company == nil ? try Self.request(key, type) : company {
      bindings = [binding]
      return
    }
    let (handle, uuid) = (UInt16(handleName: head), WireUUID.bluetooth(head))
    if handle != nil || uuid != nil {
      // 0x2A37 may be a handle or a UUID. A capture is most unlikely to have both.
      for operation in try Self.operations(named: key.dropFirst(head.count), of: named) {
        let type = try bound(on: "gatt")
        if let handle { handles.append((handle, operation, type)) }
        if let uuid {
          bindings.append(.init(channel: .gatt(uuid), operation: operation, type: type))
        }
      }
      if let uuid {
        bindings.append(.init(channel: .serviceData(uuid), operation: .data, type: type))
      }
    } else if head.lowercased().hasPrefix("0x") && !key.contains("/") {
      throw UsageError("'\(head)' in --bind is no handle (0x0012) and no UUID (2A37)")
    }
    bindings.append(try Self.topic(key, try bound(on: "mqtt")))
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

  /// `7000`, or `7000:client` for what the client sends. A type that only one side sends is bound to that side alone.
  private static func port(
    _ transport: String, _ rest: Substring, _ type: MessageType, _ named: NamedType
  )
    throws(UsageError) -> [BoundChannel]
  {
    let digits = rest.prefix { $0 != ":" }
    guard let port = UInt16(digits), port > 0 else {
      throw UsageError("'\(digits)' in --bind is no port (1 to 65535)")
    }
    let bound = named.schema.bindings.filter { $0.type === named && $0.channel.kind == transport }
    let roles =
      bound.isEmpty
      ? named.senders.map(Role.init(peer:))
      : bound.map { $0.operation == .client ? .client : .server }
    var senders = [Role.client, .server].filter {
      roles.isEmpty || roles.contains(nil) || roles.contains($0)
    }
    if rest.count > digits.count {
      let name = String(rest.dropFirst(digits.count + 1))
      senders = [Role.client, .server].filter { $0.name == name }
      guard !senders.isEmpty else {
        throw UsageError("--bind knows no sender", name, among: ["client", "server"])
      }
    }
    let channel: Binding.Channel = transport == "tcp" ? .tcp(port: port) : .udp(port: port)
    return senders.map {
      BoundChannel(channel: channel, operation: $0 == .client ? .client : .server, type: type)
    }
  }

  /// `company:0x004C`.
  private static func company(_ head: String, _ rest: Substring, _ type: MessageType)
    throws(UsageError) -> BoundChannel?
  {
    guard head == "company", !rest.isEmpty, !rest.contains("/") else { return nil }
    guard let company = UInt16(handleName: String(rest)) else {
      throw UsageError("'\(rest)' in --bind is no company's number (0x004C)")
    }
    return BoundChannel(channel: .manufacturerData(company: company), operation: .data, type: type)
  }

  /// `POST /things/{id}`, with `:response` or `:error` for the answer, and then any condition.
  private static func request(_ key: String, _ type: MessageType) throws(UsageError)
    -> BoundChannel?
  {
    let method = String(key.prefix { $0.isASCII && $0.isUppercase })
    let rest = key.dropFirst(method.count)
    guard !method.isEmpty, rest.hasPrefix(" /") || rest.hasPrefix(" .../") else { return nil }
    let words = rest.dropFirst().split(separator: " ", omittingEmptySubsequences: false)
    let end = words.firstIndex(of: "if") ?? words.count
    let path = words[..<end].joined(separator: " ")
    let named = [Binding.Operation.request, .response, .error]
      .first { path.hasSuffix(":\($0.rawValue)") }
    do {
      let route = try HTTPRoute(
        method: method, target: String(path.dropLast(named.map { $0.rawValue.count + 1 } ?? 0)),
        condition: end < words.count ? words[(end + 1)...].joined(separator: " ") : nil)
      let usual: Binding.Operation = method == "GET" ? .response : .request
      return BoundChannel(channel: .http(route), operation: named ?? usual, type: type)
    } catch {
      throw UsageError("'\(key)' in --bind is no request: \(error.message)")
    }
  }

  private static func topic(_ key: String, _ type: MessageType) throws(UsageError) -> BoundChannel {
    do {
      let filter = try ChannelPattern(topic: key)
      return BoundChannel(channel: .mqtt(filter: filter), operation: .publish, type: type)
    } catch {
      throw UsageError("'\(key)' in --bind is no topic filter: \(error.message)")
    }
  }
}

extension BindingTable {
  init(_ flags: [BindFlag]) {
    self.init()
    for (handle, operation, type) in flags.flatMap(\.handles) {
      add(.handle(handle), operation, type)
    }
    add(flags.flatMap(\.bindings))
  }
}
