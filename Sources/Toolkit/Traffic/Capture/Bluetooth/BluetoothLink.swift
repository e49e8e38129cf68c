/// One connection: joins fragments into L2CAP PDUs, a direction at a time.
final class BluetoothLink {
  private static let headerSize = 4

  let route: Route
  let channels: L2CAPChannels
  /// Used only when the capture is of the radio.
  var radio = RadioState()

  private let sink: EventSink
  private let pending: Sides<Fragments>
  private var places = Sides { _ in InputPlace(number: 0) }
  private var latestSide = Side.first

  init(_ route: Route, databases: Sides<GATTDatabase>, sink: EventSink) {
    self.route = route
    self.sink = sink
    channels = L2CAPChannels(route, databases: databases, sink: sink)
    pending = Sides { _ in Fragments(sink: sink) }
  }

  /// - Parameter guess: The side to file a start under when the capture records no direction.
  func receive(
    _ fragment: Bytes, isStart: Bool, isCut: Bool, from known: Side?, probably guess: Side,
    at place: InputPlace
  ) {
    let side = known ?? (isStart ? freeSide(preferring: guess) : side(continuedBy: fragment))
    let held = pending[side]
    if isStart { abandon(side, .gap) }
    guard isStart || !held.isEmpty else {
      return sink.passOver(frame: channels.isClassic ? .classic : .incomplete)
    }
    if isStart, let whole = Self.whole(fragment) {
      return channels.receive(whole.payload, in: 1, on: whole.channel, from: known, at: place)
    }
    (places[side], latestSide) = (place, side)
    guard held.append(fragment) else { return abandon(side, .overLimit) }
    if let whole = Self.whole(held.bytes) {
      channels.receive(whole.payload, in: held.frames, on: whole.channel, from: known, at: place)
      held.removeAll()
    } else if isCut {
      abandon(side, .snapLength)
    }
  }

  func end(_ cause: CaptureNotice.Cause) {
    for side in [Side.first, .second] { abandon(side, cause) }
    channels.end()
    sink.end(connection: route.connection)
  }

  private static func whole(_ bytes: Bytes) -> (channel: Int, payload: Bytes)? {
    guard let length = bytes.uint16(0, .little), let channel = bytes.uint16(2, .little),
      let payload = bytes.exactly(length, at: headerSize)
    else { return nil }
    return (channel, payload)
  }

  private func freeSide(preferring guess: Side) -> Side {
    if pending[guess].isEmpty { return guess }
    return pending[guess.other].isEmpty ? guess.other : latestSide.other
  }

  /// The PDU that this would complete exactly, or else the latest.
  private func side(continuedBy fragment: Bytes) -> Side {
    [latestSide, latestSide.other].first { side in
      pending[side].bytes.uint16(0, .little) == pending[side].bytes.count + fragment.count
        - Self.headerSize
    } ?? (pending[latestSide].isEmpty ? latestSide.other : latestSide)
  }

  private func abandon(_ side: Side, _ cause: CaptureNotice.Cause) {
    let held = pending[side]
    guard !held.isEmpty else { return }
    let channel = held.bytes.uint16(2, .little)
    if let channel, !channels.carriesATT(channel, from: side) {
      channels.passOver(held.frames, on: channel)
    } else {
      sink.passOver(frame: .incomplete, count: held.frames)
    }
    if let channel, channels.carriesATT(channel, from: side) {
      channels.interrupt()
      sink.lose(
        cause, in: .att, "an ATT PDU is incomplete, because \(cause.phrase)", at: places[side],
        on: route.from(side), bytes: held.bytes.from(Self.headerSize))
    }
    held.removeAll()
  }
}
