import WirejigCapture
import WirejigCompiler
import WirejigCore

/// Says which type travels on a channel. Earlier entries win.
struct BindingTable {
  enum Attribute: Hashable {
    case uuid(WireUUID)
    case handle(UInt16)
  }

  private var topics = ChannelIndex<MessageType>()
  private var attributes: [Attribute: [(operation: Binding.Operation, type: MessageType)]] = [:]
  private var companies: [UInt16: MessageType] = [:]
  private var services: [WireUUID: MessageType] = [:]
  private var ports: [NetworkPort: [(operation: Binding.Operation, type: MessageType)]] = [:]
  private var requests = ChannelIndex<BoundChannel>()

  /// Adds bindings of equal standing, below those that are here already.
  mutating func add(_ bindings: [BoundChannel]) {
    for binding in bindings {
      let type = binding.type
      switch binding.channel {
      case .gatt(let uuid): add(.uuid(uuid), binding.operation, type)
      case .manufacturerData(let company): companies[company] = companies[company] ?? type
      case .serviceData(let uuid): services[uuid] = services[uuid] ?? type
      case .tcp(let port):
        ports[NetworkPort(.tcp, port), default: []].append((binding.operation, type))
      case .udp(let port):
        ports[NetworkPort(.udp, port), default: []].append((binding.operation, type))
      case .mqtt, .http: break
      }
    }
    topics.add(bindings.filter { $0.operation == .publish }.map { ($0.channel, $0.type) })
    requests.add(bindings.filter { $0.channel.route != nil }.map { ($0.channel, $0) })
  }

  mutating func add(_ attribute: Attribute, _ operation: Binding.Operation, _ type: MessageType) {
    attributes[attribute, default: []].append((operation, type))
  }

  /// One of those on a port, in either direction.
  func type(at port: NetworkPort) -> MessageType? { ports.isEmpty ? nil : ports[port]?.first?.type }

  func type(company: UInt16) -> MessageType? { companies[company] }

  func type(service: WireUUID) -> MessageType? { services[service] }

  func type(on channel: Channel) -> MessageType? {
    switch channel {
    case .topic(let utf8): topics.entries(matching: ChannelForm.levels(ofTopic: utf8)).first?.value
    case .gatt(let access): type(of: access)
    case .http(let context): type(of: context)
    case .port(let port, let sender):
      ports[port]?.first { $0.operation == (sender == .client ? .client : .server) }?.type
    }
  }

  private func type(of access: GATTAccess) -> MessageType? {
    let operations: [Binding.Operation] =
      switch access.operation {
      case .read: [.read]
      case .write: [.write]
      case .notification: [.notify]
      case .indication: Binding.Operation.indicate.servedBy
      case .update: [.notify, .indicate, .read]
      }
    for case let attribute? in [
      access.handle.map(Attribute.handle), access.uuid.map(Attribute.uuid),
    ] {
      for operation in operations {
        if let entry = attributes[attribute]?.first(where: { $0.operation == operation }) {
          return entry.type
        }
      }
    }
    return nil
  }

  /// That of the best binding for a request or for its answers.
  func pathPattern(of context: HTTPContext) -> String? { candidates(for: context).first?.form.text }

  private func type(of context: HTTPContext) -> MessageType? {
    let best = candidates(for: context).first { $0.value.operation == context.operation }?.value
    // Where a lost body would have decided, no type is better than the wrong one.
    guard let route = best?.channel.route, context.traits.meets(route.condition) == true else {
      return nil
    }
    // A web page in place of a JSON error is that of a proxy.
    let isPage = context.operation == .error && context.mediaType == "text/html"
    return isPage && best?.type.interpreter?.isJSON == true ? nil : best?.type
  }

  private func candidates(for context: HTTPContext) -> [ChannelIndex<BoundChannel>.Entry] {
    guard let method = context.method?.uppercased(), let path = context.path else { return [] }
    let mediaType = context.requestMediaType
    return requests.entries(matching: ChannelForm.levels(ofPath: path)).filter { entry in
      guard let route = entry.value.channel.route, route.method == method else { return false }
      return (route.mediaType == nil || route.mediaType == mediaType)
        && context.traits.meets(route.condition) != false
    }
  }
}

extension HTTPContext {
  /// Nil for a redirect, which no binding describes.
  var operation: Binding.Operation? {
    guard let status else { return .request }
    return status >= 400 ? .error : (200..<300).contains(status) ? .response : nil
  }
}
