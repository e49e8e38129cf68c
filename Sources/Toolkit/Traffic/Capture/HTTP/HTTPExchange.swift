import WirejigArchive
import WirejigCore

/// Pairs a connection's responses with its requests, and delivers both.
final class HTTPExchange {

  let context: StreamContext
  private(set) var hasDelivered = false
  /// The reader for what follows an upgrade or a proxy's CONNECT.
  private(set) var tunnel: (any StreamReader)?
  private let unanswered: UnansweredRequests
  /// How many responses were captured ahead of their requests.
  private var answeredEarly = 0
  /// Both the request for the tunnel and its answer were seen.
  private(set) var isTunnelAgreed = false

  init(_ context: StreamContext) {
    self.context = context
    unanswered = UnansweredRequests(sink: context.sink)
  }

  /// Takes note of a head, and gives a response the method and target of its request.
  /// - Returns: Whether this side now leaves HTTP, or has asked to.
  func begin(_ message: inout HTTPContext, from side: Side) -> Bool {
    context.client = message.status == nil ? side : side.other
    let isUpgrade = message.tokens("upgrade").contains("websocket")
    guard let status = message.status else {
      message.traits = context.sink.traits(of: message, body: nil)
      if answeredEarly > 0 { answeredEarly -= 1 } else { unanswered.append(message) }
      guard isUpgrade || message.method == "CONNECT" else { return false }
      tunnel = makeTunnel(message, isWebSocket: isUpgrade)
      isTunnelAgreed = false
      return tunnel != nil
    }
    unanswered.describeFirst(in: &message)
    guard status >= 200 || status == 101 else { return false }
    if !unanswered.isEmpty {
      unanswered.removeFirst()
    } else if context.isAnsweringUnread {
      answeredEarly += 1
    }
    guard status == 101 || status / 100 == 2 && message.method == "CONNECT" else {
      tunnel = nil
      return false
    }
    isTunnelAgreed = tunnel != nil
    tunnel = tunnel ?? makeTunnel(message, isWebSocket: isUpgrade)
    return tunnel != nil
  }

  /// After a loss it is better for a response to have no request than the wrong one.
  func forgetRequests() {
    unanswered.removeAll()
    answeredEarly = 0
  }

  func deliver(_ body: Bytes, of message: HTTPContext, from side: Side, at place: InputPlace) {
    let codings = (message.tokens("content-encoding") + message.tokens("transfer-encoding"))
      .filter { $0 != "identity" && $0 != "chunked" }
    deliver(body, codings: body.isEmpty ? [] : codings, of: message, from: side, at: place)
  }

  func lose(
    _ message: HTTPContext?, to cause: CaptureNotice.Cause, because reason: String? = nil,
    from side: Side, at place: InputPlace
  ) {
    guard message != nil || hasDelivered else { return }
    context.sink.lose(
      cause, in: .http,
      "\(message?.name ?? "a message") is incomplete, because \(reason ?? cause.phrase)",
      at: place, on: context.route(from: side))
  }

  private func deliver(
    _ body: Bytes, codings: [String], of message: HTTPContext, from side: Side, at place: InputPlace
  ) {
    let (sink, route) = (context.sink, context.route(from: side))
    hasDelivered = true
    guard let coding = codings.last else {
      var message = message
      if message.status == nil {
        message.traits = sink.traits(of: message, body: body)
        unanswered.completeLast(with: message.traits)
      }
      return sink.deliver(body, as: .http(message), at: place, on: route)
    }
    guard ["gzip", "x-gzip", "deflate"].contains(coding), codings.count <= sink.limits.gzipNesting
    else {
      let text = "\(message.name) has the unsupported encoding \(Wording.quote(coding))"
      return sink.skip(.http, text, at: place, on: route)
    }
    // Some servers send "deflate" without zlib's header, whose two bytes are a multiple of 31.
    let hasHeader = body.uint16(0, .big).map { $0 % 31 == 0 && $0 >> 8 & 0x0F == 8 } ?? false
    let wrapper: Inflater.Wrapper = coding != "deflate" ? .gzip : hasHeader ? .zlib : .none
    let limit = sink.roomToExpand
    do {
      let unpacked = try Gzip.decompress(body, wrapper: wrapper, limit: limit)
      sink.expanded += unpacked.count
      unpacked.withUnsafeBytes {
        deliver($0, codings: codings.dropLast(), of: message, from: side, at: place)
      }
    } catch {
      let isTooLarge = error == .tooLarge(limit: limit)
      if isTooLarge { sink.expanded += limit }
      lose(
        message, to: isTooLarge ? .overLimit : .damaged, because: error.description, from: side,
        at: place)
    }
  }

  private func makeTunnel(_ message: HTTPContext, isWebSocket: Bool) -> (any StreamReader)? {
    guard !isWebSocket else {
      let isMQTT = message.tokens("sec-websocket-protocol").contains { $0.hasPrefix("mqtt") }
      return WebSocketReader(context, isMQTT: isMQTT, hasStart: true)
    }
    guard context.mayNest else { return nil }
    context.tunnels += 1
    return ProtocolSniffer(context)
  }
}

extension HTTPContext {
  /// `the response to GET "/things"`.
  var name: String {
    guard let method, let path else { return "a response" }
    let request =
      "\(method.unicodeScalars.prefix(20).map(Wording.printable).joined()) \(Wording.quote(path))"
    return status == nil ? "the request \(request)" : "the response to \(request)"
  }
}
