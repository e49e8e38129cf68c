import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCaptureSupport
import WirejigCompiler
import WirejigConformance
import WirejigCore
import WirejigEngine
import WirejigProcesses
import WirejigTestSupport

/// Holds what tshark shows of samples, near misses and mutations to the interpreter.
@Suite(.enabled(if: DialectBuild.hasTshark), .serialized) struct DissectorTests {
  @Test func theConstructsAgreeWithTheInterpreter() throws {
    let folders = ["Tests/Generated/Specs", "Tests/C/Specs", "Tests/Dialects/Specs"]
    try agree(
      on: folders.flatMap(DialectBuild.schemas), questions: Effort.rounds(15, thorough: 120))
  }

  @Test(.enabled(if: Effort.isThorough), arguments: ["Specs", "Specs/Examples"])
  func soDoTheSpecs(folder: String) throws {
    try agree(on: DialectBuild.schemas(in: folder), questions: 45)
  }

  @Test(.enabled(if: Effort.isThorough), arguments: 0..<UInt64(2))
  func soDoRandomSpecs(batch: UInt64) throws {
    try agree(on: DialectBuild.randomSchemas(batch: batch, size: 150), questions: 30, seed: batch)
  }

  private func agree(on schemas: [Schema], questions count: Int, seed: UInt64 = 0) throws {
    let asked = Subject.questions(about: schemas, count: count, seed: seed)
      .filter { $0.bytes.count < 2000 }
    let headers = asked.map(\.subject.interpreter.reference).map {
      Array("\($0.type.schema.name) \($0.type.name) \($0.type.schema.versions[$0.version])\n".utf8)
    }
    try DialectBuild.with(schemas, in: .wireshark, adapter: false) { build in
      try build.compile()
      try build.write(schemas.map { $0.name + "\n" }.joined(), to: "protocols")
      try Data(pcap(zip(headers, asked).map { $0 + $1.bytes }, linkType: 147))
        .write(to: build.folder.appendingPathComponent("asked.pcap"))
      try build.run(
        "cp \(Inputs.repository.path.quotedForShell)/Tests/Dialects/Programs/asking.lua .")
      let filters = schemas.flatMap {
        [$0.name.lowercased(), $0.name.lowercased() + "_wire"]
      }
      try build.write(filters.map { "\($0).show_secrets: TRUE\n" }.joined(), to: "preferences")
      let frames = try build.dissect("asked.pcap", scripts: "asking.lua")
      try #require(frames.count == asked.count && !asked.isEmpty)
      var worst: [String: String] = [:]
      for (index, (subject, bytes)) in asked.enumerated() {
        let decoding = subject.interpreter.decode(bytes, detail: .spans)
        guard let fault = fault(in: frames[index], against: decoding, shift: headers[index].count)
        else { continue }
        let shown =
          subject.interpreter.isText
          ? String(decoding: bytes, as: UTF8.self).debugDescription : Hex.string(bytes)
        let report = "\(subject.label): \(fault), in \(shown)"
        if report.count < worst[subject.label]?.count ?? .max { worst[subject.label] = report }
      }
      for report in worst.values.sorted() { Issue.record("\(report.prefix(1500))") }
    }
  }

  /// Wireshark cuts a label at 240 bytes, and Lua has only doubles to spell a number with.
  private func says(_ label: String, _ words: String) -> Bool {
    guard !label.utf8.starts(with: words.utf8.prefix(200)) else { return true }
    let (own, wanted) = (label.split(separator: " "), words.split(separator: " "))
    return own.count == wanted.count
      && zip(own, wanted).allSatisfy { own, wanted in
        own == wanted
          || Double(own).map(Float.init).map {
            $0 == Double(wanted.filter { $0 != "\"" }).map(Float.init)
              || $0.isNaN && wanted == "\"NaN\""
          } == true
      }
  }

  /// A dissector shows a date as it was sent.
  private func isSameTime(_ text: String, _ value: JSONValue) -> Bool {
    guard case .string(let wanted) = value, let time = WireDate(text) else { return false }
    return time == WireDate(wanted)
  }

  private func fault(in frame: Dissection, against decoding: Decoding, shift: Int) -> String? {
    if let error = decoding.errors.first {
      return frame.errors.count == 1 && says(frame.errors[0], "\(error)")
        ? nil : "\(frame.errors) for \(error)"
    }
    guard frame.errors.isEmpty else { return "\(frame.errors) for no error" }
    guard frame.warnings.isEmpty == decoding.warnings.isEmpty else {
      return "\(frame.warnings) for \(decoding.warnings)"
    }
    let missing = decoding.spans.first { span in
      let bytes = span.bytes.lowerBound + shift..<span.bytes.upperBound + shift
      return span.kind != .ignored && !span.bytes.isEmpty
        && !frame.items.contains {
          $0.bytes.overlaps(bytes) && ($0.shows(span.value) || isSameTime($0.value, span.value))
        }
    }
    return missing.map { span in
      let near = frame.items.filter { $0.bytes.contains(span.bytes.lowerBound + shift) }.suffix(2)
      return
        "no \(span.path) = \(span.value) at \(span.bytes), but \(near.map { "\($0.label) (\($0.value))" })"
    }
  }
}
