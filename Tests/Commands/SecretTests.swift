import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// The routes by which a secret could get out, one by one.
struct SecretTests {
  private static let spec = """
    protocol P { versions v1, v2, byteOrder big }
    json struct Keys @secret { main: string, spare: [string: string]? }
    json struct Inner { user: string, pass: string @secret }
    json union Login @tagKey("kind") { open { user: string }, closed { user: string, pin: string @secret } }
    json struct M {
      user: string
      pass: string? @secret @pattern("r:.*")
      keys: Keys?
      byName: [string: u8]? @secret
      blob: bytes? @secret
      inner: Inner?
      quoted: Inner? @inString
      login: Login?
      extra: any?
    }
    json struct Plain { user: string }
    form struct Form { user: string, codes: [string] @secret }
    binary union Setting: u8 @open { name = 1: string, key = 2: string @secret }
    binary struct Join {
      user: string @sizePrefix(u8)
      key: string @sizePrefix(u8) @secret
      check: u8 = sum(user...key)
    }
    bind mqtt("join") { publish: Join }
    bind gatt("FFE1") { write: Join }
    """
  private static let secret = Marker.text
  private static let hex = Hex.string(Marker.bytes)
  private static let join: [UInt8] = {
    let body = [3] + Array("bob".utf8) + [UInt8(Marker.bytes.count)] + Marker.bytes
    return body + [body.reduce(0, &+)]
  }()
  private static let connect =
    "10 2d 0004 4d515454 04 c2 003c 0004 6c616d70 0003 626f62 0016 \(hex)"

  /// The output of `decode` and `validate` in every format.
  private func outputs(_ input: some Collection<UInt8>, _ flags: String...) throws -> String {
    let formats = ["text", "json", "junit", "html"].map { ["validate", "--format=\($0)"] }
    return try ([["decode"], ["decode", "--format=json"]] + formats)
      .map {
        let run = try Program.run(
          $0 + ["--spec=p.wire", "-"] + flags, input: input, files: ["p.wire": Self.spec])
        #expect(!run.errors.contains("p.wire:"), "\(run.errors)")
        return run.output + run.errors
      }.joined()
  }

  @Test(arguments: [
    #""pass":"r:S""#, #""pass":"S""#, #""pass":["S"]"#, #""pass":S"#, #""pass":"r:a","pass":"S""#,
    #""Pass":"S""#, #""psas":"S""#, #""keys":{"main":"S","spare":{"S":"S"},"S":1}"#,
    #""byName":{"S":1,"aS":"x"}"#, #""blob":"S==""#, #""blob":"S!""#, #""inner":"S""#,
    #""quoted":"{\"user\":\"u\",\"pass\":\"S\"}""#, #""quoted":"{\"user\":1,\"pass\":\"S\"}""#,
    #""quoted":"{\"user\":\"u\",\"pas\":\"S\"}""#, #""login":{"kind":"open","user":"u","pin":"S"}"#,
    #""login":{"kind":"shut","pin":"S"}"#, #""extra":{"deep":[{"pa\u0073s":{"S":["S"]}}]}"#,
    #""extra":"{\"pass\":\"S\"}""#, #""extra":1 "pass":"S""#, #""pass":"S"#,
  ])
  func aSecretInJSONStaysMasked(members: String) throws {
    let text = #"{"user":"bob",\#(members.replacingOccurrences(of: "S", with: Self.secret))}"#
    let shown = try outputs(text.utf8, "--as=P.M", "--input=raw")
    #expect(Marker.leaks(in: shown) == [] && shown.contains(#""bob""#))
  }

  @Test func aSecretsKeyIsKnownInAMessageThatHasNone() throws {
    let wrapped = Data(#"{"pass":"\#(Self.secret)"}"#.utf8).base64EncodedString()
    let text = #"{"user":"bob","pass":"\#(Self.secret)","note":"\#(wrapped)"}"#
    let shown = try outputs(text.utf8, "--as=P.Plain")
    #expect(Marker.leaks(in: shown) == [] && !shown.contains(Hex.string(wrapped.utf8)))
  }

  @Test(arguments: [
    "codes=a&user=bob&codes=S", "user=bob&codes=S%", "user=bob&codesS", "user=bob&code=S",
  ])
  func aSecretInAFormStaysMasked(form: String) throws {
    let shown = try outputs(
      form.replacingOccurrences(of: "S", with: Self.secret).utf8, "--as=P.Form")
    #expect(Marker.leaks(in: shown) == [] && shown.contains("P.Form"))
  }

  @Test(arguments: ["02", "07"])
  func aSecretOrUnknownCaseStaysMasked(tag: String) throws {
    #expect(try Marker.leaks(in: outputs("\(tag)\(Self.hex)".utf8, "--as=P.Setting")) == [])
  }

  @Test func aPacketHidesTheSecretOfItsPayload() throws {
    let packet = [0x30, UInt8(6 + Self.join.count), 0, 4] + Array("join".utf8) + Self.join
    let shown = try outputs(Conversation([.client(hex: Self.connect), .client(packet)]).bytes)
    #expect(Marker.leaks(in: shown) == [] && shown.contains("payload P.Join v2: valid"))
    #expect(shown.contains("check        ••••••"))
  }

  @Test(arguments: ["12 1200", "16 1200 0000"])
  func aGATTValueThatNothingPlacesIsMasked(head: String) throws {
    let pdu = "\(head) \(Hex.string(Self.join))"
    #expect(try Marker.leaks(in: outputs(pdu.utf8, "--as=BLE.ATT")) == [])
  }

  @Test func aPastedPacketShowsItsPayloadButForWhatStandsUnderASecretsKey() throws {
    let packet = publish("other", #"{"thingPassword":"\#(Self.secret)","city":"Oslo"}"#)
    let run = try Program.run(
      "decode", "--format=json", "--as=MQTT.Packet@v3_1_1", Hex.string(packet))
    let payload = try #require(run.records.first?["value"]?["publish"]?.text("payload"))
    #expect(Marker.leaks(in: run.output) == [] && payload.contains(Hex.string("Oslo".utf8)))
    #expect(payload.count == 2 * (packet.count - 9))
  }

  @Test(arguments: [
    ("other", "S"), ("other", #"{"anything":"S"}"#), ("cedalo/a", #"{"Battery":1,"apiKey":"S"}"#),
  ])
  func trafficShowsNothingThatNoSpecExplains(topic: String, payload: String) throws {
    let text = payload.replacingOccurrences(of: "S", with: Self.secret)
    let capture = Conversation(hasHandshake: false, [.client(publish(topic, text))]).bytes
    for input in [capture, Array("\(topic) \(text)\n".utf8)] {
      for format in ["text", "jsonl", "html"] {
        let run = try Program.run("validate", "--format=\(format)", "-", input: input)
        #expect(Marker.leaks(in: run.output + run.errors) == [])
      }
      let asked = try Program.run("validate", "--format=jsonl", "--show-secrets", "-", input: input)
      // In a log, the bare secret is hex already.
      #expect(
        asked.output.contains(
          input != capture && payload == "S" ? text.lowercased() : Hex.string(text.utf8)))
    }
  }

  @Test(arguments: [
    ("/bot1:S/sendMessage", "/••••••/sendMessage"),
    ("/v1/oauth2/GameScore?key=S", "/v1/oauth2/GameScore?••••••"),
    ("/api/users/letmein/keys", "/api/users/••••••/keys"),
  ])
  func aPathShowsOnlyItsWords(target: String, shown: String) throws {
    let path = target.replacingOccurrences(of: "S/", with: Self.secret + "/")
      .replacingOccurrences(of: "=S", with: "=" + Self.secret)
    let request = "POST \(path) HTTP/1.1\r\nHost: a\r\nContent-Length: 14\r\n\r\n{\"user\":\"bob\"}"
    let capture = Conversation(port: 80, [.client(Array(request.utf8))]).bytes
    let bind = "--bind=POST .../users/{name}/keys=P.Plain"
    #expect(try Marker.leaks(in: outputs(capture, bind)) == [])
    let records = try Program.records(
      of: capture, "--spec=p.wire", bind, files: ["p.wire": Self.spec])
    #expect(records.map { $0.text("target") } == [shown])
  }

  @Test func encodeRefusesWhatDecodeMasked() throws {
    let type = "--as=MQTT.Packet@v3_1_1"
    let value = try #require(Program.records(of: Self.connect.utf8, type).first?["value"])
    #expect(value["connect"]?["password"] == "••••••" && value["connect"]?["clientID"] == "lamp")
    let run = try Program.run("encode", type, value.description)
    #expect(run.status == 1 && run.output.isEmpty)
    #expect(run.errors.contains("connect.password is masked; decode it with --show-secrets"))
  }

  @Test func aCorpusGetsAFillerForAPasswordAndTheSeedStillDecodes() throws {
    let run = try Inputs.withScratchFolder { folder in
      try Data(Conversation([.client(hex: Self.connect)]).bytes).write(
        to: folder.appendingPathComponent("t"))
      return try Program.shell(
        "wirejig corpus add mqtt.tar.gz t >&2 && tar -xOzf mqtt.tar.gz | od -An -v -tx1 | tr -d ' \\n'",
        in: folder)
    }
    let filled = Self.connect.replacingOccurrences(
      of: Self.hex, with: String(repeating: "31", count: 22))
    #expect(run.output.hasSuffix(filled.filter { $0 != " " }), "\(run)")
  }

  @Test func aWrappedOrEscapedKeyIsKnownInAnUnboundPayload() throws {
    let wrapped = Data(#"{"pass":"\#(Self.secret)"}"#.utf8).base64EncodedString()
    let packet = publish("other", #"{"p\u0061ss":"\#(Self.secret)","note":"\#(wrapped)"}"#)
    let shown = try outputs(Hex.string(packet).utf8, "--as=MQTT.Packet@v3_1_1")
    #expect(Marker.leaks(in: shown) == [] && !shown.contains(Hex.string(wrapped.utf8)))
  }

  @Test func aBinarySecretIsMaskedWhereTheAssumedVersionLacksItsType() throws {
    let spec = """
      protocol P { versions v1, v2 }
      binary struct Key @since(v2) { key: bytes @secret }
      bind mqtt("key") { publish: Key }
      """
    let packet = Hex.string(publish("key", Self.secret))
    let run = try Program.run(
      ["decode", "--spec=p.wire", "--assume=P@v1", "--as=MQTT.Packet@v3_1_1", packet],
      files: ["p.wire": spec])
    #expect(Marker.leaks(in: run.output) == [] && run.output.contains("MQTT.Packet v3_1_1: valid"))
  }

  @Test func aConnectThatIsCutOrUnnamedKeepsItsPassword() throws {
    let cut = String(Self.connect.dropLast(4))
    for input in [
      Conversation([.client(hex: cut)]).bytes, Array(cut.utf8), Array(Self.connect.utf8),
    ] {
      #expect(try Marker.leaks(in: outputs(input)) == [])
    }
    #expect(try Marker.leaks(in: outputs(Self.connect.utf8, "--as=BLE.ManufacturerData")) == [])
  }

  @Test func aGuessWithNoEvidenceShowsNoBytes() throws {
    let shown = try outputs("ffff\(Self.hex)ff".utf8)
    #expect(Marker.leaks(in: shown) == [] && shown.contains("BLE.ManufacturerData"))
    #expect(!shown.contains(": valid"))
  }

  @Test(arguments: [
    #"POST /3/device/S {"aps":{"badge":"x"}}"#, #"cfg: loaded {"ssid":"a","psk":"S"}"#,
  ])
  func otherLinesOfALogShowNoSecret(line: String) throws {
    let text = line.replacingOccurrences(of: "S ", with: Self.secret + " ")
      .replacingOccurrences(of: "S\"", with: Self.secret + "\"")
    for format in ["text", "json", "junit", "html"] {
      let run = try Program.run(
        "validate", "--as=APNs.Payload", "--format=\(format)", "-", input: text.utf8)
      #expect(run.status == 1 && Marker.leaks(in: run.output + run.errors) == [])
    }
  }

  @Test func aLineThatIsPassedOverIsNotQuoted() throws {
    let shown = try outputs(
      "the password: \(Self.secret), he said\n{\"user\":\"a\"}".utf8, "--as=P.M")
    #expect(Marker.leaks(in: shown) == [] && shown.contains("passed over line 1"))
  }

  @Test func anotherVersionsReadingIsMasked() throws {
    let spec = """
      protocol P { versions v1, v2 }
      binary union M: u8 { old: string @secret @removed(v2), new: string @secret @since(v2) }
      """
    let run = try Program.run(
      ["decode", "--spec=p.wire", "--as=P.M", "00" + Self.hex], files: ["p.wire": spec])
    #expect(run.output.contains("v1 would read these bytes differently: ••••••"))
    #expect(Marker.leaks(in: run.output) == [])
  }

  @Test func aSecretBitFieldSparesItsNeighbours() throws {
    let spec = "protocol P {}\nbinary struct M { bits u8 @lsbFirst { a: u4, pin: u4 @secret } }"
    let run = try Program.run(
      ["decode", "--spec=p.wire", "--as=P.M", "95"], files: ["p.wire": spec])
    #expect(run.output.contains("••  .... 0101  a    5") && !run.output.contains("9"))
  }

  @Test func theFlagShowsAll() throws {
    let type = "--as=MQTT.Packet"
    let masked = try Program.run("decode", type, Self.connect).output
    #expect(
      masked.contains(#""MQTT""#) && masked.contains(#""lamp""#)
        && masked.contains("--show-secrets"))
    #expect(
      try Program.run("decode", type, "--show-secrets", Self.connect).output.contains(Self.hex))
    let page = try Program.run(
      "validate", type, "--show-secrets", "--format=html", "-", input: Self.connect.utf8)
    #expect(page.output.contains(Self.hex))
    let record = try Program.records(of: Self.connect.utf8, type, "--show-secrets").first
    #expect(record?["value"]?["connect"]?["password"] == .string(Self.hex))
  }
}
