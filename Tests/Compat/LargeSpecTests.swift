import Testing
import WirejigCompat

/// Specs so large that they are proved piece by piece. Tests/Benchmarks/time-specs times such ones.
struct LargeSpecTests {
  private func verdicts(_ old: String, _ new: String) throws -> String {
    let result = try SpecPair(old, new).compare()
    return (result.verdicts + Set(result.findings.map(\.change.rawValue)).sorted()).joined(
      separator: " ")
  }

  /// Thirty fields, of which the one in the middle may differ.
  private func row(_ type: String, middle: String? = nil, head: String = "", last: String = "")
    -> String
  {
    let fields = (0..<30).map { $0 == 15 ? middle ?? "f15: \(type)" : "f\($0): \(type)" }
    return "binary struct M \(head) {\n\(fields.joined(separator: "\n"))\n\(last)\n}"
  }

  private func pairs(_ levels: Int, leaf: String, top: String = "") -> String {
    (["binary struct L0 { \(leaf) }"]
      + (1...levels).map { "binary struct L\($0) { a: L\($0 - 1), b: L\($0 - 1) }" })
      .joined(separator: "\n") + "\n" + top
  }

  @Test(arguments: ["u8", "u8?", "u8? @default(1)", "string @sizePrefix(u8)"])
  func aLongRowIsProved(type: String) throws {
    #expect(try verdicts(row(type), row(type)) == "compatible compatible")
    #expect(
      try verdicts(row(type, head: "@open"), row(type, head: "@open", last: "z: u8?"))
        == "compatible compatible")
    #expect(try verdicts(row(type), row(type, last: "z: u8?")) == "compatible breaking field-added")
  }

  @Test(arguments: [
    ("u8", "f15: u8 @range(0...9)", "breaking compatible range-changed"),
    ("u8?", "f15: u8? @range(0...9)", "breaking compatible range-changed"),
    ("u8?", "f15: u16?", "breaking breaking width-changed"),
    ("u8?", "g: u8?", "undecided undecided name-changed"),
    ("u8?", "g: u8? @was(f15)", "compatible compatible"),
    ("u8? @default(1)", "f15: u8? @default(2)", "breaking breaking default-changed"),
    ("u16", "f15: u16 @bigEndian", "breaking breaking byte-order-changed"),
    ("u8", "g: u8, f15: u8", "breaking breaking field-added"),
    ("u8", "f15: u8 if f3 == 7", "breaking breaking presence-changed"),
    (
      "string @sizePrefix(u8)", "f15: string @sizePrefix(u8) @length(...9)",
      "breaking compatible length-changed"
    ),
  ])
  func anEditInsideALongRowShows(type: String, middle: String, expected: String) throws {
    #expect(try verdicts(row(type), row(type, middle: middle)) == expected)
  }

  @Test func whatTiesARowTogetherStillCounts() throws {
    let text = "string @sizePrefix(u8)"
    #expect(
      try verdicts(row("u8"), row("u8", last: "require f15 < 9"))
        == "breaking compatible rule-changed")
    #expect(
      try verdicts(row("u8?"), row("u8?", last: "require !has(f15)"))
        == "breaking compatible rule-changed")
    #expect(try verdicts(row(text), row(text, head: "@maxSize(7680)")) == "compatible compatible")
    #expect(
      try verdicts(row(text), row(text, head: "@maxSize(100)"))
        == "breaking compatible size-limit-changed")
    #expect(
      try verdicts(
        row("u8", last: "c: u8 = xor(f0...f29)"), row("u8", last: "c: u8 = xor(f15...f29)"))
        == "breaking breaking checksum-changed")
  }

  @Test func aBinaryTypeThatStandsInManyPlacesIsProvedOnce() throws {
    let text = "x: string @sizePrefix(u8)"
    #expect(try verdicts(pairs(30, leaf: text), pairs(30, leaf: text)) == "compatible compatible")
    #expect(
      try verdicts(pairs(30, leaf: "x: u8, _: u8"), pairs(30, leaf: "x: u8, y: u8"))
        == "compatible compatible")
    #expect(
      try verdicts(pairs(7, leaf: "x: u8"), pairs(7, leaf: "x: u8 @range(0...9)"))
        == "breaking compatible range-changed")
    #expect(
      try verdicts(pairs(7, leaf: "x: u8"), pairs(7, leaf: "x: u16"))
        == "breaking breaking width-changed")
  }

  @Test func aRuleAboutOnePlaceDoesNotHoldInTheNext() throws {
    func text(_ range: String, _ rule: String) -> String {
      let others = (0..<70).map { "f\($0): u8" }.joined(separator: ", ")
      return
        "binary struct I { x: u8 \(range), \(others) }\nbinary struct M { a: I, b: I\n\(rule) }"
    }
    let (first, second) = ("require a.x < 10", "require b.x < 10")
    #expect(
      try verdicts(text("", first), text("@range(0...9)", ""))
        == "breaking compatible range-changed")
    #expect(
      try verdicts(text("", first + " && b.x < 10"), text("@range(0...9)", ""))
        == "compatible compatible")
    #expect(try verdicts(text("", ""), text("", second)) == "breaking compatible rule-changed")
  }

  @Test(arguments: [
    ("binary struct M # { a: bytes }", "@maxSize(1048576)", "size-limit-changed"),
    ("json struct M # { a: string }", "@maxSize(1048576)", "size-limit-changed"),
    ("binary struct M { a: string # }", "@length(...1048576)", "length-changed"),
  ])
  func aLargeLimitIsDecided(text: String, limit: String, rule: String) throws {
    #expect(
      try verdicts(text.replacing("#", with: ""), text.replacing("#", with: limit))
        == "breaking compatible \(rule)")
  }

  @Test func eachOfManyShiftedCasesHasItsWitness() throws {
    let cases = (0..<100).map { "c\($0)" }.joined(separator: ", ")
    let result = try SpecPair(
      "binary union M: u8 { \(cases) }", "binary union M: u8 { first, \(cases) }"
    ).compare()
    #expect(
      result.findings.filter { $0.direction == .backward }.map { $0.witness?.bytes }
        == (0..<100).map { [UInt8($0)] })
  }
}
