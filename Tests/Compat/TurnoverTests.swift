import Testing
import WirejigCompat
import WirejigCompiler
import WirejigCore

/// What goes while something else comes. The verdicts follow from docs/compatibility.md.
struct TurnoverTests {
  private static let tagged = #"json union M @tagKey("t") @open"#

  /// In the new text, `#` is where `@was` goes. The name is the one that has gone.
  private static let cases: [(old: String, new: String, name: String)] = [
    (
      "json struct M { interval: u32 @default(60) }",
      "json struct M { intervalSec: u32 @default(60) # }", "interval"
    ),
    ("json struct M @open { a: u8? }", "json struct M @open { b: u8? # }", "a"),
    ("form struct M { k: u8, a: string? }", "form struct M { k: u8, b: string? # }", "a"),
    (
      "envelope struct M { s: u16 @firstLine, a: string? }",
      "envelope struct M { s: u16 @firstLine, b: string? # }", "a"
    ),
    (
      "json struct I { a: u8? }\njson struct M { m: [string: I] }",
      "json struct I { b: u8? # }\njson struct M { m: [string: I] }", "a"
    ),
    (
      "json struct I { a: u8? }\njson struct M { m: I }",
      "json struct I { b: u8? # }\njson struct M { m: I }", "a"
    ),
    (
      "json struct I { a: u8? }\nbinary struct M { k: u8, m: I }",
      "json struct I { b: u8? # }\nbinary struct M { k: u8, m: I }", "a"
    ),
    (
      "json struct M @from(app) { a: u8?, next: [M] }",
      "json struct M @from(app) { b: u8? #, next: [M] }", "a"
    ),
    // Into a new object, into one that was there, out of one, and from one to the next.
    ("json struct M { a: u8? }", "json struct I { a: u8? # }\njson struct M { i: I? }", "a"),
    (
      "json struct I { k: u8 }\njson struct M { i: I, a: u8? }",
      "json struct I { k: u8, b: u8? # }\njson struct M { i: I }", "a"
    ),
    (
      "json struct I { k: u8, a: u8? }\njson struct M { i: [I] }",
      "json struct I { k: u8 }\njson struct M { i: [I], a: u8? # }", "a"
    ),
    ("json struct I { a: u8? }\njson struct M { i: I? }", "json struct M { a: u8? # }", "a"),
    (
      "json struct I { a: u8? }\njson struct J {}\njson struct M { i: I, j: J }",
      "json struct I {}\njson struct J { a: u8? # }\njson struct M { i: I, j: J }", "a"
    ),
    ("json struct M { a: u8? }", "json struct M { more: [string: u8]? # }", "a"),
    // The type that gains the key stands first in a case that loses none.
    (
      "json struct I {}\n\(tagged) { x { i: I }, y { i: I, a: u8? } }",
      "json struct I { b: u8? # }\n\(tagged) { x { i: I }, y { i: I } }", "a"
    ),
    ("\(tagged) { x, a { v: u8 } }", "\(tagged) { x, b { v: u8 } # }", "a"),
    (
      "json union M @keyed @open { x: u8, a: u8 }", "json union M @keyed @open { x: u8, b: u8 # }",
      "a"
    ),
    (
      "enum E: string @open { x, a }\njson struct M { e: E }",
      "enum E: string @open { x, b # }\njson struct M { e: E }", "a"
    ),
    (
      "enum E: u8 @open { x, a }\nbinary struct M { e: E }",
      "enum E: u8 @open { x, b = 7 # }\nbinary struct M { e: E }", "a"
    ),
    ("binary union M: u8 @open { x, a }", "binary union M: u8 @open { x, b = 7 # }", "a"),
    (
      "binary union I: u8 @open { y }\nbinary union M: u8 @open { x: I, a }",
      "binary union I: u8 @open { y, a # }\nbinary union M: u8 @open { x: I }", "a"
    ),
    (
      "binary struct M { bits u8 @lsbFirst { a: bool, _: u7 } }",
      "binary struct M { bits u8 @lsbFirst { _: u1, b: bool #, _: u6 } }", "a"
    ),
    ("binary struct M @open { a: u8 }", "binary struct M @open { _: u8, b: u8? # }", "a"),
  ]

  @Test(arguments: cases) func itIsUndecidedUntilTheSpecSays(old: String, new: String, name: String)
    throws
  {
    func compare(_ mark: String) throws -> Compatibility {
      try SpecPair(old, new.replacing("#", with: mark)).compare()
    }
    let open = try compare("")
    #expect(open.verdicts == ["undecided", "undecided"], "\(open.summary)")
    #expect(open.findings.allSatisfy { $0.change == .nameChanged && $0.fix.contains("@was(_)") })
    let (fresh, same) = (try compare("@was(_)"), try compare("@was(\(name))"))
    #expect(fresh.verdict == .compatible, "\(fresh.summary)")
    #expect(same.verdicts == ["breaking", "breaking"], "\(same.summary)")
  }

  @Test(arguments: [
    ("json struct M { a: u8? }", "json struct M { a: u8?, b: u8? }"),
    ("json struct M { a: u8?, b: u8? }", "json struct M { a: u8? }"),
    ("json struct M { a: u8? }", #"json struct M { b: u8? @key("a") @was(a), c: u8? }"#),
    ("json struct M { a: u8? }\njson struct N {}", "json struct M {}\njson struct N { b: u8? }"),
    ("\(tagged) { x { a: u8? }, y }", "\(tagged) { x, y { b: u8? } }"),
    ("\(tagged) { x { a: u8? } }", "\(tagged) { x, y }"),
    (
      "enum E: u8 @open { a, b }\nenum F: u8 @open { c }\nbinary struct M { e: E, f: F }",
      "enum E: u8 @open { a }\nenum F: u8 @open { c, d }\nbinary struct M { e: E, f: F }"
    ),
  ])
  func whatCannotBeOneThingKeepsItsVerdict(old: String, new: String) throws {
    let result = try SpecPair(old, new).compare()
    #expect(result.verdict == .compatible, "\(result.summary)")
  }

  @Test func eachNewcomerNeedsAMarkOfItsOwn() throws {
    let result = try SpecPair(
      "json struct M { a: u8? }", "json struct M { b: u8? @was(_), c: u8? }"
    ).compare()
    #expect(result.findings.map { $0.fix.prefix(6) } == ["mark c", "mark c"])
  }

  @Test(arguments: [
    "json struct M { NAME: u8 @default(60) @was(_) }",
    "enum E: string @open { k, NAME @was(_) }\njson struct M { e: E }",
  ])
  func aMarkThatIsLeftOverHidesNoRename(text: String) throws {
    let pair = try SpecPair(text.replacing("NAME", with: "a"), text.replacing("NAME", with: "b"))
    #expect(pair.compare().verdict == .undecided)
  }

  @Test func aMoveHasAWitness() throws {
    let result = try SpecPair(
      "json struct I {}\njson struct M { i: I, a: u8 @default(60) }",
      "json struct I { a: u8 @default(60) @was(a) }\njson struct M { i: I }"
    ).compare()
    let witness = try #require(result.findings.first?.witness)
    #expect(result.findings.map(\.change) == [.fieldMoved, .fieldMoved])
    #expect(witness.written["a"] != 60 && witness.read == ["i": ["a": 60]])
  }

  @Test func aDeliberateBreakCoversIt() throws {
    let pair = try SpecPair(
      "json struct M { a: u8? }", #"json struct M { b: u8? @breaks("renamed") }"#)
    #expect(
      Compatibility.gate(from: pair.old, to: pair.new, reference: "REF").map(\.verdict) == [
        .compatible
      ])
  }
}
