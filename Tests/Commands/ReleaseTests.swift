import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// What users stored with a release, and the outputs that their scripts read. These fixtures are
/// never edited: a later release adds a folder beside them.
struct ReleaseTests {
  private static let releases = ["Release1"]
  /// Words for people, which may improve.
  private static let prose: Set = [
    "text", "notes", "cause", "fix", "reason", "suggestion", "description",
  ]

  private func folder(_ release: String) -> URL {
    Inputs.repository.appendingPathComponent("Tests/Fixtures/\(release)")
  }

  private func rows(_ name: String, of release: String) throws -> [JSONValue] {
    try Data(contentsOf: folder(release).appendingPathComponent(name)).split(separator: 0x0A)
      .map { try JSONValue(decoding: $0) }
  }

  /// The paths at which `current` lacks what `stored` has. It may have more keys.
  private func losses(from stored: JSONValue, to current: JSONValue?, at path: String = "")
    -> [String]
  {
    switch (stored, current) {
    case (.object(let object), .object?) where !path.hasSuffix(".value"):
      object.members.flatMap { member in
        Self.prose.contains(member.key) && current?[member.key] != nil
          ? [] : losses(from: member.value, to: current?[member.key], at: "\(path).\(member.key)")
      }
    case (.array(let old), .array(let new)?) where old.count == new.count:
      old.indices.flatMap { losses(from: old[$0], to: new[$0], at: "\(path)[\($0)]") }
    default:
      stored == current ? [] : ["\(path): \(stored) became \(current?.description ?? "nothing")"]
    }
  }

  @Test func aLostOrChangedKeyShowsAndANewOneDoesNot() {
    let stored: JSONValue = ["a": [["b": 1, "text": "old"]], "value": ["x": 1]]
    #expect(
      losses(from: stored, to: ["a": [["b": 1, "text": "new", "c": 2]], "value": ["x": 1]]).isEmpty)
    #expect(losses(from: stored, to: ["a": [["b": 2]], "value": ["x": 1, "y": 2]]).count == 3)
  }

  @Test(arguments: releases)
  func itsCorpusUnpacksToWhatTarGives(release: String) throws {
    let archive = folder(release).appendingPathComponent("tour.tar.gz").path
    let run = try Inputs.withScratchFolder {
      try Program.shell(
        "wirejig corpus unpack '\(archive)' own >&2 && mkdir tar && tar -xzf '\(archive)' -C tar "
          + "&& diff -r own tar && ls own", in: $0)
    }
    #expect(run.status == 0 && run.output.split(separator: "\n").count > 50, "\(run)")
  }

  @Test(arguments: releases)
  func itsCommandsKeepTheirStatusAndJSON(release: String) throws {
    let commands = try rows("commands.jsonl", of: release)
    #expect(commands.count > 10)
    for row in commands {
      // The changelog's upgrade step for scripts that read bytes and values from JSON.
      let command = ["validate", "decode"].reduce(row.text("command")) {
        $0.replacingOccurrences(of: "wirejig \($1)", with: "wirejig \($1) --show-secrets")
      }
      let run = try Program.shell(command, in: folder(release))
      #expect(row["status"] == .integer(run.status), "\(row.text("command")): \(run.errors)")
      let isLines = row.text("command").contains("jsonl")
      let output = try isLines ? .array(run.records) : JSONValue(decoding: run.output.utf8)
      #expect(losses(from: try #require(row["output"]), to: output) == [], "\(row.text("command"))")
    }
  }
}
