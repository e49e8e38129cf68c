import WirejigBLE
import WirejigMQTT
import WirejigWearable

/// Round trips in Embedded Swift, as firmware would make them: from a buffer into a buffer.
@main
enum Firmware {
  static func main() {
    let heartRate: [UInt8] = [0x16, 0x48, 0x33, 0x03, 0x20, 0x03]
    let response: [UInt8] = [0x02, 0x7B, 0xF1, 0x53, 0x65, 0x24]
    let publish: [UInt8] = [0x30, 0x05, 0x00, 0x01, 0x74, 0x68, 0x69]
    let results = [
      survives(BLE.HeartRateMeasurement.self, heartRate, .v1),
      (try? BLE.HeartRateMeasurement(decoding: heartRate))?.rate == 72,
      survives(BLE.AdvertisingData.self, [0x02, 0x01, 0x06, 0x03, 0x09, 0x4F, 0x4B], .v1),
      survives(Wearable.Response.self, response, .v1),
      !survives(Wearable.Response.self, Array(response.prefix(4)), .v1),
      survives(MQTT.Packet.self, publish, .v3_1_1),
    ]
    print(results.contains(false) ? "failed" : "round trips hold")
  }

  static func survives<Message: BinaryMessage>(
    _: Message.Type, _ bytes: [UInt8], _ version: Message.Version
  ) -> Bool {
    guard let message = try? Message(decoding: bytes, version: version) else { return false }
    return withUnsafeTemporaryAllocation(byteCount: 32, alignment: 1) { buffer in
      (try? message.encode(into: buffer, version: version)).map {
        buffer.prefix($0).elementsEqual(bytes)
      } ?? false
    }
  }
}
