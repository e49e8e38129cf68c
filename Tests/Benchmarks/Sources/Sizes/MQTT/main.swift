import WirejigMQTT

let message = try MQTT.Packet(decoding: CommandLine.arguments[0].utf8, version: .v5)
print(try message.encoded(version: .v5))
