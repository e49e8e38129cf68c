import WirejigCapture
import WirejigCore

extension Validator {
  func join(
    _ bytes: UnsafeRawBufferPointer, as type: MessageType, of message: CapturedMessage,
    on channel: Channel?,
    from role: Role?
  ) {
    guard !streams.append(bytes, as: type, of: message, on: channel, from: role) else { return }
    let text = "the open streams are past the limit on buffered bytes, so all were started anew"
    report(.overLimit, text, as: type, bytes.upTo(0), for: message, on: channel)
  }

  func check(_ part: JoinedStream.Part, from source: StreamTable.Source) {
    let type = source.type
    let message = CapturedMessage(
      bytes: part.bytes, carrier: .bytes, place: part.place, route: source.route,
      isOutgoing: source.isOutgoing)
    joinedFrames = part.frames
    defer { joinedFrames = [] }
    if case .message = part.kind {} else { conversations.interrupt(source.route?.connection ?? 0) }
    source.withChannel { channel in
      switch part.kind {
      case .message where type.layer == .mqtt && channel == nil:
        checkPastedPacket(message, as: type)
      case .message:
        let verdict = type.check(part.bytes, from: source.sender, options)
        emit(
          following(verdict, of: message, on: channel, from: source.sender), for: message,
          on: channel,
          payload: nil)
      case .unfinished(let cause):
        let text =
          "a message is incomplete after \(Wording.count(part.bytes.count, "byte")), because \(cause.phrase)"
        report(cause, text, as: type, part.bytes, for: message, on: channel)
      case .junk(let count, let isAtEdge):
        if options.isStrict, !isAtEdge, !options.allowed.contains(.junk) { tally.unread.add(.junk) }
        let problem = Problem(
          code: .junk,
          text: "passed over \(Wording.count(count, "byte")) in which no message starts")
        emit(
          Verdict(
            type: catalog.placeholder(type.name), status: .skipped, bytes: part.bytes,
            problems: [problem]),
          for: message, on: channel)
      }
    }
  }

  /// A loss in a layer below parts the bytes before it from those after.
  func interruptStreams(at notice: CaptureNotice, _ cause: CaptureNotice.Cause) {
    guard !streams.isEmpty, notice.layer != .advertising,
      notice.route != nil || notice.place.unit == .line
    else { return }
    let handle = notice.layer == .att ? GATTValue(inPDU: notice.bytes)?.access.handle : nil
    streams.interrupt(notice.route, handle: handle, cause)
  }

  package func streamEnded(_ route: Route, _ cause: CaptureNotice.Cause) {
    streams.interrupt(route, handle: nil, cause)
  }

  package func use(of port: NetworkPort) -> NetworkPort.Use? { binder.use(of: port) }

  package func countMessages(inStream bytes: UnsafeRawBufferPointer) -> Int {
    options.type?.judge(from: nil)?.countMessages(in: bytes) ?? 0
  }

  private func report(
    _ cause: CaptureNotice.Cause, _ text: String, as type: MessageType,
    _ bytes: UnsafeRawBufferPointer,
    for message: CapturedMessage, on channel: Channel?
  ) {
    if cause == .overLimit, !options.allowed.contains(ErrorCode(cause)) {
      tally.unread.add(.overLimit)
    }
    let problem = Problem(code: ErrorCode(cause), text: text)
    emit(
      Verdict(
        type: catalog.placeholder(type.name), status: .incomplete, bytes: bytes, problems: [problem]
      ),
      for: message, on: channel)
  }
}
