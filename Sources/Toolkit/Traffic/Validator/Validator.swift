import WirejigCapture
import WirejigCore

/// Checks each message of an input against its type, and hands the records to a sink.
package final class Validator {
  /// What one input came to.
  package struct Outcome {
    package var capture: CaptureSummary
    package var tally: Tally
  }

  /// Asked before each read. Returning false ends the input early.
  package var onProgress: (CaptureProgress) -> Bool = { _ in true }

  let catalog: Catalog
  let options: ValidationOptions
  let binder: Binder
  @exclusivity(unchecked) var tally = Tally()
  @exclusivity(unchecked) var mqtt = MQTTState()
  lazy var attType = catalog.messageType(of: .att)
  lazy var advertisingType = catalog.messageType(of: .advertising)
  lazy var unknownType = catalog.placeholder(MessageType.unknownName)
  private(set) lazy var streams = StreamTable(limits: options.capture.limits) { [unowned self] in
    check($0, from: $1)
  }
  private(set) var trial = JoiningTrial()
  /// Those of the message out of a stream that is being checked.
  var joinedFrames: [Int] = []
  private var member: String?
  @exclusivity(unchecked) private(set) var conversations = ConversationTable()
  /// The message at hand was given to its conversations.
  var hasFollowed = false

  private let sink: any RecordSink
  let skipsCleanRecords: Bool

  package init(_ catalog: Catalog, options: ValidationOptions, into sink: any RecordSink)
    throws(UsageError)
  {
    var options = options
    options.showsEveryMessage = sink.wantsCleanRecords
    if options.isStream, let type = options.type {
      try type.requireStreamable(as: "--stream joins the messages of --as")
      (options.capture.isStream, options.capture.expects) = (true, .binary)
    }
    (self.catalog, self.options, self.sink) = (catalog, options, sink)
    skipsCleanRecords = !sink.wantsCleanRecords
    binder = try Binder(
      catalog, flags: options.bindings, chosen: options.type, isStream: options.isStream)
  }

  package func validate(_ source: any ByteSource) -> Outcome {
    finish(
      Capture.read(source, options: options.capture, keys: options.keyLog ?? KeyLog(), into: self))
  }

  package func validate(bytes: some Collection<UInt8>) -> Outcome {
    finish(
      Capture.read(
        bytes: bytes, options: options.capture, keys: options.keyLog ?? KeyLog(), into: self))
  }

  private func finish(_ summary: CaptureSummary) -> Outcome {
    defer { (tally, mqtt, trial, member) = (Tally(), MQTTState(), JoiningTrial(), nil) }
    streams.endAll(.gap)
    finishConversations()
    mqtt.addCounts(to: &tally)
    conversations = ConversationTable()
    tally.unjoinedTypes = Set(trial.finish())
    tally.idleFlags = binder.idleFlags + (options.keyLog?.hasOpened == false ? ["--keylog"] : [])
    tally.chosenType = options.type?.name
    tally.demandsBindings = options.demandsBindings
    return Outcome(capture: summary, tally: tally)
  }

  func emit(
    _ verdict: Verdict, for message: CapturedMessage, on channel: Channel? = nil,
    payloads: [Verdict] = []
  ) {
    emit(
      Record(
        place: message.place, route: message.route, channel: channel, verdict: verdict,
        payloads: payloads))
  }

  /// The same for at most one payload. A clean record is not even made unless the sink wants it.
  @inline(__always)
  func emit(
    _ verdict: Verdict, for message: CapturedMessage, on channel: Channel?, payload: Verdict?
  ) {
    guard skipsCleanRecords, verdict.isClean, payload?.isClean != false else {
      return emit(verdict, for: message, on: channel, payloads: payload.map { [$0] } ?? [])
    }
    tally.addClean(verdict.type, carrying: payload?.type)
  }

  func emit(_ record: Record) {
    var record = record
    (record.channel, record.frames, record.member) = (
      record.channel.map(shown), joinedFrames, member
    )
    record.verdict.problems.removeAll {
      $0.severity == .warning && options.allowed.contains($0.code)
    }
    tally.add(record)
    sink.receive(record)
  }

  /// A channel as records and notes name it.
  private func shown(_ channel: Channel) -> Channel {
    guard case .http(var context) = channel, !options.showsSecrets else { return channel }
    context.target = context.maskedTarget
    return .http(context)
  }

  /// Checks what a packet carries, and emits both.
  func emit(
    _ verdict: Verdict, for message: CapturedMessage, carrying payload: UnsafeRawBufferPointer,
    on channel: Channel,
    from role: Role?
  ) {
    let type = type(of: payload, on: channel)
    let inner = type?.isStream == false ? type?.check(payload, from: role, options) : nil
    emit(
      verdict, for: message, on: channel,
      payload: inner.map { following($0, of: message, on: channel, from: role) })
    if let inner { trial.add(inner, of: message, on: channel, from: role) }
    if let type, type.isStream { join(payload, as: type, of: message, on: channel, from: role) }
  }

  /// Nil if no binding matches, which is counted.
  func type(of payload: UnsafeRawBufferPointer, on channel: Channel) -> MessageType? {
    if let type = binder.type(on: channel) { return type }
    guard !payload.isEmpty else { return nil }
    if let absent = binder.absentType(on: channel) {
      tally.unbound.add(absent: absent.name)
    } else {
      tally.unbound.add(shown(channel))
    }
    return nil
  }
}

extension Validator: CaptureConsumer {
  package func receive(_ message: CapturedMessage) {
    if case .mqtt(let context) = message.carrier { return checkPacket(message, context) }
    hasFollowed = false
    defer { if conversations.isActive { overhear(message) } }
    switch message.carrier {
    case .mqtt: break
    case .att(let value): checkATT(message, as: attType, value: value)
    case .advertising: checkAdvertisement(message, as: advertisingType)
    case .gatt(let access): checkBare(message, on: .gatt(access), from: access.sender)
    case .topic(let topic):
      // An empty payload clears a retained topic, and a log does not show the retain flag.
      topic.utf8.withRawBytes { checkBare(message, on: .topic($0), from: nil, mayBeEmpty: true) }
    case .http(let context):
      checkBare(
        message, on: .http(context), from: context.status == nil ? .client : .server,
        mayBeEmpty: !context.promisesBody || options.type != nil)
    case .port(let port, let isFromStart, let hasMissed):
      conversations.notePiece(
        on: message.route?.connection ?? 0, port.transport, isFromStart: isFromStart,
        hasMissed: hasMissed)
      let sender = message.route?.sender ?? .client
      checkBare(message, on: .port(port, sender: sender), from: sender)
    case .json, .bytes: checkUnnamed(message)
    }
  }

  package func receive(_ notice: CaptureNotice) {
    let name =
      switch notice.layer {
      case .file: (notice.place.unit == .line ? options.type?.name : nil) ?? MessageType.unknownName
      case .tls: "TLS"
      case .http: "HTTP"
      case .port: MessageType.unknownName
      case .mqtt: MessageType.Layer.mqtt.rawValue
      case .att: MessageType.Layer.att.rawValue
      case .advertising: MessageType.Layer.advertising.rawValue
      }
    var verdict = Verdict(type: catalog.placeholder(name), status: .skipped, bytes: notice.bytes)
    var code = ErrorCode.unreadable
    switch notice.kind {
    case .note: return sink.note(notice.text, at: notice.place)
    case .loss(let cause):
      interruptStreams(at: notice, cause)
      interruptConversations(at: notice)
      if notice.layer == .mqtt, let route = notice.route {
        mqtt.connection(route.connection, options).isDerailed = true
      }
      (verdict.status, code) = (.incomplete, ErrorCode(cause))
    case .skipped: break
    }
    verdict.problems = [Problem(code: code, text: notice.text)]
    if !options.allowed.contains(code) { tally.unread.add(notice, isStrict: options.isStrict) }
    emit(Record(place: notice.place, route: notice.route, verdict: verdict))
  }

  package func connectionEnded(_ connection: Int, at place: InputPlace?) {
    endPackets(on: connection, at: place)
    if !streams.isEmpty { streams.end(connection, .gap) }
    endConversations(on: connection, at: place)
    conversations.forget(connection)
  }

  package func memberBegan(_ name: String) {
    finishConversations()
    (member, conversations) = (name, ConversationTable())
  }

  package func expectation(onTopic topic: UnsafeRawBufferPointer) -> CaptureOptions.Expectation {
    guard let interpreter = binder.type(onTopic: topic)?.interpreter else { return .anything }
    if case .binary(let type) = interpreter.reference.root, type.holdsOnlyText { return .text }
    return interpreter.expectation
  }

  package func accepts(_ bytes: [UInt8], onTopic topic: String?) -> Bool {
    let type = topic.map { $0.utf8.withRawBytes { binder.type(onTopic: $0) } } ?? options.type
    guard let decoding = type?.interpreter?.decode(bytes, detail: .problems) else { return false }
    return decoding.errors.isEmpty && !decoding.warnings.contains { $0.code == .trailingBytes }
  }

  package func traits(of request: HTTPContext, body: UnsafeRawBufferPointer?) -> RequestTraits {
    binder.traits(of: request, body: body)
  }

  package func shouldContinue(_ progress: CaptureProgress) -> Bool {
    streams.isLive = progress.totalBytes == nil

    if progress.isIdle, !streams.isEmpty { streams.pause() }
    return onProgress(progress)
  }
}

extension HTTPContext {
  /// An error may come from a proxy, and some answers have no body by definition.
  fileprivate var promisesBody: Bool {
    operation == .request || operation == .response && status != 204 && method != "HEAD"
  }
}
