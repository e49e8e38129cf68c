#if os(Linux) || os(macOS)
  import Foundation
  import Testing
  import WirejigCore
  import WirejigTestSupport

  @Suite(.enabled(if: Inputs.usesShared && Inputs.uses(program: "tar")))
  struct JSONSuiteTests {
    private func files() throws -> [(name: String, bytes: Data)] {
      try Inputs.withScratchFolder { scratch in
        let program: URL = try #require(Inputs.program("tar"))
        let archive = Inputs.sharedPath("data/json/test_parsing.tar.gz")
        let tar = try Process.run(program, arguments: ["-xzf", archive, "-C", scratch.path])
        tar.waitUntilExit()
        try #require(tar.terminationStatus == 0)
        let folder = scratch.appendingPathComponent("test_parsing")
        return try FileManager.default.contentsOfDirectory(atPath: folder.path).map { name in
          (name, try Data(contentsOf: folder.appendingPathComponent(name)))
        }
      }
    }

    @Test func everyFileOfJSONTestSuiteGetsItsVerdict() throws {
      var counts: [Substring: Int] = [:]
      for (name, bytes) in try files() {
        counts[name.prefix(2), default: 0] += 1
        let error = syntaxFault(in: bytes)
        #expect(syntaxFault(in: bytes, keepsValues: false) == error, "\(name)")
        if name.hasPrefix("y_") { #expect(error == nil, "\(name)") }
        if name.hasPrefix("n_") { #expect(error != nil, "\(name)") }
        guard error == nil else { continue }
        let value = try JSONValue(decoding: bytes)
        #expect(try JSONValue(decoding: try value.encoded()) == value, "\(name)")
      }
      #expect(counts == ["y_": 95, "n_": 188, "i_": 35])
    }
  }
#endif
