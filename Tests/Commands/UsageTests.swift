import Testing

struct UsageTests {
  @Test(arguments: [
    ("valdate x", "'validate'"), ("--verison", "'--version'"), ("validate --stict x", "'--strict'"),
    ("validate -format json x", "'--format'"), ("validate --format jnuit x", "'junit'"),
    ("validate --input base46 x", "'base64'"), ("validate --assume Cedallo@r1 x", "'Cedalo'"),
    ("validate --assume Wearable x", "Wearable@v1"),
    ("decode --as wearable.Command 00", "'Wearable'"),
    ("decode --as Wearable.Comand 00", "'Command'"), ("decode --as Command 00", "Wearable.Command"),
    ("decode --as MQTT.Packet@3.1.1 00", "'v3_1_1'"),
    ("decode --as Wearable.Command@v9 00", "v1 or v2"),
    ("decode --as MQTT.Packet --from clinet 00", "'client'"), ("list ANPs", "'APNs'"),
    ("check Wearble", "'Wearable'"), ("generate swfit APNs --output x", "'swift'"),
    ("validate --bind 0x12:notfy=BLE.BatteryLevel x", "'notify'"),
    ("validate --bind a/#/b=APNs.Payload x", "no topic filter"),
    ("validate --bind udp:76700=APNs.Payload x", "no port"),
    ("validate --bind tcp:7000:clint=APNs.Payload x", "'client'"),
    ("validate --bind tcp:7000=BLE.HeartRateMeasurement x", "does not tell where it ends"),
    ("validate --stream --as BLE.HeartRateMeasurement x", "does not tell where it ends"),
    ("validate --stream x", "@stream"), ("validate --keylog nowhere x", "cannot read the key log"),
    ("validate --bind company:acme=APNs.Payload x", "0x004C"),
    ("validate --bind x x", "=Protocol.Type"),
    ("validate", "name a file"), ("validate x --as", "needs a value"),
    ("validate --strict=1 x", "no value"),
    ("validate --from app x", "needs --as"), ("validate --max-message lots x", "64M"),
    ("validate --max-message 99999999999G x", "64M"), ("validate --spec no.wire x", "no.wire"),
    ("decode", "give the bytes"), ("decode --as APNs.Payload no.json", "cannot read no.json"),
    ("encode --as APNs.Payload {", "malformed"), ("generate swift APNs", "--output"),
    ("sample --as APNs.Payload --count -1", "whole number"),
    ("corpus pakc a b", "'pack'"), ("corpus unpack a", "ARCHIVE FOLDER"), ("fuzz", "name a spec"),
    ("completions bsah", "'bash'"), ("completions", "bash|zsh|fish"),
  ])
  func wrongUsageNamesTheWayOut(line: String, advice: String) throws {
    let run = try Program.run(line.split(separator: " ").map(String.init))
    #expect(run.status == 2 && run.output.isEmpty)
    #expect(run.errors.contains(advice), "\(run.errors)")
  }

  @Test(arguments: [
    "validate", "decode", "encode", "sample", "check", "generate", "list", "fuzz", "corpus",
    "completions",
  ])
  func everyCommandHasHelpWithExamples(command: String) throws {
    let run = try Program.run(command, "--help")
    #expect(run.status == 0 && run.output.contains("Examples:\n  wirejig \(command)"))
    #expect(try Program.run("--help").output.contains("\n  \(command) "))
  }

  @Test func versionIsPrinted() throws {
    #expect(try Program.run("--version").output == "wirejig 0.2.0\n")
  }

  @Test func aMalformedValueIsPlacedOnItsLine() throws {
    let run = try Program.run(
      ["encode", "--as=APNs.Payload", "v.json"], files: ["v.json": "{\n  \"aps\": {},\n  ?\n}\n"])
    #expect(run.status == 2 && run.errors.contains("malformed at line 3"))
  }
}
