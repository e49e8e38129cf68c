/// What every layer of one reading shares: the consumer, the options and the tallies.
final class EventSink {
  let options: CaptureOptions
  @exclusivity(unchecked) var summary = CaptureSummary()
  var progress: CaptureProgress
  /// Damage in a layer of compression, to report where the layer above runs out.
  var damage: (cause: CaptureNotice.Cause, text: String)?
  /// How many bytes compressed bodies and repeated dump rows have grown to.
  var expanded = 0

  /// How many bytes all layers of gzip and zip have given.
  var unpacked = 0
  /// How many bytes may yet be decrypted in vain, in search of the numbers of TLS records.
  var trialAllowance = 256 << 20
  let keys: KeyLog

  private let consumer: any CaptureConsumer
  private var bufferedBytes = 0
  private var connections = 0
  private var toldOnce: Set<String> = []

  init(_ consumer: any CaptureConsumer, options: CaptureOptions, keys: KeyLog, totalBytes: Int?) {
    (self.consumer, self.keys) = (consumer, keys)
    self.options = options
    progress = CaptureProgress(bytesRead: 0, totalBytes: totalBytes)
  }

  /// For a reading on the side, of which the user hears nothing.
  static var silent: EventSink {
    EventSink(ValueCollector(), options: CaptureOptions(), keys: KeyLog(), totalBytes: nil)
  }

  var limits: CaptureLimits { options.limits }

  func deliver(
    _ bytes: Bytes, as carrier: Carrier, at place: InputPlace, on route: Route? = nil,
    isOutgoing: Bool? = nil
  ) {
    summary.messages += 1
    consumer.receive(
      CapturedMessage(
        bytes: bytes, carrier: carrier, place: place, route: route, isOutgoing: isOutgoing))
  }

  func lose(
    _ cause: CaptureNotice.Cause, in layer: CaptureNotice.Layer = .file, _ text: String,
    at place: InputPlace, on route: Route? = nil, bytes: Bytes = .empty
  ) {
    summary.losses += 1
    consumer.receive(
      CaptureNotice(
        kind: .loss(cause), layer: layer, text: text, place: place, route: route, bytes: bytes))
  }

  func skip(
    _ layer: CaptureNotice.Layer, _ text: String, at place: InputPlace, on route: Route? = nil,
    isWanted: Bool = false
  ) {
    consumer.receive(
      CaptureNotice(
        kind: .skipped, layer: layer, text: text, place: place, route: route, isWanted: isWanted))
  }

  /// Says a thing the first time only.
  func note(_ text: String, at place: InputPlace) {
    guard toldOnce.insert(text).inserted else { return }
    consumer.receive(CaptureNotice(kind: .note, layer: .file, text: text, place: place))
  }

  /// - Parameter frames: How many they took, where that is not one each.
  func passOver(_ noun: String, count: Int = 1, frames: Int? = nil) {
    if count > 0 { summary.passedOver[noun, default: 0] += count }
    if let frames { summary.framesInside[noun, default: 0] += frames }
  }

  func expectation(onTopic topic: Text) -> CaptureOptions.Expectation {
    let bound = topic.withUnsafeBytes(consumer.expectation(onTopic:))
    return bound == .anything ? options.expects : bound
  }

  func accepts(_ bytes: [UInt8], onTopic topic: String? = nil) -> Bool {
    consumer.accepts(bytes, onTopic: topic)
  }

  func traits(of request: HTTPContext, body: Bytes?) -> RequestTraits {
    consumer.traits(of: request, body: body)
  }

  func countMessages(inStream bytes: Bytes) -> Int { consumer.countMessages(inStream: bytes) }

  func use(of port: NetworkPort) -> NetworkPort.Use? { consumer.use(of: port) }

  func begin(member name: String) { consumer.memberBegan(name) }

  func end(stream route: Route, _ cause: CaptureNotice.Cause) { consumer.streamEnded(route, cause) }

  func newConnection() -> Int {
    connections += 1
    return connections
  }

  func end(connection: Int, at place: InputPlace? = nil) {
    consumer.connectionEnded(connection, at: place)
  }

  /// Claims room for bytes that must wait; false if there is none.
  func reserve(_ count: Int) -> Bool {
    guard count <= limits.bufferedBytes - bufferedBytes else { return false }
    bufferedBytes += count
    return true
  }

  func release(_ count: Int) { bufferedBytes -= count }

  /// How far the next body may expand, so that many small bombs cost no more than one.
  var roomToExpand: Int {
    let earned = progress.bytesRead.multipliedReportingOverflow(by: limits.gzipExpansion)
    let owed = earned.overflow ? 0 : max(0, expanded - earned.partialValue)
    return max(0, limits.messageSize - owed)
  }

  var isReading: Bool { summary.ending == .complete }

  func shouldContinue() -> Bool {
    if isReading && !consumer.shouldContinue(progress) { summary.ending = .stopped }
    return isReading
  }

  func fail(_ reason: String) {
    if isReading { summary.ending = .failed(reason) }
  }

  /// Ends the reading at a fault in the file itself.
  func abandon(_ cause: CaptureNotice.Cause, _ text: String, at place: InputPlace) {
    guard isReading else { return }
    // A stream that is cut off may still have been damaged before that.
    let (cause, text) =
      cause == .cutOff || damage?.cause == .damaged ? damage ?? (cause, text) : (cause, text)
    summary.ending = cause == .cutOff ? .cutOff : .damaged(text)
    summary.losses += 1
    consumer.receive(
      CaptureNotice(kind: .loss(cause), layer: .file, text: text, place: place, endsReading: true))
  }

  /// Notes that the input ran out between records, which is fine unless its packing was damaged.
  func reachEnd(at place: InputPlace) {
    if let damage { abandon(damage.cause, damage.text, at: place) }
  }
}
