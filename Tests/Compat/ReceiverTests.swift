import Testing
import WirejigCompat
import WirejigCompiler

struct ReceiverTests {
  @Test func aSpecFromBeforeItsFirstConversationIsNotHeldToIt() throws {
    let (plain, rule) = ("binary struct M { a: u8 }", "\nconversation C { M counts a }")
    #expect(try SpecPair(plain, plain + rule).compare().verdict == .compatible)
    #expect(try SpecPair(plain + rule, plain).compare().verdict == .undecided)
  }

  @Test(arguments: [
    (
      "conversation C { state a { on M if a == 1 -> b, on M if a == 2 }, state b { on M } }",
      "conversation C { state a { on M if a == 1 -> b }, state b { on M } }"
    ),
    ("conversation C { M counts a @convention }", "conversation C { M counts a }"),
    (
      "conversation C { M counts a }\nconversation D { on M }",
      "conversation C { on M }\nconversation D { M counts a }"
    ),
  ])
  func aRuleThatMayBeStricterIsUndecided(old: String, new: String) throws {
    let type = "binary struct M { a: u8 }\n"
    let pair = try SpecPair(type + old, type + new)
    #expect(
      Compatibility(
        old: Side(pair.old, version: 0), new: Side(pair.new, version: 0),
        requirement: .direction(.backward)
      ).verdict == .undecided)
  }

  /// The cloud's message to the app changes, which cannot concern the device unless it may get that too.
  @Test(arguments: [
    ("", "", "breaking"), ("@to(app)", "@to(app)", "compatible"), ("", "@to(app)", "compatible"),
    ("@to(app, device)", "@to(app)", "breaking"),
  ])
  func anUpgradeConcernsOnlyWhatThePeerSendsOrGets(old: String, new: String, expected: String)
    throws
  {
    func side(_ receivers: String, _ type: String) throws -> Side {
      let text =
        "protocol P { peers app, device, cloud, byteOrder big }\nbinary struct M @from(cloud) \(receivers) { a: \(type) }"
      return Side(
        try #require(SpecLibrary([SourceFile(path: "p.wire", text: text)]).compileAll().first),
        version: 0)
    }
    let (before, after) = (try side(old, "u8"), try side(new, "u16"))
    #expect(
      "\(Compatibility(old: before, new: after, requirement: .upgrade("device")).verdict)"
        == expected)
    for peer in ["app", "cloud"] {
      #expect(
        Compatibility(old: before, new: after, requirement: .upgrade(peer)).verdict == .breaking)
    }
  }
}
