import Testing
import WirejigMQTT
import WirejigTestSupport

@Suite(.enabled(if: Inputs.usesShared))
struct ConformanceTests {
  @Test func everyRowOfTheTableGetsItsVerdict() throws {
    let rows = try Inputs.sharedTable("data/mqtt/conformance.tsv")
    #expect(rows.count == 1357)
    for row in rows {
      let name = try #require(row["name"])
      let bytes = hex(try #require(row["hex"]))
      let version: MQTT.Version = row["version"] == "5.0" ? .v5 : .v3_1_1
      let sender: MQTT.Sender = row["direction"] == "client-to-server" ? .client : .server
      let packet: MQTT.Packet
      do {
        packet = try MQTT.Packet(decoding: bytes, version: version, from: sender)
      } catch {
        #expect(row["verdict"] == "malformed", "\(name): \(error)")
        #expect(error.rule != nil || error.needsMoreBytes, "\(name): \(error)")
        continue
      }
      #expect(row["verdict"] == "valid", "\(name)")
      let again = try packet.encoded(version: version, from: sender)
      #expect(try MQTT.Packet(decoding: again, version: version) == packet, "\(name)")
    }
  }
}
