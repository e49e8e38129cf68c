import WirejigCompiler
import WirejigCore

extension Schema {
  /// Runs the spec's `test` lines, and returns a diagnostic for each that fails.
  package func runTests() -> [Diagnostic] {
    tests.compactMap { test in test.versions.lazy.compactMap { test.failure(in: $0) }.first }
      + conversationTests.reduce(into: [SpecPlace: Diagnostic]()) {
        $0[$1.place] = $0[$1.place] ?? $1.failure
      }
      .values.sorted { $0.place.range.lowerBound < $1.place.range.lowerBound }
  }
}

extension SpecTest {
  fileprivate func failure(in version: Int) -> Diagnostic? {
    let interpreter = Interpreter(TypeReference(type, version: version), arguments: arguments)
    func failure(_ message: String, _ suggestion: String) -> Diagnostic {
      let prefix = type.schema.versions.count > 1 ? "in \(interpreter.reference.versionName), " : ""
      return Diagnostic(.failedTest, at: place, prefix + message, suggestion: suggestion)
    }
    let decoding = interpreter.decode(bytes)
    let expected: JSONValue
    switch expectation {
    case .fails:
      return decoding.value.map { failure("these bytes are valid", "they decode to \($0)") }
    case .decodes(let value), .roundTrips(let value): expected = value
    }
    guard let value = decoding.value else {
      return failure(
        "these bytes are invalid: \(decoding.errors[0])",
        "mend the bytes or the spec, or end the test in 'fails'")
    }
    // Another spelling of the value, such as upper-case hex or a default left out, is the same value.
    guard
      value == expected
        || value == (try? interpreter.encode(expected)).flatMap({ interpreter.decode($0).value })
    else {
      return failure(value.firstDifference(from: expected)?.text ?? "", "they decode to \(value)")
    }
    guard case .roundTrips = expectation else { return nil }
    do {
      let encoded = try interpreter.encode(expected)
      guard encoded != bytes else { return nil }
      let shown =
        interpreter.isText
        ? String(decoding: encoded, as: UTF8.self) : Hex.string(encoded, separator: " ")
      return failure(
        "the value encodes to other bytes: \(shown)",
        "use '->' if these bytes are only another legal spelling")
    } catch {
      return failure("the value cannot be encoded: \(error)", "use '->' to test decoding alone")
    }
  }
}

extension JSONValue {
  /// Says where this first differs from what was expected.
  package func firstDifference(from expected: JSONValue, at path: String = "") -> (
    path: String, text: String
  )? {
    guard self != expected else { return nil }
    var parts: [(step: String, own: JSONValue?, other: JSONValue?)] = []
    if case .object(let own) = self, case .object(let other) = expected {
      parts = (own.members + other.members).map {
        (FieldPath.step(key: $0.key), own[$0.key], other[$0.key])
      }
    } else if let own = elements, let other = expected.elements, own.count == other.count {
      parts = own.indices.map { (FieldPath.step(index: $0), own[$0], other[$0]) }
    }
    guard let (step, own, other) = parts.first(where: { $0.own != $0.other }) else {
      return (path, "\(path.isEmpty ? "the value" : "'\(path)'") is \(self), not \(expected)")
    }
    let inner = FieldPath.join(path, step)
    guard let own, let other else {
      return (
        inner,
        "'\(inner)' is \(own?.description ?? "absent"), not \(other?.description ?? "absent")"
      )
    }
    return own.firstDifference(from: other, at: inner)
  }
}
