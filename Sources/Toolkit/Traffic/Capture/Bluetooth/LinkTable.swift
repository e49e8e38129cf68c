/// The open Bluetooth connections.
final class LinkTable {
  struct Key: Hashable {
    var interface: Int
    var adapter = 0
    /// An HCI connection handle, or a link-layer access address.
    var handle: Int

    /// The same controller's key for the HCI handle that the bytes start with.
    func withHandle(in bytes: Bytes) -> Self? {
      bytes.uint16(0, .little).map {
        Self(interface: interface, adapter: adapter, handle: $0 & 0xFFF)
      }
    }
  }

  private static let mostRemembered = 1024

  private let sink: EventSink
  private var links: [Key: BluetoothLink] = [:]
  /// Phones discover a device once and cache the result, so it is kept for their next connection.
  private var databases: [Endpoint: GATTDatabase] = [:]

  init(sink: EventSink) { self.sink = sink }

  subscript(key: Key) -> BluetoothLink? { links[key] }

  func link(for key: Key, at place: InputPlace) -> BluetoothLink {
    links[key] ?? open(key, between: nil, and: nil, at: place)
  }

  @discardableResult
  func open(_ key: Key, between first: Endpoint?, and second: Endpoint?, at place: InputPlace)
    -> BluetoothLink
  {
    end(key)
    if links.count >= sink.limits.connections {
      let text = "more than \(sink.limits.connections) connections are open, so all were dropped"
      sink.lose(.overLimit, text, at: place)
      finish()
    }
    let route = Route(
      connection: sink.newConnection(), side: .first, source: first, destination: second)
    let link = BluetoothLink(
      route, databases: Sides { database(of: $0 == .first ? first : second) }, sink: sink)
    links[key] = link
    return link
  }

  func end(_ key: Key) { links.removeValue(forKey: key)?.end(.closed) }

  func finish() {
    for link in links.values.sorted(by: { $0.route.connection < $1.route.connection }) {
      link.end(.gap)
    }
    links = [:]
  }

  private func database(of device: Endpoint?) -> GATTDatabase {
    let database = device.flatMap { databases[$0] } ?? GATTDatabase(sink: sink)
    if let device, databases.count < Self.mostRemembered { databases[device] = database }
    return database
  }
}
