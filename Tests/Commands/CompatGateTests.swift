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

  /// `bus` prints a spec in a byte order.
  private static let bus =
    #"bus() { printf 'protocol Bus { byteOrder %s }\nbinary struct M { a: u16 }\n' "$1"; }"#

  @Test(arguments: [
    ("bus big > specs/a.wire", "rm specs/a.wire && mkdir new && bus $1 > new/b.wire", "new"),
    (
      "bus big > specs/a.wire", "echo 'protocol Fan {}' > specs/a.wire && bus $1 > specs/b.wire",
      "specs/b.wire"
    ),
    (
      "bus big > specs/a.wire", "mv specs/parts.wire specs/a.wire && bus $1 > specs/parts.wire",
      "specs"
    ),
    ("bus big > specs/a.wire", "mkdir new && bus $1 > new/b.wire", "new"),
    ("bus big > bus.txt", "bus $1 > bus.txt", "bus.txt"),
    ("bus big > bus.txt", "rm bus.txt && bus $1 > specs/b.wire", "specs"),
    ("bus big > specs/a.wire", "rm specs/a.wire && bus $1 > spec", "spec"),
    ("mkdir real && bus big > real/a.wire && ln -s real link", "bus $1 > real/a.wire", "link"),
    (
      "mkdir real && bus big > real/a.wire && ln -s ../real specs/link", "bus $1 > real/a.wire",
      "specs"
    ),
    ("bus big > bus.txt && ln -s ../bus.txt specs/a.wire", "bus $1 > bus.txt", "specs"),
    (
      "mkdir one two && bus big > one/a.wire && bus $1 > two/a.wire && ln -s one link",
      "rm link && ln -s two link", "link"
    ),
    (
      "bus big > specs/a.wire", "bus $1 > specs/a.wire && cd specs && export GIT_DIR=$PWD/../.git",
      "../specs/./"
    ),
    // A fixture and a page have other forms of the protocol.
    (
      "bus big > specs/a.wire && bus little > fixture.wire && (echo '# Bus' && bus little) > notes.md",
      "rm specs/a.wire && mkdir new && bus $1 > new/b.wire", "new"
    ),
    (
      "git init -q sub 2>/dev/null && cd sub && bus big > a.wire && COMMIT && cd .. && git submodule --quiet add ./sub",
      "cd sub && bus $1 > a.wire && echo >> a.wire && COMMIT && cd ..", "sub"
    ),
  ])
  func theEarlierCopyIsFoundByItsProtocol(before: String, edit: String, operand: String) throws {
    for (order, status) in [("big", Int32(0)), ("little", 1)] {
      let run = try after(
        "\(Self.bus) && set \(order) && \(before) && COMMIT && \(edit)",
        run: "--against HEAD \(operand)")
      #expect(
        run.status == status && !run.output.contains("Bus did not exist"),
        "\(run.output)\(run.errors)")
      #expect(run.output.contains("[byte-order-changed]") == (status == 1))
    }
  }

  @Test(arguments: [
    ("mv specs wire && rm 'wire/my lamp.wire'", "wire"),
    ("mv specs real && ln -s real specs && COMMIT && rm 'real/my lamp.wire'", "specs"),
    ("echo 'protocol A {}' > spec && COMMIT && echo 'protocol B {}' > spec", "spec"),
  ])
  func aProtocolThatVanishesBreaks(edit: String, operand: String) throws {
    let run = try after(edit, run: "--against HEAD \(operand)")
    #expect(
      run.status == 1 && run.output.contains("the protocol is gone"), "\(run.output)\(run.errors)")
  }

  @Test func anImportIsFoundWhereItWas() throws {
    let run = try after(
      #"mkdir lib && mv specs/parts.wire lib && COMMIT && rm -r lib && printf 'protocol Parts {}\nbinary alias Level = i8' > specs/p.wire"#,
      run: "--against HEAD 'specs/my lamp.wire'")
    #expect(run.status == 1 && run.output.contains("Lamp.M a"), "\(run.output)\(run.errors)")
  }

  @Test(arguments: ["api", "compat"]) func aCheckWithoutItsBaselineFails(script: String) throws {
    let scripts = Inputs.repository.appendingPathComponent(".ci").path
    let run = try Inputs.withScratchFolder {
      try Program.shell("cp -R '\(scripts)' . && git init -q 2>/dev/null && .ci/\(script)", in: $0)
    }
    #expect(run.status == 1 && run.errors.contains("lacks the commit"), "\(run.errors)")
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
