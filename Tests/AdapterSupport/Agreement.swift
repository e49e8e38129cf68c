import Testing
import WirejigCompiler
import WirejigConformance
import WirejigCore
import WirejigEngine

/// An adapter's answer with `--offsets`: a code, an offset and perhaps a path in quotes.
struct RefusalLine {
  let code: String
  let offset: Int
  private let path: JSONValue?

  init?(_ line: String) {
    let words = line.utf8.split(separator: 0x20, maxSplits: 3).map {
      String(decoding: $0, as: UTF8.self)
    }
    guard words.count > 2, words[0] == "error", let offset = Int(words[2]) else { return nil }
    (code, self.offset) = (words[1], offset)
    path = words.dropFirst(3).first.map { (try? JSONValue(decoding: $0.utf8)) ?? .null }
  }

  /// - Parameter mayConceal: A path may end at a secret.
  func names(_ expected: String, mayConceal: Bool) -> Bool {
    guard case .string(let own)? = path else { return path == nil }
    return own == expected || mayConceal && FieldPath.encloses(own, expected)
  }
}

/// Where the manual lets an implementation differ from the interpreter.
package struct Leeway: Sendable {
  package static let none = Self()
  package static let c = Self(reportsFirstPart: true, answersForParts: true)
  /// Any JSON is held in the language's own numbers and objects, which keep no spelling and no order.
  package static let plainValues = Self(respellsFreeJSON: true)

  var reportsFirstPart = false
  var respellsFreeJSON = false
  /// Its adapter also has the types that cannot be whole messages.
  var answersForParts = false
}

extension Subject {
  /// What is amiss in an answer with offsets. It asks more than `conform`: the first error with its
  /// offset, an encoding wherever there is one, and the same bytes back for our own spelling.
  func fault(in line: String, to bytes: [UInt8], _ leeway: Leeway) -> String? {
    let decoding = interpreter.decode(bytes, detail: .value)
    if let error = decoding.errors.first {
      guard let refusal = RefusalLine(line), refusal.code == error.code.rawValue,
        refusal.names(error.path, mayConceal: interpreter.schema.hasSecrets),
        refusal.offset == error.offset
          || leeway.reportsFirstPart
            && startsMergedMessage(refusal.offset, before: error, in: bytes)
      else { return "the spec says \(error)" }
      return nil
    }
    let answer = Answer(line: Array(line.utf8)[...])
    if let discrepancy = judge(answer, to: bytes) { return discrepancy.text }
    guard case .ok(let again, _) = answer,
      let own = decoding.value.flatMap({ try? interpreter.encode($0) })
    else { return nil }
    let isRespelled = leeway.respellsFreeJSON && interpreter.reference.type.holdsFreeJSON
    return again == nil || own == bytes && again != bytes && !isRespelled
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

extension Subject {
  /// So many for each type in each of its versions.
  package static func questions(
    about schemas: [Schema], count: Int, seed: UInt64,
    versions: (Schema) -> [Int] = \.liveVersions, includingParts: Bool = false
  ) -> [(subject: Subject, bytes: [UInt8])] {
    var asked: [(subject: Subject, bytes: [UInt8])] = []
    for type in schemas.flatMap(\.types)
    where type.parameters.allSatisfy({ $0.defaultValue != nil })
      && (includingParts || type.canBeWholeMessage)
    {
      for version in type.versions where versions(type.schema).contains(version) {
        let subject = Subject(Interpreter(TypeReference(type, version: version)), seed: seed)
        // The first questions are about few samples, so some of the rest are mutations of them.
        let first = (0..<count * 2 / 3).map { _ in subject.nextQuestion() }
        let mutated = (0..<count / 3).map { subject.mutate(first[2 * $0]) }
        asked += (first + mutated).map { (subject, $0) }
      }
    }
    return asked
  }
}

extension NamedType {
  fileprivate var holdsFreeJSON: Bool {
    everyPart.contains {
      $0.keepsUnknownKeys
        || $0.shape.valueTypes.contains { [.any, .object].contains($0.innermost) }
    }
  }
}

extension Workshop {
  /// Holds an adapter that gives offsets to the interpreter.
  package func hold(
    _ command: String, to schemas: [Schema], questions count: Int, seed: UInt64 = 0,
    versions: (Schema) -> [Int] = \.liveVersions, by leeway: Leeway
  ) throws {
    let asked = Subject.questions(
      about: schemas, count: count, seed: seed, versions: versions,
      includingParts: leeway.answersForParts)
    let lines = asked.map {
      String(decoding: $0.subject.line(asking: $0.bytes).dropLast(), as: UTF8.self)
    }
    let answers = try ask(lines, command)
    try #require(answers.count == asked.count && !asked.isEmpty)
    var worst: [String: String] = [:]
    for (index, (subject, bytes)) in asked.enumerated() {
      guard let fault = subject.fault(in: answers[index], to: bytes, leeway) else { continue }
      let shown =
        subject.interpreter.isText
        ? " \(String(decoding: bytes, as: UTF8.self).debugDescription)" : ""
      let report = "\(lines[index])\(shown) => \(answers[index]), but \(fault)"
      if report.count < worst[subject.label]?.count ?? .max { worst[subject.label] = report }
    }
    for report in worst.values.sorted() { Issue.record("\(report.prefix(1500))") }
  }
}
