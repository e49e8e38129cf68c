import WirejigCompiler
import WirejigCore
import WirejigEngine

/// A message that shows a type at work.
struct Example {
  let interpreter: Interpreter
  let bytes: [UInt8]
  let decoding: Decoding
  /// The versions that read it alike.
  private(set) var versions: [Int]
  private(set) var arguments: [String: JSONValue] = [:]
  /// No one chose its values.
  private(set) var isSample = false

  /// The spec's tests; and for a message, samples of the versions and cases that they leave out.
  static func all(of type: NamedType, tests: [SpecTest]) -> [Self] {
    var (examples, byBytes) = ([Self](), [[UInt8]: [Int]]())
    for test in tests {
      for version in test.versions where type.layouts[version] != nil {
        var example = Self(
          test.bytes, Interpreter(TypeReference(type, version: version), arguments: test.arguments))
        example.arguments = test.arguments
        // A test that fails shows nothing of the protocol.
        if case .fails = test.expectation {
          guard !example.isValid else { continue }
        } else if !example.isValid {
          continue
        }
        example.join(&examples, &byBytes)
      }
    }
    guard type.isMessage else { return examples }
    for reference in type.references.reversed() {
      let interpreter = Interpreter(reference, arguments: reference.firstArguments)
      // Any version's example will do for a case, as long as each version has some example.
      let shown = Set(examples.compactMap { $0.decoding.value?.caseName })
      var wanted: [String?] = reference.layout.shape.cases.filter { member in
        member.payload != nil && member.payload?.reference?.type.isMessage != true
          && member.name != Shape.unknownKey
          && !shown.contains(member.name)
      }.map(\.name)
      if wanted.isEmpty,
        !examples.contains(where: { $0.isValid && $0.versions.contains(reference.version) })
      {
        wanted = [nil]
      }
      for bytes in interpreter.readableSamples(of: wanted) {
        let value = interpreter.decode(bytes).value
        // Each later version has an example by now, and one that lacks a field cannot share this.
        for other in type.references.reversed()
        where wanted != [nil] || other.version <= reference.version {
          if case .object(let object)? = value, !other.layout.shape.fields.isEmpty,
            object.members.contains(where: {
              $0.key != Shape.unknownKey && other.layout.index(of: $0.key) == nil
            })
          {
            continue
          }
          var example = Self(bytes, Interpreter(other, arguments: other.firstArguments))
          guard example.decoding.value == value,
            example.decoding.warnings.isEmpty
          else { continue }
          (example.isSample, example.arguments) = (true, other.firstArguments)
          example.join(&examples, &byBytes)
        }
      }
    }
    return examples
  }

  private init(_ bytes: [UInt8], _ interpreter: Interpreter) {
    (self.interpreter, self.bytes) = (interpreter, bytes)
    decoding = interpreter.decode(bytes, detail: .spans)
    versions = [interpreter.reference.version]
  }

  var isValid: Bool { decoding.errors.isEmpty }

  private func join(_ examples: inout [Self], _ byBytes: inout [[UInt8]: [Int]]) {
    let twin = byBytes[bytes]?.first { index in
      let other = examples[index]
      return other.arguments == arguments && other.decoding.value == decoding.value
        && other.decoding.errors.first?.message == decoding.errors.first?.message
        && other.decoding.spans.map(\.bytes) == decoding.spans.map(\.bytes)
    }
    guard let twin else {
      byBytes[bytes, default: []].append(examples.count)
      return examples.append(self)
    }
    examples[twin].versions = Set(examples[twin].versions + versions).sorted()
  }
}

extension TypeReference {
  /// A value for each parameter that has no default.
  fileprivate var firstArguments: [String: JSONValue] {
    var arguments: [String: JSONValue] = [:]
    for parameter in layout.parameters where parameter.defaultValue == nil {
      arguments[parameter.name] =
        switch parameter.type {
        case .integer(let range): min(max(1, range.lowerBound), range.upperBound).json
        case .named(let reference): .string(reference.layout.shape.cases.first?.name ?? "")
        default: false
        }
    }
    return arguments
  }
}
