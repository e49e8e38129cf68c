import Foundation
import Testing
import WirejigTestSupport

/// No command replaces what is not plainly its own, or reads what it is writing.
struct FileSafetyTests {
  private func shell(_ script: String) throws -> Program.Run {
    try Inputs.withScratchFolder {
      try Program.shell("mkdir in; echo 1 >in/a; cp '\(Program.lamp)' .\n\(script)", in: $0)
    }
  }

  @Test(arguments: [
    ("echo capture >x", "corpus pack in x", "is no corpus that wirejig packed"),
    ("tar -czf x in lamp.wire", "corpus pack in x", "is no corpus that wirejig packed"),
    ("wirejig corpus pack in x; mkdir none", "corpus pack none x", "holds no files"),
    ("echo capture >x", "corpus add x --whole in/a", "is no corpus"),
    ("tar -czf x in lamp.wire", "corpus add x --whole in/a", "is no corpus"),
    (
      "wirejig corpus pack in x; mkdir none; : >none/.DS_Store", "corpus pack none x",
      "holds no files"
    ),
    ("mv in/a in/x; wirejig corpus pack in c; echo mine >x", "corpus unpack c .", "other content"),
  ])
  func aCorpusCommandLeavesOtherFilesAlone(setUp: String, command: String, cause: String) throws {
    let run = try shell("\(setUp); cp x copy; wirejig \(command); [ $? = 2 ] && cmp x copy")
    #expect(run.status == 0 && run.errors.contains(cause), "\(run)")
  }

  @Test func runsThatAddAtOnceLoseNothing() throws {
    let run = try shell(
      """
      for n in 1 2 3 4 5 6; do echo $n >s$n; wirejig corpus add c --whole s$n >/dev/null & done; wait
      wirejig corpus list c | wc -l | tr -d ' '
      """)
    #expect(run.output == "6\n", "\(run)")
  }

  @Test func anArchiveKeepsItsModeAndItsLink() throws {
    let run = try shell(
      """
      wirejig corpus pack in real >/dev/null; chmod 600 real; ln -s real link
      wirejig corpus add link --whole lamp.wire >/dev/null
      [ -L link ] && ls -l real | cut -c1-10; wirejig corpus list real | wc -l | tr -d ' '
      """)
    #expect(run.output == "-rw-------\n2\n", "\(run)")
  }

  @Test(arguments: [
    ("swift", "Lamp.wire.swift"), ("markdown", "Lamp.md"),
    ("json-schema", "Lamp.State.v2.schema.json"),
  ])
  func generateReplacesOnlyWhatItWrote(kind: String, file: String) throws {
    let generate = "wirejig generate \(kind) lamp.wire --output out"
    let refused = try shell("mkdir out; echo mine >out/\(file); \(generate); cat out/*")
    #expect(refused.output == "mine\n" && refused.errors.contains("wirejig did not write it"))
    let again = try shell(
      "\(generate) >/dev/null; sed 's/level/depth/g' lamp.wire >l; mv l lamp.wire; \(generate)")
    #expect(again.status == 0 && again.output.contains("wrote out/\(file)"), "\(again)")
  }

  @Test(arguments: [">in/report", "| tee in/report >/dev/null"])
  func aReportInTheFolderIsNotReadWithoutEnd(redirection: String) throws {
    let run = try shell(
      """
      ulimit -f 20000; yes '{"aps":{}}' | head -n 1000 >in/a; : >in/report
      wirejig validate --format jsonl in \(redirection); wc -l <in/report
      """)
    let lines = try #require(Int(run.output.filter(\.isNumber)))
    #expect(redirection.hasPrefix(">") ? lines == 1000 : (1000...2001).contains(lines))
  }

  @Test func aLineEndInAFilesNameIsEscaped() throws {
    let run = try Program.run(["check", "."], files: ["a\n::error::b.wire": "protocol"])
    #expect(run.output.hasPrefix(#"./a\n::error::b.wire:1:"#) && !run.output.contains("\n::"))
  }

  @Test func encodeAnswersEachLineBeforeTheNext() throws {
    let (process, input, output) = (Process(), Pipe(), Pipe())
    process.executableURL = Program.url
    process.arguments = ["encode", "--as=Wearable.Command@v1", "-"]
    (process.standardInput, process.standardOutput) = (input, output)
    var answers: [String] = []
    try process.runToEnd {
      for value in [#"{"readTemp":{}}"#, #""reset""#] {
        input.fileHandleForWriting.write(Data((value + "\n").utf8))
        answers.append(String(decoding: output.fileHandleForReading.availableData, as: UTF8.self))
      }
      try input.fileHandleForWriting.close()
    }
    #expect(answers == ["02\n", "01\n"])
  }
}
