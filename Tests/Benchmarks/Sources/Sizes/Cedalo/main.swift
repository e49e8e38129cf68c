import WirejigCedalo

let message = try Cedalo.Message(decoding: CommandLine.arguments[0].utf8, version: .r5)
print(try message.encoded(version: .r5))
