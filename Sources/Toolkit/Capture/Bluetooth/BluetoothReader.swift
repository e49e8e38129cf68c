import WirejigCore

/// Takes Bluetooth frames apart by link type, and keeps the links that they belong to.
final class BluetoothReader {
  private let sink: EventSink
  private let links: LinkTable
  private let advertising: AdvertisingReader
  private let linkLayer: LinkLayerReader

  init(sink: EventSink) {
    self.sink = sink
    links = LinkTable(sink: sink)
    advertising = AdvertisingReader(sink: sink)
    linkLayer = LinkLayerReader(links: links, advertising: advertising, sink: sink)
  }

  /// False if the link type is not one of Bluetooth's.
  func receive(_ frame: Bytes, isCut: Bool, on interface: Interface, at place: Place) -> Bool {
    let packet: HCIPacket?
    switch interface.linkType {
    case 187: packet = HCIPacket(h4: frame, from: nil)
    case 201:
      packet = HCIPacket(h4: frame.from(4), from: (frame.uint8(3) ?? 0) & 1 == 0 ? .first : .second)
    case 254:
      packet = HCIPacket(
        monitor: frame.from(4), opcode: frame.uint16(2, .big), adapter: frame.uint16(0, .big))
    case 251, 256, 272:
      let radio = RadioFrame(frame, linkType: interface.linkType)
      linkLayer.receive(radio, interface: interface.number, at: place)
      return true
    default: return false
    }
    receive(packet, isCut: isCut, interface: interface.number, at: place)
    return true
  }

  func receive(_ packet: HCIPacket?, isCut: Bool, interface: Int, at place: Place) {
    guard let packet else { return sink.passOver("HCI command or log record") }
    func key(at offset: Int) -> LinkTable.Key? {
      packet.bytes.uint16(offset, .little).map {
        LinkTable.Key(interface: interface, adapter: packet.adapter, handle: $0 & 0x0FFF)
      }
    }
    let bytes = packet.bytes
    if packet.kind == .data {
      guard let key = key(at: 0), let flags = bytes.uint8(1), let length = bytes.uint16(2, .little)
      else { return sink.passOver("unreadable HCI frame") }
      let data = bytes.from(4).upTo(length)
      return links.link(for: key, at: place).receive(
        data, isStart: flags >> 4 & 3 != 1, isCut: data.count < length, from: packet.side,
        probably: flags >> 4 & 3 == 0 ? .first : .second, at: place)
    }

    switch (bytes.uint8(0), bytes.uint8(2)) {
    case (0x3E, 0x02), (0x3E, 0x0D): return advertising.read(event: bytes, isCut: isCut, at: place)
    case (0x05, 0):  // Disconnection Complete
      if let key = key(at: 3) { links.end(key) }
    case (0x3E, 0x01), (0x3E, 0x0A), (0x3E, 0x29):  // LE Connection Complete
      if bytes.uint8(3) == 0, let key = key(at: 4) {
        links.open(key, between: nil, and: Endpoint(bluetooth: bytes.from(8)), at: place)
      }
    default: break
    }
    sink.passOver("HCI event")
  }

  func finish() {
    advertising.finish()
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
