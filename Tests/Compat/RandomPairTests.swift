import Foundation
import Testing
import WirejigCompat
import WirejigCompiler
import WirejigCore
import WirejigTestSupport

struct RandomPairTests {
  private struct Tally {
    var pairs = 0
    /// By direction, apart from undeclared renames.
    var verdicts: [Compatibility.Verdict: Int] = [:]
    var undecidedPairs = 0
    var renames = 0
    var witnesses = 0
    var samples = 0

    static func + (left: Self, right: Self) -> Self {
      Self(
        pairs: left.pairs + right.pairs,
        verdicts: left.verdicts.merging(right.verdicts, uniquingKeysWith: +),
        undecidedPairs: left.undecidedPairs + right.undecidedPairs,
        renames: left.renames + right.renames,
        witnesses: left.witnesses + right.witnesses, samples: left.samples + right.samples)
    }
  }

  private static let environment = ProcessInfo.processInfo.environment
  /// `WIREJIG_PAIRS_SEED` picks other pairs.
  private static let firstSeed =
    (environment["WIREJIG_PAIRS_SEED"].flatMap { UInt64($0) } ?? 0) << 32

  @Test func noVerdictOnARandomEditIsRefuted() async {
    let (batches, size) = (Effort.rounds(2, thorough: 20), Effort.rounds(30, thorough: 100))
    let tally = await withTaskGroup(of: Tally.self) { group in
      for batch in 0..<UInt64(batches) {
        group.addTask { Self.check(pairs: size, from: Self.firstSeed + batch << 16) }
      }
      return await group.reduce(Tally(), +)
    }
    print("random pairs: \(tally)")
    #expect(tally.pairs == batches * size)
    #expect(tally.undecidedPairs * 20 < tally.pairs - tally.renames)
    #expect(
      [.compatible, .breaking].allSatisfy { tally.verdicts[$0, default: 0] > tally.pairs / 2 })
  }

  @Test func noVerdictOnARandomEditInAnotherFormatIsRefuted() {
    let tally = Self.check(pairs: Effort.rounds(60, thorough: 1500), from: Self.firstSeed) {
      $0.formatText(kind: $1)
    }
    print("random pairs in other formats: \(tally)")
    #expect(tally.undecidedPairs * 10 < tally.pairs - tally.renames)
    #expect(
      [.compatible, .breaking].allSatisfy { tally.verdicts[$0, default: 0] > tally.pairs / 2 })
  }

  @Test func noVerdictOnARandomEditOfASpellingIsRefuted() {
    let tally = Self.check(pairs: Effort.rounds(60, thorough: 1500), from: Self.firstSeed) {
      maker, _ in maker.spelledText()
    }
    print("random pairs of spellings: \(tally)")
    #expect(tally.undecidedPairs * 5 < tally.pairs - tally.renames)
    #expect(
      [.compatible, .breaking].allSatisfy { tally.verdicts[$0, default: 0] > tally.pairs / 4 })
  }

  private static func check(
    pairs: Int, from firstSeed: UInt64,
    _ write: (SpecMaker, _ seed: UInt64) -> String = { maker, _ in maker.text() }
  ) -> Tally {
    var tally = Tally()
    for seed in firstSeed... {
      let maker = SpecMaker(seed: seed)
      let text = write(maker, seed)
      guard let old = SpecPair.compile(text).schema else { continue }
      var random = SeededGenerator(seed: seed)
      for edit in 0..<5 {
        let turns = maker.decisions.shuffled(using: &random).prefix(edit == 0 ? 2 : 1).map {
          ($0, Int.random(in: 1...12, using: &random))
        }
        let edited = write(
          SpecMaker(seed: seed, turns: Dictionary(uniqueKeysWithValues: turns)), seed)
        guard edited != text, let new = SpecPair.compile(edited).schema else { continue }
        let (before, after) = (text.split(separator: "\n"), edited.split(separator: "\n"))
        let story =
          "seed \(seed)\n\(text)\n-- \(before.filter { !after.contains($0) })\n++ \(after.filter { !before.contains($0) })"
        check(SpecPair(old: old, new: new), seed: seed, story: story, &tally)
        if tally.pairs == pairs { return tally }
      }
    }
    return tally
  }

  private static func check(_ pair: SpecPair, seed: UInt64, story: String, _ tally: inout Tally) {
    let result = pair.compare()
    tally.pairs += 1
    let isRename = result.findings.contains { $0.change == .nameChanged }
    if isRename {
      tally.renames += 1
    } else if result.verdicts.contains("undecided") {
      tally.undecidedPairs += 1
    }
    if environment["WIREJIG_PAIRS_SEED"] != nil, !isRename, result.verdicts.contains("undecided") {
      print("undecided: \(story)\n\(result.summary)")
    }
    for direction in Direction.allCases {
      let (writer, reader) = direction == .backward ? (pair.old, pair.new) : (pair.new, pair.old)
      guard let referee = Referee(writer: writer, reader: reader) else { continue }
      if !isRename { tally.verdicts[result.verdict(direction), default: 0] += 1 }
      for finding in result.findings where finding.direction == direction && finding.kind != .review
      {
        let bytes = finding.witness?.bytes ?? []
        tally.witnesses += 1
        #expect(
          referee.isWritten(bytes) && referee.breaks(bytes),
          "\(direction) \(Hex.string(bytes.prefix(200))): \(story)\n\(result.summary)")
      }
      guard result.verdict(direction) == .compatible else { continue }
      let messages = referee.messages(count: 12, seed: seed)
      tally.samples += messages.count
      #expect(
        messages.first(where: referee.breaks).map { Hex.string($0) } == nil,
        "\(direction): \(story)")
    }
  }
}
