import Testing
import WirejigCompat
import WirejigCompiler

struct GateTests {
  private func gate(
    _ earlier: String?, _ current: String?, _ requirement: Compatibility.Requirement = .full
  ) throws -> [String] {
    let schemas = try [earlier, current].map { text in
      try text.map {
        try #require(SpecPair.compile($0).schema, "\(SpecPair.compile($0).diagnostics)")
      }
    }
    return Compatibility.gate(
      from: schemas[0], to: schemas[1], reference: "REF", requirement: requirement
    ).map {
      "\($0.old.label) > \($0.new.label): \($0.verdict)"
    }
  }

  private func spec(_ versions: String, _ body: String, on header: String = "") -> String {
    "protocol P\(header) { versions \(versions) }\n\(body)"
  }

  @Test func aVersionThatExistedMustMeanTheSameInTheRequiredDirections() throws {
    let (before, after) = (
      spec("v1", "binary union M: u8 { a }"), spec("v1", "binary union M: u8 { a, b }")
    )
    #expect(try gate(before, before) == ["v1 at REF > v1 now: compatible"])
    #expect(try gate(before, after) == ["v1 at REF > v1 now: breaking"])
    #expect(try gate(before, after, .direction(.forward)) == ["v1 at REF > v1 now: breaking"])
    #expect(try gate(before, after, .direction(.backward)) == ["v1 at REF > v1 now: compatible"])
    #expect(try gate(before, after, .upgrade("app")) == ["v1 at REF > v1 now: breaking"])
  }

  @Test func aNewVersionIsCheckedAgainstEachEarlierOne() throws {
    let before = spec("v1, v2", "binary union M: u8 { a, b @removed(v2) }")
    let after = spec("v1, v2, v3", "binary union M: u8 { a, b @removed(v2), c = 2 @since(v3) }")
    #expect(
      try gate(before, after, .direction(.backward)) == [
        "v1 at REF > v1 now: compatible", "v2 at REF > v2 now: compatible", "v1 > v3: breaking",
        "v2 > v3: compatible",
      ])
    #expect(try gate(nil, before) == ["v1 > v2: breaking"])
  }

  @Test func aVersionOrProtocolThatIsGoneBreaks() throws {
    let body = "binary struct M { a: u8 }"
    #expect(
      try gate(spec("v1, v2", body), spec("v2", body)) == [
        "v1 at REF > the spec now: breaking", "v2 at REF > v2 now: compatible",
      ])
    #expect(
      try gate(spec("v1, v2", body), spec("v2", body, on: #" @breaks("v1 is retired")"#))[0]
        .hasSuffix("compatible"))
    #expect(try gate(spec("v1", body), nil) == ["v1 at REF > the spec now: breaking"])
  }

  @Test func aReasonCoversItsOwnFieldAndNoOther() throws {
    func text(_ first: String, _ second: String) -> String {
      spec(
        "v1, v2",
        "binary struct M { a: u8 @removed(v2), a: u8 @since(v2) \(first), b: u8 @removed(v2), b: u8 @since(v2) \(second) }"
      )
    }
    let narrowed = #"@range(0...9) @breaks(v2: "one digit is enough")"#
    #expect(try gate(nil, text(narrowed, "")) == ["v1 > v2: compatible"])
    #expect(try gate(nil, text(narrowed, "@range(0...9)")) == ["v1 > v2: breaking"])
    #expect(
      try SpecPair(spec("v1", "binary struct M { a: u8, b: u8 }"), text(narrowed, "")).compare()
        .verdict == .breaking)
  }

  @Test func aReasonForOneVersionDoesNotCoverTheNext() throws {
    let fields = "a: u8 @removed(v2), a: u8 @range(0...99) @since(v2)"
    let before = spec("v1, v2", #"binary struct M @breaks(v2: "percent") { \#(fields) }"#)
    let after = spec(
      "v1, v2, v3",
      #"binary struct M @breaks(v2: "percent") { \#(fields) @removed(v3), a: u8 @range(0...9) @since(v3) }"#
    )
    #expect(try gate(before, after).last == "v2 > v3: breaking")
  }

  @Test func aReasonForACorrectionCountsOnlyOnce() throws {
    func text(_ limit: Int, _ reason: String = "") -> String {
      spec("v1", "binary struct M { a: u8 @range(0...\(limit)) \(reason) }")
    }
    let reason = #"@breaks("the device never sent more")"#
    #expect(try gate(text(200), text(100, reason)) == ["v1 at REF > v1 now: compatible"])
    #expect(try gate(text(100, reason), text(50, reason)) == ["v1 at REF > v1 now: breaking"])
  }

  @Test func aReasonOnOnePlaceOfATypeDoesNotCoverItsOtherPlaces() throws {
    func text(_ type: String, _ reason: String) -> String {
      spec("v1", "json struct I { x: \(type) }\njson struct M { a: I \(reason), b: I }")
    }
    #expect(
      try gate(text("i32", ""), text("i16", #"@breaks("smaller")"#)) == [
        "v1 at REF > v1 now: breaking"
      ])
  }

  @Test func aReasonForOneWidthDoesNotCoverAnotherCase() throws {
    func text(_ first: String, _ second: String) -> String {
      "binary union M: u8 { a { p: \(first) }, b { x: bytes \(second), y: u8 } }"
    }
    #expect(
      try gate(text("u8", "@length(2...4)"), text(#"u16 @breaks("wider")"#, "@size(2)")) == [
        "v1 at REF > v1 now: breaking"
      ])
  }

  @Test func aChannelThatNoLongerFixesItsVersionBreaks() throws {
    func text(_ type: String) -> String {
      spec(
        "v1, v2",
        "binary struct M @bigEndian { a: u8 @removed(v2), a: u16 @since(v2) }\n"
          + #"bind gatt("2A19") { read: \#(type) }"#)
    }
    #expect(try SpecPair(text("M@v1"), text("M")).compare().verdicts == ["breaking", "breaking"])
  }

  @Test(arguments: ["@breaks", #"@breaks(v9: "x")"#, #"@breaks(" ")"#, "@breaks(v1)"])
  func aReasonMustSayWhy(attribute: String) {
    #expect(
      SpecPair.compile(spec("v1", "binary struct M \(attribute) { a: u8 }")).diagnostics.count == 1)
  }
}
