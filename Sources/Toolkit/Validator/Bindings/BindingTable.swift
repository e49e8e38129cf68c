import WirejigCapture
import WirejigCore
import WirejigMQTT
import WirejigSpec

/// Says which type travels on a channel. Earlier entries win.
struct BindingTable {
  enum Attribute: Hashable {
    case uuid(WireUUID)
    case handle(UInt16)
  }

  private struct HTTPEntry {
    var method: String
    var path: PathPattern
    var mediaType: String?
    var operation: Binding.Operation
    var type: MessageType
  }

  private var topics: [(filter: MQTT.TopicFilter, type: MessageType)] = []
  private var attributes: [Attribute: [(operation: Binding.Operation, type: MessageType)]] = [:]
  private var companies: [UInt16: MessageType] = [:]
  private var services: [WireUUID: MessageType] = [:]
  private var requests: [HTTPEntry] = []

  /// Adds bindings of equal standing, below those that are here already.
  mutating func add(_ bindings: [BoundChannel]) {
    let ranked = bindings.sorted {
      $1.channel.specificity.lexicographicallyPrecedes($0.channel.specificity)
    }
    for binding in ranked {
      let (operation, type) = (binding.operation, binding.type)
      switch binding.channel {
      case .mqtt(let text):
        if let filter = try? MQTT.TopicFilter(text) { topics.append((filter, type)) }
      case .gatt(let uuid): add(.uuid(uuid), operation, type)
      case .manufacturerData(let company): companies[company] = companies[company] ?? type
      case .serviceData(let uuid): services[uuid] = services[uuid] ?? type
      case .http(let method, let path, let mediaType):
        requests.append(
          HTTPEntry(
            method: method, path: PathPattern(path), mediaType: mediaType, operation: operation,
            type: type))
      }
    }
  }

  mutating func add(_ attribute: Attribute, _ operation: Binding.Operation, _ type: MessageType) {
    attributes[attribute, default: []].append((operation, type))
  }

  func type(company: UInt16) -> MessageType? { companies[company] }

  func type(service: WireUUID) -> MessageType? { services[service] }

  func type(on channel: Channel) -> MessageType? {
    switch channel {
    case .topic(let utf8): topics.first { $0.filter.matches(utf8: utf8) }?.type
    case .gatt(let access): type(of: access)
    case .http(let context): type(of: context)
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

  private func type(of context: HTTPContext) -> MessageType? {
    guard let operation = context.operation, let method = context.method?.uppercased(),
      let path = context.path
    else { return nil }
    return requests.first {
      $0.operation == operation && $0.method == method
        && ($0.mediaType == nil || $0.mediaType == context.requestMediaType)
        && $0.path.matches(path)
    }?.type
  }
}

extension HTTPContext {
  /// Nil for a redirect, which no binding describes.
  var operation: Binding.Operation? {
    guard let status else { return .request }
    return status >= 400 ? .error : (200..<300).contains(status) ? .response : nil
  }
}
