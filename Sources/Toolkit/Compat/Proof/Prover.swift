import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Shows that one type reads all that another may write, with the same meaning. Whatever it cannot
/// show becomes a doubt, so a message with no doubts is proved.
final class Prover {
  private static let mostSteps = 200_000
  private static let mostDepth = 150
  private static let mostWeightAsWhole = 200

  let exchange: Exchange
  let pairings: Pairings
  /// Whether large binary types are proved piece by piece, which forgets what ties the pieces together.
  let mayDivide: Bool
  var hasDivided = false
  /// Whether `any` now stands for more than JSON has.
  var comparesCBOR = false
  /// Whether it has divided a message that is small enough to be proved as a whole.
  private(set) var mayGainFromWhole = false
  let root = Variable()
  private(set) var doubts: [Doubt] = []
  private var steps = 0
  /// The pairs of types that are proved, or being proved, whatever surrounds them.
  var visited: [Visit: Site] = [:]
  var repeats: [(first: Site, again: Site)] = []
  /// The pairs of types that stand in one place, with the writer's cases that the reader keeps as unknown.
  var meetings: [LayoutPair: Set<String>] = [:]
  var tagFixes: [LayoutPair: String?] = [:]

  struct Visit: Hashable {
    /// Nil for `any`.
    var writer: ObjectIdentifier?
    var reader: ObjectIdentifier?
    var ceiling: Int?
    var isShared: Bool
    var units: [String?]
    var breaks: [DeliberateBreak]
    var toleratesNewCases = false
  }

  init(_ exchange: Exchange, _ pairings: Pairings = Pairings(), mayDivide: Bool = true) {
    (self.exchange, self.pairings, self.mayDivide) = (exchange, pairings, mayDivide)
  }

  func prove(_ writer: TypeReference, _ reader: TypeReference, at site: Site) {
    let site = site.noting(writer: .named(writer), reader: .named(reader))
    let division = Division(self, writer: .named(writer), reader: .named(reader))
    BinaryProof(self, division).prove(writer, reader, at: site)
    mayGainFromWhole = hasDivided && division.weight(of: writer.layout) <= Self.mostWeightAsWhole
    guard isExhausted else {
      let turnover = Turnover(self).doubts(.named(writer), .named(reader), at: site)
      spreadDoubts()
      doubts += turnover
      return
    }
    doubts.append(
      Doubt(
        .tooComplex, site, "the message has too many forms to follow them all", evidence: .anywhere)
    )
  }

  /// Copies the doubts about a type to the other places where it stands, a few levels deep if it
  /// contains itself. A witness or a captured packet may be in any of them.
  private func spreadDoubts() {
    var sources = doubts
    for _ in 0..<4 where doubts.count < 1000 {
      sources = repeats.flatMap { first, again in
        sources.compactMap { $0.moved(from: first, to: again) }
      }
      doubts += sources.prefix(1000)
    }
  }

  /// Runs a part of the proof, and takes it back if the reader may have lost its place there.
  /// - Returns: Whether it stands.
  func attempt(_ part: () -> Void) -> Bool {
    let before = (doubts: doubts.count, visited: visited, repeats: repeats.count)
    part()
    guard doubts[before.doubts...].contains(where: { $0.evidence == .anywhere }) else {
      return true
    }
    doubts.removeSubrange(before.doubts...)
    repeats.removeSubrange(before.repeats...)
    visited = before.visited
    return false
  }

  /// Runs a part of the proof about something that no value holds, and so no witness could show.
  func moving<Value>(doubtsTo route: PartPath, _ part: () -> Value) -> Value {
    let count = doubts.count
    defer {
      for index in doubts.indices.dropFirst(count) {
        (doubts[index].site.route, doubts[index].evidence, doubts[index].hints) = (
          route, .anywhere, []
        )
      }
    }
    return part()
  }

  var isExhausted: Bool { steps > Self.mostSteps }

  /// Counts some work. It is false once there has been too much.
  func step(weight: Int = 1, atDepth depth: Int = 0) -> Bool {
    steps += depth > Self.mostDepth ? Self.mostSteps + 1 : weight
    return !isExhausted
  }

  /// Raises a doubt if the facts allow a message for which `trouble` holds.
  /// - Returns: Whether it did.
  @discardableResult
  func raise(if trouble: Formula = .always, _ facts: Facts, _ doubt: @autoclosure () -> Doubt)
    -> Bool
  {
    guard !isExhausted, let facts = facts.assuming(trouble) else { return false }
    var doubt = doubt()
    doubt.facts = facts
    doubts.append(doubt)
    return true
  }

  /// A doubt about something that has one description on each side.
  func changed(
    _ change: Change, _ site: Site, _ what: String = "", _ written: some CustomStringConvertible,
    _ read: some CustomStringConvertible, evidence: Doubt.Evidence = .here
  ) -> Doubt {
    let subject = what.isEmpty ? site.name : "the \(what) of \(site.name)"
    return Doubt(
      change, site, "\(subject) is \(exchange.contrast(written, read))", evidence: evidence)
  }

  /// A doubt about a field that one side lacks.
  func extraField(
    _ name: String, onReader: Bool, _ site: Site, _ detail: String = "", evidence: Doubt.Evidence
  ) -> Doubt {
    let isNew = onReader == (exchange.direction == .backward)
    let owner = isNew ? exchange.new : exchange.old
    return Doubt(
      isNew ? .fieldAdded : .fieldRemoved, site, "only \(owner.label) has \(name)\(detail)",
      evidence: evidence)
  }

  /// A doubt about two names that stand in one place, where neither side knows the other's.
  func renamed(_ site: Site, _ written: Pairing.Item, _ read: Pairing.Item) -> Doubt {
    let cause = "the same place is \(exchange.contrast(written.name, read.name))"
    if written.notes.isNewMeaning || read.notes.isNewMeaning {
      return Doubt(.meaningChanged, site, cause, evidence: .replacement(site.readerRoute))
    }
    let (old, new) = exchange.byAge(written: written.name, read: read.name)
    let fix =
      "mark \(new) with @was(\(old)) if it is a rename, or with @was(_) if it means something else"
    return Doubt(.nameChanged, site, cause, fix: fix, evidence: .none)
  }

  func check(_ rule: Rule, _ scope: Translator, _ site: Site, _ facts: Facts) {
    var site = site
    site.places.reader = rule.place
    let cause =
      "\(exchange.reader.label) has a rule that \(exchange.writer.label) does not keep: \(rule.text)"
    raise(
      if: !scope.formula(for: rule.condition), facts,
      Doubt(.ruleChanged, site, cause, evidence: .error([.brokenRule], naming: rule.text)))
  }

  func sizeDoubt(_ site: Site, written: Int?, read: Int) -> Doubt {
    let limits = [written, read].map { $0.map { Wording.count($0, "byte") } ?? "none" }
    return changed(
      .sizeLimitChanged, site, "size limit", limits[0], limits[1],
      evidence: .error([.tooLarge], naming: "\(read)")
    )
    .trying(size: read)
  }
}
