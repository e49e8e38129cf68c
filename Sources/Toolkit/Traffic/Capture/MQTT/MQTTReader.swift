/// Reads a connection as MQTT, once its bytes have shown that it is.
final class MQTTReader: StreamReader {
  private let session: MQTTSession
  private let framers: Sides<MQTTFramer>

  init(_ context: StreamContext, hasStart: Sides<Bool>, isAnnounced: Bool = false) {
    let session = MQTTSession(context, hasStart: hasStart, isAnnounced: isAnnounced)
    self.session = session
    framers = Sides { MQTTFramer($0, session: session, hasStart: hasStart[$0]) }
  }

  var isIdentified: Bool { session.isIdentified }
  var unreadKind: String? { isIdentified ? nil : CaptureSummary.unrecognizedConnection }

  func unfinishedCount(from side: Side) -> Int { framers[side].unfinishedCount }

  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace) {
    framers[side].receive(bytes, at: place)
    if !isIdentified { identify(after: side) }
  }

  func lose(_ gap: Gap, from side: Side, at place: InputPlace) {
    settle(side)
    framers[side].lose(gap, at: place)
  }

  func end(_ side: Side, isClosed: Bool, at place: InputPlace) {
    settle(side)
    framers[side].end(isClosed: isClosed, at: place)
  }

  /// No more bytes will join those that wait.
  private func settle(_ side: Side) {
    framers[side].look(isFinal: true)
    if !isIdentified { identify(after: side) }
  }

  /// A lone PINGREQ proves nothing, but one that is answered does.
  private func identify(after side: Side) {
    let (own, other) = (framers[side].search, framers[side.other].search)
    let isExchange = own?.hint != nil && other?.hint != nil && own?.hint != other?.hint
    guard own?.hasFound == true || isExchange else { return }
    session.identify()
    framers[side.other].look(isFinal: false)
    framers[side].look(isFinal: false)
  }
}
