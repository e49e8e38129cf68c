import WirejigCore
import WirejigEngine

/// How many messages of each type had each result. Its size does not grow with the input.
package struct Tally {
  package struct Row {
    package let type: MessageType
    package var valid = 0
    package var invalid = 0
    /// Valid messages that have warnings.
    package var warned = 0
    var differingVersions: Set<String> = []
    var acceptingVersions: Set<String> = []
  }

  /// By the index of the type.
  private var slots: [Row?] = []
  /// Likewise. Most messages touch only these, which hold no references to count.
  private var cleanCounts: [Int] = []
  /// Records, each counted once however many layers it has.
  package private(set) var checked = 0
  package private(set) var invalid = 0
  package private(set) var incomplete = 0
  package private(set) var skipped = 0
  var unbound = UnboundTally()
  package internal(set) var conversations = ConversationTally()
  /// How many logins a broker refused, by its reason.
  var refusals: [String: Int] = [:]
  /// The flags that matched nothing in this input or an earlier one.
  var idleFlags: [String]?
  var unread = UnreadTally()
  /// The types whose invalid messages would be valid if they were joined.
  var unjoinedTypes: Set<String> = []
  /// The type of `--as`.
  var chosenType: String?
  /// A payload with no binding is something that was asked and not done.
  var demandsBindings = false

  package init() {}

  /// One for each type and version. Outer layers come before the payloads in them.
  package var rows: [Row] {
    let groups = Dictionary(grouping: filledSlots, by: \.type.title).values
    let merged = groups.map { $0.dropFirst().reduce(into: $0[0]) { $0.add($1) } }
    func key(_ row: Row) -> (Int, String) { (row.type.carriesOthers ? 0 : 1, row.type.title) }
    return merged.sorted { key($0) < key($1) }
  }

  /// What was assumed and what was passed over, each with the flag that settles it.
  package var notes: [String] {
    var notes: [String] = []
    let rows = filledSlots.sorted { $0.type.title < $1.type.title }
    for note in rows.flatMap(\.notes) where !notes.contains(note) { notes.append(note) }
    for type in unjoinedTypes.sorted() {
      notes.append(
        "joined as a stream, invalid \(type) messages would be valid; add --stream to --as or --bind, or @stream to the binding"
      )
    }
    notes +=
      refusals.sorted(by: <).map { "a broker refused \(Wording.count($1, "MQTT login")): \($0)" }
      + conversations.notes
    return notes + (demandsBindings ? [] : unbound.notes(advertised: false))
      + unbound.notes(advertised: true)
  }

  /// What was asked and not done.
  package var gaps: [String] {
    var idle = idleFlags ?? []
    if let chosenType, checked > 0, !filledSlots.contains(where: { $0.type.name == chosenType }) {
      idle.append("--as \(chosenType)")
    }
    return unread.notes + (demandsBindings ? unbound.notes(advertised: false) : [])
      + idle.map { "\($0) matched no message" }
  }

  mutating func add(_ record: Record) {
    switch record.verdict.status {
    case .incomplete: incomplete += 1
    case .skipped: skipped += 1
    case _ where record.isRemark: if record.isInvalid { invalid += 1 }
    case .valid, .invalid:
      checked += 1
      if record.isInvalid { invalid += 1 }
      add(record.verdict)
      for payload in record.payloads { add(payload) }
    }
  }

  /// Counts a record whose layers are all clean.
  mutating func addClean(_ type: MessageType, carrying payload: MessageType?) {
    checked += 1
    countClean(type)
    if let payload { countClean(payload) }
  }

  @inline(__always)
  private mutating func countClean(_ type: MessageType) {
    if type.index >= cleanCounts.count || cleanCounts[type.index] == 0 { startCount(of: type) }
    cleanCounts[type.index] += 1
  }

  @inline(never)
  private mutating func startCount(of type: MessageType) {
    update(type) { _ in }
    while cleanCounts.count <= type.index { cleanCounts.append(0) }
  }

  /// The rows, with their clean messages counted in.
  private var filledSlots: [Row] {
    slots.compactMap { slot in
      guard var row = slot else { return nil }
      if row.type.index < cleanCounts.count { row.valid += cleanCounts[row.type.index] }
      return row
    }
  }

  package mutating func add(_ other: Tally) {
    checked += other.checked
    invalid += other.invalid
    incomplete += other.incomplete
    skipped += other.skipped
    unbound.add(other.unbound)
    unread.add(other.unread)
    conversations.add(other.conversations)
    refusals.merge(other.refusals, uniquingKeysWith: +)
    unjoinedTypes.formUnion(other.unjoinedTypes)
    (idleFlags, chosenType) = (other.idleFlags ?? idleFlags, other.chosenType ?? chosenType)
    demandsBindings = demandsBindings || other.demandsBindings
    for row in other.filledSlots { update(row.type) { $0.add(row) } }
  }

  private mutating func add(_ verdict: Verdict) {
    update(verdict.type) { row in
      if verdict.status == .invalid { row.invalid += 1 } else { row.valid += 1 }
      if verdict.status == .valid && !verdict.problems.isEmpty { row.warned += 1 }
      for other in verdict.alternatives {
        if other.reading == nil {
          row.acceptingVersions.insert(other.version)
        } else {
          row.differingVersions.insert(other.version)
        }
      }
    }
  }

  @inline(__always)
  private mutating func update(_ type: MessageType, _ change: (inout Row) -> Void) {
    while slots.count <= type.index { slots.append(nil) }
    if slots[type.index] == nil { slots[type.index] = Row(type: type) }
    slots[type.index]?.apply(change)
  }
}

extension Tally.Row {
  /// Changes a row in place, where a copy would have to retain its sets.
  @inline(__always)
  fileprivate mutating func apply(_ change: (inout Self) -> Void) { change(&self) }

  fileprivate mutating func add(_ other: Self) {
    valid += other.valid
    invalid += other.invalid
    warned += other.warned
    differingVersions.formUnion(other.differingVersions)
    acceptingVersions.formUnion(other.acceptingVersions)
  }

  fileprivate var notes: [String] {
    guard let assumption = type.assumption else { return [] }
    var notes = ["\(assumption); choose with --assume \(type.protocolName)@VERSION"]
    func names(_ versions: Set<String>) -> String { Wording.list(versions.sorted(), "and") }
    if !differingVersions.isEmpty {
      notes.append("\(names(differingVersions)) would read some \(type.name) messages differently")
    }
    if !acceptingVersions.isEmpty {
      notes.append("\(names(acceptingVersions)) would accept some invalid \(type.name) messages")
    }
    return notes
  }
}
