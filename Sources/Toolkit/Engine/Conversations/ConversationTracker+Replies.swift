import WirejigCompiler
import WirejigCore

/// The rules with `expects`.
extension ConversationTracker {
  private typealias Request = OpenRequests.Request

  /// For a message whose type takes arguments from its request: those of each request that it may answer.
  package func arguments(for message: Utterance) -> [[String: JSONValue]] {
    guard let thread = thread(of: message) else { return [] }
    return zip(rules.replies, thread.requests).flatMap { rule, requests -> [[String: JSONValue]] in
      guard !rule.arguments.isEmpty, rule.reply.choices.contains(where: { $0.type == message.type })
      else { return [] }
      let fit = fit(message, rule.reply)
      guard fit != nil || message.value == nil else { return [] }
      let key = key(of: fit?.fields ?? JSONObject(), rule, isReply: true, message)
      return requests.candidates(for: key).prefix(8).map { request in
        let scope = Scope(message: JSONObject(), request: request.fit.fields)
        return rule.arguments.reduce(into: [:]) { arguments, argument in
          guard let value = scope.value(argument.value),
            message.type.layout.parameters.contains(where: {
              $0.name == argument.name && $0.takes(value)
            })
          else { return }
          arguments[argument.name] = value
        }
      }
    }
  }

  func ask(with message: Utterance, in thread: Thread) {
    var counted: Set<String> = []
    for (rule, requests) in zip(rules.replies, thread.requests) {
      guard let fit = fit(message, rule.request) else { continue }
      let scope = Scope(
        message: JSONObject(), request: fit.fields, last: memory(for: rule.request, fit, in: thread)
      )
      let request = Request(
        fit, key: key(of: fit.fields, rule, isReply: false, message),
        limit: rule.limit.flatMap(scope.microseconds),
        isFromClient: message.isFromClient)
      request.isCounted = counted.insert(fit.mention.name).inserted
      if request.isCounted { count(fit.mention) { $0.count += 1 } }
      cost += request.cost
      if request.limit != nil, message.moment.microseconds == nil {
        leaveUnjudged(rule.wording, .noTimes)
      }
      if let oldest = requests.add(request) { giveUp(oldest, of: rule, requests, in: thread) }
    }
  }

  /// - Returns: The values of the request that it answers.
  func answer(with message: Utterance, in thread: Thread) -> JSONObject? {
    var (answered, isReply) = (Fit?.none, false)
    // Where several kinds of request may have this reply, the oldest has the first claim.
    for (rule, requests) in zip(rules.replies, thread.requests).sorted(by: {
      $0.1.oldestNumber < $1.1.oldestNumber
    }) {
      if !requests.isOtherSideInView {
        requests.isOtherSideInView = showsOtherSide(message, of: rule)
      }
      guard let fit = fit(message, rule.reply) else { continue }
      isReply = true
      // One message answers one request, though several rules may be about that.
      let candidates = requests.candidates(for: key(of: fit.fields, rule, isReply: true, message))
        .filter { request in
          answered.map { $0.mention.moment.number == request.fit.mention.moment.number } ?? true
        }
      answered = pair(fit, among: candidates, rule, requests, in: thread)?.fit ?? answered
    }
    if isReply, answered == nil { findMisanswered(by: message, in: thread) }
    return answered?.fields
  }

  private func pair(
    _ fit: Fit, among candidates: [Request], _ rule: ReplyRule, _ requests: OpenRequests,
    in thread: Thread
  ) -> Request? {
    let (moment, last) = (fit.mention.moment, memory(for: rule.reply, fit, in: thread))
    func scope(_ request: Request) -> Scope {
      Scope(message: fit.fields, request: request.fit.fields, last: last)
    }
    func broken(by request: Request) -> Requirement? {
      rule.requirements.first { requirement in
        guard thread.view != .whole,
          requirement.memories.contains(where: { last[$0.names[1]] == nil })
        else { return !scope(request).passes(requirement.test) }
        leaveUnjudged(requirement.wording, .lateStart)
        return false
      }
    }
    let ranked =
      candidates.filter { !$0.isOverdue(at: moment) }
      + candidates.filter { $0.isOverdue(at: moment) }.reversed()
    let fitting = ranked.lazy.filter { broken(by: $0) == nil }
    let match = fitting.first { !$0.isDisputed } ?? fitting.first
    guard let request = match ?? ranked.first(where: { !$0.isDisputed }) else { return nil }
    let (asked, fault) = (request.fit.mention, match == nil ? broken(by: request) : nil)
    var mayBeOther = false
    if let fault {
      guard !requests.takeEvicted() else {
        leaveUnjudged(fault.wording, .loss)
        return nil
      }
      let isUnsure =
        requests.hasOverlapped || !requests.hasPaired && !rule.isAnsweredByResponse
        || thread.view == .unordered
      mayBeOther =
        thread.view != .whole
        && (isUnsure && !rule.isKeyed || candidates.count { !$0.isDisputed } > 1)
      report(
        .wrongReply,
        "\(fit.mention.name) does not fit \(asked)" + quote(fault.test.paths, in: scope(request)),
        fault.wording,
        unless: mayBeOther
          ? "it answers one that is not in view"
          : fault.memories.isEmpty
            ? nil : missing(in: anyState, thread) { $0.remembers(anyOf: fault.memories) })
    } else {
      requests.hasPaired = true
      for other in candidates where other.isDisputed && other !== request {
        close(other, in: requests)
      }
    }
    if !request.isDisputed {
      // One lost reply would shift every later pair.
      let isAmbiguous =
        thread.view.hidesLosses
        && fitting.contains { $0 !== request && !$0.isDisputed && !$0.isOverdue(at: moment) }
      time(fit.mention, after: request, rule, isAmbiguous: isAmbiguous)
    }
    if mayBeOther { request.isDisputed = true } else { close(request, in: requests) }
    return request
  }

  /// Warns of a late reply, and counts it with its latency.
  private func time(_ reply: Mention, after request: Request, _ rule: ReplyRule, isAmbiguous: Bool)
  {
    let (asked, moment) = (request.fit.mention, reply.moment)
    let latency = moment.microseconds(since: asked.moment)
    if request.isOverdue(at: moment), let latency, let limit = request.limit {
      let text =
        "\(reply.name) came \(Wording.duration(microseconds: latency)) after \(asked), not within \(words(for: limit, rule.limit))"
      report(.noReply, text, rule.wording, isWarning: true)
    }
    if request.isCounted {
      count(asked) { $0.addAnswer(after: moment.isCoarse || isAmbiguous ? nil : latency) }
    }
  }

  /// A reply that nothing awaits, but which has the key of another kind of request, is the wrong reply to that.
  private func findMisanswered(by message: Utterance, in thread: Thread) {
    guard
      let (own, fit) = rules.replies.lazy.compactMap({ rule in
        self.fit(message, rule.reply).map { (rule, $0) }
      }).first,
      !own.matches.isEmpty
    else { return }
    let key = key(of: fit.fields, own, isReply: true, message)
    for (rule, requests) in zip(rules.replies, thread.requests)
    where rule.matches.map(\.reply) == own.matches.map(\.reply) {
      guard rule.reply.choices.contains(where: { $0.type == message.type }), key.last != .some(nil),
        let request = requests.candidates(for: key).first(where: {
          $0.key == key && !$0.isDisputed && !$0.isOverdue(at: message.moment)
        })
      else { continue }
      report(
        .wrongReply,
        "\(request.fit.mention) is answered with \(fit.mention.name), not with \(rule.reply.name)",
        rule.wording,
        unless: thread.view == .whole ? nil : "it answers one that is not in view")
      if thread.view == .whole {
        if request.isCounted {
          count(request.fit.mention) {
            $0.addAnswer(after: message.moment.microseconds(since: request.fit.mention.moment))
          }
        }
        close(request, in: requests)
      }
      return
    }
  }

  func expireRequests(in thread: Thread, isOver: Bool) {
    for (rule, requests) in zip(rules.replies, thread.requests) {
      // Until the other side shows, a capture of one direction may be all that there is.
      while let request = requests.oldest,
        isOver || request.isOverdue(at: thread.latest) && isInView(request, requests, thread)
      {
        giveUp(request, of: rule, requests, in: thread)
      }
    }
  }

  private func giveUp(
    _ request: Request, of rule: ReplyRule, _ requests: OpenRequests, in thread: Thread
  ) {
    close(request, in: requests)
    guard let limit = request.limit, request.fit.mention.moment.microseconds != nil,
      !request.isDisputed
    else { return }
    guard request.isOverdue(at: thread.latest) else {
      return leaveUnjudged(rule.wording, .earlyEnd)
    }
    guard isInView(request, requests, thread) else {
      return leaveUnjudged(rule.wording, .oneDirection)
    }
    let text =
      "no \(rule.reply.name) within \(words(for: limit, rule.limit)) of \(request.fit.mention)"
    let (fields, keys) = (
      request.fit.fields, [rule.request.key].compactMap { $0 } + rule.matches.map(\.request)
    )
    report(
      .noReply, text + quote(keys, in: Scope(message: fields, request: fields)), rule.wording,
      isWarning: true)
  }

  func close(_ request: OpenRequests.Request, in requests: OpenRequests) {
    requests.remove(request)
    cost -= request.cost
  }

  private func isInView(_ request: Request, _ requests: OpenRequests, _ thread: Thread) -> Bool {
    isScripted || requests.isOtherSideInView
      || request.isFromClient.map { $0 ? thread.hasServer : thread.hasClient } == true
  }

  /// Whether the message is a reply, or one of the reply's type from the peer that replies.
  private func showsOtherSide(_ message: Utterance, of rule: ReplyRule) -> Bool {
    if fit(message, rule.reply) != nil { return true }
    guard rule.reply.condition == nil,
      let choice = rule.reply.choices.first(where: { $0.type == message.type })
    else { return false }
    guard rule.request.choices.contains(where: { $0.type == message.type }) else { return true }
    let item = message.type.layout.shape.cases.first { $0.name == message.value?.caseName }
    return !choice.senders.isEmpty && item?.payload?.reference?.type.senders == choice.senders
  }

  private func fit(_ message: Utterance, _ pattern: MessagePattern) -> Fit? {
    guard let fit = pattern.fit(message) else { return nil }
    guard let condition = pattern.condition else { return fit }
    let last = thread(of: message).map { memory(for: pattern, fit, in: $0) } ?? JSONObject()
    return Scope(message: fit.fields, last: last).passes(condition) ? fit : nil
  }

  private func key(of fields: JSONObject, _ rule: ReplyRule, isReply: Bool, _ message: Utterance)
    -> [[UInt8]?]
  {
    let scope = Scope(message: fields, request: fields)
    let connection = message.exchange.flatMap {
      $0.isResponse == isReply && rule.isAnsweredByResponse
        ? OpenRequests.key(ofConnection: $0.connection) : nil
    }
    let own = (isReply ? rule.reply.key : rule.request.key).flatMap(scope.identity)
    return (connection ?? []) + (rule.request.key != nil && rule.reply.key != nil ? [own] : [])
      + rule.matches.map { scope.identity(isReply ? $0.reply : $0.request) }
  }
}

extension ReplyRule {
  fileprivate var isKeyed: Bool { !matches.isEmpty }
}

extension OpenRequests.Request {
  fileprivate func isOverdue(at moment: Moment) -> Bool {
    limit.map { moment.isSurely(over: $0, after: fit.mention.moment) } ?? false
  }
}

extension Parameter {
  fileprivate func takes(_ value: JSONValue) -> Bool {
    switch type {
    case .bool: value == true || value == false
    case .integer(let range): WideInteger(value).map(range.contains) ?? false
    default: type.reference?.layout.shape.cases.contains { $0.name == value.string } ?? false
    }
  }
}

extension Requirement {
  fileprivate var memories: [ValuePath] { test.paths.filter { $0.root == RuleRoot.last.rawValue } }
}
