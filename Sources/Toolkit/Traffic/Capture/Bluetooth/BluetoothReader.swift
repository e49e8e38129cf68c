import WirejigCore

/// Takes Bluetooth frames apart by link type, and keeps the links that they belong to.
final class BluetoothReader {
  /// The handles on which chips of Qualcomm, MediaTek and Samsung send their own logs and dumps.
  private static let debugHandles: Set = [0x0EDC, 0x0EDD, 0x05FE, 0x05FF, 0x0C6F, 0x0EEF]
  private static let highestHandle = 0x0EFF

  private let sink: EventSink
  private let links: LinkTable
  private let advertisements: Advertisements
  private let reports: AdvertisingReports
  private let linkLayer: LinkLayerReader

  init(sink: EventSink) {
    self.sink = sink
    links = LinkTable(sink: sink)
    advertisements = Advertisements(sink: sink)
    reports = AdvertisingReports(advertisements, sink: sink)
    linkLayer = LinkLayerReader(links: links, advertisements: advertisements, sink: sink)
  }

  /// False if the link type is not one of Bluetooth's.
  func receive(_ frame: Bytes, isCut: Bool, on interface: Interface, at place: InputPlace) -> Bool {
    let packet: HCIPacket?
    switch interface.linkType {
    case 187: packet = HCIPacket(h4: frame, from: nil)
    case 201:
      packet = HCIPacket(h4: frame.from(4), from: (frame.uint8(3) ?? 0) & 1 == 0 ? .first : .second)
    case 254:
      packet = HCIPacket(
        monitor: frame.from(4), opcode: frame.uint16(2, .big), adapter: frame.uint16(0, .big))
    case 255: packet = HCIPacket(.other(.classic), frame, from: nil)
    case 251, 256, 272:
      let radio = RadioFrame(frame, linkType: interface.linkType)
      linkLayer.receive(radio, interface: interface.number, at: place)
      return true
    default: return false
    }
    receive(packet, isCut: isCut, interface: interface.number, at: place)
    return true
  }

  func receive(_ packet: HCIPacket?, isCut: Bool, interface: Int, at place: InputPlace) {
    guard let packet else { return sink.passOver(frame: .log) }
    let controller = LinkTable.Key(interface: interface, adapter: packet.adapter, handle: 0)
    switch packet.kind {
    case .other(let reason): sink.passOver(frame: reason)
    case .data: read(data: packet, of: controller, at: place)
    case .event:
      if reports.read(packet.bytes, isCut: isCut, of: controller, at: place) { return }
      followConnections(packet.bytes, of: controller, at: place)
      sink.passOver(frame: .event)
    }
  }

  private func read(data packet: HCIPacket, of controller: LinkTable.Key, at place: InputPlace) {
    let bytes = packet.bytes
    guard let key = controller.withHandle(in: bytes), let flags = bytes.uint8(1),
      let length = bytes.uint16(2, .little)
    else { return sink.passOver(frame: .incomplete) }
    // A capture may start after a connection did, so other handles need no event to open them.
    if key.handle > Self.highestHandle || Self.debugHandles.contains(key.handle), links[key] == nil
    {
      return sink.passOver(frame: .vendorDebug)
    }
    let data = bytes.from(4).upTo(length)
    links.link(for: key, at: place).receive(
      data, isStart: flags >> 4 & 3 != 1, isCut: data.count < length, from: packet.side,
      probably: flags >> 4 & 3 == 0 ? .first : .second, at: place)
  }

  private func followConnections(_ event: Bytes, of controller: LinkTable.Key, at place: InputPlace)
  {
    switch (event.uint8(0), event.uint8(2)) {
    case (0x03, 0):  // Connection Complete
      guard let key = controller.withHandle(in: event.from(3)) else { return }
      links.open(key, between: nil, and: nil, at: place).channels.isClassic = true
    case (0x05, 0):  // Disconnection Complete
      if let key = controller.withHandle(in: event.from(3)) { links.end(key) }
    case (0x3E, 0x01), (0x3E, 0x0A), (0x3E, 0x29):  // LE Connection Complete
      guard event.uint8(3) == 0, let key = controller.withHandle(in: event.from(4)) else { return }
      links.open(key, between: nil, and: Endpoint(bluetooth: event.from(8)), at: place)
    default: break
    }
  }

  func finish() {
    advertisements.finish()
    links.finish()
  }
}

extension Endpoint {
  /// Reads six bytes, lowest first.
  init?(bluetooth bytes: Bytes) {
    guard let low = bytes.uint32(0, .little), let high = bytes.uint16(4, .little) else {
      return nil
    }
    self = .bluetooth(DeviceAddress(truncating: UInt64(high) << 32 | UInt64(low)))
  }
}
