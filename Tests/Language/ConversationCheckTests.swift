import Testing
import WirejigCompiler
import WirejigEngine

struct ConversationCheckTests {
  private func faults(_ text: String) -> [String] {
    let spec = """
      protocol P { versions v1, v2, peers app, device }
      enum Kind: u8 { x, y, z }
      binary union M: u8 @from(app) { a { n: u8, kind: Kind, on: bool }, b { text: string }, c @since(v2) }
      \(text)
      """
    let library = SpecLibrary([SourceFile(path: "p.wire", text: spec)])
    let failures = library.compileAll().flatMap { $0.runTests() }
    return (library.diagnostics + failures).map { "\($0.code.rawValue) \($0.place.text)" }
  }

  @Test(arguments: [
    ("M.a", "M.b", false), ("M", "M.b", true), ("app", "M.a", true),
    ("M.a if n < 3", "M.a if n >= 3", false),
    ("M.a if n < 3", "M.a if n > 1", true), ("M.a if n <= 3", "M.a if n >= 3", true),
    ("M.a if n == 1", "M.a if n in 2...5", false),
    ("M.a if n == 1", "M.a if n != 2", true), ("M.a if on", "M.a if !on", false),
    ("M.a if kind == x", "M.a if kind in [y, z]", false),
    ("M.a if kind != x", "M.a if kind != y", true),
    ("M.a if kind == x && on", "M.a if kind != x || !on", false),
    (#"M.b if text == "p""#, #"M.b if text == "q""#, false),
    ("M.a if n == last.n", "M.a if n != last.n", false),
  ])
  func twoTransitionsMayNotTakeOneMessage(first: String, second: String, isAmbiguous: Bool) {
    let found = faults(
      "conversation C {\n on M.a { remember n }\n state s { on \(first), on \(second) }\n}")
    #expect(found == (isAmbiguous ? ["ambiguous on \(second)"] : []))
  }

  @Test(arguments: [
    ("M.d expects M.a", "unknown-field d"), ("M.a expects M.b { match n }", "unknown-field n"),
    ("M.a expects M.b { require n == 1 }", "unknown-field n"),
    ("M.a expects M.b within 2 sec", "bad-value sec"),
    ("M.a at least every 0 s", "bad-value 0"), ("M.b counts text", "bad-expression text"),
    ("device at least every 1 s", "unknown-peer device"),
    ("on M.a { require n == last.n }", "unknown-field last.n"),
    ("on M.a for n", "bad-expression n"),
    ("on M.a { match n }", "syntax match"),
    ("M.a expects M.b { with size = request.n }", "bad-argument size"),
    ("M.a expects M.a { match request.n == reply.kind }", "bad-expression request.n == reply.kind"),
    ("M.c expects M.a @removed(v2)", "unknown-field c"), ("M.c expects M.a", ""),
  ])
  func aFaultyRuleIsNamed(rule: String, expected: String) {
    #expect(faults("conversation C { \(rule) }").joined(separator: "; ") == expected)
  }

  @Test func aTestRunsInEachVersionOfItsConversation() {
    let rules = "conversation C { M.a counts n @since(v2) }\n"
    let steps = #"{ M hex("00 01 00 00"), M hex("00 01 00 00") }"#
    #expect(faults(rules + "test C@v1 \(steps)\ntest C@v2 \(steps) fails") == [])
    #expect(faults(rules + "test C \(steps)") == ["failed-test M"])
    #expect(faults(rules + "test C \(steps) fails") == ["failed-test test C"])
  }
}
