import Foundation
import Testing
import WirejigMQTT
import WirejigTestSupport

/// The examples of docs/mqtt.md, line for line.
struct ManualTests {
  @Test func theManualShowsOnlyCodeThatRunsHere() throws {
    func lines(of url: URL) throws -> [String] {
      try String(contentsOf: url, encoding: .utf8).components(separatedBy: "\n")
        .map { $0.trimmingCharacters(in: .whitespaces) }
    }
    let tested = Set(try lines(of: URL(fileURLWithPath: #filePath)))
    var isCode = false
    for line in try lines(of: Inputs.repository.appendingPathComponent("docs/mqtt.md")) {
      if isCode && line != "```" { #expect(tested.contains(line), "\(line)") }
      if line.hasPrefix("```") { isCode = line == "```swift" }
    }
  }

  @Test func theExamplesDoWhatTheManualSays() throws {
    let message = MQTT.Publish(
      topic: "plant/7/level", payload: [42], qos: .atLeastOnce, packetID: 1,
      properties: [.init(.contentType, "text/plain"), .user("unit", "cm")])
    let bytes = try MQTT.Packet.publish(message).encoded(version: .v5)
    let packet = try MQTT.Packet(decoding: bytes, version: .v5, from: .client)
    let type = message.properties[.contentType]  // "text/plain"
    #expect(packet == .publish(message) && type == "text/plain")

    let filter = try MQTT.TopicFilter("plant/+/level")
    let level = try MQTT.Packet.withView(of: bytes, version: .v5) { view -> UInt8? in
      guard case .publish(let message) = view, filter.matches(message.topic) else { return nil }
      return message.payload.first
    }
    #expect(level == 42)

    var buffer = [UInt8](repeating: 0, count: 256)
    let count = try buffer.withUnsafeMutableBytes { try packet.encode(into: $0, version: .v5) }
    #expect(Array(buffer[..<count]) == bytes)

    var received: [MQTT.Packet] = []
    var decoder = MQTT.StreamDecoder(version: .v5, maximumPacketSize: 65_536)
    for chunk in [bytes.prefix(5), bytes.dropFirst(5)] {
      for result in decoder.decode(chunk) { received.append(try result.get()) }
    }
    try decoder.finish()
    #expect(received == [packet])
  }

  @Test func anErrorReadsAsTheManualShows() throws {
    let error = try #require(fault(in: hex("30 05 0003 612f23"), .v3_1_1))
    let manual = Inputs.repository.appendingPathComponent("docs/mqtt.md")
    #expect(try String(contentsOf: manual, encoding: .utf8).contains(error.description))
  }
}
