import WirejigCompiler
import WirejigCore

/// Where one conversation stands.
struct Course {
  let start: Moment
  /// A bit for each state that it may be in.
  var states: UInt64
  /// The message that led there. Nil while none has.
  var cause: Mention?
  /// All its messages so far are in view.
  var isWhole: Bool
  var memory = JSONObject()
  var memoryCost = 0
  var sources: [String: Mention] = [:]
  /// What was remembered before the latest change, which the other side may not have had yet.
  var former: (memory: JSONObject, cost: Int, until: Moment, senders: Set<String>)?
  /// By rule.
  var paces: [(last: Mention, interval: Int64?)?]
  var counters: [(last: Mention, value: WideInteger)?]
  var cost = 0

  var isEmpty: Bool {
    cause == nil && memory.members.isEmpty && paces.allSatisfy { $0 == nil }
      && counters.allSatisfy { $0 == nil }
  }
}

/// The rules with `on`.
extension ConversationTracker {
  private typealias Step = (transition: Transition, fit: Fit)

  /// In microseconds.
  private static let longestFlight: Int64 = 500_000

  func change(courseOf key: [UInt8], in thread: Thread, _ body: (inout Course) -> Void) {
    var course =
      thread.courses.removeValue(forKey: key)
      ?? Course(
        start: thread.latest, states: thread.view == .whole ? anyState & 1 : anyState,
        isWhole: thread.view == .whole,
        paces: rules.paces.map { _ in nil }, counters: rules.counters.map { _ in nil })
    cost -= course.cost
    body(&course)
    guard !course.isEmpty else { return }
    course.cost =
      512 + key.count + 96 * (course.paces.count + course.counters.count) + 2 * course.memoryCost
      + (course.former?.cost ?? 0)
    cost += course.cost
    thread.courses[key] = course
  }

  /// Nil if the message lacks its key.
  func key(of pattern: MessagePattern, _ fit: Fit, request: JSONObject?) -> [UInt8]? {
    rules.key == nil
      ? [] : pattern.key.flatMap(Scope(message: fit.fields, request: request).identity)
  }

  func forgetCourses(in thread: Thread) {
    cost -= thread.courses.values.reduce(0) { $0 + $1.cost }
    thread.courses = [:]
  }

  func memory(for pattern: MessagePattern, _ fit: Fit, in thread: Thread) -> JSONObject {
    key(of: pattern, fit, request: nil).flatMap { thread.courses[$0]?.memory } ?? JSONObject()
  }

  func follow(_ message: Utterance, answering request: JSONObject?, in thread: Thread) {
    pace(message, answering: request, in: thread)
    var groups: [(key: [UInt8], steps: [Step])] = []
    for transition in rules.transitions {
      guard let fit = transition.subject.fit(message) else { continue }
      guard let key = key(of: transition.subject, fit, request: request) else {
        // It may have moved any of the conversations.
        guard transition.subject.key?.root == RuleRoot.request.rawValue else { continue }
        leaveUnjudged(transition.wording, .lateStart)
        if thread.view != .whole { forgetCourses(in: thread) }
        continue
      }
      if !groups.contains(where: { $0.key == key }) { groups.append((key, [])) }
      groups[groups.firstIndex { $0.key == key } ?? 0].steps.append((transition, fit))
    }
    for (key, steps) in groups {
      change(courseOf: key, in: thread) { course in
        let before = course
        for step in steps
        where step.transition.onlyWatches
          && scope(step, request, before).passes(step.transition.subject.condition)
        {
          let mayCross = request == nil && message.exchange == nil && !isScripted
          take(
            [step], isSure: true, request, before, &course, thread,
            checks: !mayCross || !mayHaveCrossed(step, before))
        }
        move(by: steps.filter { !$0.transition.onlyWatches }, request, before, &course, thread)
        settlePaces(of: &course, after: before, at: steps[0].fit.mention, in: thread)
      }
    }
  }

  private func scope(_ step: Step, _ request: JSONObject?, _ course: Course) -> Scope {
    Scope(message: step.fit.fields, request: request, last: course.memory)
  }

  private func move(
    by steps: [Step], _ request: JSONObject?, _ before: Course, _ course: inout Course,
    _ thread: Thread
  ) {
    // A condition on the message alone says which messages are meant, and others pass freely.
    let meant = steps.filter { step in
      let condition = step.transition.subject.condition
      return condition?.recalled(countingPresence: true).isEmpty == false
        || scope(step, request, before).passes(condition)
    }
    guard let first = meant.first else { return }
    let allowed = meant.filter { step in
      let (scope, condition) = (scope(step, request, before), step.transition.subject.condition)
      return !before.isWhole
        && scope.lacksRecall(for: condition, countingPresence: before.cause == nil)
        || scope.passes(condition)
    }
    let open = allowed.filter { $0.transition.sources & before.states != 0 }
    if open.isEmpty, before.cause != nil || before.isWhole {
      let mayHaveHeld =
        !before.isWhole
        && meant.contains {
          $0.transition.sources & before.states != 0
            && scope($0, request, before).lacksRecall(
              for: $0.transition.subject.condition, countingPresence: true)
        }
      reportMisplaced(
        first, meant, allowed, before, thread,
        doubt: mayHaveHeld ? "what it needs came before the input starts" : nil)
    }
    if before.cause == nil, !before.isWhole,
      !open.contains(where: { $0.transition.sources & 1 != 0 })
    {
      leaveUnjudged(first.transition.wording, .lateStart)
    }
    // After a fault, the message is taken at its word, and the state before it stays possible too.
    let (taken, from) = open.isEmpty ? (allowed, anyState) : (open, before.states)
    guard !taken.isEmpty || before.cause != nil || before.isWhole else { return }
    course.states = taken.reduce(open.isEmpty ? before.states : 0) { states, step in
      states | (step.transition.target.map { 1 << $0 } ?? step.transition.sources & from)
    }
    if taken.contains(where: { $0.transition.target != nil }) {
      for (index, rule) in rules.counters.enumerated() where rule.state != nil {
        course.counters[index] = nil
      }
    }
    if course.states != before.states || course.cause == nil { course.cause = first.fit.mention }
    take(taken, isSure: open.count == 1, request, before, &course, thread, checks: !open.isEmpty)
  }

  private func reportMisplaced(
    _ step: Step, _ meant: [Step], _ allowed: [Step], _ course: Course, _ thread: Thread,
    doubt: String?
  ) {
    let names = rules.states.indices.filter { course.states >> $0 & 1 == 1 }.map {
      rules.states[$0].name
    }
    let recalled = meant.flatMap {
      $0.transition.subject.condition?.recalled(countingPresence: true) ?? []
    }
    let lost = missing(in: course.states, thread) { transition in
      func isAmong(_ steps: [Step]) -> Bool {
        steps.contains { $0.transition.wording.place == transition.wording.place }
      }
      guard !isAmong(meant) || isAmong(allowed) else { return false }
      return transition.remembers(anyOf: recalled)
        || transition.target.map { target in
          allowed.contains { $0.transition.sources >> target & 1 == 1 }
        } == true
    }
    let text =
      "\(step.fit.mention.name) may not come in the state \(Wording.list(names))"
      + (course.cause.map { ", after \($0)" } ?? ", at the start")
    let blamed = meant.first { $0.transition.sources & course.states != 0 } ?? step
    report(.outOfOrder, text, blamed.transition.wording, unless: doubt ?? lost)
  }

  /// Where a message may be missing unnoticed, one that would explain a fault.
  func missing(in states: UInt64, _ thread: Thread, that explains: (Transition) -> Bool)
    -> String?
  {
    guard thread.view.hidesLosses else { return nil }
    if thread.view == .unordered { return "datagrams were lost or overtook one another" }
    return rules.transitions.first {
      ($0.onlyWatches || $0.sources & states != 0) && explains($0)
    }
    .map { "the input lacks one \($0.subject.name)" }
  }

  /// - Parameter steps: One of them is taken, and it may be unknown which.
  private func take(
    _ steps: [Step], isSure: Bool, _ request: JSONObject?, _ before: Course, _ course: inout Course,
    _ thread: Thread, checks: Bool = true
  ) {
    guard let first = steps.first else { return }
    if isSure { count(first.transition) }
    let faults = steps.compactMap { step in
      let scope = scope(step, request, before)
      return step.transition.requirements.first { requirement in
        guard !before.isWhole, scope.lacksRecall(for: requirement.test, countingPresence: true)
        else { return !scope.passes(requirement.test) }
        leaveUnjudged(requirement.wording, .lateStart)
        return false
      }
    }
    if checks, faults.count == steps.count {
      let recalled =
        faults[0].test.recalled(countingPresence: true)
        + (first.transition.subject.condition?.recalled(countingPresence: true) ?? [])
      let source = recalled.lazy.compactMap {
        $0.root == RuleRoot.last.rawValue ? before.sources[$0.names[1]] : nil
      }.first
      let lost = missing(in: before.states, thread) {
        $0.remembers(anyOf: faults[0].test.recalled(countingPresence: true))
      }
      report(
        .brokenRule,
        "\(first.fit.mention.name) " + (source.map { "does not fit \($0)" } ?? "breaks a rule")
          + quote(faults[0].test.paths, in: scope(first, request, before)),
        faults[0].wording, unless: recalled.isEmpty ? nil : lost)
    }
    for name in Set(steps.flatMap(\.transition.memories).map(\.name)).sorted() {
      let values = steps.map { step in
        step.transition.memories.first { $0.name == name }.flatMap {
          scope(step, request, before).value($0.value)
        }
      }
      guard values.contains(where: { $0 != nil }) else { continue }
      let value = values.allSatisfy { $0 == values[0] } ? values[0] : nil
      course.memoryCost += (value?.cost ?? 0) - (course.memory[name]?.cost ?? 0)
      course.memory[name] = value
      course.sources[name] = first.fit.mention
    }
    if course.memory != before.memory {
      course.former = (
        before.memory, before.memoryCost, first.fit.mention.moment, first.transition.senders
      )
    }
  }

  /// Whether the message is right for a sender whom the other side's latest news had not yet reached.
  private func mayHaveCrossed(_ step: Step, _ course: Course) -> Bool {
    let (senders, moment) = (step.transition.senders, step.fit.mention.moment)
    guard let former = course.former, !senders.isEmpty,
      !former.senders.isEmpty, senders.isDisjoint(with: former.senders),
      moment.microseconds(since: former.until) != nil,
      !moment.isSurely(over: Self.longestFlight, after: former.until)
    else { return false }
    let scope = Scope(message: step.fit.fields, last: former.memory)
    return !scope.passes(step.transition.subject.condition)
      || step.transition.requirements.allSatisfy { scope.passes($0.test) }
  }
}

extension Transition {
  fileprivate var senders: Set<String> { Set(subject.choices.flatMap(\.senders)) }

  func remembers(anyOf paths: [ValuePath]) -> Bool {
    memories.contains { memory in
      paths.contains { $0.names == [RuleRoot.last.rawValue, memory.name] }
    }
  }
}
