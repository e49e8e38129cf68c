/// Reads packets sniffed off the air.
final class LinkLayerReader {
  private let links: LinkTable
  private let advertising: AirAdvertising
  private let sink: EventSink
  private var advertisingState = RadioState()

  init(links: LinkTable, advertisements: Advertisements, sink: EventSink) {
    (self.links, self.sink) = (links, sink)
    advertising = AirAdvertising(advertisements, sink: sink)
    advertisingState.crcInitial = 0x55_5555
  }

  func receive(_ frame: RadioFrame?, interface: Int, at place: InputPlace) {
    guard let frame, let header = frame.pdu.uint8(0), let length = frame.pdu.uint8(1) else {
      return sink.passOver(frame: .incomplete)
    }
    guard frame.hasGoodCRC != false else { return sink.passOver(frame: .corrupted) }
    guard !frame.isIsochronous else { return sink.passOver(frame: .isochronous) }
    let key = LinkTable.Key(interface: interface, handle: frame.accessAddress)
    let (train, payload) = (advertising.trains[key], frame.pdu.exactly(length, at: 2))
    if frame.accessAddress == RadioFrame.advertisingAddress {
      guard isIntact(frame, size: 2 + length, &advertisingState) else { return }
      guard let payload else { return advertising.loseCutFrame(at: place) }
      readAdvertising(payload, type: header & 0x0F, interface, at: place)
    } else if train != nil || frame.isAuxiliary {
      if let train, !isIntact(frame, size: 2 + length, &train.radio) { return }
      guard let payload else { return advertising.loseCutFrame(at: place) }
      guard header & 0x0F == 7, let pdu = ExtendedPDU(payload) else {
        return sink.passOver(frame: .control)
      }
      advertising.read(pdu, of: key, isChained: frame.isChained, at: place)
    } else {
      readData(frame, header: header, length: length, key, at: place)
    }
  }

  private func isIntact(_ frame: RadioFrame, size: Int, _ state: inout RadioState) -> Bool {
    guard frame.hasGoodCRC == nil, !state.isEncrypted, let initial = state.crcInitial,
      frame.pdu.count >= size + 3
    else { return true }
    let passes = frame.passesCRC(over: size, initial: initial)
    state.hasVerifiedCRC = state.hasVerifiedCRC || passes
    guard state.hasVerifiedCRC && !passes else { return true }
    sink.passOver(frame: .corrupted)
    return false
  }

  private func readAdvertising(_ payload: Bytes, type: Int, _ interface: Int, at place: InputPlace)
  {
    switch type {
    case 0, 2, 4, 6: return advertising.read(legacy: payload, isScanResponse: type == 4, at: place)
    case 7:
      guard let pdu = ExtendedPDU(payload) else { return sink.passOver(frame: .incomplete) }
      return advertising.read(pdu, interface: interface, at: place)
    case 5:  // CONNECT_IND
      guard let address = payload.uint32(12, .little), let initial = payload.uint32(16, .little)
      else { break }
      let link = links.open(
        LinkTable.Key(interface: interface, handle: address), between: Endpoint(bluetooth: payload),
        and: Endpoint(bluetooth: payload.from(6)), at: place)
      link.radio.crcInitial = initial & 0xFF_FFFF
    default: break
    }
    sink.passOver(frame: .control)
  }

  private func readData(
    _ frame: RadioFrame, header: Int, length: Int, _ key: LinkTable.Key, at place: InputPlace
  ) {
    let link = links.link(for: key, at: place)
    let start = header & 0x20 == 0 ? 2 : 3
    let payload = frame.pdu.from(start).upTo(length)
    guard isIntact(frame, size: start + length, &link.radio) else { return }
    let packet = RadioState.Packet(header: header & 0x0B, payload: Array(payload), side: frame.side)
    let isRepeat = link.radio.isRetransmission(packet)
    guard length > 0 else { return sink.passOver(frame: .control) }
    guard !isRepeat else { return sink.passOver(frame: .repeated) }

    let control = header & 3 == 3 && length == 1 ? payload.uint8(0) : nil
    // LL_START_ENC_RSP is the first PDU to be encrypted, so a legible one means a decrypted file.
    if control == 0x06 { link.radio.isEncrypted = false }
    guard !(frame.isCiphertext ?? link.radio.isEncrypted) else {
      if !link.radio.hasReportedEncryption {
        sink.skip(.att, "the link is encrypted and cannot be read", at: place, on: link.route)
      }
      link.radio.hasReportedEncryption = true
      return sink.passOver(frame: .encrypted)
    }
    if control == 0x05 { link.radio.isEncrypted = true }
    guard header & 3 == 1 || header & 3 == 2 else {
      return sink.passOver(frame: .control)
    }
    link.receive(
      payload, isStart: header & 3 == 2, isCut: payload.count < length, from: frame.side,
      probably: .first, at: place)
  }
}
