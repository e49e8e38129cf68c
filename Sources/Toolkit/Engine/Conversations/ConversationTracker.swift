import WirejigCompiler
import WirejigCore

/// Holds the messages of an input to the rules of one conversation.
package final class ConversationTracker {
  /// What is known of the messages that can belong together.
  final class Thread {
    var view: Utterance.View
    var latest: Moment
    var hasClient = false
    var hasServer = false
    /// One for each rule with a reply.
    let requests: [OpenRequests]
    var courses: [[UInt8]: Course] = [:]

    init(_ message: Utterance, _ rules: ConversationRules) {
      (view, latest, requests) = (
        message.view, message.moment, rules.replies.map { _ in OpenRequests() }
      )
    }
  }

  package let rules: ConversationRules
  package private(set) var tally = ConversationTally()
  /// About how much memory the open requests and the remembered values take.
  package internal(set) var cost = 0
  /// For a spec's test, which shows both directions in the order that each side saw.
  var isScripted = false
  let anyState: UInt64
  private var threads: [Int: Thread] = [:]
  private var breaches: [Breach] = []
  /// The threads that have had a packet since all were interrupted.
  private var busy: Set<Int> = []

  package init(_ rules: ConversationRules) {
    (self.rules, anyState) = (rules, rules.reachableStates)
  }

  /// What the rules call it. Of several names, that of the innermost case.
  package func name(of message: Utterance) -> String? {
    let meant = rules.patterns.filter { pattern in
      pattern.fit(message).map { Scope(message: $0.fields).passes(pattern.condition) } == true
    }
    return meant.flatMap(\.choices).filter { $0.fits(message) }.max {
      $0.steps.count < $1.steps.count
    }?.name(of: message)
  }

  func thread(of message: Utterance) -> Thread? { threads[message.thread] }

  package func take(_ message: Utterance) -> [Breach] {
    guard cost > 0 || rules.canBeOpened(by: message.type, case: message.value?.caseName) else {
      return []
    }
    let thread = threads[message.thread] ?? Thread(message, rules)
    threads[message.thread] = thread
    busy.insert(message.thread)
    if message.view != .whole { thread.view = message.view }
    guard message.value != nil else {
      // Whatever it was, its sender was heard.
      let senders = message.type.type.senders
      hear(in: thread, at: message.moment) { senders.count == 1 && $0.peers.contains(senders[0]) }
      forget(thread, keepingPeers: true)
      return breaches.drain()
    }
    note(isClient: message.isFromClient, in: thread, at: message.moment)
    let request = answer(with: message, in: thread)
    expireRequests(in: thread, isOver: false)
    ask(with: message, in: thread)
    follow(message, answering: request, in: thread)
    return breaches.drain()
  }

  /// Takes a packet that is no message of the conversation, but shows that its sender is there.
  /// - Parameter isPeer: Whether that is the one with this name.
  package func hear(isClient: Bool, thread number: Int, at moment: Moment, isPeer: (String) -> Bool)
    -> [Breach]
  {
    guard let thread = threads[number] else { return [] }
    busy.insert(number)
    note(isClient: isClient, in: thread, at: moment)
    hear(in: thread, at: moment) { $0.peers.contains(where: isPeer) }
    expireRequests(in: thread, isOver: false)
    return breaches.drain()
  }

  private func note(isClient: Bool?, in thread: Thread, at moment: Moment) {
    thread.latest = moment
    if isClient == true { thread.hasClient = true }
    if isClient == false { thread.hasServer = true }
  }

  /// Whatever this HTTP connection was asked has had its response.
  package func closeExchange(on connection: Int, thread number: Int) {
    for requests in threads[number]?.requests ?? [] {
      for request in requests.candidates(
        for: OpenRequests.key(ofConnection: connection), isExact: true)
      { close(request, in: requests) }
    }
  }

  /// Some of a thread's messages may have been lost.
  /// - Parameter number: Nil for all.
  package func interrupt(thread number: Int?) {
    for number in number.map({ [$0] }) ?? busy {
      threads[number].map { forget($0, keepingPeers: false) }
    }
    if number == nil { busy = [] }
  }

  package var threadNumbers: [Int] { threads.keys.sorted() }

  /// - Parameter moment: Nil for that of its latest message.
  package func end(thread number: Int, at moment: Moment?) -> (moment: Moment, breaches: [Breach])?
  {
    guard let thread = threads.removeValue(forKey: number) else { return nil }
    busy.remove(number)
    thread.latest = moment ?? thread.latest
    expireRequests(in: thread, isOver: true)
    for course in thread.courses.values.sorted(by: { $0.start.number < $1.start.number }) {
      checkSilence(in: course, at: thread.latest)
      cost -= course.cost
    }
    return (thread.latest, breaches.drain())
  }

  private func forget(_ thread: Thread, keepingPeers: Bool) {
    if thread.view == .whole { thread.view = .gapless }
    for (rule, requests) in zip(rules.replies, thread.requests) {
      for request in requests.removeAll() {
        cost -= request.cost
        if rule.limit != nil || !rule.requirements.isEmpty { leaveUnjudged(rule.wording, .loss) }
      }
    }
    let kept = keepingPeers ? thread.courses[[]] : nil
    forgetCourses(in: thread)
    for (index, rule) in rules.paces.enumerated() {
      guard rule.isAboutAPeer, let last = kept?.paces[index] else {
        if kept?.paces[index] != nil || !keepingPeers { leaveUnjudged(rule.wording, .loss) }
        continue
      }
      change(courseOf: [], in: thread) { $0.paces[index] = last }
    }
  }

  func report(
    _ code: ErrorCode, _ text: String, _ wording: RuleWording, isWarning: Bool = false,
    unless doubt: String? = nil
  ) {
    breaches.append(
      Breach(
        code: code, isWarning: isWarning || wording.isConvention || doubt != nil,
        text: text + (doubt.map { ", unless \($0)" } ?? ""),
        rule: name(wording)))
  }

  func leaveUnjudged(_ wording: RuleWording, _ obstacle: ConversationTally.Obstacle) {
    tally.unjudged[name(wording), default: []].insert(obstacle)
  }

  func count(_ request: Mention, _ change: (inout RequestTally) -> Void) {
    change(
      &tally.requests[
        "\(rules.qualifiedName.prefix { $0 != "." }) \(request.name)", default: RequestTally()])
  }

  func count(_ transition: Transition) {
    tally.transitions[rules.version, default: []].insert(transition.wording.place)
  }

  private func name(_ wording: RuleWording) -> String {
    "\(rules.qualifiedName): \(wording.text.hasSuffix(".") ? String(wording.text.dropLast()) : wording.text)"
  }
}

extension ConversationRules {
  /// Whether such a message can matter while nothing is open or remembered.
  /// - Parameter name: Its case, if it is a union and that is known.
  package func canBeOpened(by type: TypeReference, case name: String?) -> Bool {
    func mayFit(_ pattern: MessagePattern) -> Bool {
      let isUnion = !type.layout.shape.cases.isEmpty
      return pattern.choices.contains {
        $0.type == type && (!isUnion || name == nil || $0.steps.first ?? name == name)
      }
    }
    func needsMemory(_ test: RuleTest?) -> Bool {
      switch test {
      case .plain(.isPresent(let path)): path.root == RuleRoot.last.rawValue
      case .all(let parts): parts.contains(where: needsMemory)
      default: false
      }
    }
    return replies.contains { mayFit($0.request) } || paces.contains { mayFit($0.subject) }
      || counters.contains { mayFit($0.subject) }
      || transitions.contains {
        !($0.onlyWatches && needsMemory($0.subject.condition)) && mayFit($0.subject)
      }
  }
}

extension Array {
  fileprivate mutating func drain() -> Self {
    defer { self = [] }
    return self
  }
}
