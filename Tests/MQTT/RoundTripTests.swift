import Testing
import WirejigMQTT
import WirejigTestSupport

struct RoundTripTests {
  @Test(arguments: MQTT.Version.allCases)
  func decodingUndoesEncoding(_ version: MQTT.Version) throws {
    var maker = PacketMaker(seed: 1, version: version)
    for _ in 0..<2000 {
      let packet = maker.packet()
      let bytes = try packet.encoded(version: version)
      #expect(try MQTT.Packet(decoding: bytes, version: version) == packet)
      try MQTT.Packet.withView(of: bytes, version: version) { view in
        #expect(MQTT.Packet(view) == packet)
        #expect(view.type == packet.type && view.type.rawValue == bytes[0] >> 4)
      }
    }
  }

  @Test(arguments: MQTT.Version.allCases)
  func everyStrictPrefixNeedsMoreBytes(_ version: MQTT.Version) throws {
    var maker = PacketMaker(seed: 2, version: version)
    for _ in 0..<150 {
      let bytes = try maker.packet().encoded(version: version)
      #expect(
        bytes.indices.allSatisfy { fault(in: Array(bytes[..<$0]), version)?.code == .truncated })
    }
  }

  @Test(arguments: MQTT.Version.allCases)
  func aMutatedPacketIsRefusedOrEncodesAgain(_ version: MQTT.Version) throws {
    var maker = PacketMaker(seed: 3, version: version)
    var accepted = 0
    for _ in 0..<1000 {
      let original = try maker.packet().encoded(version: version)
      for _ in 0..<10 {
        var bytes = maker.random.mutate(original)
        // A mended length lets the mutation reach the fields.
        if (2..<130).contains(bytes.count), maker.random.next() % 4 != 0 {
          bytes[1] = UInt8(bytes.count - 2)
        }
        if let error = fault(in: bytes, version) {
          #expect((0...bytes.count).contains(error.offset))
          continue
        }
        accepted += 1
        let packet = try MQTT.Packet(decoding: bytes, version: version)
        let again = try packet.encoded(version: version)
        #expect(again.count <= bytes.count)
        #expect(try MQTT.Packet(decoding: again, version: version) == packet)
        #expect(
          try warnings(in: bytes, version).allSatisfy { (0...bytes.count).contains($0.offset) })
      }
    }
    #expect(accepted > 1000)
  }

  @Test func aPacketOfOneVersionSurvivesAnotherOrIsRefused() throws {
    for source in MQTT.Version.allCases {
      var maker = PacketMaker(seed: 4, version: source)
      for _ in 0..<500 {
        let packet = maker.packet()
        for version in MQTT.Version.allCases {
          guard let bytes = try? packet.encoded(version: version) else { continue }
          #expect(try MQTT.Packet(decoding: bytes, version: version) == packet)
        }
      }
    }
  }
}
