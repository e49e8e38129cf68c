import Foundation
import Testing
import WirejigCompat
import WirejigCompiler
import WirejigEngine
import WirejigTestSupport

struct CaseTableTests {
  struct Case: CustomTestStringConvertible {
    var testDescription = ""
    var verdicts: [String] = []
    var rules: [String] = []
    var old = ""
    var new = ""

    static func all(in path: String) -> [Case] {
      var cases: [Case] = []
      for line in ((try? String(contentsOfFile: path, encoding: .utf8)) ?? "").split(
        separator: "\n")
      {
        let words = line.split(separator: " ").map(String.init)
        if words[0] == "=" {
          cases.append(
            Case(
              testDescription: words[1], verdicts: Array(words[2...3]), rules: Array(words[4...])))
        }
        if ["-", "."].contains(words[0]) { cases[cases.count - 1].old += line.dropFirst(2) + "\n" }
        if ["+", "."].contains(words[0]) { cases[cases.count - 1].new += line.dropFirst(2) + "\n" }
      }
      return cases
    }
  }

  private static let own = ["cases.txt", "format-cases.txt"].flatMap {
    Case.all(in: Inputs.repository.appendingPathComponent("Tests/Compat/\($0)").path)
  }

  @Test(.enabled(if: Inputs.usesShared)) func eachCaseOfTheDesignGetsItsVerdicts() throws {
    let cases = Case.all(in: Inputs.sharedPath("design/compat-cases.txt"))
    #expect(cases.count >= 26)
    for item in cases {
      #expect(
        try SpecPair(item.old, item.new).compare().verdicts == item.verdicts,
        "\(item.testDescription)")
    }
  }

  @Test(arguments: own) func aCaseGetsItsVerdictsAndRules(item: Case) throws {
    let pair = try SpecPair(item.old, item.new)
    let result = pair.compare()
    #expect(result.verdicts == item.verdicts, "\(result.summary)")
    #expect(Set(result.findings.map(\.change.rawValue)) == Set(item.rules), "\(result.summary)")
    #expect(SpecPair(old: pair.new, new: pair.old).compare().verdicts == item.verdicts.reversed())
    for finding in result.findings where finding.kind != .review {
      let witness = try #require(finding.witness)
      let writer = result.sides(of: finding).writer.schema
      let type = try #require(writer.types.first { $0.qualifiedName == finding.message })
      #expect(
        Interpreter(TypeReference(type, version: 0), arguments: witness.arguments).decode(
          witness.bytes
        ).value == witness.written)
      #expect((finding.kind == .misread) == (witness.read != nil))
    }
  }

  @Test func theManualNamesEveryRule() throws {
    let page = try String(
      contentsOf: Inputs.repository.appendingPathComponent("docs/compatibility.md"), encoding: .utf8
    )
    #expect(Change.allCases.filter { !page.contains("`\($0.rawValue)`") } == [])
  }

  @Test func theTableRaisesEveryRuleThatTwoFilesCan() {
    let elsewhere: Set<Change> = [.versionRemoved, .tooComplex]
    #expect(
      Set(Change.allCases).subtracting(elsewhere).map(\.rawValue).filter {
        !Self.own.flatMap(\.rules).contains($0)
      } == [])
  }
}
