import Foundation
import Testing
import WirejigAdapterSupport
import WirejigTestSupport
import WirejigWearable

/// The app's side of `Tests/Examples/Wearable`.
@Suite(.enabled(if: CBuild.isComplete)) struct WearableTests {
  private func responses(
    of firmware: Wearable.Version, to commands: [Wearable.Command], in version: Wearable.Version
  ) throws -> [Wearable.Response] {
    let schemas = try CBuild.schemas(in: "Specs").filter { $0.name == "Wearable" }
    schemas[0].narrow(to: firmware == .v1 ? 0 : 1)
    return try CBuild.with(schemas, adapter: false) { build in
      let writes = try commands.map { try $0.encoded(version: version) }
      try Data(writes.flatMap { [UInt8($0.count)] + $0 }).write(
        to: build.folder.appendingPathComponent("writes"))
      let source = Inputs.repository.path + "/Tests/Examples/Wearable/firmware.c"
      try build.run("\(Machine.cortexM0.compiler) \(source) *.c \(Machine.microbit) -o image")
      try build.run("\(Machine.qemu) image <writes >notifications")
      var rest = try Data(contentsOf: build.folder.appendingPathComponent("notifications"))[...]
      var responses: [Wearable.Response] = []
      while let size = rest.popFirst().map(Int.init) {
        responses.append(
          try Wearable.Response(decoding: Array(rest.prefix(size)), version: version))
        rest = rest.dropFirst(size)
      }
      return responses
    }
  }

  private func reading(_ degrees: UInt8) -> Wearable.Response {
    .temperature(.init(timestamp: 1_700_000_123, temperature: degrees))
  }

  @Test(arguments: [Wearable.Version.v1, .v2])
  func theFirmwareAnswersTheApp(in version: Wearable.Version) throws {
    let commands: [Wearable.Command] =
      [
        .test, .readTemp, .writeTemp(.init(temperature: 39)), .writeTemp(.init()), .readTemp,
        .reset, .readTemp,
      ]
      + (version == .v2 ? [.shutdown, .test] : [])
    #expect(
      try responses(of: version, to: commands, in: version) == [
        .ping, reading(36), reading(39), reading(36),
      ])
  }

  /// This is the break that `compat` reports.
  @Test func newFirmwareShutsDownWhenAnOldAppResetsIt() throws {
    #expect(try responses(of: .v2, to: [.test, .reset, .test], in: .v1) == [.ping])
  }
}
