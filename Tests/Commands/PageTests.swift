import Foundation
import Testing
import WirejigCore

/// What the pages hold, read without a browser.
struct PageTests {
  private func data(in page: String) throws -> JSONValue {
    let start = try #require(page.range(of: #"type="application/json">"#)).upperBound
    let end = try #require(page.range(of: "</script>")).lowerBound
    return try JSONValue(decoding: Array(page[start..<end].utf8))
  }

  private func totals(of timeline: JSONValue?) -> [Int] {
    let bins =
      timeline?["bins"]?.elements.map { $0.elements.compactMap { Int($0.description) } } ?? []
    return (0..<3).map { column in bins.map { $0[column] }.reduce(0, +) }
  }

  @Test func aLongRunKeepsEveryFaultAndSaysWhatItLeftOut() throws {
    let lines = (1...6000).map { $0 % 100 == 0 ? "ff" : "50" }.joined(separator: "\n")
    let run = try Program.run(
      "validate", "--format=html", "--as=BLE.BatteryLevel", "--input=hex", "-", input: lines.utf8)
    let data = try data(in: run.output)
    let rows = data["rows"]?.elements.map(\.elements) ?? []
    #expect(rows.filter { $0[5] == 2 }.map { $0[3] } == (1...60).map { .integer(100 * $0) })
    #expect(run.status == 1 && rows.count < 2400)
    let leftOut = "\((6000 - rows.count) / 1000),\((6000 - rows.count) % 1000)"
    #expect(run.output.contains("\(leftOut) packets without faults were left out"))
    #expect(totals(of: data["timeline"]) == [6000, 0, 60] && data["timeline"]?["isTimed"] == false)
  }

  @Test func aFaultFarIntoAMessageIsInView() throws {
    let text = #"{"on":true,"pad":"\#(String(repeating: "x", count: 20_000))","level":"high"}"#
    let run = try Program.run(
      "validate", "--format=html", "--spec", Program.lamp, "--as=Lamp.State", "--strict", "-",
      input: text.utf8)
    #expect(run.output.contains(Hex.string(#""high""#.utf8)) && run.output.utf8.count < 50_000)
  }

  @Test func oneCaptureIsLaidOutByTimeAndSeveralByOrder() throws {
    let capture = Program.sample("phone-app.pcap")
    let one = try data(in: Program.run("validate", "--format=html", capture).output)
    #expect(one["timeline"]?["isTimed"] == true && totals(of: one["timeline"]) == [50, 0, 6])
    let run = try Program.run("validate", "--format=html", capture, capture, "no.pcap")
    let several = try data(in: run.output)["timeline"]
    #expect(several?["isTimed"] == false && totals(of: several) == [100, 0, 12])
    #expect(run.status == 2 && run.output.contains("1 file unreadable"))
  }

  @Test(arguments: [
    (["validate", "-"], 3), (["compat", "Cedalo"], 1), (["compat", "APNs"], 0),
    (["compat", "Cedalo@r3", "Cedalo@r4"], 0),
  ])
  func eachPageIsWholeAndRefersToNothingOutside(command: [String], status: Int) throws {
    let run = try Program.run(command + ["--format=html"])
    #expect(
      run.status == status && run.output.hasPrefix("<!DOCTYPE html>")
        && run.output.hasSuffix("</html>\n"))
    #expect(run.output.contains("default-src 'none'"))
    #expect(run.output.range(of: #"://|src=|url\(|@import"#, options: .regularExpression) == nil)
  }

  @Test func aSpecsTextStaysTextInCompatsPage() throws {
    let files = ["a", "<b>"].map { key in
      "protocol P {}\njson struct M { k: string = \"</p><script>\(key)\" }"
    }
    let run = try Program.run(
      ["compat", "--format=html", "old.wire", "new.wire"],
      files: ["old.wire": files[0], "new.wire": files[1]])
    #expect(run.output.contains("&lt;/p&gt;&lt;script&gt;") && !run.output.contains("<script"))
  }
}
