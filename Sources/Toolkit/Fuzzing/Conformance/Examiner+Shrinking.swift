import WirejigCore
import WirejigEngine
import WirejigProcesses

extension Examiner {
  private static let shrinkingSeconds = 0.4

  /// The shortest and plainest message found in a moment that fails in the same way.
  func shrink(_ finding: Discrepancy) throws -> Discrepancy {
    let (subject, deadline) = (
      finding.subject, Uptime.now + Self.shrinkingSeconds + 10 * adapter.slowest
    )
    let fault = subject.interpreter.decode(finding.bytes, detail: .problems).errors.first
    var (best, tried) = (finding, Set<[UInt8]>())
    func improves(_ bytes: [UInt8]) throws -> Bool {
      guard Uptime.now < deadline, !Signals.wasInterrupted, bytes.isPlainer(than: best.bytes),
        tried.insert(bytes).inserted
      else { return false }
      // The spec's verdict costs no question, and must stay.
      if [.accepted, .wrongCode, .refused, .misread, .rewritten].contains(finding.kind),
        subject.interpreter.decode(bytes, detail: .problems).errors.first?.ruleName
          != fault?.ruleName
      {
        return false
      }
      let answer = try adapter.ask(
        subject.line(asking: bytes),
        within: finding.kind == .hang ? adapter.briefTimeout : adapter.timeout)
      guard let other = subject.judge(answer, to: bytes), other.kind == best.kind,
        other.cause == best.cause || other.kind == .refused
      else { return false }
      best = other
      return true
    }
    // No deletion keeps a length or a checksum right, but a smaller sample has the same near misses.
    for bytes in fault == nil ? [] : subject.smallQuestions { _ = try improves(bytes) }
    while Uptime.now < deadline,
      try subject.simplifications(of: best.bytes).contains(where: improves)
    {}
    return best
  }
}

extension Subject {
  fileprivate var smallQuestions: [[UInt8]] {
    let twin = Subject(interpreter, seed: 1)
    return (0..<8).flatMap { _ in twin.round() }.sorted { $0.isPlainer(than: $1) }
  }

  fileprivate func simplifications(of bytes: [UInt8]) -> some Sequence<[UInt8]> {
    let interpreter = interpreter
    let values: [JSONValue] = interpreter.decode(bytes).value?.simplifications ?? []
    let halves: [Int] = Array(sequence(first: bytes.count) { $0 > 1 ? $0 / 2 : nil })
    var runs: [Range<Int>] = []
    for width in halves + Array(3...8) where width > 0 && width <= bytes.count {
      for start in stride(from: 0, to: bytes.count, by: width > 8 ? width : 1).prefix(256) {
        runs.append(start..<min(bytes.count, start + width))
      }
    }
    func replacing(_ run: Range<Int>, withZeros count: Int) -> [UInt8] {
      var changed = bytes
      changed.replaceSubrange(run, with: repeatElement(0, count: count))
      return interpreter.mendingChecksums(changed)
    }
    let short: [Range<Int>] = interpreter.isText ? [] : runs.filter { $0.count <= 4 }
    let byValue = AnySequence<[UInt8]>(values.lazy.compactMap { try? interpreter.encode($0) })
    let deletions = AnySequence<[UInt8]>(runs.lazy.map { replacing($0, withZeros: 0) })
    let zeros = AnySequence<[UInt8]>(short.lazy.map { replacing($0, withZeros: $0.count) })
    return [byValue, deletions, zeros].joined()
  }
}

extension [UInt8] {
  fileprivate func isPlainer(than other: Self) -> Bool {
    (count, count { $0 != 0 }) < (other.count, other.count { $0 != 0 })
  }
}

extension JSONValue {
  /// Each is simpler in one place, the boldest first.
  fileprivate var simplifications: [JSONValue] {
    switch self {
    case .array(let elements):
      let (half, rest) = (elements.count / 2, elements.dropLast())
      let shorter: [ArraySlice<JSONValue>] =
        elements.isEmpty ? [] : [[], elements.prefix(half), elements.suffix(half), rest]
      var all: [JSONValue] = shorter.map { .array(Array($0)) }
      for index in elements.indices.prefix(8) {
        for simpler in elements[index].simplifications {
          var changed = elements
          changed[index] = simpler
          all.append(.array(changed))
        }
      }
      return all
    case .object(let object):
      var (fewer, plainer) = ([JSONValue](), [JSONValue]())
      for (index, member) in object.members.enumerated() {
        var changed = object.members
        for simpler in member.value.simplifications {
          changed[index].value = simpler
          plainer.append(.object(JSONObject(changed)))
        }
        changed.remove(at: index)
        fewer.append(.object(JSONObject(changed)))
      }
      return fewer + plainer
    case .string(let text) where !text.isEmpty:
      return [
        "", text.prefix(text.count / 4 * 2), text.suffix(text.count / 4 * 2), text.dropLast(2),
        text.dropLast(), text.dropFirst(),
      ].map { .string(String($0)) }
    case .number where self != 0: return [0, 1]
    case .bool(true): return [false]
    default: return []
    }
  }
}
