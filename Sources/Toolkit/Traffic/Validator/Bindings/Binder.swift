import WirejigCapture
import WirejigCompiler
import WirejigCore

/// Picks the type for a channel: by `--bind`, then by `--as`, then by the specs' bindings.
final class Binder {
  private let catalog: Catalog
  private let flags: BindingTable
  /// The flags that have matched nothing so far, each with a table of its own.
  private var idle: [(flag: String, table: BindingTable)] = []
  /// The type of `--as`, unless it is one that carries others.
  private let chosen: MessageType?
  private let isStream: Bool
  private lazy var specs = SpecBindings(catalog)
  private let flagTests: [RequestTest]
  private lazy var requests = RequestReader(flagTests + specs.requestTests)
  @exclusivity(unchecked) private var topics = TopicCache()

  /// - Parameter isStream: What the flags and the chosen type apply to are streams.
  init(_ catalog: Catalog, flags: [String], chosen: MessageType?, isStream: Bool) throws(UsageError)
  {
    var parsed: [BindFlag] = []
    for flag in flags { parsed.append(try BindFlag(flag, catalog: catalog, isStream: isStream)) }
    self.isStream = isStream
    self.catalog = catalog
    self.flags = BindingTable(parsed)
    self.chosen = chosen?.layer == nil ? chosen : nil
    idle = parsed.map { ($0.text, BindingTable([$0])) }
    flagTests = parsed.flatMap(\.bindings).flatMap { $0.channel.route?.condition.tests ?? [] }
  }

  /// The flags whose channel has not been seen. One that lost to a more specific flag is not idle.
  var idleFlags: [String] { idle.map { "--bind '\($0.flag)'" } }

  func traits(of request: HTTPContext, body: UnsafeRawBufferPointer?) -> RequestTraits {
    var request = request
    request.traits.passedTests = requests.passedTests(by: request, body: body)
    request.traits.isBodyKnown = body != nil
    request.traits.pathPattern = flags.pathPattern(of: request) ?? specs.pathPattern(of: request)
    return request.traits
  }

  /// The type that a spec binds to the channel, where the assumed version lacks it.
  func absentType(on channel: Channel) -> MessageType? { specs.absentType(on: channel) }

  func type(on channel: Channel) -> MessageType? {
    guard case .topic(let utf8) = channel else { return find(channel) }
    return type(onTopic: utf8)
  }

  func type(onTopic utf8: UnsafeRawBufferPointer) -> MessageType? {
    topics.type(of: utf8) { find(.topic(utf8)) }
  }

  private func find(_ channel: Channel) -> MessageType? {
    if let bound = flagged({ $0.type(on: channel) }) { return bound }
    guard var chosen else { return specs.type(on: channel) }
    if let kind = channel.streamKind,
      kind == "tcp" || isStream || chosen.reference?.type.isStream(on: kind) == true
    {
      guard chosen.reference?.tellsItsEnd == true else { return specs.type(on: channel) }
      chosen = catalog.streamed(chosen)
    }
    // A port is read because a binding names it, so that binding holds.
    if case .port = channel, let bound = specs.type(on: channel), bound.name != chosen.name {
      return bound
    }
    guard case .gatt(let access) = channel, let uuid = access.uuid else { return chosen }
    // A log holds other characteristics too, which the chosen type must not be blamed for.
    guard chosen.reference?.type.gattOperations.isEmpty == false else {
      return uuid.isPartOfGATT ? nil : chosen
    }
    guard let bound = specs.type(on: channel) else {
      return uuid.assignedNumber == nil ? chosen : nil
    }
    return bound.name == chosen.name ? chosen : bound
  }

  func use(of port: NetworkPort) -> NetworkPort.Use? {
    guard let type = flags.type(at: port) ?? specs.type(at: port) else { return nil }
    guard type.layer == .mqtt, port.transport == .tcp else { return .ownProtocol }
    _ = flagged { $0.type(at: port) }
    return .mqtt
  }

  func type(company: UInt16) -> MessageType? {
    flagged { $0.type(company: company) } ?? specs.type(company: company)
  }

  func type(service: WireUUID) -> MessageType? {
    flagged { $0.type(service: service) } ?? specs.type(service: service)
  }

  private func flagged(_ lookUp: (BindingTable) -> MessageType?) -> MessageType? {
    guard let type = lookUp(flags) else { return nil }
    idle.removeAll { lookUp($0.table) != nil }
    return type
  }
}

extension Channel {
  /// The kind of its bindings, if those can be streams.
  fileprivate var streamKind: String? {
    switch self {
    case .topic: "mqtt"
    case .gatt: "gatt"
    case .port(let port, _): port.transport.rawValue
    case .http: nil
    }
  }
}
