import WirejigCompiler
import WirejigCore

/// Decodes and encodes one type in one version, by running its plan. Its values are JSON, in the form
/// that docs/language.md gives.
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
    reference.binaryRoot.isText
  }

  /// Whether the message is one JSON text.
  package var isJSON: Bool { if case .json(_, .json) = reference.root { true } else { false } }

  package func decode(
    _ bytes: some Collection<UInt8>, detail: Detail = .value, scrutiny: Scrutiny = Scrutiny(),
    trace: Trace? = nil
  ) -> Decoding {
    let observer = Observer(detail: detail)
    (observer.scrutiny, observer.trace) = (scrutiny, trace)
    return bytes.withRawBytes { run(observer, on: $0) }
  }

  /// Decodes with spans and a sketch of the value, in memory that does not grow with the message.
  /// - Parameters:
  ///   - mostSpans: How many to keep from the start, and again among the bytes of `focus`.
  ///   - watcher: Is shown all of them.
  package func survey(
    _ bytes: UnsafeRawBufferPointer, mostSpans: Int, focus: Range<Int> = 0..<0,
    watcher: (any DecodingWatcher)?
  ) -> Decoding {
    let observer = Observer(detail: .sketch)
    observer.survey = Observer.Survey(mostSpans: mostSpans, focus: focus, watcher: watcher)
    return run(observer, on: bytes)
  }

  /// Prints the value of a message that has no errors, without ever holding it.
  package func print(_ bytes: UnsafeRawBufferPointer, to printer: ValuePrinter) {
    let observer = Observer(detail: .sketch)
    (observer.survey, observer.printer) = (Observer.Survey(mostSpans: 0), printer)
    if reference.type.notes.isSecret { observer.secretDepth = 1 }
    _ = run(observer, on: bytes)
  }

  /// Nil for a binary message.
  var syntax: TextSyntax? { if case .json(_, let syntax) = reference.root { syntax } else { nil } }

  var parameters: [Datum] { reference.layout.parameters.map { Datum(arguments[$0.name]) } }

  private func run(_ observer: Observer, on bytes: UnsafeRawBufferPointer) -> Decoding {
    var style = Style(for: observer.survey != nil || observer.trace != nil ? .survey : .report)
    style.buildsValues = observer.detail != .problems
    style.marksRules = observer.trace?.brokenRules != nil
    Evaluator.borrow(from: schema) { evaluator in
      let (machine, procedure) = (
        evaluator.machine, evaluator.procedure(forMessage: reference, style)
      )
      let idle = machine.observer
      machine.observer = observer
      machine.room =
        observer.detail == .value || observer.detail == .spans ? .max : Machine.sketchedBytes
      defer { machine.observer = idle }
      func read() throws {
        let value = try procedure.readWhole(bytes, syntax, arguments: parameters, on: machine)
        if style.buildsValues { observer.result.value = value.json(keeping: machine.room) }
      }
      do {
        guard let syntax else {
          defer { observer.result.end = machine.input.offset }
          return try read()
        }
        observer.recovers = true
        try observer.reading(bytes, as: syntax, at: 0, read)
      } catch {
        observer.result.errors.append(error.narrowed())
      }
    }
    if !observer.result.errors.isEmpty { observer.result.value = nil }
    observer.trace?.evidence.addProblems(of: observer.result)
    return observer.result
  }

  package func encode(_ value: JSONValue, _ spelling: Spelling = []) throws(EncodeError) -> [UInt8]
  {
    try encode(value, spelling, damage: nil)
  }

  func encode(_ value: JSONValue, _ spelling: Spelling, damage: Damage?) throws(EncodeError)
    -> [UInt8]
  {
    var style = Style(for: .report)
    (style.spelling, style.invitesDamage) = (spelling, damage != nil)
    return try Evaluator.borrow(from: schema) { evaluator throws(EncodeError) in
      let procedure = evaluator.procedure(forMessage: reference, style, to: .write)
      evaluator.machine.damage = damage
      defer { evaluator.machine.damage = nil }
      let write: Step = { _ = try procedure.run(on: $0, with: [.json(value)] + parameters) }
      return try ByteWriter.collect { output throws(EncodeError) in
        try evaluator.machine.run(write, on: &output)
      }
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
