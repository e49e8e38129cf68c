import Testing
import WirejigArchive
import WirejigLean
import WirejigProcesses
import WirejigTestSupport

@testable import WirejigFuzzing

struct FindingTests {
  /// A real libFuzzer program in C, which builds in a moment. It fails on any input with a `!`.
  private static let source = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>

    int LLVMFuzzerTestOneInput(const char *bytes, size_t count) {
      if (!memchr(bytes, '!', count)) return 0;
      fputs("Fatal error: too loud\\n", stderr);
      abort();
    }
    """

  private final class Seeds: FuzzTarget {
    var dictionary: [[UInt8]] { [] }
    func seeds() -> [[UInt8]] { words("abcdefgh!abcdefgh") }
    func check(_ input: UnsafeRawBufferPointer) {}
    func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] { input }
  }

  @Test(.enabled(if: Inputs.uses(program: "clang")))
  func aFindingIsMinimisedSavedAndReplays() throws {
    try Inputs.withScratchFolder { url in
      let (folder, program) = (url.path, "\(url.path)/loud")
      try Disk.replace("\(program).c", with: Self.source.utf8)
      let build = try Subprocess.run(
        ["clang", "-fsanitize=fuzzer", "\(program).c", "-o", program], log: "\(folder)/log")
      try #require(build.succeeded, "\(build.output)")

      let campaign = Campaign(store: CorpusStore("\(folder)/corpus"), scratch: "\(folder)/scratch")
      { _, _ in program }
      let trial = Trial("loud", Seeds(), entry: Module("None", imports: [], files: [:]), from: [])
      var lines: [String] = []
      (campaign.length, campaign.say) = (.runs(100), { lines.append($0) })
      (campaign.findings, campaign.replayCommand) = ("\(folder)/found", { "again \($0) \($1)" })
      let failed = try campaign.run([trial])

      let saved = try Disk.files(in: "\(folder)/found").map { "\(folder)/found/\($0)" }
      #expect(try failed == 1 && saved.map { try Disk.text($0) } == ["!"])
      #expect(lines.contains("  too loud"))
      #expect(lines.contains("  saved 1 byte; replay with: again loud \(saved.first ?? "")"))
      #expect(try !campaign.replay(saved, in: trial))
    }
  }
}
