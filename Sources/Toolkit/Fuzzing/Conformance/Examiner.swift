import WirejigProcesses

/// Holds an adapter to the spec, and keeps one small example of each way in which it fails.
package final class Examiner {
  private typealias Question = (subject: Subject, bytes: [UInt8])

  package static let mostFindings = 50
  /// A busy machine may hold up any program now and then.
  private static let mostStalls = 2
  /// Each subject asks so many in a row, and at most so many are in flight.
  private static let (turn, widestWindow) = (32, 512)

  package let subjects: [Subject]
  package private(set) var findings: [Discrepancy] = []
  /// Is told of each as it is settled.
  package var onFinding: (Discrepancy) -> Void = { _ in }
  package var onProgress: () -> Void = {}
  let adapter: Adapter
  private var known: Set<String> = []
  private var hasHung = false
  /// How often it was silent on a question that it then answered.
  private var stalls = 0

  package init(_ subjects: [Subject], adapter: Adapter) {
    (self.subjects, self.adapter) = (subjects, adapter)
  }

  package var answers: Int { subjects.reduce(0) { $0 + $1.valid + $1.invalid } }
  package var isFull: Bool { findings.count >= Self.mostFindings }

  package func run(seconds: Double, questions: Int = .max) throws {
    let deadline = Uptime.now + seconds
    var (waiting, asked, window) = ([Question](), 0, 1)
    // A program that fails at everything would only be started again and again.
    var failuresAtStart = 0
    repeat {
      let start = Uptime.now
      while waiting.count < window, asked < questions {
        let subject = subjects[asked / Self.turn % subjects.count]
        waiting.append((subject, subject.nextQuestion()))
        asked += 1
      }
      for question in waiting { try adapter.send(question.subject.line(asking: question.bytes)) }
      let (count, suspects) = collect(waiting)
      waiting.removeFirst(count)
      // A slow program, such as one that talks to a board, gets few at a time.
      window =
        Uptime.now - start < 0.05 && adapter.hasAnswered
        ? min(2 * window, Self.widestWindow) : max(1, window / 2)
      for suspect in suspects { try consider(suspect, isConfirmed: !adapter.hasAnswered) }
      if !adapter.hasAnswered { failuresAtStart += hasHung ? 5 : 1 }
      onProgress()
    } while Uptime.now < deadline && !Signals.wasInterrupted && !isFull && failuresAtStart < 5
      && (asked < questions || !waiting.isEmpty)
    if adapter.close(), !Signals.wasInterrupted {
      add(Discrepancy(.garbled, subjects[0], [], "it wrote more lines than there were questions"))
    }
  }

  /// Those that it answers, rightly or not. What else it does is considered.
  package func survivors(of messages: [[UInt8]]) throws -> [[UInt8]] {
    try messages.filter { bytes in
      let answer = try adapter.ask(
        subjects[0].line(asking: bytes), within: hasHung ? adapter.briefTimeout : adapter.timeout)
      try subjects[0].judge(answer, to: bytes, counting: true).map { try consider($0) }
      return !answer.derails
    }
  }

  /// Asks just these.
  package func replay(_ messages: [[UInt8]]) throws {
    for subject in subjects {
      for bytes in messages {
        let answer = try adapter.ask(subject.line(asking: bytes), within: adapter.timeout)
        if !Signals.wasInterrupted { subject.judge(answer, to: bytes, counting: true).map(add) }
      }
    }
    adapter.close()
  }

  /// - Returns: How many were dealt with.
  private func collect(_ questions: [Question]) -> (count: Int, suspects: [Discrepancy]) {
    var suspects: [Discrepancy] = []
    for (index, (subject, bytes)) in questions.enumerated() {
      let answer = adapter.receive(within: hasHung ? adapter.briefTimeout : adapter.timeout)
      guard !Signals.wasInterrupted else { return (index, suspects) }
      if let suspect = subject.judge(answer, to: bytes, counting: true),
        !known.contains(suspect.key)
      {
        suspects.append(suspect)
      }
      if answer.derails { return (index + 1, suspects) }
    }
    return (questions.count, suspects)
  }

  /// Asks again on its own, shrinks it, and keeps it unless it is known.
  /// - Parameter isConfirmed: It is taken as it is.
  package func consider(_ suspect: Discrepancy, isConfirmed: Bool = false) throws {
    guard !isFull, !known.contains(suspect.key) else { return }
    var finding = suspect
    let wasBrief = hasHung
    if suspect.kind == .hang { hasHung = true }
    if !isConfirmed {
      let answer = try adapter.ask(
        suspect.subject.line(asking: suspect.bytes),
        within: suspect.kind == .hang && !wasBrief ? adapter.briefTimeout : adapter.timeout)
      guard !Signals.wasInterrupted else { return }
      if let again = suspect.subject.judge(answer, to: suspect.bytes), again.kind == suspect.kind {
        finding = try shrink(again)
      } else if suspect.kind == .hang, wasBrief || stalls < Self.mostStalls {
        if !wasBrief { (stalls, hasHung) = (stalls + 1, false) }
        return
      } else {
        finding.text += "; asked alone it does not, so this depends on what came before"
      }
    }
    let isNew = !known.contains(finding.key)
    known.formUnion([suspect.key, finding.key])
    if isNew { add(finding) }
  }

  private func add(_ finding: Discrepancy) {
    var finding = finding
    if finding.kind == .hang, !adapter.hasAnswered {
      finding.text += "; does it flush its output after each line?"
    }
    findings.append(finding)
    onFinding(finding)
  }
}
