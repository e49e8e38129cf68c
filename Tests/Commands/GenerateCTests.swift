import Foundation
import Testing
import WirejigTestSupport

struct GenerateCTests {
  @Test func oneVersionLeavesNoTraceOfTheOthers() throws {
    try Inputs.withScratchFolder { folder in
      func header(of spec: String) throws -> String {
        try Program.shell(
          "wirejig generate c \(spec) --output . >log; cat Wearable.wire.h", in: folder
        ).output
      }
      let (all, first) = (try header(of: "Wearable"), try header(of: "Wearable@v1"))
      #expect(all.contains("WEARABLE_COMMAND_SHUTDOWN") && all.contains("wearable_version version"))
      #expect(!first.contains("SHUTDOWN") && !first.contains("wearable_version"))
      #expect(first.contains("#define WEARABLE_COMMAND_MAX_SIZE 2\n"))
      #expect(first.contains(#"WEARABLE_COMMAND_UUID "abc00001-a0b1-ffff-1234-1a2b3dd11002""#))
    }
  }

  @Test(arguments: [
    ("c Wearable@v3", "v3"), ("swift Wearable@v1", "only C"),
    ("c a.wire b.wire", "same names in C"),
    ("kotlin Wearable --package 1st", "no name for a package"),
    ("python Wearable --package ../up", "no name for a package"),
    ("typescript Wearable --package wire", "only Kotlin and Python"),
    ("wireshark Wearable --adapter", "only a codec"),
  ])
  func whatCannotBeGeneratedIsRefused(operands: String, cause: String) throws {
    let run = try Program.run(
      ["generate", "--output", "out"] + operands.split(separator: " ").map(String.init),
      files: ["a.wire": "protocol My_Lamp {}\n", "b.wire": "protocol Mylamp {}\n"])
    #expect(run.status == 2 && run.output.isEmpty && run.errors.contains(cause))
  }

  @Test(.enabled(if: Inputs.uses(program: "cmake"))) func theGuidesFirmwareBuildsAndRuns() throws {
    let page = try String(
      contentsOf: Inputs.repository.appendingPathComponent("docs/guide/firmware.md"),
      encoding: .utf8)
    func block(_ language: String) -> String { blocks(language, in: page)[0] }
    try Inputs.withScratchFolder { folder in
      try Data(block("cmake").utf8).write(to: folder.appendingPathComponent("CMakeLists.txt"))
      try Data(block("c").utf8).write(to: folder.appendingPathComponent("main.c"))
      let spec = Inputs.repository.path + "/Tests/Examples/App/Sources/Tutorial/Kettle.wire"
      let run = try Program.shell(
        "cp '\(spec)' . && CFLAGS='-Wall -Wextra -Werror' cmake -B build >log && cmake --build build >log && build/kettle",
        in: folder)
      #expect(run.errors + run.output == block("text"))
    }
  }
}
