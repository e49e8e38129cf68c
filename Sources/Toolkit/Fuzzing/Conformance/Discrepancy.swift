import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness

/// One way in which an implementation departs from the spec.
package struct Discrepancy {
  /// Scripts match on these names.
  package enum Kind: String, CaseIterable {
    case crash, hang, garbled, misread
    case accepted = "wrongly-accepted"
    case refused = "wrongly-refused"
    case rewritten = "written-differently"
    case wrongCode = "wrong-code"
  }

  package let kind: Kind
  package let subject: Subject
  package let bytes: [UInt8]
  package var text: String
  /// Equal where one fault is likely behind two.
  let cause: String
  /// What the program said on standard error before it ended.
  package var errors = ""

  var key: String {
    "\(kind) \(kind == .crash ? "" : subject.interpreter.reference.type.qualifiedName) \(cause)"
  }

  package init(
    _ kind: Kind, _ subject: Subject, _ bytes: [UInt8], _ text: String, cause: String = ""
  ) {
    (self.kind, self.subject, self.bytes, self.text, self.cause) = (
      kind, subject, bytes, text, cause
    )
  }
}

extension Subject {
  private static let codes: Set<String> = Set(
    [
      ErrorCode.truncated, .trailingBytes, .badChecksum, .wrongConstant, .outOfRange, .unknownValue,
      .lengthMismatch, .invalidUTF8, .invalidJSON,
      .invalidFormat, .wrongType, .missingField, .brokenRule, .tooLarge,
    ].map(\.rawValue))

  /// Nil if the answer is right, as far as it goes.
  package func judge(_ answer: Answer, to bytes: [UInt8], counting: Bool = false) -> Discrepancy? {
    func found(_ kind: Discrepancy.Kind, _ text: String, _ cause: String = "") -> Discrepancy {
      Discrepancy(kind, self, bytes, text, cause: cause)
    }
    let needsValue =
      if case .ok(let again, let value) = answer { again != nil || value != nil } else { false }
    let decoding = interpreter.decode(bytes, detail: needsValue ? .value : .problems)
    let fault = decoding.errors.first
    if counting {
      (valid, invalid) = fault == nil ? (valid + 1, invalid) : (valid, invalid + 1)
      if let fault, invalid < 1 << 14, brokenRules.count < 4096 {
        brokenRules.insert(fault.ruleName)
      }
    }
    switch (answer, fault) {
    case (.hang, _): return found(.hang, "it does not answer")
    case (.garbled(let text), _): return found(.garbled, "its answer \(text)")
    case (.crash(let ending, let errors), _):
      let lines = errors.split(whereSeparator: \.isNewline)
      let summary =
        lines.last { $0.hasPrefix("SUMMARY: ") } ?? lines.first { $0.after("Fatal error") != nil }
        ?? lines.last ?? ""
      var crash = found(
        .crash, "it \(ending)\(summary.isEmpty ? "" : ": ")\(summary.prefix(300))",
        ending + (summary.hasPrefix("SUMMARY") ? summary : summary.prefix { $0 != ":" }))
      crash.errors = errors
      return crash
    case (.error(let code), let fault?):
      guard let code, Self.codes.contains(code),
        !decoding.errors.contains(where: { $0.code.rawValue == code })
      else { return nil }
      return found(
        .wrongCode, "it says \(code), but the spec says \(fault)", "\(code) \(fault.code)")
    case (.error, nil): return found(.refused, "it refuses a valid message", peculiarity(of: bytes))
    case (.ok, let fault?):
      return found(.accepted, "it accepts what the spec refuses: \(fault)", fault.ruleName)
    case (.ok(let again, let value), nil):
      guard let expected = decoding.value else { return nil }
      let own = again != nil || value != expected ? try? interpreter.encode(expected) : nil
      // A value that encodes alike is only spelled otherwise, as a float may be.
      if let value, value != expected, own == nil || (try? interpreter.encode(value)) != own,
        let (path, text) = value.firstDifference(from: expected)
      {
        return found(.misread, "it misreads the message: \(text)", path.withoutIndices)
      }
      guard let again, let own, again != own,
        let (path, text) = difference(of: again, from: own, expected)
      else { return nil }
      return found(
        .rewritten, "it writes \(show(again)) where the spec gives \(show(own))\(text)",
        path.withoutIndices)
    }
  }

  package func show(_ bytes: [UInt8]) -> String {
    guard !bytes.isEmpty else { return "no bytes" }
    let text =
      interpreter.isText
      ? String(decoding: bytes.prefix(300), as: UTF8.self)
      : Hex.string(bytes.prefix(64), separator: " ")
    return bytes.count > (interpreter.isText ? 300 : 64) ? "\(text)… (\(bytes.count) bytes)" : text
  }

  /// A binary message has one spelling. Text and items have many, so for them the value decides.
  private func difference(of again: [UInt8], from own: [UInt8], _ expected: JSONValue) -> (
    path: String, text: String
  )? {
    let reading = interpreter.decode(again)
    guard let value = reading.value else {
      return reading.errors.first.map { ($0.path, ": \($0)") }
    }
    if let (path, text) = value.firstDifference(from: interpreter.decode(own).value ?? expected) {
      return (path, ": \(text)")
    }
    guard interpreter.reference.hasOneSpelling, !expected.holdsNaN else { return nil }
    let path = field(at: zip(again, own).prefix(while: ==).count, in: own)
    return (path, path.isEmpty ? "" : ", first in \(path)")
  }

  private func field(at offset: Int, in bytes: [UInt8]) -> String {
    let spans = interpreter.decode(bytes, detail: .spans).spans.filter { $0.bytes.contains(offset) }
    return (spans.first { $0.kind == .ignored } ?? spans.first)?.path ?? ""
  }

  /// What may set a valid message apart: a spelling that is not ours, or else its cases.
  private func peculiarity(of bytes: [UInt8]) -> String {
    let decoding = interpreter.decode(bytes)
    if let warning = decoding.warnings.first { return warning.code.rawValue }
    if let own = decoding.value.flatMap({ try? interpreter.encode($0) }), own != bytes {
      return "spelling "
        + (interpreter.reference.hasOneSpelling
          ? String(
            field(at: zip(bytes, own).prefix(while: ==).count, in: own).split(separator: ".").last
              ?? "") : "")
    }
    let tags = interpreter.decode(bytes, detail: .spans).spans.lazy.filter { $0.kind == .tag }
    return tags.first?.value.string
      ?? (interpreter.reference.layout.shape.cases.isEmpty ? "" : decoding.value?.caseName ?? "")
  }
}
