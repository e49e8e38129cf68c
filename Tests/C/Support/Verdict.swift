import Testing
import WirejigCompiler
import WirejigConformance
import WirejigCore
import WirejigEngine

extension Subject {
  /// What is amiss in an answer with offsets. It asks more than `conform`: the first error with its
  /// offset, an encoding wherever there is one, and the same bytes back for our own spelling.
  func fault(in line: String, to bytes: [UInt8]) -> String? {
    let decoding = interpreter.decode(bytes, detail: .value)
    if let error = decoding.errors.first {
      let offset =
        line.hasPrefix("error \(error.code.rawValue) ") ? Int(line.split(separator: " ")[2]) : nil
      return offset == error.offset
        || offset.map({ startsMergedMessage($0, before: error, in: bytes) }) == true
        ? nil : "the spec says \(error)"
    }
    let answer = Answer(line: Array(line.utf8)[...])
    if let discrepancy = judge(answer, to: bytes) { return discrepancy.text }
    guard case .ok(let again, _) = answer,
      let own = decoding.value.flatMap({ try? interpreter.encode($0) })
    else { return nil }
    return again == nil || own == bytes && again != bytes
      ? "the spec encodes it as \(Hex.string(own))" : nil
  }

  /// The manual says that a fault in a protobuf message that comes in parts is reported at the first.
  private func startsMergedMessage(_ offset: Int, before error: DecodeError, in bytes: [UInt8])
    -> Bool
  {
    guard offset <= error.offset, offset < bytes.count,
      interpreter.schema.types.contains(where: { $0.format == .protobuf })
    else { return false }
    let key = bytes[offset] & 0x7F
    return key & 7 == 2 && bytes[(offset + 1)...].contains { $0 & 0x7F == key }
  }
}

extension CBuild {
  /// Holds the C, under the sanitizers, to the interpreter.
  /// - Parameter versions: Those that were generated.
  func agree(
    on schemas: [Schema], questions count: Int, seed: UInt64 = 0,
    versions: (Schema) -> [Int] = \.liveVersions
  ) throws {
    try run("\(Self.sanitized) *.c -o adapter")
    var asked: [(subject: Subject, bytes: [UInt8])] = []
    for type in schemas.flatMap(\.types)
    where type.parameters.allSatisfy({ $0.defaultValue != nil }) {
      for version in type.versions where versions(type.schema).contains(version) {
        let subject = Subject(Interpreter(TypeReference(type, version: version)), seed: seed)
        // The first questions are about few samples, so some of the rest are mutations of them.
        let first = (0..<count * 2 / 3).map { _ in subject.nextQuestion() }
        let mutated = (0..<count / 3).map { subject.mutate(first[2 * $0]) }
        asked += (first + mutated).map { (subject, $0) }
      }
    }
    let lines = asked.map {
      String(decoding: $0.subject.line(asking: $0.bytes).dropLast(), as: UTF8.self)
    }
    let answers = try ask(lines, "./adapter --offsets")
    try #require(answers.count == asked.count && !asked.isEmpty)
    var worst: [String: String] = [:]
    for (index, (subject, bytes)) in asked.enumerated() {
      guard let fault = subject.fault(in: answers[index], to: bytes) else { continue }
      let shown =
        subject.interpreter.isText
        ? " \(String(decoding: bytes, as: UTF8.self).debugDescription)" : ""
      let report = "\(lines[index])\(shown) => \(answers[index]), but \(fault)"
      if report.count < worst[subject.label]?.count ?? .max { worst[subject.label] = report }
    }
    for report in worst.values.sorted() { Issue.record("\(report.prefix(1500))") }
  }
}
