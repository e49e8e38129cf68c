/// Reads the advertising PDUs that a sniffer heard.
final class AirAdvertising {
  /// A periodic advertiser, whose PDUs have an access address of their own.
  final class Train {
    var source: Endpoint?
    var radio = RadioState()
  }

  private static let mostTrains = 4096

  private let advertisements: Advertisements
  private let sink: EventSink
  private(set) var trains: [LinkTable.Key: Train] = [:]

  init(_ advertisements: Advertisements, sink: EventSink) {
    (self.advertisements, self.sink) = (advertisements, sink)
  }

  func read(legacy payload: Bytes, isScanResponse: Bool, at place: InputPlace) {
    let part = Advertisements.Part(
      data: payload.from(6), source: Endpoint(bluetooth: payload), isScanResponse: isScanResponse)
    advertisements.add(part, in: Advertisements.Frame(at: place, sink: sink))
  }

  func read(_ pdu: ExtendedPDU, interface: Int, at place: InputPlace) {
    let key = Advertisements.Key.set(pdu.set)
    var source = pdu.advertiser
    // The PDU on a primary channel has no data. It or the next names the advertiser, or neither.
    if source != nil || pdu.data.isEmpty && pdu.isContinued {
      advertisements.abandon(key, from: source)
      advertisements.abandon(key, from: nil)
    } else if let latest = advertisements.sources(awaiting: key).last {
      source = latest
    } else {
      return sink.passOver(frame: pdu.data.isEmpty ? .emptyAdvertisement : .incomplete)
    }
    if let (address, crcInitial) = pdu.train {
      if trains.count == Self.mostTrains { trains = [:] }
      let key = LinkTable.Key(interface: interface, handle: address)
      let train = trains[key] ?? Train()
      (train.source, train.radio.crcInitial, trains[key]) = (source, crcInitial, train)
    }
    add(pdu, key, from: source, at: place)
  }

  /// - Parameter isChained: It follows another part; nil if the sniffer does not say.
  func read(_ pdu: ExtendedPDU, of train: LinkTable.Key, isChained: Bool?, at place: InputPlace) {
    let (key, source) = (Advertisements.Key.train(train), trains[train]?.source)
    if isChained == false { advertisements.abandon(key, from: source) }
    guard isChained != true || !advertisements.sources(awaiting: key).isEmpty else {
      return sink.passOver(frame: .incomplete)
    }
    add(pdu, key, from: source, at: place)
  }

  func loseCutFrame(at place: InputPlace) {
    advertisements.lose(Advertisements.Frame(at: place, sink: sink), to: .snapLength)
  }

  private func add(
    _ pdu: ExtendedPDU, _ key: Advertisements.Key, from source: Endpoint?, at place: InputPlace
  ) {
    let part = Advertisements.Part(
      data: pdu.data, status: pdu.isContinued ? .continued : .complete, key: key, source: source)
    advertisements.add(part, in: Advertisements.Frame(at: place, sink: sink))
  }
}
