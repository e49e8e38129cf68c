print(Array(CommandLine.arguments[0].utf8))
