import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCaptureSupport
import WirejigCore
import WirejigTestSupport

/// Has tshark read captures with generated dissectors.
@Suite(.enabled(if: Desk.hasTshark), .serialized) struct DissectedCaptureTests {
  private static let meter = """
    protocol Gauge {
      versions v1, v2
      byteOrder big
    }
    binary struct Frame {
      sync: u8 = 0xA5
      level: u8 @scale(0.5) @range(0...100) @unit("%")
      pin: string @sizePrefix(u8) @secret
      extra: u8 @since(v2)
    }
    binary struct Beacon { count: u16 }
    json struct Note { text: string?, more: [Note]? }
    binary alias Line = Note @terminator("\\n")
    binary struct Keyed { key: u8 @secret, sum: u8 = sum(key) }
    bind tcp(7001) { client: Line, server: Note }
    bind udp(7001) { client: Keyed, server: Note }
    bind gatt("FFE1") { write: Beacon }
    bind tcp(7000) { client: Frame, server: Frame }
    bind udp(7000) { client: Frame }
    bind advertising(company: 0x1234) { data: Beacon }
    bind advertising(service: "FCD2") { data: Beacon }
    """

  private func dissect(_ frames: [[UInt8]], linkType: Int = 101, _ options: String = "") throws
    -> [Dissection]
  {
    var found: [Dissection] = []
    try Desk.with { desk in
      try desk.write(Self.meter, to: "gauge.wire")
      try Data(pcap(frames, linkType: linkType)).write(
        to: desk.folder.appendingPathComponent("in.pcap"))
      _ = try desk.output(of: "wirejig generate wireshark gauge.wire --output .")
      found = try desk.dissect("in.pcap", options)
    }
    return found
  }

  @Test(arguments: ["", "-2"]) func aStreamIsJoinedAndItsJunkMarked(passes: String) throws {
    var talk = WirejigCaptureSupport.Conversation(port: 7000)
    let frames =
      talk.handshake() + [
        talk.client([0xA5, 3]), talk.server([0xA5, 10, 0, 0]),
        talk.client([1, 0x78, 0, 0xA5, 200, 0, 0, 0xA5]),
        talk.client([201, 0, 0]), talk.client([0xA5, 8, 0, 0]),
      ]
    let found = try dissect(frames, passes).dropFirst(3)
    #expect(
      found.map { $0.labels(ending: "gauge.frame.level") } == [
        [], ["level: 5 %"], ["level: 1.5 %", "level: 100 %"], [], ["level: 4 %"],
      ])
    #expect(
      found.flatMap(\.errors) == ["level at offset 1: expected 0...100, found 100.5 [out-of-range]"]
    )
  }

  @Test func preferencesChooseTheVersionAndRevealSecrets() throws {
    let frames = [datagram([0xA5, 2, 4] + utf8("4711"))]
    let usual = try dissect(frames)[0]
    #expect(usual.errors == ["extra at offset 7: needs 1 byte, 0 remain [truncated]"])
    #expect(!usual.items.contains { ($0.label + $0.value).contains("4711") && $0.bytes.count < 8 })
    let chosen = try dissect(
      frames, "-o gauge.version:v1 -o gauge.show_secrets:TRUE -Y 'gauge.frame.level == 1'")[0]
    #expect(
      chosen.errors.isEmpty
        && chosen.items.contains { $0.label == "pin: 4711" && $0.bytes == 31..<35 })
  }

  @Test func eachInvalidMessageOfAStreamIsMarked() throws {
    var (frames, lines) = (
      WirejigCaptureSupport.Conversation(port: 7000), WirejigCaptureSupport.Conversation(port: 7001)
    )
    let found = try dissect([
      frames.client([0xA5, 201, 0, 0]), frames.client([0xA5, 202, 0, 0, 0xA5, 203, 0, 0]),
      lines.client(utf8("1\n\n2\n{}\n")), lines.client(utf8("3\n")),
    ])
    #expect(found.map(\.errors.count) == [1, 2, 2, 1])
  }

  @Test(arguments: ["", "-2"]) func aStreamEndsWithItsConnection(passes: String) throws {
    var (first, second) = (
      WirejigCaptureSupport.Conversation(port: 7000),
      WirejigCaptureSupport.Conversation(port: 7000, clientNext: 70_000, serverNext: 80_000)
    )
    let frames =
      first.handshake() + [first.client([0xA5])] + first.close() + second.handshake() + [
        second.client([0xA5, 2, 0, 0])
      ]
    let found = try dissect(frames, passes)
    #expect(
      found.flatMap(\.errors) == ["level at offset 1: needs 1 byte, 0 remain [truncated]"]
        && found[4].errors.count == 1)
    #expect(found[9].labels(ending: "gauge.frame.level") == ["level: 1 %"])
  }

  @Test func aLostSegmentIsNoFault() throws {
    var talk = WirejigCaptureSupport.Conversation(port: 7000)
    var frames =
      talk.handshake() + [
        talk.client([0xA5]), talk.client([255, 0, 0, 0xA5]),
        talk.client([255, 0, 0, 0xA5, 2, 0, 0]),
      ]
    frames.remove(at: 4)
    let found = try dissect(frames)
    #expect(found.flatMap(\.errors) == [] && found[4].warnings.count == 1)
    #expect(found[4].labels(ending: "gauge.frame.level") == ["level: 1 %"])
  }

  @Test func aLargeJSONMessageIsShownAtItsLastPiece() throws {
    var talk = WirejigCaptureSupport.Conversation(port: 7001)
    let notes = Array(repeating: #"{"text":"\\\"}]"}"#, count: 2000).joined(separator: ",")
    let found = try dissect(
      utf8(#"{"more":[\#(notes)]}{"text":"x"}"#).pieces(of: 1001).map { talk.server($0) })
    #expect(
      found.flatMap(\.errors) == [] && found.last?.labels(ending: "gauge.note.text").count == 2001)
  }

  @Test func whatMayGiveASecretAwayIsMasked() throws {
    let found = try dissect([
      datagram([7, 7], port: 7001),
      datagram(utf8(#"{"Token":"t0p"}"#), fromClient: false, port: 7001),
    ])
    #expect(
      found.flatMap { $0.labels(ending: "_ws.lua.text") }
        == ["key", "sum", "Token"].map { $0 + ": ••••••" })
  }

  @Test func emptyValuesAndWritesWithoutResponseAreRead() throws {
    #expect(
      try dissect([datagram([])])[0].errors == [
        "sync at offset 0: needs 1 byte, 0 remain [truncated]"
      ])
    let packets: [[UInt8]] = [
      [8, 1, 0, 255, 255, 3, 0x28], [9, 7, 2, 0, 0x0C, 3, 0, 0xE1, 0xFF], [0x52, 3, 0, 0, 5],
      [0x12, 3, 0],
    ]
    let found = try dissect(packets.map { acl(l2cap($0), received: $0[0] == 9) }, linkType: 201)
    #expect(
      found[2].labels(ending: "gauge.beacon.count") == ["count: 5"] && found[3].errors.count == 1)
  }

  @Test func decodeAsTakesAnyPort() throws {
    let found = try dissect(
      [datagram([1, 2], port: 7777)], "-d udp.port==7777,gauge -o gauge.message:Beacon")
    #expect(found[0].labels(ending: "gauge.beacon.count") == ["count: 258"])
  }

  @Test func advertisingDataIsFoundByCompanyAndService() throws {
    let data: [UInt8] = [
      5, 0xFF, 0x34, 0x12, 0, 7, 5, 0x16, 0xD2, 0xFC, 1, 0, 5, 0xFF, 0x35, 0x12, 0, 9,
    ]
    let report = [2, 1, 0, 1, 1, 2, 3, 4, 5, 6, UInt8(data.count)] + data + [0xC0]
    let found = try dissect([[0, 0, 0, 1, 4, 0x3E, UInt8(report.count)] + report], linkType: 201)
    #expect(found[0].labels(ending: "gauge.beacon.count") == ["count: 7", "count: 256"])
  }

  @Test(
    .enabled(if: Inputs.usesShared),
    arguments: ((try? Inputs.sharedFiles(in: "data/recorded")) ?? []).filter {
      !$0.hasSuffix(".tsv")
        && (Effort.isThorough || ["ble-wearable.btsnoop", "mqtt-phone-app.pcap"].contains($0))
    })
  func aRecordingShowsWhatValidateDoes(name: String) throws {
    let path = Inputs.sharedPath("data/recorded/" + name)
    let records = try Program.run("validate", "--format", "jsonl", "--show-secrets", path).records
    var expected: [Int: [JSONValue]] = [:]
    for record in records {
      let message = record["payload"] ?? record
      guard ["valid", "invalid"].contains(message["status"]),
        !["MQTT.Packet", "BLE.ATT", "BLE.AdvertisingData"].contains(message["message"]),
        let frame = record["frame"].flatMap({ Int("\($0)") })
      else { continue }
      expected[frame, default: []].append(message)
    }
    try Desk.with { desk in
      _ = try desk.output(of: "wirejig generate wireshark BLE Cedalo Wearable --output .")
      let frames = try desk.dissect(
        path,
        "-d tcp.port==21883,mqtt -o tcp.reassemble_out_of_order:TRUE -o cedalo.show_secrets:TRUE")
      for (index, frame) in frames.enumerated() {
        let messages = expected[index + 1] ?? []
        let shown = frame.items.count { ["ble", "cedalo", "wearable"].contains($0.name) }
        #expect(shown == messages.count, "frame \(index + 1)")
        #expect(frame.errors == messages.compactMap(firstError), "frame \(index + 1)")
        let own = frame.items.drop { !["ble", "cedalo", "wearable"].contains($0.name) }
        let missing = messages.flatMap { leaves(of: $0["value"] ?? .null) }.filter { leaf in
          // Free JSON is one item.
          !own.contains {
            $0.shows(leaf)
              || $0.value.first.map("[{".contains) == true && $0.value.contains("\(leaf)")
          }
        }
        #expect(missing.isEmpty, "frame \(index + 1)")
      }
    }
  }

  private func firstError(of message: JSONValue) -> String? {
    guard case .array(let problems)? = message["problems"],
      let error = problems.first(where: { $0["severity"] == "error" }),
      case .string(let text)? = error["text"], case .string(let code)? = error["code"]
    else { return nil }
    let path =
      if case .string(let path)? = error["path"], !path.isEmpty { path + " at " } else { "" }
    return "\(path)offset \(error["offset"] ?? .null): \(text) [\(code)]"
  }

  private func leaves(of value: JSONValue) -> [JSONValue] {
    if case .string(let type)? = value["mediaType"], case .string(let digits)? = value["data"] {
      return [.string("data:\(type);base64,\(Data(Hex.bytes(digits) ?? []).base64EncodedString())")]
    }
    return switch value {
    case .array(let elements): elements.flatMap(leaves)
    case .object(let object): object.members.flatMap { leaves(of: $0.value) }
    case .null: []
    default: [value]
    }
  }
}
