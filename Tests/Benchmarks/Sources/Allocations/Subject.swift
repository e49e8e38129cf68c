import AllocationCounter
import WirejigAPNs
import WirejigBLE
import WirejigCedalo
import WirejigMQTT
import WirejigWearable

/// How many blocks `work` allocates, once the tables that it uses have been built.
func allocations(in work: () throws -> Void) rethrows -> Int {
  try work()
  let before = allocation_count()
  try work()
  return allocation_count() - before
}

/// One type in one version.
struct Subject {
  /// As `--as` takes it.
  let name: String
  /// The allocations of each kind of work on a valid message.
  let count: (UnsafeRawBufferPointer) throws -> [(work: String, count: Int)]

  static var all: [Subject] {
    [
      binary(MQTT.Packet.self), binary(Wearable.Command.self), binary(Wearable.Response.self),
      binary(BLE.ATT.self), binary(BLE.AdvertisingData.self), binary(BLE.AppleData.self),
      binary(BLE.Eddystone.self), binary(BLE.BatteryLevel.self),
      binary(BLE.HeartRateMeasurement.self),
      binary(BLE.TemperatureMeasurement.self), binary(BLE.BloodPressureMeasurement.self),
      binary(BLE.CurrentTime.self), binary(BLE.CSCMeasurement.self),
      subjects(APNs.Payload.self), subjects(Cedalo.Message.self),
      subjects(Wearable.RemoteCommand.self),
    ].flatMap { $0 }
  }

  private static func binary<Message: BinaryMessage>(_ type: Message.Type) -> [Subject] {
    subjects(type) { bytes, version in
      withExtendedLifetime(try Message.View(decoding: bytes, version: version)) {}
    }
  }

  private static func subjects<Message: WireMessage>(
    _ type: Message.Type, view: ((UnsafeRawBufferPointer, Message.Version) throws -> Void)? = nil
  ) -> [Subject] {
    let name = String(reflecting: type).split(separator: ".").suffix(2).joined(separator: ".")
    return Message.Version.allCases.map { version in
      Subject(name: "\(name)@\(version)") { bytes in
        let message = try Message(decoding: bytes, version: version)
        let buffer = UnsafeMutableRawBufferPointer.allocate(
          byteCount: try message.encodedSize(version: version), alignment: 1)
        defer { buffer.deallocate() }
        return [
          ("a view", try allocations { try view?(bytes, version) }),
          ("encoding", try allocations { _ = try message.encode(into: buffer, version: version) }),
        ]
      }
    }
  }
}
