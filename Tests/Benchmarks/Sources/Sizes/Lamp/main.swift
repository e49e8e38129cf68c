let message = try Lamp.Frame(decoding: CommandLine.arguments[0].utf8)
print(try message.encoded())
