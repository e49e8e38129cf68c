import Foundation
import Testing
import WirejigTestSupport

@Suite(.enabled(if: Inputs.uses(program: "git"))) struct CompatGateTests {
  private static let lamp =
    "protocol Lamp { versions v1 }\nimport Parts\nbinary struct M { a: Parts.Level }\n"
  private static let parts = "protocol Parts {}\nbinary alias Level = u8 @unit(\"%\")\n"

  /// Commits two specs, and runs a shell line after that.
  private func after(_ edit: String, run arguments: String = "--against HEAD specs") throws
    -> Program.Run
  {
    try Inputs.withScratchFolder { folder in
      let specs = folder.appendingPathComponent("specs")
      try FileManager.default.createDirectory(at: specs, withIntermediateDirectories: true)
      try Data(Self.lamp.utf8).write(to: specs.appendingPathComponent("my lamp.wire"))
      try #require(Self.parts.data(using: .utf16)).write(
        to: specs.appendingPathComponent("parts.wire"))
      let commit =
        "git add -A && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm specs"
      let line =
        "git init -q 2>/dev/null && \(commit) && \(edit.replacing("COMMIT", with: commit)) && wirejig compat \(arguments)"
      return try Program.shell(line, in: folder)
    }
  }

  @Test func specsThatMeanTheSamePass() throws {
    #expect(
      try after("echo '// a note' >> 'specs/my lamp.wire'").output
        == "against HEAD: compatible (2 comparisons)\n")
    #expect(
      try after("mv specs/parts.wire specs/shared.wire").output
        == "against HEAD: compatible (2 comparisons)\n")
    #expect(
      try after("mv specs wire && cd wire", run: "--against HEAD .").output
        == "against HEAD: compatible (2 comparisons)\n")
  }

  @Test func anImportIsTakenAsTheCommitHadIt() throws {
    let run = try after(
      #"printf 'protocol Parts {}\nbinary alias Level = u8 @unit("lx")' > specs/parts.wire"#,
      run: "--against HEAD 'specs/my lamp.wire'")
    #expect(
      run.status == 1 && run.output.contains("a is 0 % to v1 at HEAD and 0 lx to v1 now"),
      "\(run.output)\(run.errors)")
    #expect(run.output.contains(#"put @breaks("the reason") on"#))
  }

  @Test func aSubfolderCountsAndAnnotationsStartAtTheRoot() throws {
    let edit =
      #"mkdir specs/more && printf 'protocol Fan {}\nbinary alias F = u8' > specs/more/fan.wire && COMMIT && cd specs"#
    let run = try after(
      edit + #" && printf 'protocol Fan {}\nbinary alias F = i8' > more/fan.wire"#,
      run: "--against HEAD --format github .")
    #expect(
      run.status == 1 && run.output.hasPrefix("::error file=specs/more/fan.wire,line=2,"),
      "\(run.output)\(run.errors)")
    #expect(
      try after(edit + " && rm -r more", run: "--against HEAD .").output.contains(
        "the protocol is gone"))
  }

  @Test func aDeliberateBreakPassesAndIsShown() throws {
    let run = try after(
      #"echo 'protocol Lamp {} binary struct M @breaks("signed") { a: i8 }' | sed 's/} b/}\nb/' > 'specs/my lamp.wire'"#
    )
    #expect(
      run.status == 0 && run.output.contains("deliberate: signed"), "\(run.output)\(run.errors)")
    #expect(run.output.contains("backward  breaking"))
  }

  @Test func aSpecThatIsGoneBreaksAndANewOneIsNoted() throws {
    let run = try after("rm 'specs/my lamp.wire' && echo 'protocol Fan {}' > specs/fan.wire")
    #expect(
      run.status == 1 && run.output.contains("[version-removed]")
        && run.output.contains("Fan did not exist at HEAD"), "\(run.output)")
  }

  @Test(arguments: [
    ("true", "--against nowhere specs", "has no commit named 'nowhere'"),
    ("true", "--against=--all specs", "has no commit named '--all'"),
    ("true", "--against HEAD spec", "cannot read spec"),
    (
      "rm -rf .git && export GIT_CEILING_DIRECTORIES=$PWD/..", "--against HEAD specs",
      "to be in a git repository"
    ),
    (
      "cp specs/parts.wire p && echo 'protocol Parts {} oops' > specs/parts.wire && COMMIT && mv p specs/parts.wire",
      "--against HEAD specs", "HEAD:specs/parts.wire:1:19"
    ),
  ])
  func aFaultNamesItsCause(edit: String, arguments: String, cause: String) throws {
    let run = try after(edit, run: arguments)
    #expect(run.status == 2 && run.errors.contains(cause), "\(run.errors)")
  }
}
