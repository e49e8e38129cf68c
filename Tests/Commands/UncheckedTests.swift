import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// A run passes only if all that was asked was checked, and it says what it passed over.
struct UncheckedTests {
  private static let containers = [
    "mqtt-v31.pcap", "mqtt-v5.pcapng", "ble-wearable.btsnoop", "ble-wearable-little-endian.pklg",
  ]
  private static let sensor = publish("cedalo/a", #"{"Battery":1}"#)

  private func validate(_ input: [UInt8], _ flags: String...) throws -> Program.Run {
    try Program.run(["validate", "-"] + flags, input: input)
  }

  private func capture(_ turns: Conversation.Turn...) -> [UInt8] {
    Conversation(hasHandshake: false, turns).bytes
  }

  private func gaps(in bytes: some Collection<UInt8>) throws -> [JSONValue] {
    let output = try Program.run("validate", "--format=json", "-", input: bytes).output
    return try #require(JSONValue(decoding: output.utf8)["summary"]?["unchecked"]).elements
  }

  /// Where each record's lengths stand, and whether they are big-endian.
  private func lengths(in bytes: [UInt8], _ name: String) -> (offsets: [[Int]], isBig: Bool) {
    let isBig = name.hasSuffix("btsnoop")
    let (start, fields, header): (Int, [Int], Int) =
      switch name.split(separator: ".").last {
      case "pcap": (24, [8, 12], 16)
      case "pcapng": (0, [4], 0)
      case "btsnoop": (16, [4, 0], 24)
      default: (0, [0], 4)
      }
    let records = sequence(first: start) { offset in
      let word = bytes[(offset + fields[0])...].prefix(4)
      let next =
        offset + header + (isBig ? Array(word) : word.reversed()).reduce(0) { $0 << 8 | Int($1) }
      return next < bytes.count ? next : nil
    }
    return (records.map { offset in fields.map { offset + $0 } }, isBig)
  }

  @Test(.enabled(if: Inputs.usesShared), arguments: containers)
  func aLengthThatReachesPastTheEndIsDamageAndACutIsNot(name: String) throws {
    let bytes = try Inputs.sharedBytes("data/recorded/\(name)")
    let (records, isBig) = lengths(in: bytes, name)
    for count in Set([1, records[0].count]) {
      var damaged = bytes
      for field in records[records.count / 2].prefix(count) {
        damaged[field + (isBig ? 2 : 1)] = 0xF0
      }
      #expect(try gaps(in: damaged).count == 1)
    }
    let middle = records[records.count / 2][0]
    for end in [bytes.count - 1, middle + 2, middle + 25] {
      #expect(try gaps(in: bytes[..<end]) == [])
    }
  }

  @Test func twoCapturesJoinedWithCatDoNotPass() throws {
    let one = capture(.client(Self.sensor))
    for second in [one, Array(one.prefix(24))] {
      let run = try validate(one + second)
      #expect(run.status == 3 && run.output.contains("another capture starts after frame 1"))
    }
    let packed = try Inputs.withScratchFolder { folder in
      try Data(one).write(to: folder.appendingPathComponent("a"))
      return try Program.shell("{ gzip -c a; cat a; } | wirejig validate -", in: folder)
    }
    #expect(packed.status == 3 && packed.output.contains("other data follows it"))
  }

  @Test func aSecondArchiveOnTheSameLineIsNotPassedOver() throws {
    let request = #"{"method":"POST","url":"/3/device/a","postData":{"text":"{\"aps\":{}}"}}"#
    let archive = Array(#"{"log":{"entries":[{"request":\#(request)}]}}"#.utf8)
    #expect(try validate(archive).status == 0 && validate(archive + archive).status == 3)
  }

  @Test func aFindingOutranksWhatWentUnchecked() throws {
    let one = capture(.client(publish("cedalo/a", "{,}")))
    #expect(try validate(one + one).status == 1)
  }

  @Test func everyFormatShowsIt() throws {
    let input = capture(.client(Self.sensor))
    let marks = [
      "text": "none invalid; not all was checked", "jsonl": "unchecked: --bind",
      "json": #""unchecked":["--bind"#, "junit": #"<error message="--bind"#,
      "html": "<b>Unchecked:</b> --bind",
    ]
    for (format, mark) in marks {
      let run = try validate(input, "--bind=other/#=APNs.Payload", "--format=\(format)")
      #expect(run.status == 3 && (run.output + run.errors).contains(mark), "\(format)")
    }
  }

  @Test func aTypeThatMeetsNoMessageDoesNotPass() throws {
    let run = try validate(capture(.client(Self.sensor)), "--as=BLE.ATT")
    #expect(run.status == 3 && run.output.contains("--as BLE.ATT matched no message"))
  }

  @Test func aMessagePastTheLimitDoesNotPass() throws {
    let large = publish("cedalo/a", #"{"Battery":1\#(String(repeating: " ", count: 90))}"#)
    let input = capture(
      .client(Self.sensor), .client(Array(large[..<50])), .client(Array(large[50...])))
    #expect(try validate(input).status == 0)
    #expect(try validate(input, "--max-message=64").status == 3)
  }

  @Test func strictLetsNoPayloadAndNoConnectionGoUnchecked() throws {
    let plain = capture(.client(Self.sensor))
    let tls = Conversation(port: 8883, [.client(hex: "16 0301 0004 01000000")]).bytes.dropFirst(24)
    let unbound = capture(.client(Self.sensor), .client(publish("other", "1")))
    for (input, code) in [(plain + tls, "unreadable"), (unbound, "no-binding")] {
      #expect(try validate(input).status == 0)
      #expect(try validate(input, "--strict").status == 3)
      #expect(try validate(input, "--strict", "--allow=\(code)").status == 0)
    }
    #expect(
      try validate(capture(.client(Self.sensor), .client(publish("other", ""))), "--strict").status
        == 0)
  }

  @Test func framesThatGaveNoMessageAreCounted() throws {
    let other = Conversation(port: 7000, [.client(hex: "ffffffff")]).bytes.dropFirst(24)
    var udp = Array(capture(.client(hex: "00")).dropFirst(24))
    udp[16 + 9] = 17
    let input = capture(.client(Self.sensor)) + other + udp + udp
    let note = "passed over 2 UDP frames and 1 unrecognized TCP connection (3 frames)"
    for format in ["text", "json", "jsonl", "junit", "html"] {
      let run = try validate(input, "--format=\(format)")
      #expect(run.status == 0 && (run.output + run.errors).contains(note), "\(format)")
    }
  }

  @Test func foldersAreReadWithAllBelowThemAndThroughLinks() throws {
    let script = """
      mkdir -p top/sub away; ln -s ../away top/link; ln -s .. top/sub/circle
      echo 'protocol A {} binary struct M { a: u8 }' >top/a.wire
      echo 'protocol B {} binary struct M { a: u9 }' >top/sub/b.wire
      echo 'protocol C {} binary struct M { a: u10 }' >away/c.wire
      wirejig check top | grep -c 'error:'
      rm top/a.wire top/sub/b.wire away/c.wire; echo 0x50 >top/a; echo 0xff >away/b
      wirejig validate --as BLE.BatteryLevel top | tail -n 1
      """
    let run = try Inputs.withScratchFolder { try Program.shell(script, in: $0) }
    #expect(run.output == "2\n2 messages checked in 2 files, 1 invalid\n", "\(run)")
  }

  @Test(arguments: [
    ("4c00 0215 00112233445566778899aabbccddeeff 0102 03", "BLE.iBeacon"),
    (#"{"Battery":"full"}"#, "Cedalo."),
  ])
  func aNearMissIsExplainedInPlaceOfACatchAll(bytes: String, type: String) throws {
    let run = try Program.run("decode", "--format=json", bytes)
    let record = try #require(run.records.first)
    #expect(run.status == 1 && record.text("message").hasPrefix(type) && record.isInvalid)
    #expect(try !Program.run("decode", bytes).output.contains(": valid"))
  }

  @Test func aFaintNearMissLeavesTheTypeOpen() throws {
    let run = try Program.run("decode", "02 7b f1 53")
    #expect(run.status == 3 && run.output.contains("Wearable.Response@v2 would fit better"))
    #expect(run.output.hasSuffix("No type stands out; name it with --as.\n"))
  }
}
