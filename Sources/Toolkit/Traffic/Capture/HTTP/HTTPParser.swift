/// Finds where each message of one direction ends (RFC 9112, section 6.3).
final class HTTPParser {
  private enum State: Equatable {
    case startLine, fields, chunkSize, chunkEnd, trailers, untilClose, tunnel
    case body(remaining: Int, isChunk: Bool)
    /// The client has asked to leave HTTP, and the answer may be no, or not in view.
    case leaving
    /// Waits for a segment that starts a message.
    case lost
  }

  private static let largestHead = 1 << 18

  private let side: Side
  private let exchange: HTTPExchange
  private let line: HeldBytes
  private let body: HeldBytes
  private var state = State.startLine
  private var head: HTTPHead?
  /// What the head has claimed of the limit on buffered bytes.
  private var headCost = 0
  /// The message has been reported as incomplete, and is only being stepped over.
  private var isSpoiled = false
  private var latest = InputPlace(number: 0)
  /// How many bytes of the message at hand have come.
  private(set) var unfinishedCount = 0

  init(_ side: Side, exchange: HTTPExchange) {
    self.side = side
    self.exchange = exchange
    line = HeldBytes(sink: exchange.context.sink)
    body = HeldBytes(sink: exchange.context.sink)
  }

  deinit { exchange.context.sink.release(headCost) }

  var isInTunnel: Bool { state == .tunnel || state == .leaving && exchange.tunnel != nil }

  /// - Returns: The bytes that belong to the tunnel.
  func receive(_ bytes: Bytes, at place: InputPlace) -> Bytes {
    latest = place
    if state == .lost && HTTPHead.isStart(bytes) { state = .startLine }
    var rest = bytes
    while !rest.isEmpty {
      let before = rest.count
      defer { if head != nil || !line.isEmpty { unfinishedCount += before - rest.count } }
      switch state {
      case .lost: return .empty
      case .tunnel: return rest
      case .leaving: state = exchange.tunnel == nil ? .startLine : .tunnel
      case .untilClose:
        keep(rest)
        rest = .empty
      case .body(let remaining, let isChunk):
        let part = rest.upTo(remaining)
        keep(part)
        advance(remaining - part.count, isChunk: isChunk)
        rest = rest.from(part.count)
      default: rest = readLine(rest)
      }
    }
    return .empty
  }

  func lose(_ gap: Gap, at place: InputPlace) {
    latest = place
    if case .body(let remaining, let isChunk) = state, let count = gap.count, count <= remaining {
      spoil(gap.cause)
      advance(remaining - count, isChunk: isChunk)
    } else {
      abandon(gap.cause)
    }
  }

  func end(isClosed: Bool) {
    if state == .untilClose && isClosed {
      finish()
    } else if head != nil {
      abandon(isClosed ? .closed : .gap)
    }
  }

  private func readLine(_ bytes: Bytes) -> Bytes {
    let end = bytes.find(0x0A)
    let part = bytes.upTo(end ?? bytes.count)
    guard line.count + part.count <= Self.largestHead, line.append(part) else {
      abandon(.overLimit)
      return .empty
    }
    guard let end else { return .empty }
    var text = Text(line.bytes)
    line.removeAll()
    if text.last == 0x0D { text.removeLast() }
    read(text)
    return bytes.from(end + 1)
  }

  private func read(_ text: Text) {
    switch state {
    case .startLine where text.isEmpty: break
    case .startLine:
      head = HTTPHead(startLine: text)
      state = .fields
      if head == nil { abandon(.damaged) } else { charge(for: text) }
    case .fields where text.isEmpty: startBody()
    case .fields:
      head?.add(field: text)
      charge(for: text)
    case .chunkSize:
      guard let size = text.prefix(while: { $0 != .ascii(";") }).trimmed.number(radix: 16) else {
        return abandon(.damaged)
      }
      state = size == 0 ? .trailers : .body(remaining: size, isChunk: true)
    case .chunkEnd: if text.isEmpty { state = .chunkSize } else { abandon(.damaged) }
    default: if text.isEmpty { finish() }
    }
  }

  private func charge(for text: Text) {
    let cost = text.count + 64
    guard headCost < Self.largestHead, exchange.context.sink.reserve(cost) else {
      return abandon(.overLimit)
    }
    headCost += cost
  }

  private func startBody() {
    guard var message = head?.context else { return }
    let isLeaving = exchange.begin(&message, from: side)
    head?.context = message
    let status = message.status
    if isLeaving {
      reset(to: status == nil ? .leaving : .tunnel)
    } else if let status, status < 200 {
      reset(to: .startLine)
    } else if status == 204 || status == 304 || status != nil && message.method == "HEAD" {
      finish()
    } else if message.tokens("transfer-encoding").last == "chunked" {
      state = .chunkSize
    } else if let stated = message.tokens("content-length").first {
      guard let length = Text(stated.utf8).number() else { return abandon(.damaged) }
      if length > exchange.context.sink.limits.messageSize { spoil(.overLimit) }
      advance(length, isChunk: false)
    } else if status == nil {
      finish()
    } else {
      state = .untilClose
    }
  }

  private func keep(_ part: Bytes) {
    if !isSpoiled && !body.append(part) { spoil(.overLimit) }
  }

  private func advance(_ remaining: Int, isChunk: Bool) {
    state = remaining > 0 ? .body(remaining: remaining, isChunk: isChunk) : .chunkEnd
    if remaining == 0 && !isChunk { finish() }
  }

  private func finish() {
    if let head, !isSpoiled {
      exchange.deliver(body.bytes, of: head.context, from: side, at: latest)
    }
    reset(to: .startLine)
  }

  private func spoil(_ cause: CaptureNotice.Cause) {
    if !isSpoiled { exchange.lose(head?.context, to: cause, from: side, at: latest) }
    isSpoiled = true
    body.removeAll()
  }

  private func abandon(_ cause: CaptureNotice.Cause) {
    if state != .lost { spoil(cause) }
    if cause != .closed { exchange.forgetRequests() }
    reset(to: .lost)
  }

  private func reset(to next: State) {
    exchange.context.sink.release(headCost)
    (state, head, headCost, isSpoiled, unfinishedCount) = (next, nil, 0, false, 0)
    line.removeAll()
    body.removeAll()
  }
}
