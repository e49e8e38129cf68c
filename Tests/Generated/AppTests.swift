import Foundation
import Testing
import WirejigFoundation
import WirejigMQTT
import WirejigTestSupport
import WirejigWearable

/// What generated types offer an app besides decoding and encoding.
@Suite struct AppTests {
  private func shown(_ value: Any) -> String {
    var text = "\(value) \(String(reflecting: value))"
    dump(value, to: &text)
    return text
  }

  @Test func builtInValuesCanBeKeptInASet() {
    let packets: Set<WirejigMQTT.MQTT.Packet> = [
      .pingRequest, .publish(.init(topic: "a")), .publish(.init(topic: "a")),
    ]
    #expect(packets.count == 2 && Set([Wearable.Command.reset, .test, .reset]).count == 2)
  }

  @Test func nothingPrintsASecret() throws {
    let login = Device.Login(user: "bob", password: "hunter2")
    let texts = [
      shown(login), shown([login]), try Device.Login.withView(of: login.encoded(), shown),
      shown(Device.Account(user: "bob", password: "hunter2", pins: ["hunter2": 1])),
      shown(["bob": Device.Command.unlock(424_242)]),
      shown(
        WirejigMQTT.MQTT.Packet.connect(
          .init(
            clientID: "bob", password: [42, 42], properties: [.init(.authenticationData, [42])]))),
    ]
    for text in texts {
      #expect(text.contains("bob") && text.contains("••••••"))
      // A view's dump has addresses, which may hold the same digits.
      let words = text.split { !$0.isLetter && !$0.isNumber }
      #expect(
        !text.contains("hunter2") && !words.contains { ["42", "4242", "424242"].contains($0) },
        "\(text)")
    }
  }

  @Test func noErrorQuotesASecret() {
    func text(_ body: () throws -> Any) -> String {
      do { return "no error, but \(try body())" } catch { return shown(error) }
    }
    let texts = [
      text { try Device.Login(user: "bob", password: "HUNTER2").encoded() },
      text { try Device.Login(decoding: [0] + "HUNTER2".utf8) },
      text { try Device.Account(decoding: #"{"user":"bob","Pass":"HUNTER2"}"#.utf8) },
      text { try Device.Account(decoding: #"{"next":{"pins":{"HUNTER2":300}}}"#.utf8) },
      text { try Device.Command.unlock(4_242_424).encoded() },
    ]
    for text in texts {
      #expect(text.contains("found ••••••"), "\(text)")
      #expect(!text.contains("HUNTER2") && !text.contains("4242424"), "\(text)")
    }
    #expect(text { try Device.Account(decoding: #"{"user":17}"#.utf8) }.contains("17"))
  }

  @Test(arguments: [
    #"{"account":"{\"Pass\":\"hunter\"}"}"#, #"{"plain":"{\"Pass\":\"hunter\"}"}"#,
    #"{"login":"00hunter"}"#,
    #"{"plain":{"Pass":"my"hunter"}}"#, #"{"password":hunter,"kind":"login"}"#,
  ])
  func noErrorAroundASecretQuotesIt(_ json: String) {
    let error = #expect(throws: DecodeError.self) {
      try json.contains("kind")
        ? Device.Request.validate(json.utf8) : Device.Wrapped.validate(json.utf8)
    }
    #expect(!shown(error as Any).contains("hunter"))
  }

  @Test func neitherAChecksumNorADecoderTellsASecret() {
    let error = #expect(throws: DecodeError.self) {
      try Device.Unlock(decoding: [3, 0x74, 0, 0, 0, 0])
    }
    #expect(error?.code == .badChecksum && !shown(error as Any).contains("77"))
    var decoder = WireStreamDecoder<Device.Frame>()
    decoder.append([0xAA, 9, 0, 77])
    #expect(!shown(decoder).contains("77"))
  }

  @Test func conditionsAndRulesSeeRoundedValues() throws {
    #expect(
      try Device.Motion(speed: 0.1, pause: 4, rest: [7]).encoded(rounding: true) == [0, 0, 7])
    #expect(
      try Device.Motion(speed: 0.9, pause: 6, heading: 9, least: 0.6, rest: []).encoded(
        rounding: true) == [2, 1, 9, 1])
    for motion in [
      Device.Motion(speed: 0.1, pause: 0, heading: 90, rest: [7]),
      Device.Motion(speed: 1.1, pause: 10, heading: 0, least: 0.9, rest: []),
    ] {
      #expect(throws: EncodeError.self) { try motion.encoded(rounding: true) }
    }
  }

  @Test(arguments: ["0x0103", "01:03", "01-03", "0x01, 0X03\n"])
  func hexMayBeAsToolsShowIt(_ text: String) throws {
    #expect(try Device.Command(hex: text) == .heat(1.5))
    let error = #expect(throws: DecodeError.self) { try Device.Command(hex: text + "1 ") }
    #expect(error?.offset == text.utf8.count)
  }

  @Test(arguments: [String??.none, .some(nil), "a"])
  func codableKeepsAbsentAndNullApart(name: String??) throws {
    let inner = Device.Account(user: "a", name: name, next: name.map { _ in nil })
    let value = Device.Account(user: "b", next: inner)
    #expect(
      try JSONDecoder().decode(Device.Account.self, from: JSONEncoder().encode(value)) == value)
  }

  @Test func aStructPrintsItsUnits() {
    #expect("\(Device.Command.heat(21.5)) \(Device.Command.stop)" == "heat(21.5 °C) stop")
    #expect(
      "\(Device.Status(mode: .heating, temperature: 24.3))"
        == "Status(mode: heating, temperature: 24.3 °C)")
    #expect(
      "\(Device.Account(user: "a", name: .some(nil), next: Device.Account(user: "b")))"
        == #"Account(user: "a", name: null, next: Account(user: "b"))"#)
  }

  @Test func roundingTakesTheNearestStepEverywhere() throws {
    var status = Device.Status(mode: .idle, temperature: 0)
    for step in 1...100 {
      status.temperature? += 0.1
      #expect(try status.encoded(rounding: true) == [0, UInt8(step), 0])
    }
    #expect(try Device.Command.heat(1.3).encoded(rounding: true) == [1, 3])
    #expect(try [24, 25].map { try Device.Command.wait($0).encoded(rounding: true)[1] } == [2, 3])
    #expect(
      try Device.Account(user: "", limit: 1.3).encoded(rounding: true)
        == Array(#"{"user":"","limit":"3"}"#.utf8))
    #expect(throws: EncodeError.self) { try Device.Command.heat(1.3).encoded() }
    #expect(throws: EncodeError.self) { try Device.Command.heat(128).encoded(rounding: true) }
  }

  @Test func theSpecsFactsAreStaticMembers() {
    #expect(Device.Status.temperatureRange == -40...85 && Device.Status.temperatureUnit == "°C")
    #expect(
      Device.Status.characteristics.map(\.description)
        == ["0000ffe1-0000-1000-8000-00805f9b34fb", "0000ffe2-0000-1000-8000-00805f9b34fb"])
    #expect(
      Device.Account.topic == "devices/{id}/account" && Device.Account.path == "/accounts/{id}")
    #expect(Device.Mode.allCases.map { try? $0.wireValue() } == [0, 1])
    #expect(Device.Command.Case.allCases == [.stop, .heat, .wait, .unlock])
    #expect(Device.Command.heat(2).heat == 2 && Device.Command.stop.heat == nil)
  }

  @Test func aCharacteristicAndItsOperationPickTheType() throws {
    let (both, readOnly) = (Device.Status.characteristics[0], Device.Status.characteristics[1])
    let status = Device.CharacteristicValue.status(.init(mode: .idle, temperature: 0))
    #expect(try Device.CharacteristicValue(decoding: [0, 0, 0], from: both) == status)
    #expect(try Device.CharacteristicValue(decoding: [0, 0, 0], from: readOnly) == status)
    #expect(
      try Device.CharacteristicValue(decoding: [0], from: both, operation: .write)
        == .command(.stop))
    #expect(try Device.CharacteristicValue(decoding: [0], from: readOnly, operation: .write) == nil)
  }

  @Test func theClosureOfAViewMayThrow() {
    #expect(throws: CancellationError.self) {
      try Device.Command.withView(of: [0]) { _ -> Int in throw CancellationError() }
    }
  }

  @Test func valuesCrossToFoundationAndHex() throws {
    let text = "00002A37-0102-1000-8000-00805F9B34FB"
    #expect(WireUUID(text).map(UUID.init)?.uuidString == text)
    #expect(UUID(uuidString: text).map(WireUUID.init) == WireUUID(text))
    #expect(WireDate(Date(timeIntervalSince1970: -0.25)) == WireDate("1969-12-31T23:59:59.750Z"))
    #expect(WireDate("2023-11-14T22:13:20Z").map(Date.init)?.timeIntervalSince1970 == 1.7e9)
    #expect(WireDate(Date(timeIntervalSince1970: .nan)) == nil)
    #expect(try Device.Command(hex: "01 0A").encodedData() == Data([1, 10]))
    #expect(try Device.Command.heat(5).encodedHex() == "010a")
    let error = #expect(throws: DecodeError.self) { try Device.Command(hex: "1") }
    #expect(error?.localizedDescription.hasSuffix("[invalid-format]") == true)
  }
}
