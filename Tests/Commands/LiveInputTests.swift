import Foundation
import Testing
import WirejigTestSupport

struct LiveInputTests {
  /// The pipe stays open throughout, so a report that waited for its end would never come.
  @Test(arguments: [false, true])
  func faultsComeAsTheyArriveAndCtrlCSumsUp(isCapture: Bool) throws {
    let (process, input, output) = (Process(), Pipe(), Pipe())
    (process.executableURL, process.arguments) = (Program.url, ["validate", "-"])
    (process.standardInput, process.standardOutput) = (input, output)
    let capture = Conversation(hasHandshake: false, [.client(publish("cedalo/x", "{,}"))]).bytes
    var text = ""
    func read(until marker: String) {
      while !text.contains(marker) {
        let data = output.fileHandleForReading.availableData
        guard !data.isEmpty else { return }
        text += String(decoding: data, as: UTF8.self)
      }
    }
    try process.runToEnd {
      input.fileHandleForWriting.write(Data(isCapture ? capture : Array("cedalo/x {,}\n".utf8)))
      read(until: "error: ")
      process.interrupt()
      read(until: "interrupted, 1 invalid")
    }
    #expect(text.hasSuffix("1 message checked until interrupted, 1 invalid\n"))
    #expect(process.terminationReason == .exit && process.terminationStatus == 1)
  }

  @Test func aClosedPipeEndsTheRunWithoutAPass() throws {
    // Long lines, as the program works through all that one read brings.
    let line = "00 # " + String(repeating: "x", count: 200)
    let endless =
      "yes '\(line)' 2>/dev/null | wirejig validate --as Wearable.Command@v1 --format jsonl -"
    let run = try Program.shell("{ \(endless); echo \"status $?\" >&2; } | head -n 1")
    #expect(try run.records.count == 1 && run.errors.hasSuffix("the output was closed\nstatus 3\n"))
  }

  @Test(arguments: [SIGINT, SIGTERM])
  func onlyCtrlCIsANormalEndOfAPipe(signal: Int32) throws {
    let (process, input, output) = (Process(), Pipe(), Pipe())
    process.executableURL = Program.url
    process.arguments = ["validate", "--as=BLE.BatteryLevel", "--format=jsonl", "-"]
    (process.standardInput, process.standardOutput, process.standardError) = (input, output, output)
    try process.runToEnd {
      input.fileHandleForWriting.write(Data("0x50\n0x51\n".utf8))
      _ = output.fileHandleForReading.availableData
      kill(process.processIdentifier, signal)
    }
    #expect(process.terminationStatus == (signal == SIGINT ? 0 : 3))
  }
}
