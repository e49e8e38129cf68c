import Foundation
import Testing
import WirejigCore

/// Messages past the size at which values are abridged and fields left out, and faults that repeat.
struct LargeInputTests {
  private static let spec = """
    protocol P { byteOrder big }
    binary union Item: u8 { a: u8, b, c }
    binary struct Items {
      n: u16 = count(items)
      items: [Item]
      tail: bytes
      require unique(items, except: [a]) && contains(items, b) && count(tail) == 2 * count(items)
    }
    binary struct Keyed { values: [u8] @size(6000), key: string @secret, check: u8 = sum(values...key) }
    json struct Map { byName: [string: u8], ids: [u32]
      require count(byName) == count(ids) && unique(ids)
    }
    json struct Keys { a: u8? }
    """

  private func run(_ arguments: String..., on input: some Collection<UInt8>) throws -> Program.Run {
    try Program.run(arguments + ["--spec=p.wire", "-"], input: input, files: ["p.wire": Self.spec])
  }

  @Test(arguments: [([1, 2], 0, true), ([2, 2], 0, false), ([2], 0, false), ([1], 1, false)])
  func rulesSeeAllOfALongList(last: [UInt8], extra: Int, isValid: Bool) throws {
    let count = 9000 + last.count
    let bytes =
      [UInt8(count >> 8), UInt8(count & 0xFF)] + (0..<9000).flatMap { [0, UInt8($0 % 251)] } + last
      + [UInt8](repeating: 0xAB, count: 2 * count + extra)
    let record = try #require(
      run("validate", "--as=P.Items", "--input=raw", "--format=jsonl", on: bytes).records.first)
    #expect(record.problems.map { $0.text("code") } == (isValid ? [] : ["broken-rule"]))
    guard isValid else { return }
    let items: [JSONValue] =
      (0..<9000).map { ["a": .integer($0 % 251)] } + [["b": [:]], ["c": [:]]]
    let tail = JSONValue.string(String(repeating: "ab", count: 2 * count))
    #expect(
      record["value"] == ["items": .array(items), "tail": tail]
        && record["hex"] == .string(Hex.string(bytes)))
  }

  @Test(arguments: [(2999, 2999, ""), (2999, 0, "broken-rule"), (0, 2999, "duplicate-key")])
  func rulesSeeAllOfALargeMap(lastKey: Int, lastID: Int, code: String) throws {
    let keys = (Array(0..<2999) + [lastKey]).map { #""k\#($0)":1"# }.joined(separator: ",")
    let text = #"{"byName":{\#(keys)},"ids":\#(Array(0..<2999) + [lastID])}"#
    let record = try #require(
      run("validate", "--as=P.Map", "--format=jsonl", on: text.utf8).records.first)
    #expect(record.problems.map { $0.text("code") }.joined() == code)
    if code.isEmpty { #expect(try record["value"] == JSONValue(decoding: text.utf8)) }
  }

  @Test func aSecretPastTheListedFieldsStaysMasked() throws {
    let body = [UInt8](repeating: 7, count: 6000) + Marker.bytes
    let bytes = body + [body.reduce(0, &+)]
    let text = try run("decode", "--as=P.Keyed", "--input=raw", on: bytes).output
    #expect(text.contains("1002 more fields left out") && Marker.leaks(in: text) == [])
    let json = try run("decode", "--as=P.Keyed", "--input=raw", "--format=json", on: bytes)
    #expect(try json.records.first?["value"]?["values"]?.elements.count == 6000)
    #expect(Marker.leaks(in: json.output) == [])
  }

  @Test(arguments: [("a&", 100_001, "100000 entries"), ("a", 16 << 20 + 1, "16777216 bytes")])
  func aFormPastItsLimitsIsRefused(piece: String, count: Int, limit: String) throws {
    let form = String(repeating: piece, count: count)
    let run = try Program.run(
      "validate", "--as=Anydevice.ProvisioningForm", "--input=raw", "-", input: Data(form.utf8))
    #expect(run.status == 1 && run.output.contains("expected at most \(limit)"))
  }

  @Test func equalFaultsAreGrouped() throws {
    let input = String(repeating: #"{"a":true}\#n"#, count: 2100).utf8
    let text = try run("validate", "--as=P.Keys", on: input).output
    #expect(text.contains("2090 more errors in P.Keys v1, a [wrong-type], up to line 2100"))
    #expect(text.split(separator: "\n").count < 30 && text.hasSuffix("2100 invalid\n"))
    let xml = try run("validate", "--as=P.Keys", "--format=junit", on: input).output
    #expect(xml.contains(#"failures="101""#) && xml.contains("2000 more errors"))
    let page = try run("validate", "--as=P.Keys", "--format=html", on: input).output
    #expect(page.contains("100 packets that repeat a fault") && page.contains("100 more errors"))
  }

  @Test func faultsInEverNewKeysAreGroupedToo() throws {
    let input = (0..<500).map { #"{"key\#($0)":1}\#n"# }.joined().utf8
    let text = try run("validate", "--as=P.Keys", on: input).output
    #expect(text.contains("477 more warnings in P.Keys v1, other fields [undeclared-key]"))
  }
}
