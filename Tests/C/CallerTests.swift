import Testing
import WirejigAdapterSupport
import WirejigTestSupport

/// What a firmware engineer does with the code, beyond what an adapter does.
@Suite(.enabled(if: CBuild.isPossible)) struct CallerTests {
  @Test func theProgramsPassTheirChecks() throws {
    try CBuild.with(try CBuild.schemas(in: "Tests/C/Programs"), adapter: false) { build in
      let compiler = "\(CBuild.sanitized) -DWJ_FIELD_NAMES -I."
      try build.run("\(compiler) -c *.c")
      for (program, count) in ["streams": 13, "refusals": 26, "memory": 911] {
        let output = try build.run(
          "\(compiler) \(CBuild.sources)/Programs/\(program).c *.o; ./a.out")
        #expect(output == "\(count) checks\n", "\(program)")
      }
    }
  }

  @Test func itNeedsOnlyMemoryFunctionsAndHasNoState() throws {
    try CBuild.with(try CBuild.schemas(in: "Tests/Generated/Specs"), adapter: false) { build in
      try build.run("gcc -std=c99 -fno-pie -fno-stack-protector -r *.c -o all.o")
      let outside = try build.run("nm --undefined-only --just-symbols all.o")
      #expect(outside == "memcmp\nmemcpy\nmemmove\nmemset\n")
      #expect(try build.run("size all.o | awk 'END { print $2, $3 }'") == "0 0\n")
    }
  }

  /// Cedalo has rules that compare floats with each other.
  @Test(.enabled(if: CBuild.isComplete)) func onlyARuleOnFloatsLinksFloatingPoint() throws {
    try CBuild.with(try CBuild.schemas(in: "Specs"), adapter: false) { build in
      try build.compile(for: .cortexM0)
      let users = try build.run(
        "arm-none-eabi-nm -A *.o | grep -E '__aeabi_(c?[fd]|u?[il]2[fd])' | cut -d: -f1 | uniq")
      #expect(users == "Cedalo.wire.o\n")
    }
  }

  @Test func aHeaderRefusesAnImportThatHasChanged() throws {
    let texts = [
      "protocol Outer\nimport Inner@v1\nbinary struct M { inner: Inner.M }",
      "protocol Inner { versions v1, v2 }\nbinary struct M { a: u8 @scale(0.5) @removed(v2), a: u8 @scale(0.2) @since(v2) }",
    ]
    try CBuild.with(try CBuild.schemas(texts), adapter: false) { build in
      try build.run("gcc -fsyntax-only Outer.wire.c")
      let inner = try CBuild.schemas([texts[1]])
      inner[0].narrow(to: 1)
      try build.write(
        try CBuild.with(inner) { try $0.text(of: "Inner.wire.h") }, to: "Inner.wire.h")
      #expect(try build.run("! gcc -fsyntax-only Outer.wire.c").contains("with one command"))
    }
  }
}
