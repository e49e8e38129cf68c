import WirejigCompiler
import WirejigCore

/// The rules with `every` and with `counts`.
extension ConversationTracker {
  func pace(_ message: Utterance, answering request: JSONObject?, in thread: Thread) {
    func visit(_ pattern: MessagePattern, _ body: (inout Course, Fit, Scope) -> Void) {
      guard let fit = pattern.fit(message), let key = key(of: pattern, fit, request: request) else {
        return
      }
      change(courseOf: key, in: thread) { course in
        let scope = Scope(message: fit.fields, request: request, last: course.memory)
        if scope.passes(pattern.condition) { body(&course, fit, scope) }
      }
    }
    for (index, rule) in rules.paces.enumerated() {
      visit(rule.subject) { course, fit, scope in
        beat(index, fit.mention, interval: scope.microseconds(rule.interval), in: &course)
      }
    }
    for (index, rule) in rules.counters.enumerated() {
      visit(rule.subject) { course, fit, scope in
        guard rule.state.map({ course.states == 1 << $0 }) ?? true,
          let value = scope[rule.field].flatMap(WideInteger.init)
        else { return }
        if let earlier = course.counters[index] {
          check(value, of: fit.mention, after: earlier, rule, thread)
        }
        course.counters[index] = (fit.mention, value)
      }
    }
  }

  /// Notes a sign of life for the rules that name its sender.
  func hear(in thread: Thread, at moment: Moment, from isSender: (MessagePattern) -> Bool) {
    guard rules.key == nil else { return }
    for (index, rule) in rules.paces.enumerated() where rule.isAboutAPeer && isSender(rule.subject)
    {
      change(courseOf: [], in: thread) { course in
        let interval = Scope(message: JSONObject(), last: course.memory).microseconds(rule.interval)
        beat(
          index, Mention(name: "a packet", moment: moment),
          interval: interval ?? course.paces[index]?.interval, in: &course)
      }
    }
  }

  private func beat(_ index: Int, _ mention: Mention, interval: Int64?, in course: inout Course) {
    let (rule, moment) = (rules.paces[index], mention.moment)
    guard rule.holds(in: course) else { return }
    if moment.microseconds == nil { leaveUnjudged(rule.wording, .noTimes) }
    if interval == nil, !course.isWhole,
      rule.interval.amount.paths.contains(where: {
        course.memory[$0.names[1]] == nil && $0.root == RuleRoot.last.rawValue
      })
    {
      leaveUnjudged(rule.wording, .lateStart)
    }
    defer { course.paces[index] = (mention, interval) }
    guard let (last, limit) = course.paces[index], let limit,
      let gap = moment.microseconds(since: last.moment)
    else { return }
    if rule.isAtLeast { return checkSilence(index, in: course, at: moment) }
    guard moment.isSurely(under: limit, after: last.moment) else { return }
    let text =
      "\(mention.name) came \(Wording.duration(microseconds: gap)) after \(last), sooner than \(words(for: limit, rule.interval))"
    report(.tooOften, text, rule.wording, isWarning: true)
  }

  func checkSilence(in course: Course, at moment: Moment) {
    for index in rules.paces.indices { checkSilence(index, in: course, at: moment) }
  }

  private func checkSilence(_ index: Int, in course: Course, at moment: Moment) {
    let rule = rules.paces[index]
    guard rule.isAtLeast, let (last, limit) = course.paces[index], let limit,
      moment.isSurely(over: limit, after: last.moment),
      let gap = moment.microseconds(since: last.moment)
    else { return }
    let text = "no \(rule.subject.name) for \(Wording.duration(microseconds: gap)) after \(last)"
    report(
      .silence,
      rule.interval.amount.paths.isEmpty
        || rule.interval.amount.paths.contains(where: rules.isSecret)
        ? text : "\(text), where the limit is \(Wording.duration(microseconds: limit))",
      rule.wording, isWarning: true)
  }

  /// A new state or a new interval starts the wait anew.
  func settlePaces(
    of course: inout Course, after before: Course, at mention: Mention, in thread: Thread
  ) {
    for (index, rule) in rules.paces.enumerated() {
      func interval(_ course: Course) -> Int64? {
        Scope(message: JSONObject(), last: course.memory).microseconds(rule.interval)
      }
      guard rule.holds(in: course) != rule.holds(in: before) || interval(course) != interval(before)
      else { continue }
      checkSilence(index, in: course, at: mention.moment)
      // The wait for a peer that has never been heard would blame a capture of one direction.
      let waits =
        rule.isAtLeast && rule.holds(in: course)
        && (course.paces[index] != nil || course.isWhole || thread.hasClient && thread.hasServer)
      course.paces[index] = waits ? (mention, interval(course)) : nil
    }
  }

  private func check(
    _ value: WideInteger, of mention: Mention, after earlier: (last: Mention, value: WideInteger),
    _ rule: CounterRule, _ thread: Thread
  ) {
    let one = Rational(WideInteger(1))
    let size = Rational(rule.range.upperBound) - Rational(rule.range.lowerBound) + one
    var step = Rational(value) - Rational(earlier.value)
    if step < one { step = step + size }
    guard step != one, step != size || !rule.mayRepeat else { return }
    let skips = step + step <= size || step == one + one
    let doubt =
      thread.view == .lossy && skips
      ? "the input lacks some"
      : missing(in: rule.state.map { 1 << $0 } ?? 0, thread) {
        $0.target != nil && $0.target == rule.state
      }
    let change =
      rules.isSecret(rule.field)
      ? "is not the next"
      : skips
        ? "skips \(step - one)" : step == size ? "stays the same" : "goes back by \(size - step)"
    report(
      .outOfSequence, "\(rule.field.names[1]) \(change) after \(earlier.last)", rule.wording,
      unless: doubt)
  }
}

extension PaceRule {
  /// Any packet of that peer will do.
  var isAboutAPeer: Bool { isAtLeast && !subject.peers.isEmpty && subject.condition == nil }

  fileprivate func holds(in course: Course) -> Bool {
    state.map { course.states == 1 << $0 } ?? true
  }
}
