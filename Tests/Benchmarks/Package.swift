// swift-tools-version: 6.0
import PackageDescription

func libraries(_ names: String...) -> [Target.Dependency] {
  names.map { .product(name: "Wirejig\($0)", package: "Wirejig") }
}

let package = Package(
  name: "Benchmarks",
  dependencies: [.package(name: "Wirejig", path: "../..")],
  targets: [
    // `run` compiles the peers with their own compiler and flags, and tells the linker where they are.
    .systemLibrary(name: "Peers"),
    .executableTarget(
      name: "Codecs", dependencies: ["Peers"] + libraries("BLE", "Cedalo", "MQTT", "Wearable")),
    .target(name: "AllocationCounter"),
    .executableTarget(
      name: "Allocations",
      dependencies: ["AllocationCounter"] + libraries("APNs", "BLE", "Cedalo", "MQTT", "Wearable")),
    .executableTarget(name: "SizeOfNothing", path: "Sources/Sizes/Nothing"),
  ]
    + ["BLE", "Cedalo", "Kettle", "Lamp", "MQTT", "Wearable"].map { name in
      .executableTarget(
        name: "SizeOf\(name)",
        dependencies: libraries(["Kettle", "Lamp"].contains(name) ? "Binary" : name),
        path: "Sources/Sizes/\(name)")
    }
)
