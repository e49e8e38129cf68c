import Testing
import WirejigCompat
import WirejigCompiler
import WirejigCore

/// The expected bytes and keys come from the protocols' fact sheets and the MQTT standards.
struct HistoryTests {
  private func compare(
    _ name: String, _ old: String, _ new: String, _ requirement: Compatibility.Requirement = .full
  ) throws -> Compatibility {
    let schema = try #require(SpecLibrary.builtIn().schema(named: name))
    let sides = try [old, new].map {
      Side(schema, version: try #require(schema.versions.firstIndex(of: $0)))
    }
    return Compatibility(old: sides[0], new: sides[1], requirement: requirement)
  }

  private func lines(_ result: Compatibility, of message: String) -> [String] {
    result.findings.filter { $0.message == message }.map {
      "\($0.kind) \($0.direction) \($0.change.rawValue) \($0.path)"
    }
  }

  @Test func theWearablesInsertedCommandMovesEachLaterOne() throws {
    let result = try compare("Wearable", "v1", "v2")
    let witnesses = result.findings.compactMap { finding in
      finding.witness.map {
        "\(finding.direction) \(Hex.string($0.bytes)) \($0.written) \($0.read ?? .null)"
      }
    }
    #expect(
      witnesses == [
        #"backward 01 {"reset":{}} {"shutdown":{}}"#, #"backward 02 {"readTemp":{}} {"reset":{}}"#,
        #"backward 03 {"writeTemp":{}} {"readTemp":{}}"#,
        #"forward 01 {"shutdown":{}} {"reset":{}}"#,
        #"forward 02 {"reset":{}} {"readTemp":{}}"#,
        #"forward 03 {"readTemp":{}} {"writeTemp":{}}"#,
        #"forward 04 {"writeTemp":{}} null"#,
      ])
    #expect(
      result.findings.allSatisfy {
        $0.change == .tagChanged && $0.fix.hasPrefix("give shutdown the tag 4")
      })
  }

  @Test func anUpgradeCountsWhatEachPeerSends() throws {
    let device = try compare("Wearable", "v1", "v2", .upgrade("device"))
    #expect(
      device.findings.filter(device.counts).map(\.direction) == [.backward, .backward, .backward])
    #expect(try compare("Cedalo", "r1", "r2", .upgrade("phone")).verdict == .compatible)
    #expect(try compare("Cedalo", "r1", "r2", .upgrade("server")).verdict == .breaking)
    let broker = try compare("MQTT", "v3_1", "v3_1_1", .upgrade("server"))
    #expect(
      Set(
        broker.findings.filter(broker.counts).map {
          "\($0.direction) \($0.path.prefix { $0 != "." })"
        }) == ["backward connect", "forward subscribeAck"])
  }

  @Test func cedalosMatrixHasItsTwoBreaksAndItsNewCases() throws {
    let matrix = Compatibility.matrix(
      of: try #require(SpecLibrary.builtIn().schema(named: "Cedalo")))
    let readable = matrix.flatMap { result in
      Direction.allCases.filter { result.verdict($0) == .compatible }.map {
        $0 == .backward
          ? "\(result.old.label)>\(result.new.label)" : "\(result.new.label)>\(result.old.label)"
      }
    }
    #expect(readable == ["r1>r2", "r1>r3", "r1>r4", "r1>r5", "r3>r4", "r4>r3", "r3>r5", "r5>r3"])
    #expect(matrix.allSatisfy { !$0.verdicts.contains("undecided") })
    #expect(
      lines(try compare("Cedalo", "r2", "r3"), of: "Cedalo.DialogMessage")
        == ["backward", "forward"].map {
          "rejected \($0) type-changed dialog.inputFields[].slider.defaultValue"
        })
    #expect(
      lines(try compare("Cedalo", "r4", "r5"), of: "Cedalo.DialogMessage")
        == ["backward", "forward"].map {
          "misread \($0) key-changed dialog.inputFields[].textField.sendsInstantly"
        })
  }

  @Test func thingIFsTraitsBreakCommandsAndLeaveOnboardingAlone() throws {
    let result = try compare("ThingIF", "v0", "v1")
    #expect(
      !result.findings.contains { $0.kind == .review || $0.message.contains("Onboard") },
      "\(result.summary)")
    #expect(
      lines(result, of: "ThingIF.ThingProperties") == ["misread backward key-changed thingType"])
    let expected = [
      "rejected backward case-removed commandState.delivered",
      "rejected forward case-added commandState.sendFailed",
      "rejected forward field-removed schema", "rejected forward field-removed schemaVersion",
      "misread backward meaning-changed actions",
    ]
    #expect(Set(lines(result, of: "ThingIF.Command")).isSuperset(of: expected))
    #expect(
      lines(result, of: "ThingIF.TriggerRequest").contains(
        "rejected backward field-added predicate.states.condition.equals.alias"))
  }

  @Test func mqtt5TakesPayloadForProperties() throws {
    let result = try compare("MQTT", "v3_1_1", "v5")
    let expected = [
      "misread backward field-added publish.properties",
      "misread forward field-added publish.properties",
      "rejected backward constant-changed connect.level",
      "rejected forward constant-changed connect.level",
      "rejected backward tag-changed connectAck.reason.notAuthorized",
      "rejected forward case-added auth",
      "rejected forward field-added publishAck.reason",
    ]
    #expect(Set(lines(result, of: "MQTT.Packet")).isSuperset(of: expected), "\(result.summary)")
    #expect(!result.findings.contains { $0.kind == .review || $0.path.hasPrefix("ping") })
    // A PUBACK of 3.1.1 is a valid one of 5.0.
    #expect(
      !result.findings.contains { $0.direction == .backward && $0.path.hasPrefix("publishAck") })
  }
}
