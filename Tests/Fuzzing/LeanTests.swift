import Testing
import WirejigCore
import WirejigMQTT

@testable import WirejigLean

struct LeanTests {
  /// Two bytes, of which the second is written wrong if the first is 7.
  private struct Pair: WireMessage {
    let first: UInt8
    let second: UInt8

    init(decoding bytes: UnsafeRawBufferPointer, version: MQTT.Version) throws(DecodeError) {
      var input = ByteReader(bytes)
      (first, second) = (try input.byte(), try input.byte())
      try input.expectEnd()
    }

    static func validate(_ bytes: UnsafeRawBufferPointer, version: MQTT.Version) throws(DecodeError)
    {
      if bytes.count != 3 { _ = try Self(decoding: bytes, version: version) }
    }

    func write(to output: inout ByteWriter, version: MQTT.Version) {
      output.bytes([first, first == 7 ? 0 : second])
    }
  }

  @Test(
    arguments: [
      ([1, 2], nil), ([1], nil), ([7, 1], "is written as 0700"), ([1, 2, 3], "but checking valid"),
    ] as [([UInt8], String?)])
  func aCodecIsHeldToItself(bytes: [UInt8], finding: String?) {
    let result = Result {
      try bytes.withExactCopy(Pair.checks(version: 0, hasRespelledParts: false).check)
    }
    #expect(
      result.failure.map { "\($0)".contains(finding ?? "nothing") } == finding.map { _ in true })
  }

  @Test(arguments: [(0, false), (4, false), (.max, true)])
  func onlyWhatGrowsOnEveryRunIsALeak(growingRuns: Int, isLeak: Bool) {
    var blocks = 0
    let result = Result {
      try LeakCheck { blocks }.watch { if blocks < growingRuns { blocks += 1 } }
    }
    #expect((result.failure != nil) == isLeak)
  }

  @Test func stretchingLandsOnBothSidesOfEachEdgeOfALength() {
    var mutation = Mutation(seed: 1) { $0 }
    mutation.room = .max
    let sizes = Set((0..<4000).map { _ in mutation.edgeSize() })
    mutation.room = 600
    let small = Set((0..<4000).map { _ in mutation.edgeSize() })
    #expect(sizes.isSuperset(of: [16383, 16384, 65535, 65536]))
    #expect(small.isSuperset(of: [127, 128, 254, 255, 256]) && small.allSatisfy { $0 <= 600 })
  }

  @Test func largeInputsTakeOnlyAPartOfTheBytes() {
    var (budget, large) = (SizeBudget(), 0)
    for _ in 0..<100_000 {
      let size = min(budget.room, 65536) > 600 ? 65536 : 32
      if size > 32 { large += size }
      budget.note(size: size, blocks: 0)
    }
    #expect((65536..<100_000 * 32 / 2).contains(large))
  }

  @Test func aMessageIsCutAtEachPlace() {
    let cuts = (0..<200).flatMap { ([UInt8($0)] + repeatElement(0, count: 39)).cuttings }
    #expect(cuts.allSatisfy { $0.joined().count == 40 })
    #expect(Set(cuts.filter { $0.count == 2 }.map(\.[0].count)).isSuperset(of: 1..<40))
  }
}
