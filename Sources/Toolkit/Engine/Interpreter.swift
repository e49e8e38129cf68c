import WirejigCompiler
import WirejigCore

/// Decodes and encodes one type in one version, straight from its Schema. It is the reference that
/// generated code must agree with. Its values are JSON, in the form that docs/language.md gives.
package struct Interpreter: Sendable {
  /// How much a decoding keeps. Less is faster.
  package enum Detail: Sendable {
    case problems
    /// The value, whole only as far as it lies in the first few thousand bytes.
    case sketch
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
    _ bytes: some Collection<UInt8>, detail: Detail = .value, scrutiny: Scrutiny = Scrutiny(),
    trace: Trace? = nil
  ) -> Decoding {
    var decoder = Decoder(detail: detail)
    (decoder.scrutiny, decoder.trace) = (scrutiny, trace)
    return bytes.withRawBytes { run(&decoder, on: $0) }
  }

  /// Decodes with spans and a sketch of the value, in memory that does not grow with the message.
  /// - Parameters:
  ///   - mostSpans: How many to keep from the start, and again among the bytes of `focus`.
  ///   - watcher: Is shown all of them.
  package func survey(
    _ bytes: UnsafeRawBufferPointer, mostSpans: Int, focus: Range<Int> = 0..<0,
    watcher: (any DecodingWatcher)?
  ) -> Decoding {
    var decoder = Decoder(detail: .sketch)
    decoder.survey = Decoder.Survey(mostSpans: mostSpans, focus: focus, watcher: watcher)
    return run(&decoder, on: bytes)
  }

  /// Prints the value of a message that has no errors, without ever holding it.
  package func print(_ bytes: UnsafeRawBufferPointer, to printer: ValuePrinter) {
    var decoder = Decoder(detail: .sketch)
    (decoder.survey, decoder.printer) = (Decoder.Survey(mostSpans: 0), printer)
    if reference.type.notes.isSecret { decoder.secretDepth = 1 }
    _ = run(&decoder, on: bytes)
  }

  private func run(_ decoder: inout Decoder, on bytes: UnsafeRawBufferPointer) -> Decoding {
    var value: JSONValue?
    do throws(DecodeError) {
      switch reference.root {
      case .json(let type, let syntax): value = try decoder.message(type, syntax, in: bytes)
      case .binary(let type):
        var input = ByteReader(bytes)
        defer { decoder.result.end = input.offset }
        value = try decoder.read(type, from: &input, Scope(arguments))
        try input.expectEnd()
      }
    } catch {
      decoder.result.errors.append(error)
    }
    if decoder.result.errors.isEmpty, decoder.detail != .problems { decoder.result.value = value }
    decoder.trace?.evidence.addProblems(of: decoder.result)
    return decoder.result
  }

  package func encode(_ value: JSONValue) throws(EncodeError) -> [UInt8] {
    try ByteWriter.collect { output throws(EncodeError) in
      try output.write(value, as: reference.binaryRoot, Scope(arguments))
    }
  }
}

/// Which warnings a decoding looks for.
package struct Scrutiny: Sendable {
  /// Reserved bits and padding must hold what a writer puts there.
  package var checksFilling = false
  /// These are left out.
  package var allowed: Set<ErrorCode> = []

  package init() {}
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
  /// How many spans a survey did not keep.
  package var spansLeftOut = 0
  /// Where the last span or text ends, kept or not.
  package var endOfFields = 0
  /// How far a binary message was read. Nil for text.
  package var end: Int?
}

extension ErrorCode {
  /// A warning: an undeclared key that a struct one level down declares.
  package static var misplacedKey: Self { Self(rawValue: "misplaced-key") }
  /// A warning: `null` for a key that may be left out but has no null.
  package static var nullValue: Self { Self(rawValue: "null-value") }
  /// A warning, on request: reserved bits or padding that hold something.
  package static var reservedInUse: Self { Self(rawValue: "reserved-in-use") }
}
