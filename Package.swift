// swift-tools-version: 6.0
import PackageDescription

func toolkit(_ name: String, uses dependencies: [Target.Dependency]) -> Target {
  .target(name: "Wirejig\(name)", dependencies: dependencies, path: "Sources/Toolkit/\(name)")
}

func tests(_ name: String, uses dependencies: [Target.Dependency]) -> Target {
  .testTarget(
    name: "Wirejig\(name)Tests", dependencies: dependencies + ["WirejigTestSupport"],
    path: "Tests/\(name)")
}

let codecs = ["MQTT"]

let package = Package(
  name: "Wirejig",
  platforms: [.iOS(.v15), .macOS(.v12)],
  products: (["Core"] + codecs).map { .library(name: "Wirejig\($0)", targets: ["Wirejig\($0)"]) }
    + [
      .executable(name: "wirejig", targets: ["WirejigCLI"]),
      .plugin(name: "WirejigPlugin", targets: ["WirejigPlugin"]),
    ],
  targets: [
    .target(name: "WirejigCore", path: "Sources/Core"),
    .target(name: "WirejigMQTT", dependencies: ["WirejigCore"], path: "Sources/Codecs/MQTT"),

    .systemLibrary(
      name: "WirejigZlib", path: "Sources/Toolkit/Zlib", providers: [.apt(["zlib1g-dev"])]),
    toolkit("Spec", uses: ["WirejigCore"]),
    toolkit("Interpreter", uses: ["WirejigCore", "WirejigSpec"]),
    toolkit("Archive", uses: ["WirejigCore", "WirejigZlib"]),
    toolkit("Capture", uses: ["WirejigCore", "WirejigArchive", "WirejigMQTT"]),
    toolkit("Generator", uses: ["WirejigCore", "WirejigSpec"]),
    toolkit("Validator", uses: ["WirejigCapture", "WirejigInterpreter", "WirejigMQTT"]),
    toolkit("Report", uses: ["WirejigValidator"]),
    .executableTarget(
      name: "WirejigCLI", dependencies: ["WirejigGenerator", "WirejigReport"],
      path: "Sources/Commands/CLI"),
    .executableTarget(
      name: "WirejigGenerate", dependencies: ["WirejigGenerator", "WirejigInterpreter"],
      path: "Sources/Commands/Generate"),
    .plugin(
      name: "WirejigPlugin", capability: .buildTool(), dependencies: ["WirejigGenerate"],
      path: "Sources/Commands/Plugin"),

    .target(name: "WirejigTestSupport", path: "Tests/Support"),
    tests("Core", uses: ["WirejigCore", "WirejigArchive"]),
    tests("MQTT", uses: ["WirejigMQTT"]),
    tests("Language", uses: ["WirejigInterpreter"]),
    tests("Specs", uses: ["WirejigInterpreter", "WirejigMQTT"]),
    tests("Commands", uses: ["WirejigCLI", "WirejigValidator"]),
    tests("Capture", uses: ["WirejigCapture"]),
  ],
  swiftLanguageModes: [.v6]
)
