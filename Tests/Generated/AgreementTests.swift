import Testing
import WirejigCore
import WirejigInterpreter
import WirejigSpec
import WirejigTestSupport

/// Generated code and the interpreter, side by side, on every type of every spec in every version.
@Suite struct AgreementTests {
  @Test func everySpecIsCovered() {
    let fixtures = ["Documents", "Frames", "MQTT", "Names", "Numbers", "Tour"]
    #expect(
      Set(GeneratedSpec.all.map(\.schema.name)) == Set(fixtures + SpecLibrary.builtIn().names))
  }

  @Test(arguments: GeneratedSpec.all)
  func generatedCodePassesTheSpecsOwnTests(spec: GeneratedSpec) throws {
    #expect(spec.schema.runTests() == [])
    for test in spec.schema.tests
    where test.arguments.isEmpty && spec.messages.contains(where: { $0 === test.type }) {
      let codec = try #require(spec.codec(for: test.type))
      for version in test.versions {
        compare(codec, TypeReference(test.type, version: version), on: test.bytes)
      }
    }
  }

  @Test(arguments: GeneratedSpec.all)
  func bothAgreeOnValidTruncatedAndMutatedInput(spec: GeneratedSpec) throws {
    var random = SeededGenerator(seed: 11)
    for type in spec.messages {
      let codec = try #require(spec.codec(for: type), "\(type.qualifiedName)")
      // The fixtures hold each construct once, so they get the most samples.
      let count = max(
        3, (spec.module.hasSuffix("Tests") ? 30 : type.isMessage ? 10 : 3) / type.versions.count)
      for reference in type.versions.map({ TypeReference(type, version: $0) }) {
        var sampler = Sampler(Interpreter(reference), seed: 5)
        for _ in 0..<count {
          let next = sampler.next()
          let sample = try #require(next, "no sample of \(type.qualifiedName)")
          let isValid = compare(codec, reference, on: sample.bytes)
          #expect(isValid, "a sample of \(type.qualifiedName) is invalid")
          for _ in 0..<2 {
            compare(
              codec, reference,
              on: Array(sample.bytes.prefix(Int.random(in: 0...sample.bytes.count, using: &random)))
            )
          }
          for _ in 0..<8 { compare(codec, reference, on: random.mutate(sample.bytes)) }
        }
      }
    }
  }

  /// - Returns: Whether the bytes are valid.
  @discardableResult
  private func compare<Message: WireMessage>(
    _: Message.Type, _ reference: TypeReference, on bytes: [UInt8]
  ) -> Bool {
    let (interpreter, versions) = (Interpreter(reference), Array(Message.Version.allCases))
    let (version, decoding) = (versions[reference.version], interpreter.decode(bytes))
    var subject: Comment {
      "\(reference.type.qualifiedName)@\(version): \(interpreter.isText ? String(decoding: bytes, as: UTF8.self) : Hex.string(bytes))"
    }
    let decoded = outcome { () throws(DecodeError) in try Message(decoding: bytes, version: version)
    }
    let checked = outcome { () throws(DecodeError) in try Message.validate(bytes, version: version)
    }
    let faults = [
      decoded.error, checked.error, interpreter.decode(bytes, detail: .problems).errors.first,
    ]
    #expect(faults.map(place) == faults.map { _ in place(of: decoding.errors.first) }, subject)
    guard let message = decoded.value, let value = decoding.value else { return false }
    #expect(isSame(message, as: value, .named(reference)), "\(subject) is \(message), not \(value)")
    for (index, target) in versions.enumerated() {
      let own = outcome { () throws(EncodeError) in try message.encoded(version: target) }
      let other = reference.type.layouts[index].flatMap { _ in
        try? Interpreter(TypeReference(reference.type, version: index)).encode(value)
      }
      // All NaNs are one value, whose bits only generated code keeps.
      guard !value.description.contains("NaN") else { continue }
      #expect(
        own.value == other, "\(subject), written in \(target): \(String(describing: own.error))")
      guard index == reference.version else { continue }
      #expect(
        own.value.flatMap { try? Message(decoding: $0, version: version) } == message,
        "\(subject) does not survive a round trip: \(String(describing: own.error))")
    }
    return true
  }

  private func place(of error: DecodeError?) -> String {
    error.map { "\($0.code) at \($0.offset) in '\($0.path)'" } ?? "valid"
  }

  private func outcome<Value, Failure>(_ body: () throws(Failure) -> Value) -> (
    value: Value?, error: Failure?
  ) {
    do { return (try body(), nil) } catch { return (nil, error) }
  }
}
