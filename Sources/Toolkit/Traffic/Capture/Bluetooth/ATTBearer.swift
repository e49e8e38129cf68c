/// Delivers one channel's ATT PDUs, each with the value that it carries or completes.
final class ATTBearer {
  private static let defaultMTU = 23
  /// The opcodes that a server sends. Others come from a client.
  private static let serverOpcodes: Set<UInt8> = [
    0x01, 0x03, 0x05, 0x07, 0x09, 0x0B, 0x0D, 0x0F, 0x11, 0x13, 0x17, 0x19, 0x1B, 0x1D, 0x21, 0x23,
  ]

  private let route: Route
  private let sink: EventSink
  /// By the side that serves: both ends of a link may.
  private let servers: Sides<GATTProcedures>
  /// Nil until it is agreed. The largest PDU so far then stands in for it.
  private var mtu: Int?
  private var askedMTU: Int?
  private var largest = defaultMTU

  init(_ route: Route, databases: Sides<GATTDatabase>, mtu: Int?, sink: EventSink) {
    (self.route, self.mtu, self.sink) = (route, mtu, sink)
    servers = Sides { GATTProcedures(route.from($0, as: .server), databases[$0], sink: sink) }
  }

  func receive(_ pdu: Bytes, from side: Side?, at place: InputPlace) {
    let sender: Role = pdu.first.map(Self.serverOpcodes.contains) == true ? .server : .client
    // With no direction on record, the far device is taken to be the server.
    let server = side.map { sender == .server ? $0 : $0.other } ?? .second
    let route = route.from(sender == .server ? server : server.other, as: sender)
    largest = max(largest, pdu.count)
    if let stated = pdu.uint16(1, .little) {
      if pdu.first == 0x02 { askedMTU = stated }
      if pdu.first == 0x03 { mtu = askedMTU.map { max(Self.defaultMTU, min($0, stated)) } }
    }
    let isFull = pdu.count == max(mtu ?? 0, largest)
    servers[server].read(pdu, isFull: isFull, at: place) { values in
      sink.deliver(pdu, as: .att(values.first), at: place, on: route)
      for value in values.dropFirst() {
        sink.deliver(value.bytes, as: .gatt(value.access), at: place, on: route)
      }
    }
  }

  func interrupt() {
    servers.first.interrupt()
    servers.second.interrupt()
  }

  func end() {
    servers.first.end()
    servers.second.end()
  }
}
