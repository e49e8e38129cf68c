import WirejigCapture
import WirejigCompiler
import WirejigCore

/// The bindings in the specs. A built-in spec is compiled only once the input could use one of its own.
final class SpecBindings {
  private struct Waiting {
    let name: String
    let kinds: Set<String>
    let filters: [ChannelPattern]
  }

  private let catalog: Catalog
  private var waiting: [Waiting] = []
  private var table: BindingTable
  private var absent: BindingTable?

  init(_ catalog: Catalog) {
    self.catalog = catalog
    for name in catalog.library.names {
      guard let heads = catalog.library.bindingHeads(ofUnread: name) else { continue }
      let filters = heads.filter { $0.kind == "mqtt" }
        .compactMap { try? ChannelPattern(topic: $0.text) }
      waiting.append(Waiting(name: name, kinds: Set(heads.map(\.kind)), filters: filters))
    }
    table = BindingTable(specsOf: catalog, leavingOut: waiting.map(\.name))
  }

  func type(on channel: Channel) -> MessageType? {
    switch channel {
    case .topic(let utf8): load { $0.filters.contains { $0.matches(topic: utf8) } }
    case .gatt: load { $0.kinds.contains("gatt") }
    case .http: load { $0.kinds.contains("http") }
    case .port(let port, _): load { $0.kinds.contains(port.transport.rawValue) }
    }
    return table.type(on: channel)
  }

  /// All that their conditions ask of a request, in any version.
  var requestTests: [RequestTest] {
    load { $0.kinds.contains("http") }
    let unread = waiting.map(\.name)
    return catalog.library.names.filter { !unread.contains($0) }
      .compactMap(catalog.library.schema(named:)).flatMap(\.bindings)
      .flatMap { $0.channel.route?.condition.tests ?? [] }
  }

  /// Ask after ``requestTests``, which loads what could match.
  func pathPattern(of request: HTTPContext) -> String? { table.pathPattern(of: request) }

  /// Ask after ``type(on:)``, which loads what could match.
  func absentType(on channel: Channel) -> MessageType? {
    guard !catalog.assumedVersions.isEmpty else { return nil }
    if absent == nil {
      absent = BindingTable(specsOf: catalog, leavingOut: waiting.map(\.name), absent: true)
    }
    return absent?.type(on: channel)
  }

  func type(at port: NetworkPort) -> MessageType? {
    load { $0.kinds.contains(port.transport.rawValue) }
    return table.type(at: port)
  }

  func type(company: UInt16) -> MessageType? {
    load { $0.kinds.contains("advertising") }
    return table.type(company: company)
  }

  func type(service: WireUUID) -> MessageType? {
    load { $0.kinds.contains("advertising") }
    return table.type(service: service)
  }

  private func load(where isNeeded: (Waiting) -> Bool) {
    guard waiting.contains(where: isNeeded) else { return }
    waiting.removeAll(where: isNeeded)
    absent = nil
    table = BindingTable(specsOf: catalog, leavingOut: waiting.map(\.name))
  }
}
