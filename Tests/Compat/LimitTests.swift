import Testing
import WirejigCompat

struct LimitTests {
  @Test func aMessageWithTooManyFormsIsUndecided() throws {
    // Two rings of types meet again only after 13 × 14 levels.
    func ring(_ count: Int) -> String {
      (0..<count).map {
        "json struct L\($0) \($0 == 0 ? "@from(app)" : "") { next: L\(($0 + 1) % count)? }"
      }.joined(separator: "\n")
    }
    #expect(try SpecPair(ring(3), ring(4)).compare().verdict == .compatible)
    let result = try SpecPair(ring(13), ring(14)).compare()
    #expect(result.verdicts == ["undecided", "undecided"])
    #expect(result.findings.map(\.change) == [.tooComplex, .tooComplex])
  }

  @Test func aJSONTypeThatStandsInManyPlacesIsProvedOnce() throws {
    func text(_ leaf: String) -> String {
      (["json struct L0 { x: \(leaf) }"]
        + (1...24).map { "json struct L\($0) { a: L\($0 - 1)?, b: L\($0 - 1)? }" }).joined(
          separator: "\n")
    }
    #expect(try SpecPair(text("u8"), text("u16")).compare().verdicts == ["compatible", "breaking"])
  }

  @Test func theWidestNumbersDoNotOverflow() throws {
    let old =
      "binary struct M { a: u64, b: i64, n: u64 = size(c) * 1000000007 + 5, c: bytes, d: [a * b of u8] }"
    #expect(try SpecPair(old, old).compare().verdict == .compatible)
    #expect(
      try SpecPair(old, old.replacing("a: u64", with: "a: i64")).compare().verdict == .breaking)
    let wide = "binary struct M { n: u64 @varint, a: [n of [16777216 of u64]] }"
    #expect(try SpecPair(wide, wide).compare().verdict == .compatible)
  }
}
