import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// What each planted fault in valve.c does is plain from its line there.
@Suite(.enabled(if: Inputs.uses(program: "clang"))) struct ConformTests {
  private static let folder = Inputs.repository.path + "/Tests/Fixtures/Parsers"

  private func run(_ line: String) throws -> Program.Run {
    try Inputs.withScratchFolder { scratch in
      try Program.shell(
        "cp \(Self.folder)/* . && clang -std=c99 -Wall -Wextra -Werror -DADAPTER valve.c -o valve && \(line)",
        in: scratch)
    }
  }

  /// The questions are counted and not timed, so that a busy machine asks the same ones.
  private let conform = "wirejig conform valve.wire --runs 3000 --timeout 3000"

  @Test func aRightParserPasses() throws {
    let result = try run("\(conform) -- ./valve")
    #expect(result.status == 0 && result.output.hasSuffix("nothing found\n"), "\(result)")
  }

  @Test(arguments: [
    ("padding", "wrongly-refused", ""), ("reserved", "wrongly-refused", ""),
    ("range", "wrongly-accepted", "found 101"),
    ("overflow", "wrongly-accepted", "pulses"), ("magic", "wrongly-accepted", "wrong-constant"),
    ("trailing", "wrongly-accepted", "trailing-bytes"),
    ("checksum", "wrongly-accepted", "bad-checksum"),
    ("order", "misread", "seconds"), ("sign", "misread", "offset"), ("abort", "crash", "signal 6"),
    ("print", "garbled", "empty name"), ("loop", "hang", "does not answer"),
  ])
  func aPlantedFaultIsFound(bug: String, kind: String, words: String) throws {
    let result = try run("BUG=\(bug) \(conform) --format json -- ./valve")
    let findings = try result.records.flatMap { $0["findings"]?.elements ?? [] }
    #expect(result.status == 1 && Set(findings.map { $0.text("kind") }) == [kind], "\(result)")
    #expect(findings.contains { words.isEmpty || $0.text("text").contains(words) }, "\(result)")
  }

  @Test func aFindingIsReplayedByItsCommand() throws {
    let result = try run("export BUG=range; \(conform) -- ./valve | sed -n 's/^  replay: //p' | sh")
    #expect(result.status == 1 && result.output.hasSuffix("1 answer, 1 finding\n"), "\(result)")
  }

  @Test func otherBytesWrittenBackAreAFinding() throws {
    let adapter = "sh -c 'while read line; do echo ok 013200f0; done'"
    let result = try Program.shell(
      "wirejig conform \(Program.lamp) --as Lamp.Command@v1 --replay 01320f00 --format junit -- \(adapter)"
    )
    #expect(result.status == 1 && result.output.contains("written-differently"), "\(result)")
  }

  @Test func theSanitizerShowsAnOverread() throws {
    let fuzz =
      "wirejig fuzz valve.wire --against valve.c --as Valve.Frame --cache cache --replay a5"
    let (right, wrong) = (try run(fuzz), try run("BUG=overread \(fuzz)"))
    #expect(
      right.status == 0 && wrong.status == 1 && wrong.output.contains("heap-buffer-overflow"),
      "\(right) \(wrong)")
  }

  @Test(arguments: ["", "leak"]) func aSearchRunsToItsEndAndSeesALeak(bug: String) throws {
    let result = try run(
      "BUG=\(bug) wirejig fuzz valve.wire --against valve.c --as Valve.Frame --cache cache --seconds 5"
    )
    #expect(result.status == (bug.isEmpty ? 0 : 1), "\(result)")
    #expect(
      result.output.contains(bug.isEmpty ? "edges of the parser, nothing found" : "leaked"),
      "\(result)")
  }

  @Test(arguments: [("c", "", 0), ("c", "magic", 1), ("python", "", 0), ("python", "magic", 1)])
  func theManualsAdaptersWork(language: String, bug: String, status: Int32) throws {
    let code =
      "sed -n '/^```\(language)$/,/^```$/{/```/d;p;/^}/q}' \(Inputs.repository.path)/docs/conformance.md"
    let build =
      language == "c"
      ? "(echo '#include \"valve.c\"'; \(code)) | clang -std=c99 -Wall -Werror -Dparse=wirejig_accepts -xc - -o adapter"
      : """
      clang -shared -fPIC valve.c -o valve.so
      (echo '#!/usr/bin/env python3
      import ctypes, sys
      accepts = ctypes.CDLL("./valve.so").wirejig_accepts
      accepts.restype = ctypes.c_bool
      def parse(data):
          if not accepts(data, ctypes.c_size_t(len(data))): raise ValueError'; \(code)) >adapter; chmod +x adapter
      """
    let result = try run("\(build) && BUG=\(bug) \(conform) --as Valve.Frame -- ./adapter")
    #expect(
      result.status == status
        && result.output.contains(status == 0 ? "nothing found" : "wrongly-accepted"), "\(result)")
  }

  @Test(arguments: [
    ("int f( {", "\nbad.c:1:8: error"), ("int f(void);", "must define bool wirejig_accepts"),
  ])
  func aParserThatDoesNotBuildIsExplained(source: String, words: String) throws {
    let result = try run(
      "echo '\(source)' >bad.c; wirejig fuzz valve.wire --against bad.c --as Valve.Frame --cache cache"
    )
    #expect(
      result.status == 2 && result.errors.contains(words) && result.errors.count < 2000, "\(result)"
    )
  }

  @Test func unusualSamplesAreValidButNotAsWeWriteThem() throws {
    let result = try run(
      "wirejig sample --spec valve.wire --as Valve.Frame --unusual --count 30 | tr -d ' ' | tee all | sed 's/^/a b /' | ./valve | cut -c1-2 | uniq -c; grep -c '^a50501..[^0]\\|^a50501...[^0]' all"
    )
    let words = result.output.split(whereSeparator: \.isWhitespace)
    #expect(words.prefix(2) == ["30", "ok"] && words.count == 3 && words.last != "0", "\(result)")
  }
}
