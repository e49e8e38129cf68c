import Testing
import WirejigCore
import WirejigTestSupport

/// The routes by which a secret could get out of CBOR, protobuf, and bytes inside JSON.
struct ItemSecretTests {
  private static let spec = """
    protocol P
    cbor struct C { user: string @key(1), pass: string? @secret, key: bytes? @key(2) @secret, extra: any? @key(3) }
    protobuf struct B { user: string @key(1), pass: string @key(2) @secret, way: Way?, pins: [u8: string] @key(5) @secret }
    protobuf union Way { open = 3: bool, token = 4: bytes @secret }
    binary struct Framed { kind: u8, body: C }
    binary struct Key { id: u8, key: bytes @secret }
    binary alias Coded = Key @hex
    binary struct Low { id: u8 @range(0...1), key: bytes @secret }
    binary struct Armoured { low: Low @hex }
    binary struct Twice { pin: u32 @secret @bigEndian, again: u32 @bigEndian = pin }
    binary struct Based { base: u32 @secret @bigEndian, sums: [i8 @delta(from: base)] }
    binary struct Cells @separator(",") { id: u8 @digits("0"), key: string @secret }
    protobuf struct Mapped { user: string @key(1), map: [string: string] @key(4) @secret }
    json struct J { coded: Coded? @hex, user: string, data: Key? @hex, rest: [string: string] @otherKeys @secret }
    """
  private static let secret = Hex.string(Marker.bytes)

  private func shown(_ input: [UInt8], as type: String) throws -> String {
    try [
      ["decode"], ["decode", "--format=json"], ["validate", "--format=json"],
      ["validate", "--format=html"],
    ].map {
      let run = try Program.run(
        $0 + ["--spec=p.wire", "--as=P.\(type)", "--input=raw", "-"], input: input,
        files: ["p.wire": Self.spec])
      #expect(!run.errors.contains("p.wire:") && run.status < 2, "\(run.errors)")
      return run.output + run.errors
    }.joined()
  }

  /// `S` stands for the secret's 22 bytes.
  @Test(arguments: [
    "6470617373 76S", "6470617373 56S", "6470617373 8176S", "6470617374 76S", "02 56S",
    "02 5f56Sff", "02 76S", "04 56S",
    "03 a1 6470617373 56S",
  ])
  func aSecretInCBORStaysMasked(member: String) throws {
    let map = "a2 01 63626f62" + member.replacing("S", with: Self.secret)
    for text in [try shown(hex(map), as: "C"), try shown(hex("07" + map), as: "Framed")] {
      #expect(Marker.leaks(in: text) == [] && text.contains("bob"))
    }
    #expect(Marker.leaks(in: try shown(hex(map).dropLast(), as: "C")) == [])
  }

  @Test(arguments: [
    "1216S", "1216S 120161", "2216S", "2216S 1801", "1a16S", "3216S", "3200 3216S",
    "2a181216S 2a00", "1216S 1001",
  ])
  func aSecretInProtobufStaysMasked(fields: String) throws {
    let message = hex("0a03626f62" + fields.replacing("S", with: Self.secret))
    let text = try shown(message, as: "B")
    #expect(Marker.leaks(in: text) == [] && text.contains("bob"))
    #expect(Marker.leaks(in: try shown(message + [0x0F], as: "B")) == [])
  }

  @Test(arguments: [
    ("Armoured", Array("01\(secret)g".utf8)), ("Armoured", Array("02\(secret)".utf8)),
    ("Cells", [0x2C] + Marker.bytes), ("C", hex("a2 01 6261 02 76\(secret)")),
    ("Mapped", hex("0a01ff 221b 0a16\(secret) 120161")),
  ])
  func aFaultBesideASecretDoesNotShowIt(type: String, message: [UInt8]) throws {
    let text = try shown(message, as: type)
    #expect(Marker.leaks(in: text) == [] && text.contains("invalid"))
  }

  @Test(arguments: [("Twice", "51525a57 51525a58"), ("Based", "51525a57 00")])
  func whatFollowsFromASecretIsSecret(type: String, message: String) throws {
    let text = try shown(hex(message), as: type)
    #expect(!text.contains("51525a5") && !text.contains("1364351575"))
  }

  @Test func aSecretInBytesOrOtherKeysStaysMasked() throws {
    for member in [
      #""coded":"3031\#(Hex.string(Self.secret.utf8))""#,
      #""data":"01\#(Self.secret)""#, #""data":"01\#(Self.secret)x""#, #""pin":"\#(Marker.text)""#,
    ] {
      let text = try shown(Array(#"{"user":"bob",\#(member)}"#.utf8), as: "J")
      #expect(Marker.leaks(in: text) == [] && text.contains("bob"), "\(member)")
    }
  }
}
