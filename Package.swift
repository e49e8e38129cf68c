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

/// Each library under Sources/Codecs, with the others that its specs import.
let codecs: KeyValuePairs<String, [Target.Dependency]> = [
  "APNs": [], "BLE": [], "Cedalo": [], "MQTT": [], "Parse": ["WirejigAPNs"],
  "ThingIF": ["WirejigAPNs"],
  "Wearable": ["WirejigAPNs"],
]
let codecTargets = codecs.map { name, imports in
  Target.target(
    name: "Wirejig\(name)", dependencies: ["WirejigCore"] + imports, path: "Sources/Codecs/\(name)")
}
let libraries = ["WirejigCore"] + codecTargets.map(\.name)

let package = Package(
  name: "Wirejig",
  platforms: [.iOS(.v15), .macOS(.v12)],
  products: libraries.map { .library(name: $0, targets: [$0]) }
    + [
      .executable(name: "wirejig", targets: ["WirejigCLI"]),
      .plugin(name: "WirejigPlugin", targets: ["WirejigPlugin"]),
    ],
  targets: codecTargets + [
    .target(name: "WirejigCore", path: "Sources/Core"),

    .systemLibrary(
      name: "WirejigZlib", path: "Sources/Toolkit/Zlib", providers: [.apt(["zlib1g-dev"])]),
    toolkit("Spec", uses: ["WirejigCore"]),
    toolkit("Interpreter", uses: ["WirejigCore", "WirejigSpec"]),
    toolkit("Archive", uses: ["WirejigCore", "WirejigZlib"]),
    toolkit("Capture", uses: ["WirejigCore", "WirejigArchive", "WirejigMQTT"]),
    toolkit("Generator", uses: ["WirejigCore", "WirejigSpec"]),
    toolkit("Reference", uses: ["WirejigInterpreter"]),
    toolkit("Processes", uses: ["WirejigArchive"]),
    toolkit("Harness", uses: ["WirejigGenerator", "WirejigInterpreter"]),
    .target(
      name: "WirejigFuzzing", dependencies: ["WirejigHarness", "WirejigProcesses"],
      path: "Sources/Toolkit/Fuzzing", plugins: ["WirejigEmbedHarness"]),
    toolkit("Validator", uses: ["WirejigCapture", "WirejigInterpreter", "WirejigMQTT"]),
    toolkit("Compat", uses: ["WirejigValidator"]),
    toolkit("Report", uses: ["WirejigCompat", "WirejigValidator"]),
    .executableTarget(
      name: "WirejigCLI",
      dependencies: ["WirejigFuzzing", "WirejigGenerator", "WirejigReference", "WirejigReport"],
      path: "Sources/Commands/CLI"),
    .executableTarget(
      name: "WirejigGenerate", dependencies: ["WirejigGenerator", "WirejigInterpreter"],
      path: "Sources/Commands/Generate"),
    .plugin(
      name: "WirejigPlugin", capability: .buildTool(), dependencies: ["WirejigGenerate"],
      path: "Sources/Commands/Plugin"),
    .plugin(name: "WirejigEmbedHarness", capability: .buildTool(), path: "Sources/Commands/Embed"),

    .target(
      name: "WirejigFuzzTargets",
      dependencies: ["WirejigCaptureSupport", "WirejigHarness", "WirejigReport"]
        + libraries.map { .target(name: $0) },
      path: "Fuzz/Targets"),
    .executableTarget(
      name: "WirejigFuzzRunner", dependencies: ["WirejigFuzzTargets", "WirejigFuzzing"],
      path: "Fuzz/Runner"),

    .target(name: "WirejigTestSupport", path: "Tests/Support"),
    .target(
      name: "WirejigCaptureSupport", dependencies: ["WirejigCapture"], path: "Tests/CaptureSupport"),
    tests("Core", uses: ["WirejigCore", "WirejigArchive"]),
    tests("MQTT", uses: ["WirejigMQTT"]),
    tests("Language", uses: ["WirejigHarness"]),
    tests("Specs", uses: ["WirejigFuzzTargets"]),
    tests("Commands", uses: ["WirejigCLI", "WirejigValidator"]),
    .testTarget(
      name: "WirejigGeneratedTests",
      dependencies: ["WirejigFuzzTargets", "WirejigFuzzing", "WirejigTestSupport"]
        + libraries.map { .target(name: $0) },
      path: "Tests/Generated", plugins: ["WirejigPlugin"]),
    .testTarget(
      name: "WirejigCompatTests", dependencies: ["WirejigCompat", "WirejigTestSupport"],
      path: "Tests/Compat", exclude: ["cases.txt"]),
    // Without package access, it sees Core as a user's module does.
    .testTarget(
      name: "WirejigRelease1Tests", dependencies: ["WirejigCore"],
      path: "Tests/Fixtures/Release1/Generated", exclude: ["samples.txt"], packageAccess: false),
    tests("Capture", uses: ["WirejigCaptureSupport"]),
    tests("Fuzzing", uses: ["WirejigFuzzRunner"]),
  ],
  swiftLanguageModes: [.v6]
)

// The gate sets this. A flag on the command line would cost it a second build of everything.
if Context.environment["WIREJIG_STRICT"] != nil {
  for target in package.targets where target.type == .regular || target.type == .executable {
    target.swiftSettings = [.unsafeFlags(["-warnings-as-errors"])]
  }
}
