import WirejigCapture
import WirejigCore

/// Counts what lay in the input and was not read. What a capture lost never lay in it.
struct UnreadTally {
  enum Kind: CaseIterable {
    case damaged, overLimit, unsupported, junk
  }

  private var counts: [Kind: Int] = [:]

  mutating func add(_ notice: CaptureNotice, isStrict: Bool) {
    // An input that was not read to its end says so itself.
    guard !notice.endsReading else { return }
    switch notice.kind {
    case .loss(.overLimit): counts[.overLimit, default: 0] += 1
    case .loss(.damaged): counts[.damaged, default: 0] += 1
    case .loss, .skipped:
      if notice.place.unit == .line {
        counts[.damaged, default: 0] += 1
      } else if notice.kind == .skipped, isStrict || notice.isWanted {
        counts[.unsupported, default: 0] += 1
      }
    case .note: break
    }
  }

  mutating func add(_ kind: Kind) { counts[kind, default: 0] += 1 }

  mutating func add(_ other: Self) { counts.merge(other.counts, uniquingKeysWith: +) }

  var notes: [String] {
    Kind.allCases.compactMap { kind in
      counts[kind].map { count in
        switch kind {
        case .damaged: "\(Wording.count(count, "message")) could not be read"
        case .overLimit: "\(Wording.count(count, "message")) went unchecked: past a limit"
        case .junk:
          "\(Wording.count(count, "run")) of junk went unchecked; --allow junk lets that pass"
        case .unsupported:
          "\(Wording.count(count, "stream")) went unchecked: encrypted, or of a kind that is not read"
        }
      }
    }
  }
}
