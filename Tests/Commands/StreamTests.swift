import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

struct StreamTests {
  private static let folder = Inputs.repository.appendingPathComponent("Tests/Fixtures/Streams")
  private static let ack = "a5000103cfce"

  private func shell(_ line: String) throws -> Program.Run {
    try Program.shell(line, in: Self.folder)
  }

  private func validate(
    _ input: some Collection<UInt8>, _ flags: String, adding bindings: String = ""
  ) throws -> Program.Run {
    let spec = try String(
      contentsOf: Self.folder.appendingPathComponent("meter.wire"), encoding: .utf8)
    return try Program.run(
      "validate --spec m.wire \(flags) -".split(separator: " ").map(String.init), input: input,
      files: ["m.wire": spec + bindings])
  }

  @Test func aRecordNamesItsFrames() throws {
    let flags = "--spec meter.wire --bind tcp:18836=Meter.Frame --format jsonl"
    let records = try shell("wirejig validate \(flags) meter-tcp.pcap").records
    // As in meter-tcp.pcap.tshark.tsv.
    #expect(records.map { $0.text("frames") }.filter { $0.contains(",") } == ["[16,18]"])
    #expect(
      records.map { $0.text("sender") }.prefix(2) == ["client", "server"]
        && records[0]["port"] == 18836)
  }

  @Test(arguments: [
    "--bind 0x0012=Meter.Frame notifications.btsnoop", "--as Meter.Frame notifications.log",
    "--as Meter.Frame serial-clean.bin",
  ])
  func joiningIsSuggestedWhereItWouldHelp(flags: String) throws {
    #expect(
      try shell("wirejig validate --spec meter.wire \(flags)").output.contains("add --stream"))
  }

  @Test func joiningIsNotSuggestedForOtherFaults() throws {
    #expect(
      try !validate("a5000103cf\na5000103cfce00\na5000103cfcf\n".utf8, "--as Meter.Frame").output
        .contains("--stream"))
  }

  @Test func aDumpThatStartsWithTextIsNoLog() throws {
    let dump =
      Array("$GPTXT,01,01,02,ANTSTATUS=OK*3B\r\nid: 01 02 03\r\n".utf8) + hex(Self.ack + Self.ack)
    #expect(
      try validate(dump, "--stream --as Meter.Frame").output.contains(
        "2 messages checked, none invalid"))
    #expect(try validate(dump, "--as Meter.Frame").output.contains("add --stream"))
  }

  @Test func theDirectionsOfALogAreApart() throws {
    let log = "TX: a5 00 01\nRX: a5 00\nTX: 03 cf ce\nRX: 01 03 cf ce\n"
    #expect(
      try validate(log.utf8, "--stream --as Meter.Frame --format jsonl").records.map {
        $0.text("frames")
      } == ["[1,3]", "[2,4]"])
  }

  @Test func aSpecBindsStreamsAndPorts() throws {
    let log = "a/1 a50001\na/2 a5\na/1 03cfce\na/2 000103cfce\n"
    let topics = try validate(
      log.utf8, "--input topic-hex", adding: #"bind mqtt("a/+") @stream { publish: Frame }"#)
    #expect(topics.status == 0 && topics.output.contains("2 messages checked"))
    let capture = Conversation(port: 7000, [.client(hex: Self.ack), .server(hex: "0102")]).bytes
    let ports = try validate(capture, "", adding: "bind tcp(7000) { client: Frame }")
    #expect(
      ports.output.contains("1 message checked")
        && ports.output.contains("--bind 'tcp:7000:server=Protocol.Type'"))
    #expect(try validate(capture, "").output.contains("--bind tcp:7000=Protocol.Type"))
  }

  @Test func junkBetweenFramesIsUncheckedOnlyWhenStrict() throws {
    let (edge, middle) = (hex("cfce" + Self.ack), hex(Self.ack + "00" + Self.ack))
    #expect(try validate(edge, "--stream --as Meter.Frame --strict").status == 0)
    #expect(try validate(middle, "--stream --as Meter.Frame --strict").status == 3)
    #expect(try validate(middle, "--stream --as Meter.Frame --strict --allow junk").status == 0)
  }

  @Test func theCoAPExampleChecksItsRecording() throws {
    let flags =
      "--spec ../../../Specs/Examples/CoAP.wire --bind udp:18838=CoAP.Message --format jsonl --show-secrets"
    let table = try String(
      contentsOf: Self.folder.appendingPathComponent("coap.pcap.tshark.tsv"), encoding: .utf8)
    let run = try shell("wirejig validate \(flags) coap.pcap")
    #expect(
      try run.records.map { $0.text("hex") }
        == table.split(separator: "\n").dropFirst().map {
          "\($0.split(separator: "\t").last ?? "")"
        })
    #expect(
      try run.status == 0
        && run.records.map { $0["value"]?.text("code") }.suffix(2) == ["get", "notFound"])
  }

  @Test(arguments: ["text", "json", "jsonl", "junit", "html"])
  func keysAppearInNoOutput(format: String) throws {
    let run = try shell(
      "wirejig validate --show-secrets --format \(format) --keylog tls13-chacha20.keylog tls*")
    let logs = try shell("cat *.keylog; grep -aoE '[0-9a-f]{64,}' tls13-embedded.pcapng").output
    let secrets = logs.split(whereSeparator: \.isWhitespace).filter { $0.count >= 64 }
    #expect(
      secrets.count > 20 && !secrets.contains { (run.output + run.errors).contains($0.prefix(16)) })
  }

  @Test func aKeyLogThatOpensNothingIsNoPass() throws {
    let run = try shell(
      "wirejig validate --keylog tls13-chacha20.keylog ../../Samples/phone-app-clean.pcap tls13-aes256gcm.pcap"
    )
    #expect(
      run.status == 3 && run.output.contains("no secret for it")
        && run.output.contains("--keylog matched no message"))
  }

  @Test func aSerialPortIsReportedAsItsBytesArrive() throws {
    var (device, port): (Int32, Int32) = (0, 0)
    try #require(openpty(&device, &port, nil, nil, nil) == 0)
    for descriptor in [device, port] { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
    defer { close(port) }
    var name = [CChar](repeating: 0, count: 256)
    ttyname_r(port, &name, name.count)
    let path = String(decoding: name.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self)
    let words = [
      "validate", "--spec", "meter.wire", "--stream", "--as", "Meter.Frame", "--format", "jsonl",
      path,
    ]
    #expect(try shell("wirejig \(words.joined(separator: " "))").errors.contains("stty raw -echo"))
    #expect(try shell("stty raw -echo < \(path)").status == 0)

    let (process, output) = (Process(), Pipe())
    (process.executableURL, process.arguments, process.standardOutput) = (
      Program.url, words, output
    )
    process.currentDirectoryURL = Self.folder
    var text = ""
    try process.runToEnd {
      // The last reply stands alone behind a damaged length.
      for (piece, lines) in [
        ("a500", 0), ("0103cfce", 1), ("0d0a03a5000103cfcf", 3), (Self.ack, 4),
        ("a57f01" + Self.ack, 6),
      ] {
        FileHandle(fileDescriptor: device).write(Data(hex(piece)))
        while text.count(where: \.isNewline) < lines,
          case let data = output.fileHandleForReading.availableData, !data.isEmpty
        {
          text += String(decoding: data, as: UTF8.self)
        }
      }
      close(device)
    }
    let statuses = try text.utf8.split(separator: 0x0A).map {
      try JSONValue(decoding: $0).text("status")
    }
    #expect(statuses == ["valid", "skipped", "invalid", "valid", "skipped", "valid"])
    #expect(process.terminationReason == .exit && process.terminationStatus == 1)
  }
}
