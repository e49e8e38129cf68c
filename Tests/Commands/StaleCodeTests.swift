import Testing
import WirejigTestSupport

struct StaleCodeTests {
  @Test func codeFromAnotherReleaseIsToldToBeGeneratedAgain() throws {
    let run = try Inputs.withScratchFolder { folder in
      try Program.shell(
        """
        echo 'protocol P {} binary struct A { a: u8 }' >p.wire
        wirejig generate swift p.wire --output .
        grep -v _coreRevision P.wire.swift >Stale.swift
        swiftc -typecheck -I '\(Program.folder.path)/Modules' \
          -I '\(Inputs.repository.path)/Sources/Vectors' Stale.swift
        """, in: folder)
    }
    #expect(run.status == 1)
    #expect(
      run.errors.contains("another release of Wirejig generated this code; generate it again"),
      "\(run)")
  }
}
