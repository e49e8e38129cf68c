import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigMQTT
import WirejigTestSupport

/// The captures beside the repository, against the tables that tshark made of them.
@Suite(.enabled(if: Inputs.usesShared))
struct SharedCaptureTests {
  static let tables = ["mqtt", "ble", "recorded"].flatMap { folder in
    ((try? Inputs.sharedFiles(in: "data/\(folder)")) ?? []).filter { $0.hasSuffix(".expected.tsv") }
      .map { "data/\(folder)/\($0)" }
  }

  @Test func tablesAreThere() { #expect(Self.tables.count > 60) }

  @Test(arguments: tables)
  func captureGivesTheRowsOfItsTable(_ table: String) throws {
    var path = table.dropLast(".expected.tsv".count)
    if path.hasSuffix(".adv") || path.hasSuffix(".att") { path = path.dropLast(4) }
    let recording = Recording().read(try FileSource(path: Inputs.sharedPath(String(path))))
    var expected = try Inputs.sharedTable(table)
    if path.hasSuffix("snaplen-128.pcap") {
      // tshark never picks up after a cut frame, so the uncut capture's table has the rest.
      expected = try Inputs.sharedTable("data/recorded/mqtt-v311.pcap.expected.tsv")
        .filter { $0["frame"] != "75" && $0["frame"] != "76" }
    }
    let header = String(decoding: try Inputs.sharedBytes(table).prefix(14), as: UTF8.self)
    let rows =
      header.contains("src_port")
      ? try recording.messages.compactMap(mqttRow)
      : header.contains("opcode")
        ? recording.messages.compactMap(attRow) : recording.messages.flatMap(advertisingRows)
    #expect(rows.count == expected.count)
    let difference = zip(rows, expected).first { $0 != $1 }
    #expect(difference?.0 == difference?.1)

    let isDamaged = ["snaplen", "cut-off", "lost-segment", "nrf-sniffer"].contains {
      path.contains($0)
    }
    #expect(isDamaged || recording.losses.isEmpty, "\(recording.notices)")
  }

  @Test func damageIsNamed() throws {
    #expect(try read("mqtt-snaplen-128.pcap").losses == [.snapLength, .snapLength])
    #expect(try read("mqtt-lost-segment.pcap").losses == [.gap])
    #expect(try read("mqtt-cut-off.pcap").losses == [.cutOff])
    let tls = try read("mqtt-tls.pcap")
    #expect(tls.notices.allSatisfy { $0.kind == .skipped } && !tls.notices.isEmpty)
    #expect(tls.summary.description.contains("TLS connection"))
  }

  @Test func wholeConnectionsAreMarked() throws {
    for name in ["v311.pcap", "v5.pcapng", "websocket.pcap", "reordered-retransmitted.pcap"] {
      #expect(try read("mqtt-\(name)").messages.allSatisfy { $0.mqtt?.isWhole == true }, "\(name)")
    }
    let late = try #require(read("mqtt-starts-mid-connection.pcap").messages.first?.mqtt)
    #expect(late == MQTTContext(version: .v3_1_1, basis: .inferred, isWhole: false))
  }

  @Test(arguments: [".btsnoop", "-h4.pcap", "-link-layer.pcap", "-little-endian.pklg"])
  func valuesGetTheirUUIDsFromDiscovery(_ suffix: String) throws {
    let values = try read("ble-wearable\(suffix)").values
    let battery = values.filter { $0.access?.uuid == WireUUID(assignedNumber: 0x2A19) }
    #expect(battery.map(\.value) == [[87], [86], [85]])
    #expect(battery.map(\.access?.operation) == [.read, .notification, .notification])
    let command = values.first { $0.access?.handle == 0x10 }
    #expect(command?.access?.uuid == WireUUID("ABC00001-A0B1-FFFF-1234-1A2B3DD11002"))
  }

  private func read(_ name: String) throws -> Recording {
    Recording(try Inputs.sharedBytes("data/recorded/\(name)"))
  }

  private func mqttRow(_ message: Recording.Message) throws -> [String: String]? {
    guard let version = message.mqtt?.version, case .ip(_, let port) = message.route?.source else {
      return nil
    }
    return try message.bytes.withUnsafeBytes { bytes in
      let sender: MQTT.Sender? = message.route?.sender.map { $0 == .client ? .client : .server }
      let view = try MQTT.Packet.View(decoding: bytes, version: version, from: sender)
      var row = [
        "frame": "\(message.place.number)", "src_port": "\(port)", "type": "\(view.type)",
        "packet_id": view.packetID.map(String.init) ?? "", "topic": "", "qos": "",
        "payload_length": "",
      ]
      switch view {
      case .publish(let publish):
        row["topic"] = String(publish.topic)
        row["qos"] = "\(publish.qos.rawValue)"
        row["payload_length"] = "\(publish.payload.count)"
      case .subscribe(let request):
        row["topic"] = request.subscriptions.map { String($0.filter) }.joined(separator: ",")
      case .unsubscribe(let request):
        row["topic"] = request.filters.map { String($0) }.joined(separator: ",")
      default: break
      }
      return row
    }
  }

  private func attRow(_ message: Recording.Message) -> [String: String]? {
    guard message.kind == "att", let opcode = message.bytes.first else { return nil }
    let pdu = message.bytes
    let handleAt = opcode == 1 ? 2 : hex("0a 0c 12 16 17 1b 1d 52").contains(opcode) ? 1 : nil
    let valueAt = [0x0B: 1, 0x0D: 1, 0x12: 3, 0x16: 5, 0x17: 5, 0x1B: 3, 0x1D: 3, 0x52: 3][opcode]
    return [
      "frame": "\(message.place.number)", "opcode": Wording.hex(opcode), "pdu": Hex.string(pdu),
      "handle": handleAt.map { "0x" + Hex.string([pdu[$0 + 1], pdu[$0]]) } ?? "",
      "value": Hex.string(pdu.dropFirst(valueAt ?? pdu.count)),
    ]
  }

  private func advertisingRows(_ message: Recording.Message) -> [[String: String]] {
    var rest = message.kind == "advertising" ? message.bytes[...] : []
    var rows: [[String: String]] = []
    while let length = rest.popFirst() {
      let structure = rest.prefix(Int(length))
      rest = rest.dropFirst(structure.count)
      guard let type = structure.first else { continue }
      rows.append([
        "frame": "\(message.place.number)", "ad_type": Wording.hex(type),
        "data": Hex.string(structure.dropFirst()),
      ])
    }
    return rows
  }
}
