import Testing
import WirejigCompiler

@Suite struct DiagnosticTests {
  /// For each code, specs that raise just that one, each with the text that the caret marks.
  private static let specs: [Diagnostic.Code: [(text: String, marked: String)]] = [
    .syntax: [
      ("binary struct M { a u8 }", "u8"), ("struct M { a: u8 }", "struct"),
      ("binary struct M { a: u8[4], b: u8 }", "["),
      ("binary struct M { a: u8; }", ";"), ("binary struct M { a: u8", "{"),
      ("binary struct M {\n  a: u8\n  @since(v2)\n  b: u8\n}", "@"),
    ],
    .tooComplex: [
      ("binary struct M { a: u8 = 0" + String(repeating: " + 0", count: 32) + " }", "+")
    ],
    .missingProtocol: [("", "")],
    .duplicateName: [
      ("binary struct M { a: u8, a: u8 }", "a"), ("json struct M {}\njson struct M {}", "M"),
      ("binary struct u8 {}", "u8"),
    ],
    .duplicateValue: [
      ("enum E: u8 { a = 1, b = 1 }", "1"), (#"json struct M { a: u8, b: u8 @key("a") }"#, "b"),
    ],
    .unknownProtocol: [("import Nowhere", "Nowhere"), ("json alias M = APNs.Payload", "APNs")],
    .unknownType: [("binary struct M { a: uint8_t }", "uint8_t")],
    .unknownField: [("binary struct M { a: u8 if flag }", "flag")],
    .unknownCase: [("enum E: string { a }\njson struct M { e: E @default(b) }", "b")],
    .unknownVersion: [("binary struct M { a: u8 @since(v3) }", "v3"), ("import MQTT", "MQTT")],
    .unknownPeer: [("binary struct M @from(cloud) { a: u8 }", "cloud")],
    .unknownFunction: [("binary struct M { n: u8 = length(a), a: bytes }", "length")],
    .unknownAttribute: [("binary struct M { a: u8 @scael(2) }", "scael")],
    .misplacedAttribute: [(#"binary struct M { a: u8 @key("A") }"#, #"@key("A")"#)],
    .badArgument: [
      ("binary struct M { a: u8 @scale }", "@scale"), ("binary struct M { a: string(8) }", "8"),
    ],
    .badValue: [("binary struct M { a: u8 = 256 }", "256")],
    .badType: [("binary struct M { a: [string: u8] }", "[string: u8]")],
    .badBits: [
      ("binary struct M { a: u3 }", "u3"),
      ("binary struct M { bits u8 @lsbFirst { a: u3 } }", "u8"),
    ],
    .badExpression: [("binary struct M { a: u8, b: u8 if a }", "a")],
    .badPattern: [(#"json struct M { a: string @pattern("(a") }"#, #""(a""#)],
    .badBinding: [
      ("json struct M {}\nbind mqtt(\"a/#/b\") { publish: M }", #""a/#/b""#),
      ("binary struct Rest { a: bytes }\nbind tcp(7000) { client: Rest }", "Rest"),
      ("binary struct Rest { a: bytes }\nbind udp(7000) @stream { server: Rest }", "Rest"),
    ],
    .missingByteOrder: [("protocol P\nbinary struct M { a: u16 }", "u16")],
    .notInVersion: [("enum E: u8 @since(v2) { a }\nbinary struct M { e: E }", "E")],
    .changedType: [("json struct M { a: u8 @removed(v2), a: string @since(v2) }", "a")],
    .emptyType: [("enum E: u8 {}", "E")],
    .cycle: [("binary struct M { next: M }", "M"), ("json struct M { next: M }", "M")],
    .ambiguous: [("binary struct M { a: string, b: string }", "a")],
    .unknownState: [
      ("binary struct M { a: u8 }\nconversation C { state idle { on M -> idel } }", "idel")
    ],
    .unreachable: [
      (
        "binary struct M { a: u8 }\nconversation C { state idle { on M }, state lost { on M -> idle } }",
        "lost"
      )
    ],
    .notInvertible: [("binary struct M { a: u8, b: u8 = a * a }", "a * a")],
    .failedTest: [("enum E: u8 { a }\ntest E hex(\"00\") fails", #"test E hex("00")"#)],
  ]

  @Test(arguments: Diagnostic.Code.allCases)
  func aTinySpecRaisesJustThisCode(code: Diagnostic.Code) throws {
    for (text, marked) in try #require(Self.specs[code]) {
      let compilation =
        text.isEmpty ? Compilation(file: SourceFile(path: "a.wire", text: "")) : Compilation(text)
      #expect(compilation.codes == [code], "\(compilation.diagnostics)")
      #expect(compilation.diagnostics.first?.place.text == marked, "\(text)")
      #expect(compilation.diagnostics.first?.suggestion.isEmpty == false, "\(text)")
    }
  }

  @Test(arguments: [
    (#"a: u16 @terminator("\r\n")"#, "@digits"), ("a: u8 @range(0..9)", "three dots"),
    ("a: u8 @inString @size(2)", "@pad"),
    ("f: bool, if f { if f { a: u8 } else { a: u16 } }", "remove the inner one"),
    ("a: u8, b: u8 if a >> 4 == 1", "bit group"), ("a: u8, b: u8 = sum(a) & 0xFF", "drop the mask"),
    ("a: u8, b: string = xor(a)", "plain integer"),
    ("f: bool, a: u8 @default(1) if f", "no 'if'"), ("a: u8? @default(256)", "0...255"),
  ])
  func aHabitFromElsewhereGetsTheWayOut(members: String, hint: String) {
    let diagnostics = Compilation("binary struct M { \(members) }").diagnostics
    #expect(diagnostics.map { $0.suggestion.contains(hint) } == [true], "\(diagnostics)")
  }

  @Test func aDiagnosticShowsThePlaceTheFaultAndTheWayOut() {
    let text =
      "protocol Sensor" + String(repeating: "\n", count: 12)
      + "binary struct M {\n  n: u8 = count(sample)\n  samples: [u8]\n}"
    #expect(
      Compilation(file: SourceFile(path: "sensor.wire", text: text)).diagnostics.map(\.description)
        == [
          """
          sensor.wire:14:17: error: no field named 'sample' [unknown-field]
             14 |   n: u8 = count(sample)
                |                 ^~~~~~ did you mean 'samples'?
          """
        ])
  }

  @Test func oneRunReportsEachIndependentFaultOnceAndNothingThatFollowsFromIt() {
    let compilation = Compilation(
      """
      binary struct A {
        flag: boool
        a: u8 if flag
        n: u8 = size(flag)
        b: u8 @range(0...300)
      }
      binary struct B { a: A, broken u8, c: u8 @sinse(v2) }
      binary strcut C { a: u8 }
      binary union D: u8 { b: B, c: C, d = 5, e = 5 }
      json struct E { a: Nothing, b: u8 @default("x1"), require has(a) }
      bind gatt("2A37") { notify: D, shout: D }
      test A hex("00") == {}
      """)
    #expect(
      compilation.diagnostics.map { "\($0.place.line - 1) \($0.code.rawValue)" } == [
        "2 unknown-type", "5 bad-value", "7 syntax", "7 unknown-attribute", "8 syntax",
        "9 duplicate-value", "10 unknown-type", "10 bad-value", "11 bad-binding",
      ])
  }

  @Test(arguments: [
    "binary struct M { a: bytes, b: [u8] }",
    "binary struct M { a: u8?, b: string @sizePrefix(u8) }",
    "binary struct M { a: [string] }",
    "binary struct E {}\nbinary struct M { a: [E] }",
    "binary struct M { a: u8 if later, later: bool }",
    "binary struct M { x: bool, a: u8 if x, b: u8 if has(a), a: u8 if !x }",
    "binary struct E(x: bool) { a: u8 if x }\nbinary struct M { x: bool, a: [E(x)] }",
    "binary struct M { a: bytes, n: u8 = size(a), b: bytes }",
    "binary union U: u8 { a }\nbinary struct M { u: U, kind: u8 = tag(u) }",
    "binary union M { a: u8, b: u16 }",
    "binary union M @ordered { a: u8, b: i8 }",
    "binary union M @ordered { a { _: u8 = 1 }, b { _: u8 = 1, _: u8 = 2 } }",
    "json union M { a: u8, b: f64 }",
    "json union M { a { x: u8 }, b { y: u8 } }",
    "json union M @ordered { a { x: u8 }, b { x: u8, y: u8 } }",
    "json struct M { a: any @nullable }",
  ])
  func aSpecThatCouldBeReadInTwoWaysIsRefused(text: String) {
    #expect(Compilation(text).codes == [.ambiguous])
  }

  @Test(arguments: [
    "binary struct M { n: u8 = size(a) + size(b), a: u8, b: u8 }",
    "binary struct M { n: u8 = size(a) % 2, a: bytes }",
    "binary struct M { n: u8 = size(a) * 0, a: bytes }",
    "binary struct M { n: u8 = 8 / size(a), a: bytes }",
    "binary struct M { a: u8, b: u8 = xor(a...c), c: u8 = xor(a...b) }",
    "binary struct M { a: u8, check: u8? = xor(a) }",
    "binary struct M { a: bytes? }",
    "binary struct M { a: bytes @size(4) @pad(0) }",
    "binary struct M { n: u16 @varint = size(a), a: bytes, _: bytes @padTo(20) }",
    "json struct M { a: u8? @default(1) }",
    "json struct M { _: u8 }",
  ])
  func aSpecThatCannotRunBothWaysIsRefused(text: String) {
    #expect(Compilation(text).codes == [.notInvertible])
  }
}
