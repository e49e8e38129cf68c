// swift-tools-version: 6.2
import PackageDescription

func toolkit(_ name: String, in folder: String, uses dependencies: [Target.Dependency]) -> Target {
  .target(name: "Wirejig\(name)", dependencies: dependencies, path: "Sources/Toolkit/\(folder)")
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
/// Swift keeps the linker from dropping any public function, unless it is told this.
func library(_ name: String, in folder: String, uses dependencies: [Target.Dependency]) -> Target {
  .target(
    name: "Wirejig\(name)", dependencies: dependencies, path: "Sources/\(folder)",
    swiftSettings: [
      .unsafeFlags(
        ["-Xfrontend", "-internalize-at-link", "-Xfrontend", "-function-sections"],
        .when(configuration: .release))
    ])
}

let libraryTargets =
  [
    library("Binary", in: "Binary", uses: ["WirejigVectors"]),
    library("Core", in: "Core", uses: ["WirejigBinary"]),
  ] + codecs.map { library($0, in: "Codecs/\($0)", uses: ["WirejigCore"] + $1) }
let libraries = libraryTargets.map(\.name)

let package = Package(
  name: "Wirejig",
  platforms: [.iOS(.v15), .macOS(.v12)],
  products: (libraries + ["WirejigFoundation"]).map { .library(name: $0, targets: [$0]) }
    + [
      .executable(name: "wirejig", targets: ["WirejigCLI"]),
      .plugin(name: "WirejigPlugin", targets: ["WirejigPlugin"]),
    ],
  targets: libraryTargets + [
    library("Foundation", in: "Foundation", uses: ["WirejigCore"]),
    .systemLibrary(name: "WirejigVectors", path: "Sources/Vectors"),

    toolkit("Compiler", in: "Compiler", uses: ["WirejigCore", "WirejigFiles"]),
    toolkit("Engine", in: "Engine", uses: ["WirejigChance", "WirejigCompiler"]),
    // It stands apart from the other back ends, as users' builds compile it.
    toolkit("SwiftBackend", in: "Backends/Swift", uses: ["WirejigCompiler"]),
    .target(
      name: "WirejigReference", dependencies: ["WirejigEngine"], path: "Sources/Toolkit/Backends",
      exclude: ["C", "Dialects", "Swift"]),
    .target(
      name: "WirejigDialects", dependencies: ["WirejigCompiler"],
      path: "Sources/Toolkit/Backends/Dialects", exclude: ["Runtime"],
      plugins: ["WirejigEmbedSources"]),
    .target(
      name: "WirejigCBackend", dependencies: ["WirejigCompiler"],
      path: "Sources/Toolkit/Backends/C", exclude: ["Runtime"], plugins: ["WirejigEmbedSources"]),
    toolkit("Compat", in: "Compat", uses: ["WirejigValidator"]),
    toolkit(
      "Capture", in: "Traffic/Capture", uses: ["WirejigArchive", "WirejigCrypto", "WirejigMQTT"]),
    toolkit("Validator", in: "Traffic/Validator", uses: ["WirejigCapture", "WirejigEngine"]),
    toolkit(
      "Report", in: "Traffic/Report",
      uses: ["WirejigCompat", "WirejigValidator"]),
    toolkit("Lean", in: "Fuzzing/Lean", uses: ["WirejigChance"]),
    toolkit(
      "Harness", in: "Fuzzing/Harness",
      uses: ["WirejigEngine", "WirejigLean", "WirejigSwiftBackend"]),
    .target(
      name: "WirejigFuzzing", dependencies: ["WirejigConformance"],
      path: "Sources/Toolkit/Fuzzing/Runner", plugins: ["WirejigEmbedSources"]),
    toolkit(
      "Conformance", in: "Fuzzing/Conformance", uses: ["WirejigHarness", "WirejigProcesses"]),
    toolkit("Chance", in: "Support/Chance", uses: ["WirejigBinary"]),
    toolkit("Files", in: "Support/Files", uses: []),
    toolkit(
      "Archive", in: "Support/Archive", uses: ["WirejigCore", "WirejigFiles", "WirejigZlib"]),
    toolkit("Processes", in: "Support/Processes", uses: ["WirejigArchive"]),
    .systemLibrary(
      name: "WirejigZlib", path: "Sources/Toolkit/Support/Zlib", providers: [.apt(["zlib1g-dev"])]),
    toolkit(
      "Crypto", in: "Support/Crypto",
      uses: [.target(name: "WirejigLibcrypto", condition: .when(platforms: [.linux]))]),
    .systemLibrary(
      name: "WirejigLibcrypto", path: "Sources/Toolkit/Support/Libcrypto",
      providers: [.apt(["libssl-dev"])]),

    .executableTarget(
      name: "WirejigCLI",
      dependencies: [
        "WirejigCBackend", "WirejigDialects", "WirejigFuzzing", "WirejigReference", "WirejigReport",
        "WirejigSwiftBackend",
      ],
      path: "Sources/Commands/CLI"),
    .executableTarget(
      name: "WirejigGenerate", dependencies: ["WirejigSwiftBackend", "WirejigEngine"],
      path: "Sources/Commands/Generate"),
    .plugin(
      name: "WirejigPlugin", capability: .buildTool(), dependencies: ["WirejigGenerate"],
      path: "Sources/Commands/Plugin"),
    .plugin(name: "WirejigEmbedSources", capability: .buildTool(), path: "Sources/Commands/Embed"),

    .target(
      name: "WirejigPrimitiveTargets", dependencies: ["WirejigCore", "WirejigLean", "WirejigZlib"],
      path: "Fuzz/Primitives"),
    .target(
      name: "WirejigCodecTargets",
      dependencies: ["WirejigHarness", "WirejigMQTT", "WirejigPrimitiveTargets"],
      path: "Fuzz/Codecs"),
    .target(
      name: "WirejigFuzzTargets",
      dependencies: ["WirejigCaptureSupport", "WirejigCodecTargets", "WirejigReport"],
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
    tests("Specs", uses: ["WirejigFuzzTargets"] + libraries.map { .target(name: $0) }),
    tests("Commands", uses: ["WirejigAdapterSupport", "WirejigCLI", "WirejigValidator"]),
    .testTarget(
      name: "WirejigGeneratedTests",
      dependencies: [
        "WirejigFoundation", "WirejigFuzzTargets", "WirejigFuzzing", "WirejigTestSupport",
      ]
        + libraries.map { .target(name: $0) },
      path: "Tests/Generated", plugins: ["WirejigPlugin"]),
    .testTarget(
      name: "WirejigCompatTests", dependencies: ["WirejigCompat", "WirejigTestSupport"],
      path: "Tests/Compat", exclude: ["cases.txt", "format-cases.txt"]),
    .target(
      name: "WirejigAdapterSupport", dependencies: ["WirejigConformance", "WirejigTestSupport"],
      path: "Tests/AdapterSupport"),
    .testTarget(
      name: "WirejigDialectsTests",
      dependencies: [
        "WirejigAdapterSupport", "WirejigCaptureSupport", "WirejigCore", "WirejigDialects",
      ],
      path: "Tests/Dialects", exclude: ["Programs", "Specs"], plugins: ["WirejigPlugin"]),
    .testTarget(
      name: "WirejigCTests",
      dependencies: ["WirejigAdapterSupport", "WirejigCBackend", "WirejigWearable"],
      path: "Tests/C", exclude: ["Boards", "Programs", "Proofs", "Specs"]),
    tests("Capture", uses: ["WirejigCaptureSupport"]),
    tests("Fuzzing", uses: ["WirejigFuzzRunner"]),
  ],
  swiftLanguageModes: [.v6]
)

// The tests run on a developer's machine, so they may use what older systems lack.
for target in package.targets where target.path?.hasPrefix("Tests/") == true {
  target.swiftSettings = [
    .unsafeFlags(
      ["-Xfrontend", "-disable-availability-checking"], .when(platforms: [.iOS, .macOS]))
  ]
}

// The gate sets this. A flag on the command line would cost it a second build of everything.
if Context.environment["WIREJIG_STRICT"] != nil {
  for target in package.targets where target.type == .regular || target.type == .executable {
    var settings: [SwiftSetting] = [.treatAllWarnings(as: .error)]
    // That module came with macOS 13, and nothing else on Linux would refuse its use.
    if target.path?.hasPrefix("Tests/") != true {
      settings.append(
        .unsafeFlags(["-Xfrontend", "-disable-implicit-string-processing-module-import"]))
    }
    target.swiftSettings = (target.swiftSettings ?? []) + settings
  }
}

// SwiftPM would build the plugin's tool for every product, as a test uses it.
if Context.environment["WIREJIG_NO_TESTS"] != nil { package.targets.removeAll(where: \.isTest) }

// Xcode builds a whole package to test any of it, and iOS lets no program start another.
if Context.environment["WIREJIG_ONLY_LIBRARIES"] != nil {
  let kept =
    libraries
    + [
      "Archive", "CoreTests", "Files", "Foundation", "MQTTTests", "TestSupport", "Vectors", "Zlib",
    ].map { "Wirejig\($0)" }
  package.targets.removeAll { !kept.contains($0.name) }
  package.products.removeAll { !kept.contains($0.name) }
}
