import Testing
import WirejigArchive
import WirejigProcesses
import WirejigTestSupport

@testable import WirejigFuzzing

struct FindingTests {
  /// A real libFuzzer program in C, which builds in a moment. It fails on any input with a `!`.
  private static let source = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    int LLVMFuzzerInitialize(int *count, char ***words) {
      const char *last = (*words)[*count - 1];
      if (!strcmp(last, "--seeds")) puts("6162636465666768216162636465666768");
      if (!strcmp(last, "--seeds") || !strcmp(last, "--dictionary")) exit(0);
      return 0;
    }
    int LLVMFuzzerTestOneInput(const char *bytes, size_t count) {
      if (!memchr(bytes, '!', count)) return 0;
      fputs("Fatal error: too loud\\n", stderr);
      abort();
    }
    """

  @Test(.enabled(if: Inputs.uses(program: "clang")))
  func aFindingIsMinimisedSavedAndReplays() throws {
    try Inputs.withScratchFolder { url in
      let (folder, program) = (url.path, "\(url.path)/loud")
      try Disk.replace("\(program).c", with: Self.source.utf8)
      let build = try Subprocess.run(
        ["clang", "-fsanitize=fuzzer", "\(program).c", "-o", program], log: "\(folder)/log")
      try #require(build.succeeded, "\(build.output)")

      var campaign = Campaign(
        Fuzzer(program: program), store: CorpusStore("\(folder)/corpus"),
        scratch: "\(folder)/scratch")
      var lines: [String] = []
      (campaign.length, campaign.say) = (.runs(100), { lines.append($0) })
      let failed = try campaign.run(["loud"], findings: "\(folder)/found") { "again \($0) \($1)" }

      let saved = try Disk.files(in: "\(folder)/found").map { "\(folder)/found/\($0)" }
      #expect(try failed == 1 && saved.map { try Disk.text($0) } == ["!"])
      #expect(lines.contains("  too loud"))
      #expect(lines.contains("  saved 1 byte; replay with: again loud \(saved.first ?? "")"))
      #expect(try !campaign.replay(saved, in: "loud"))
    }
  }
}
