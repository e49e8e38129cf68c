import Testing
import WirejigCodecTargets
import WirejigCore
import WirejigEngine
import WirejigMQTT
import WirejigTestSupport

/// The spec and the handwritten codec are two readings of one standard, so each checks the other.
@Suite struct MQTTSpecTests {
  private static let versions: [String: MQTT.Version] = [
    "v3_1": .v3_1, "v3_1_1": .v3_1_1, "v5": .v5,
  ]

  private func pairs(_ name: String) throws -> [MQTTAgreement] {
    try MQTTAgreement.all(in: try #require(Self.versions[name]))
  }

  @Test(.enabled(if: Inputs.usesShared))
  func everyConformanceRowGetsItsVerdict() throws {
    let rows = try Inputs.sharedTable("data/mqtt/conformance.tsv")
    #expect(rows.count == 1357)
    for row in rows {
      let spec = try BuiltIn.interpreter(
        row["version"] == "5.0" ? "MQTT.Packet@v5" : "MQTT.Packet@v3_1_1",
        arguments: ["sender": row["direction"] == "client-to-server" ? "client" : "server"])
      let bytes = hex(try #require(row["hex"]))
      let errors = spec.decode(bytes).errors
      #expect(errors.isEmpty == (row["verdict"] == "valid"), "\(row["name"] ?? ""): \(errors)")
      if errors.isEmpty { try spec.roundTrip(bytes) }
    }
  }

  @Test(arguments: versions.keys.sorted())
  func agreesWithTheCodecOnSamplesAndTheirMutations(version: String) throws {
    let pairs = try pairs(version)
    var sampler = Sampler(pairs[0].spec, seed: 1)
    var generator = SeededGenerator(seed: 2)
    for round in 0..<450 {
      let sample = sampler.next()
      let bytes = try #require(sample).bytes
      for pair in pairs { try pair.check(bytes) }
      for _ in 0..<8 {
        var mutant = generator.mutate(bytes)
        // With a wrong Remaining Length, no other rule would be reached.
        if (2..<130).contains(mutant.count), generator.next() % 4 > 0 {
          mutant[1] = UInt8(mutant.count - 2)
        }
        try pairs[round % 3].check(mutant)
      }
    }
  }

  @Test(arguments: versions.keys.sorted())
  func agreesWithTheCodecOnEveryHeaderFlagAndReasonByte(version: String) throws {
    let pair = try pairs(version)[0]
    let block = version == "v5" ? "00" : ""
    let name = ["v3_1": "0006 4D5149736470 03", "v3_1_1": "0004 4D515454 04"][version]
    let login = ["", "0001 75", "0001 75 0001 70", "\(block) 0001 77 0000 0001 75 0001 70"]
    let shapes =
      ["XX", "XX 0001", "XX 0001 \(block) 0001 74 00", "XX 0001 \(block) 0001 74"]
      + ["20 00 XX \(block)", "20 XX 00 \(block)", "82 0001 \(block) 0001 74 XX"]
      + ["40 0001 XX", "62 0001 XX", "90 0001 \(block) XX", "B0 0001 00 XX", "E0 XX", "F0 XX"]
      + login.map { "10 \(name ?? "0004 4D515454 05") XX 003C \(block) 0001 61 \($0)" }
    for shape in shapes {
      for byte in UInt8.min ... .max {
        var bytes = hex(shape.replacing("XX", with: Hex.string([byte])))
        bytes.insert(UInt8(bytes.count - 1), at: 1)
        try pair.check(bytes)
      }
    }
  }

  @Test(arguments: versions.keys.sorted())
  func agreesWithTheCodecOnTopicFilters(version: String) throws {
    let pair = try pairs(version)[0]
    let block: [UInt8] = version == "v5" ? [0] : []
    var filters = [""]
    for _ in 0..<4 { filters = [""] + filters.flatMap { start in "a/+#".map { "\(start)\($0)" } } }
    for filter in filters + filters.map({ "$share" + $0 }) {
      let body = [0, 1] + block + [0, UInt8(filter.utf8.count)] + filter.utf8
      try pair.check([0xA2, UInt8(body.count)] + body)
      try pair.check([0x82, UInt8(body.count + 1)] + body + [0x04])
    }
  }
}
