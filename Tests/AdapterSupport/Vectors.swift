import Foundation
import Testing
import WirejigCompiler
import WirejigConformance
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// What the first release made of every construct.
package enum FrozenVectors {
  package static let specs = "Tests/Fixtures/Release1/Specs"

  private static func rows(_ name: String) throws -> [JSONValue] {
    try Data(
      contentsOf: Inputs.repository.appendingPathComponent("Tests/Fixtures/Release1/\(name)")
    ).split(separator: 0x0A).map { try JSONValue(decoding: $0) }
  }

  private static func text(_ value: JSONValue?) -> String {
    if case .string(let text)? = value { text } else { value?.description ?? "" }
  }

  /// - Parameter ask: Gives the answers of an adapter with `--offsets` to some questions.
  /// - Parameter includingParts: Whether it has the types that cannot be whole messages.
  package static func hold(
    for schemas: [Schema], includingParts: Bool, _ ask: ([String]) throws -> [String]
  ) throws {
    let parts = Set(
      schemas.flatMap(\.types).filter { !includingParts && !$0.canBeWholeMessage }.map(
        \.qualifiedName))
    func asked(_ name: String) throws -> [JSONValue] {
      try rows(name).filter { !parts.contains(text($0["message"])) }
    }
    let (sound, damaged) = (try asked("messages.jsonl"), try asked("damaged.jsonl"))
    let questions = (sound + damaged).map {
      "\(text($0["message"])) \(text($0["version"])) \($0["hex"] == "" ? "-" : text($0["hex"]))"
    }
    let answers = try ask(questions)
    try #require(answers.count == (includingParts ? 1875 : 1820))
    var wrong: [String] = []
    for (index, row) in (sound + damaged).enumerated() {
      let refusal = RefusalLine(answers[index])
      var isRight =
        refusal?.code == text(row["error"]?["code"])
        && refusal.map { "\($0.offset)" } == text(row["error"]?["offset"])
        && refusal?.names(text(row["error"]?["path"]), mayConceal: false) == true
      if let expected = row["value"],
        case .ok(let again?, let value) = Answer(line: Array(answers[index].utf8)[...])
      {
        let type = try #require(
          schemas.flatMap(\.types).first { $0.qualifiedName == text(row["message"]) })
        let interpreter = Interpreter(
          TypeReference(
            type, version: try #require(type.schema.versions.firstIndex(of: text(row["version"])))))
        // A float may have other digits, and a very finely scaled number is not shown.
        let isSame =
          value == nil || value == expected
          || (try? interpreter.encode(value ?? .null)) == (try? interpreter.encode(expected))
        isRight = isSame && (index >= sound.count || Hex.string(again) == text(row["hex"]))
      }
      if !isRight { wrong.append("\(row) => \(answers[index])") }
    }
    #expect(wrong.count == 0, "\(wrong.prefix(8).joined(separator: "\n"))")
  }
}
