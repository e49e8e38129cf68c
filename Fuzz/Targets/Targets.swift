import WirejigCodecTargets
import WirejigCompiler
import WirejigHarness
import WirejigPrimitiveTargets

/// The specs in Tests/Generated/Specs that hold each construct of the language.
package let fixtureNames = [
  "Device", "Documents", "Frames", "Items", "Names", "Numbers", "Spellings", "Tour",
]

/// Every target that is fuzzed and has a corpus.
/// - Parameters:
///   - fixtures: The text of each of ``fixtureNames``, by its file's name.
///   - module: Where the generated code of a target's fixtures is.
package func fuzzTargets(
  fixtures: [String: String] = [:], module: @escaping @Sendable (String) -> String = { $0 }
) -> [TargetEntry] {
  let protocols = SpecLibrary.builtIn().names.filter { $0 != "MQTT" }.map { name in
    TargetEntry(name.lowercased(), "the generated \(name) codec, every type in every version") {
      try SpecTarget([GeneratedSpec(builtIn: builtIn(name))])
    }
  }
  return primitiveTargets + codecTargets + protocols + [
    TargetEntry("constructs", "generated code for each construct of the language") {
      try SpecTarget(
        fixtureNames.filter { $0 != "Tour" }, in: fixtures, module: module("Constructs"))
    },
    TargetEntry("tour", "generated code for the language's tour, a typical device with a CRC") {
      try SpecTarget(["Tour"], in: fixtures, module: module("TourCodecs"))
    },
  ] + toolTargets(fixtures: fixtures)
}

/// The targets for what the program reads: captures, specs and archives.
package func toolTargets(fixtures: [String: String]) -> [TargetEntry] {
  let containers = Container.allCases.map { container in
    TargetEntry(container.rawValue, "\(container.summary), with all reassembly") {
      try CaptureTarget(container)
    }
  }
  return containers + [
    TargetEntry("ports", "TCP and UDP on a bound port") {
      try CaptureTarget(.pcap, traffic: Traffic.ports)
    },
    TargetEntry("deflate", "compressed WebSocket frames") {
      try CaptureTarget(.pcap, traffic: Traffic.compressedWebSockets)
    },
    TargetEntry("exported", "Wireshark's exported PDUs") {
      try CaptureTarget(.pcap, traffic: Traffic.exported)
    },
    TargetEntry("tls", "TLS 1.2 and 1.3 and key logs, behind the cipher", make: TLSTarget.init),
    TargetEntry("bugreport", "zip files and btsnooz summaries", make: BugReportTarget.init),
    TargetEntry("stream", "streams of every type that tells its end") {
      try StreamTarget(fixtures: fixtures)
    },
    TargetEntry(
      "conversation", "the rules across messages, on captures that lack some",
      make: ConversationTarget.init),
    TargetEntry("text", "pasted text and logs, in every --input mode", make: PastedTextTarget.init),
    TargetEntry("validate", "the validator, on captures of every kind", make: ValidatorTarget.init),
    TargetEntry("spec", "the spec compiler, and the interpreter on what it accepts") {
      SpecCompilerTarget(examples: fixtures.sorted { $0.key < $1.key }.map(\.value))
    },
    TargetEntry("archive", "corpus archives", make: ArchiveTarget.init),
  ]
}
