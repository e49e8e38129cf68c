import WirejigCore
import WirejigSpec

/// Decodes and encodes one type in one version, straight from its Schema. It is the reference that
/// generated code must agree with. Its values are JSON, in the form that docs/language.md gives.
package struct Interpreter: Sendable {
  /// How much a decoding keeps. Less is faster.
  package enum Detail: Comparable, Sendable {
    case problems
    case value
    case spans
  }

  package let reference: TypeReference
  /// Keeps the type alive.
  package let schema: Schema
  /// A value for each parameter that has one.
  let arguments: [String: JSONValue]

  /// - Parameter arguments: Values for the type's parameters. Others take their defaults.
  package init(_ reference: TypeReference, arguments: [String: JSONValue] = [:]) {
    self.reference = reference
    schema = reference.type.schema
    var known: [String: JSONValue] = [:]
    for parameter in reference.layout.parameters {
      known[parameter.name] = arguments[parameter.name] ?? parameter.defaultValue
    }
    self.arguments = known
  }

  /// Whether the message is text, to be shown as such and not as hex.
  package var isText: Bool {
    if case .binary(let type) = reference.root { type.isText } else { true }
  }

  /// Whether the message is one JSON text.
  package var isJSON: Bool { if case .json(_, .json) = reference.root { true } else { false } }

  package func decode(
    _ bytes: some Collection<UInt8>, detail: Detail = .value, trace: Trace? = nil
  ) -> Decoding {
    bytes.withRawBytes { buffer in
      var decoder = Decoder(detail: detail, trace: trace)
      var value: JSONValue?
      do throws(DecodeError) {
        switch reference.root {
        case .json(let type, let syntax): value = try decoder.message(type, syntax, in: buffer)
        case .binary(let type):
          var input = ByteReader(buffer)
          defer { decoder.result.end = input.offset }
          value = try decoder.read(type, from: &input, Scope(arguments))
          try input.expectEnd()
        }
      } catch {
        decoder.result.errors.append(error)
      }
      if decoder.result.errors.isEmpty, detail >= .value { decoder.result.value = value }
      trace?.evidence.addProblems(of: decoder.result)
      return decoder.result
    }
  }

  package func encode(_ value: JSONValue) throws(EncodeError) -> [UInt8] {
    try ByteWriter.collect { output throws(EncodeError) in
      try output.write(value, as: reference.binaryRoot, Scope(arguments))
    }
  }
}

/// What the interpreter made of some bytes.
package struct Decoding: Sendable {
  /// Nil if there are errors, or no value was asked for.
  package var value: JSONValue?
  /// The first is the one that generated code throws. In JSON, reading goes on to find more.
  package var errors: [DecodeError] = []
  /// What is tolerated but worth a look: undeclared keys, unknown values, ignored bytes.
  package var warnings: [DecodeError] = []
  /// The fields that were read, in the order of their bytes. After an error, those before it.
  package var spans: [FieldSpan] = []
  /// Noted along with the spans. Each comes after those inside it.
  package var stretches: [Stretch] = []
  /// How far a binary message was read. Nil for text.
  package var end: Int?
}

extension ErrorCode {
  /// A warning: an undeclared key that a struct one level down declares.
  package static var misplacedKey: Self { Self(rawValue: "misplaced-key") }
  /// A warning: `null` for a key that may be left out but has no null.
  package static var nullValue: Self { Self(rawValue: "null-value") }
}
