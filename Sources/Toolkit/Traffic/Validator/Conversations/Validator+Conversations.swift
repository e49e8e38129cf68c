import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigEngine

extension Validator {
  /// A value takes many times the room of its bytes.
  private static let largestFollowed = 512 << 10

  /// Adds what the rules of its conversations find.
  @inline(__always)
  func following(
    _ verdict: Verdict, of message: CapturedMessage, on channel: Channel?, from role: Role?
  ) -> Verdict {
    var verdict = verdict
    if mayMatter(verdict.type, from: role) {
      follow(&verdict, of: message, on: channel, from: role)
    }
    return verdict
  }

  /// Ask just after the type's screen has seen the message.
  @inline(__always)
  func mayMatter(_ type: MessageType, from role: Role?) -> Bool {
    if type.isFollowed == nil { type.takeInterest(catalog) }
    guard type.isFollowed == true else { return false }
    return conversations.isActive
      || type.screen(from: role)?.latestCase.map { type.idleCases >> $0 & 1 == 0 } ?? true
  }

  private func follow(
    _ verdict: inout Verdict, of message: CapturedMessage, on channel: Channel?, from role: Role?
  ) {
    let (type, bytes) = (verdict.type, verdict.bytes)
    guard let interpreter = type.interpreter(from: role), isNews(bytes, of: message, on: channel)
    else { return }
    func value(_ interpreter: Interpreter) -> JSONValue? {
      bytes.count > Self.largestFollowed ? nil : interpreter.decode(bytes).value
    }
    var utterance = Utterance(
      type: interpreter.reference, value: value(interpreter), moment: Moment(message.place))
    place(&utterance, message, on: channel, from: role)
    utterance.segments = type.interest.segments(of: channel)
    let trackers = conversations.trackers(for: type)
    let readings = trackers.flatMap { $0.arguments(for: utterance) }.map {
      type.interpreter(from: role, adding: $0) ?? interpreter
    }
    if let reading = readings.first(where: { value($0) != nil }) ?? readings.first {
      let decoding = reading.decode(bytes, detail: .problems, scrutiny: options.scrutiny)
      verdict = Verdict(type: type, bytes: bytes, interpreter: reading)
      verdict.add(errors: decoding.errors, warnings: decoding.warnings, options)
      utterance.value = value(reading)
    }
    hasFollowed = true
    if options.showsEveryMessage {
      verdict.subject = trackers.lazy.compactMap { $0.name(of: utterance) }.first
    }
    for tracker in trackers { verdict.add(tracker.take(utterance).map(Problem.init), options) }
    conversations.settle()
    guard conversations.cost > options.capture.limits.bufferedBytes else { return }
    conversations.interrupt(nil)
    let code = ErrorCode(.overLimit)
    if !options.allowed.contains(code) { tally.unread.add(.overLimit) }
    verdict.problems.append(
      Problem(
        code: code,
        text:
          "the open conversations are past the limit on buffered bytes, so all were started anew"))
  }

  private func place(
    _ utterance: inout Utterance, _ message: CapturedMessage, on channel: Channel?, from role: Role?
  ) {
    let connection = message.route?.connection
    switch channel {
    case .topic: (utterance.thread, utterance.view) = (ConversationTable.sharedThread, .lossy)
    case .http(let context):
      (utterance.thread, utterance.view) = (ConversationTable.sharedThread, .lossy)
      utterance.exchange = (connection ?? 0, context.status != nil)
      if message.place.unit == .entry, context.status != nil {
        utterance.moment = Moment(message.place, adding: context.microsecondsLater)
      }
    case .gatt, .port, nil:
      (utterance.thread, utterance.view) = (connection ?? 0, conversations.view(of: connection))
      utterance.isFromClient = role.map { $0 == .client } ?? message.isOutgoing
    }
  }

  private func isNews(
    _ payload: UnsafeRawBufferPointer, of message: CapturedMessage, on channel: Channel?
  ) -> Bool {
    guard case .mqtt = message.carrier, case .topic(let topic) = channel, let route = message.route
    else { return true }
    // A will is only handed in.
    guard let header = message.bytes.first, header >> 4 == 3 else { return false }
    return conversations.echoes.isNews(payload, on: topic, header: header, route, at: message.place)
  }

  /// What any packet tells the conversations that are under way.
  func overhear(_ message: CapturedMessage) {
    let (connection, role): (Int, Role?)
    switch message.carrier {
    case .http(let context) where context.status != nil:
      for tracker in conversations.trackers {
        tracker.closeExchange(
          on: message.route?.connection ?? 0, thread: ConversationTable.sharedThread)
      }
      return conversations.settle()
    case .att, .port: (connection, role) = (message.route?.connection ?? 0, message.route?.sender)
    case .gatt(let access): (connection, role) = (message.route?.connection ?? 0, access.sender)
    default: return
    }
    guard let role, !hasFollowed else { return }
    for tracker in conversations.trackers {
      let breaches = tracker.hear(
        isClient: role == .client, thread: connection, at: Moment(message.place)
      ) { Role(peer: $0) == role }
      remark(
        breaches.map(Problem.init), about: tracker.rules.qualifiedName, at: message.place,
        on: message.route)
    }
    conversations.settle()
  }

  /// - Parameter place: Nil for that of the latest message.
  func endConversations(on thread: Int, at place: InputPlace?) {
    for tracker in conversations.trackers {
      guard
        let (moment, breaches) = tracker.end(
          thread: thread, at: place.flatMap { $0.time == nil ? nil : Moment($0) }),
        !breaches.isEmpty
      else { continue }
      let last = InputPlace(
        number: moment.number, unit: InputPlace.Unit(rawValue: moment.unit) ?? .frame)
      remark(
        breaches.map(Problem.init), about: tracker.rules.qualifiedName,
        at: place?.time == nil ? last : place ?? last,
        on: thread > 0 ? Route(connection: thread) : nil)
    }
    conversations.settle()
  }

  func finishConversations() {
    for thread in Set(conversations.trackers.flatMap(\.threadNumbers)).sorted() {
      endConversations(on: thread, at: nil)
    }
    for tracker in conversations.trackers { tally.conversations.add(tracker.tally) }
  }

  func interruptConversations(at notice: CaptureNotice) {
    guard notice.layer != .advertising else { return }
    guard let connection = notice.route?.connection else {
      return notice.endsReading ? () : conversations.interrupt(nil)
    }
    conversations.interrupt(connection)
    if [.mqtt, .http, .tls].contains(notice.layer) {
      conversations.interrupt(ConversationTable.sharedThread)
    }
  }

  /// Reports what no message is there to carry, such as a silence before the end.
  func remark(_ problems: [Problem], about name: String, at place: InputPlace, on route: Route?) {
    var verdict = Verdict(
      type: catalog.placeholder(name), bytes: UnsafeRawBufferPointer(start: nil, count: 0))
    verdict.add(problems, options)
    guard !verdict.problems.isEmpty else { return }
    emit(Record(place: place, route: route, verdict: verdict, isRemark: true))
  }
}

extension Moment {
  /// - Parameter later: Nil if it is unknown.
  init(_ place: InputPlace, adding later: Int64? = 0) {
    self.init(
      unit: place.unit.rawValue, number: place.number,
      microseconds: place.microseconds.map { $0 &+ (later ?? 0) },
      isCoarse: place.clock == .seconds || later == nil)
  }
}

extension Problem {
  fileprivate init(_ breach: Breach) {
    self.init(
      code: breach.code, severity: breach.isWarning ? .warning : .error, text: breach.text,
      rule: breach.rule)
  }
}
