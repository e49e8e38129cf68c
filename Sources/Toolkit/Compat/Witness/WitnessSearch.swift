import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Looks for a message that runs into a doubt.
struct WitnessSearch {
  enum Outcome {
    case found(Replay, Replay.Harm)
    /// The reader refuses each such message, but for another cause.
    case hidden(Replay)
    /// With a harmless message of the kind, if one could be made.
    case notFound(Replay?)
  }

  private static let mostDrafts = 48
  private static let mostBorrowings = 6
  private static let mostShrinkings = 300
  /// Among more doubts than this, a first draft is plain enough as it is.
  private static let mostDoubtsToShrink = 150
  /// Large messages get fewer tries. These count the parts that are drafted.
  private static let mostEffort = 400_000
  private static let mostEffortToImprove = 5000

  let pair: MessagePair
  let doubts: [Doubt]
  let fallbacks = FallbackValues()

  func run(for doubt: Doubt) -> Outcome {
    let constraints = DraftConstraints(doubt)
    let spellings =
      constraints.hasFlags ? [doubt.spelling, doubt.spelling.union(.wide)] : [doubt.spelling]
    var (best, harmless, refused) = (Candidate?.none, Replay?.none, Replay?.none)
    var (effort, isPlain) = (0, false)
    for attempt in 0..<doubt.hints.count + Self.mostDrafts + Self.mostBorrowings {
      if effort > (best == nil ? Self.mostEffort : Self.mostEffortToImprove) { break }
      let isBorrowed = attempt >= doubt.hints.count + Self.mostDrafts
      // A reader that has lost its place may refuse one message and misread the next, which is worse.
      if let best, best.replay.read != nil || doubt.evidence != .anywhere { break }
      if best != nil, attempt > 3, !isBorrowed { continue }
      let draft =
        isBorrowed
        ? borrow(for: doubt, attempt: attempt - doubt.hints.count - Self.mostDrafts)
        : draft(constraints, doubt, attempt: attempt, &effort)
      guard let (value, arguments) = draft else { continue }
      effort += value.weight
      for spelling in spellings {
        guard let replay = replay(value, spelling, arguments),
          doubt.site.route.isTaken(by: replay.written)
        else { continue }
        if replay.read == nil {
          refused = refused ?? replay
        } else if !isBorrowed {
          harmless = harmless ?? replay
        }
        if doubt.evidence == .none, harmless != nil { return .notFound(harmless) }
        guard let harm = replay.harm(of: doubt, among: doubts), best == nil || replay.read != nil
        else { continue }
        isPlain = attempt == 0
        best = Candidate(
          value: value, spelling: spelling, replay: replay, harm: harm)
      }
    }
    guard let best else {
      return harmless == nil ? refused.map(Outcome.hidden) ?? .notFound(nil) : .notFound(harmless)
    }
    let smallest = isPlain && doubts.count > Self.mostDoubtsToShrink ? best : shrink(best, doubt)
    return .found(smallest.replay, smallest.harm)
  }

  private struct Candidate {
    var value: JSONValue
    var spelling: Spelling
    var replay: Replay
    var harm: Replay.Harm
  }

  /// Where a small size limit is in doubt, the draft is the smallest that the reader refuses.
  private func draft(
    _ constraints: DraftConstraints, _ doubt: Doubt, attempt: Int, _ effort: inout Int
  ) -> Drafter
    .Draft?
  {
    func make(bulk: Int) -> Drafter.Draft? {
      var drafter = Drafter(constraints, fallbacks, attempt: attempt, bulk: bulk)
      let draft = drafter.draft(pair.writer)
      if draft == nil { effort += drafter.parts }
      return draft
    }
    guard let size = doubt.size, attempt < (size > 10_000 ? 3 : 12) else { return make(bulk: 0) }
    if size > 10_000, let large = make(bulk: size + 1),
      let replay = replay(large.value, doubt.spelling, large.arguments), replay.read == nil
    {
      return large
    }
    var (low, high) = (0, size + 2)
    while low < high {
      let middle = (low + high) / 2
      let isAccepted =
        make(bulk: middle).flatMap { replay($0.value, doubt.spelling, $0.arguments) }?.read != nil
      if isAccepted { low = middle + 1 } else { high = middle }
    }
    return make(bulk: low)
  }

  /// One of the reader's own messages, if the writer could mean something by the same bytes.
  private func borrow(for doubt: Doubt, attempt: Int) -> Drafter.Draft? {
    var site = doubt.site
    site.route = site.readerRoute
    var drafter = Drafter(
      DraftConstraints(Doubt(doubt.change, site, "")), fallbacks, attempt: attempt)
    guard let (value, arguments) = drafter.draft(pair.reader),
      let bytes = try? Interpreter(pair.reader, arguments: arguments).encode(value),
      let own = Interpreter(pair.writer, arguments: arguments).decode(bytes).value,
      !own.hasUnknownParts
    else { return nil }
    return (own, arguments)
  }

  private func replay(_ value: JSONValue, _ spelling: Spelling, _ arguments: [String: JSONValue])
    -> Replay?
  {
    (try? Interpreter(pair.writer, arguments: arguments).encode(value, spelling)).flatMap {
      Replay($0, pair, arguments: arguments)
    }
  }

  private func shrink(_ start: Candidate, _ doubt: Doubt) -> Candidate {
    let weight = start.value.weight
    guard doubt.size == nil, weight <= Self.mostShrinkings else { return start }
    var (best, index) = (start, 0)
    var options = best.value.simplifications
    for _ in 0..<min(Self.mostShrinkings, Self.mostEffortToImprove / weight)
    where index < options.count {
      // A unit is easier to see on a value that is stated than on a default.
      guard doubt.change != .unitChanged || doubt.site.route.value(in: options[index]) != nil,
        let replay = replay(options[index], best.spelling, best.replay.arguments),
        (replay.read == nil) == (best.replay.read == nil),
        let harm = replay.harm(of: doubt, among: doubts)
      else {
        index += 1
        continue
      }
      (best.value, best.replay, best.harm) = (options[index], replay, harm)
      options = best.value.simplifications
    }
    return best
  }
}

extension JSONValue {
  fileprivate var hasUnknownParts: Bool {
    self[Shape.unknownKey] != nil || children.contains(where: \.hasUnknownParts)
  }

  /// About what it costs to replay, in parts.
  var weight: Int {
    children.reduce(1 + (string?.utf8.count ?? 0) / 32) { $0 + $1.weight }
  }

  /// Values that are one step simpler, the boldest first.
  fileprivate var simplifications: [JSONValue] {
    switch self {
    case .number: return self == 0 ? [] : self == 1 ? [0] : [0, 1]
    case .string(let text):
      return text.isEmpty ? [] : [""] + (text.count > 2 ? [.string(String(text.prefix(2)))] : [])
    case .bool(let isTrue): return isTrue ? [false] : []
    case .null: return []
    case .array(let elements):
      guard elements.count <= 8 else { return [.array(Array(elements.prefix(elements.count / 2)))] }
      return elements.variations(\.simplifications).map(JSONValue.array)
    case .object(let object):
      return object.members.variations { member in
        member.value.simplifications.map { .init(key: member.key, value: $0) }
      }
      .map { .object(JSONObject($0)) }
    }
  }
}

extension Array {
  /// Each element left out in turn, and then each replaced.
  fileprivate func variations(_ replacements: (Element) -> [Element]) -> [[Element]] {
    func replacing(_ index: Int, with others: [Element]) -> [Element] {
      self[..<index] + others + self[(index + 1)...]
    }
    return indices.map { replacing($0, with: []) }
      + indices.flatMap { index in replacements(self[index]).map { replacing(index, with: [$0]) } }
  }
}
