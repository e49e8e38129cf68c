let message = try Kettle.Frame(decoding: CommandLine.arguments[0].utf8, version: .v1)
print(try message.encoded(version: .v1))
