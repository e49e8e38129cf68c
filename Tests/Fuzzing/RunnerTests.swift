import Testing
import WirejigArchive
import WirejigFuzzRunner
import WirejigFuzzing

struct RunnerTests {
  private static let generated = Result {
    Module("Fixtures", generating: try Checkout.fixtures()).files
  }

  @Test(arguments: Plant.all)
  func everyPlantStillFitsTheCode(plant: Plant) throws {
    let text = try Self.generated.get()[plant.file] ?? Disk.text("\(Checkout.root)/\(plant.file)")
    #expect(try plant.applied(to: text) != text)
    #expect(throws: FuzzError.self) { try plant.applied(to: "other code") }
  }

  @Test(arguments: [
    ("mqt", "'mqtt'"), ("--secnds 5", "'--seconds'"), ("--jobs 0", "from 1 up"),
    ("--seconds", "needs a value"), ("--list --planted", "one thing"),
    ("--replay a", "one target"), ("--update --fresh", "drop the stored corpus"),
    ("--update --lean", "drop the stored corpus"),
  ])
  func wrongUsageNamesTheWayOut(line: String, advice: String) {
    let error = #expect(throws: FuzzError.self) {
      try Options(line.split(separator: " ").map(String.init), known: ["json", "mqtt"])
    }
    #expect(error?.description.contains(advice) == true)
  }

  @Test func aFailedRunIsSummedUp() {
    let log = RunLog(
      """
      #31\tINITED cov: 410 ft: 900 corp: 20/300b exec/s: 0 rss: 60Mb
      #2048\tpulse  cov: 455 ft: 1200 corp: 41/900b lim: 8192 exec/s: 1024 rss: 70Mb
      FINDING: a cov: 7 #9
      SUMMARY: libFuzzer: deadly signal
      artifact_prefix='a/'; Test unit written to a/crash-1f
      stat::number_of_executed_units: 2100
      """)
    #expect(log.executions == 2100 && log.edges == 455 && !log.wasInterrupted)
    #expect(log.cause == "a cov: 7 #9" && log.artifact == "a/crash-1f")
  }

  @Test func coverageOfGeneratedCodeCountsItsDecodersAlone() {
    let generated = """
      struct A {
        init(parsing input: inout ByteReader) throws(DecodeError) {
          a = try input.byte()
        }
        func write() {}
      }
      """
    let coverage = LineCoverage(
      lcov: """
        SF:/x/Sources/Codecs/A.wire.swift
        DA:2,5
        DA:3,0
        DA:4,5
        DA:5,0
        SF:/x/Sources/Core/B.swift
        DA:1,10
        SF:/x/Sources/Toolkit/Compiler/C.swift
        DA:1,0
        """,
      sources: [
        "Sources/Codecs/A.wire.swift": generated, "Sources/Core/B.swift": "",
        "Sources/Toolkit/Compiler/C.swift": "",
      ])
    #expect(
      coverage.parts.map(\.count.description) == [
        "100.0%  1 of 1", "66.6%   2 of 3", "0.0%    0 of 0",
      ])
  }
}
