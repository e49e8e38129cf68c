import WirejigMQTT
import WirejigWearable

// Your own format, from Lamp.wire.
let frame = try Lamp.Frame(name: "desk", brightness: 75.5).encoded()
let packet = MQTT.Packet.publish(MQTT.Publish(topic: "lamps/1", payload: frame))
print(try packet.encoded(version: .v5).count)  // 21

// The same byte means something else after a firmware update.
print(try Wearable.Command(decoding: [2], version: .v1))  // readTemp
print(try Wearable.Command(decoding: [2], version: .v2))  // reset

do {
  _ = try Lamp.Frame(decoding: frame.dropLast())
} catch {
  print(error)  // check at offset 7: needs 2 bytes, 1 remains [truncated]
}
