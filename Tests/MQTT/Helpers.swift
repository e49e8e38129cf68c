import Foundation
import WirejigMQTT
import WirejigTestSupport

/// A short packet from hex, with its Remaining Length put in after the first byte. `P` stands for
/// the empty property block that only 5.0 has, and `N` for the version's protocol name and level.
func framed(_ text: String, _ version: MQTT.Version) -> [UInt8] {
  let name = version == .v3_1 ? "00064d5149736470" : "00044d515454"
  var bytes = hex(
    text.replacingOccurrences(of: "P", with: version == .v5 ? "00" : "")
      .replacingOccurrences(of: "N", with: "\(name) 0\(version.level)"))
  precondition(bytes.count <= 128, "the length needs more than one byte")
  bytes.insert(UInt8(bytes.count - 1), at: 1)
  return bytes
}

/// Why decoding refuses the bytes, or nil if it accepts them.
func fault(in bytes: [UInt8], _ version: MQTT.Version) -> DecodeError? {
  do { try MQTT.Packet.validate(bytes, version: version) } catch { return error }
  return nil
}

func warnings(in bytes: [UInt8], _ version: MQTT.Version, from sender: MQTT.Sender? = nil) throws
  -> [DecodeError]
{
  try bytes.withUnsafeBytes { bytes in
    try MQTT.Packet.View(decoding: bytes, version: version, from: sender)
      .warnings(in: bytes, version: version, from: sender)
  }
}
