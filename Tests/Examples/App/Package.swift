// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "App",
  platforms: [.iOS(.v15), .macOS(.v12)],
  dependencies: [.package(url: "file:///path/to/wirejig", branch: "main")],
  targets: [
    .executableTarget(
      name: "App",
      dependencies: [
        .product(name: "WirejigCore", package: "wirejig"),
        .product(name: "WirejigMQTT", package: "wirejig"),
        .product(name: "WirejigWearable", package: "wirejig"),
      ],
      plugins: [.plugin(name: "WirejigPlugin", package: "wirejig")]),
    .executableTarget(
      name: "Tutorial",
      dependencies: [
        .product(name: "WirejigCore", package: "wirejig"),
        .product(name: "WirejigFoundation", package: "wirejig"),
      ],
      plugins: [.plugin(name: "WirejigPlugin", package: "wirejig")]),
  ]
)
