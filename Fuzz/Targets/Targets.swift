import WirejigCompiler
import WirejigEngine
import WirejigHarness

/// The specs in Tests/Generated/Specs that hold each construct of the language.
package let fixtureNames = [
  "Documents", "Frames", "Items", "Names", "Numbers", "Spellings", "Tour",
]

/// Every target that is fuzzed and has a corpus.
/// - Parameters:
///   - fixtures: The text of each of ``fixtureNames``, by its file's name.
///   - module: Where their generated code is.
package func fuzzTargets(fixtures: [String: String] = [:], module: String = "") -> [TargetEntry] {
  let protocols = SpecLibrary.builtIn().names.filter { $0 != "MQTT" }.map { name in
    TargetEntry(name.lowercased(), "the generated \(name) codec, every type in every version") {
      try SpecTarget([GeneratedSpec(builtIn: builtIn(name))])
    }
  }
  let containers = Container.allCases.map { container in
    TargetEntry(container.rawValue, "\(container.summary), with all reassembly") {
      try CaptureTarget(container)
    }
  }
  return [
    TargetEntry("mqtt", "the handwritten MQTT codec, one packet", make: MQTTPacketTarget.init),
    TargetEntry("mqtt-stream", "the MQTT stream decoder", make: MQTTStreamTarget.init),
    TargetEntry("json", "the JSON scanner and writer", make: JSONTarget.init),
  ] + protocols + [
    TargetEntry("constructs", "generated code for each construct of the language") {
      try SpecTarget(fixtureNames.filter { $0 != "Tour" }, in: fixtures, module: module)
    },
    TargetEntry("tour", "generated code for the language's tour, a typical device with a CRC") {
      try SpecTarget(["Tour"], in: fixtures, module: module)
    },
  ] + containers + [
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

func builtIn(_ name: String) throws -> Schema {
  guard let schema = SpecLibrary.builtIn().schema(named: name) else {
    throw OracleFailure("\(name) is not built in")
  }
  return schema
}

/// Short samples of a built-in type.
func samples(_ name: String, _ type: String, version: String? = nil, under size: Int = 100) throws
  -> [[UInt8]]
{
  let schema = try builtIn(name)
  let mutator = MessageMutator(Interpreter(try schema.reference(type, version: version)))
  return withExtendedLifetime(schema) { mutator.seeds().filter { $0.count < size } }
}

extension Schema {
  /// A type in a version, or else in the newest.
  func reference(_ name: String, version: String? = nil) throws -> TypeReference {
    guard let type = type(named: name) else { throw OracleFailure("\(self.name) has no \(name)") }
    return TypeReference(type, version: versions.firstIndex { $0 == version } ?? newestVersion)
  }
}

func words(_ texts: String...) -> [[UInt8]] { texts.map { Array($0.utf8) } }
