#if os(Linux) || os(macOS)
  import Foundation
  import Testing

  struct ColorTests {
    private static let commands = [
      ["decode", "--as=Wearable.Response@v1", "02 50 f1 53"],
      ["validate", Program.sample("phone-app.pcap")],
    ]

    /// What the program writes to a pseudo-terminal. It must fit the terminal's buffer.
    private func screen(_ arguments: [String], _ environment: [String: String]) throws -> String {
      var (main, side): (Int32, Int32) = (0, 0)
      try #require(openpty(&main, &side, nil, nil, nil) == 0)
      defer { for descriptor in [main, side] { close(descriptor) } }
      let process = Process()
      (process.executableURL, process.arguments) = (Program.url, arguments)
      process.environment = ["TERM": "xterm"].merging(environment) { $1 }
      process.standardOutput = FileHandle(fileDescriptor: side)
      try process.runToEnd()
      // A last byte of our own says that all before it has come through.
      try #require(write(side, [0] as [UInt8], 1) == 1)
      var (shown, byte) = ([UInt8](), UInt8(0))
      while read(main, &byte, 1) == 1, byte != 0 { if byte != 0x0D { shown.append(byte) } }
      return String(decoding: shown, as: UTF8.self)
    }

    @Test(arguments: commands)
    func aTerminalGetsTheSameTextInColor(command: [String]) throws {
      let plain = try Program.run(command).output
      #expect(!plain.contains("\u{1B}"))
      for environment in [[:], ["NO_COLOR": ""]] {
        let shown = try screen(command, environment)
        #expect(shown.contains("\u{1B}[1;31minvalid\u{1B}[0m"))
        #expect(
          shown.replacingOccurrences(of: "\u{1B}\\[[0-9;]*m", with: "", options: .regularExpression)
            == plain)
      }
      for environment in [["NO_COLOR": "1"], ["TERM": "dumb"]] {
        #expect(try screen(command, environment) == plain)
      }
    }

    @Test func jsonHasNoColorEvenOnATerminal() throws {
      let command = Self.commands[0] + ["--format=json"]
      #expect(try screen(command, [:]) == Program.run(command).output)
    }
  }
#endif
