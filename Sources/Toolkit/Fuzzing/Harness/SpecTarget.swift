import WirejigCompiler
import WirejigEngine

/// A target whose inputs are labelled messages of a spec. It has a lean twin, and a report of its reach.
package protocol MessageTarget: FuzzTarget {
  var messages: [(interpreter: Interpreter, spec: GeneratedSpec)] { get }
}

extension MessageTarget {
  /// What makes a ``LeanTarget`` for the same inputs.
  package var leanTable: String {
    messages.map { interpreter, spec in
      let reference = interpreter.reference
      return LeanTarget.row(
        reference.label, codec: spec.mangledName(of: reference.type), version: reference.version,
        hasRespelledParts: reference.hasRespelledParts)
    }.joined()
  }
}

/// Fuzzes the generated code of every type of some specs, in every version, against the interpreter.
package final class SpecTarget: MessageTarget {
  /// The program that asks only for seeds has no generated code, so that is looked up late.
  private final class Reading {
    let interpreter: Interpreter
    let spec: GeneratedSpec
    lazy var mutator = MessageMutator(interpreter)
    lazy var agreement = Result {
      Agreement(try spec.codec(for: interpreter.reference.type), interpreter.reference)
    }

    init(_ reference: TypeReference, of spec: GeneratedSpec) {
      (interpreter, self.spec) = (Interpreter(reference), spec)
    }
  }

  package let specs: [GeneratedSpec]
  private let readings: Readings<Reading>

  package init(_ specs: [GeneratedSpec]) throws {
    self.specs = specs
    let all = specs.flatMap { spec in
      spec.schema.standaloneTypes.flatMap { type in
        type.versions.map { Reading(TypeReference(type, version: $0), of: spec) }
      }
    }
    try require(!all.isEmpty, "no type can be decoded on its own")
    readings = Readings(all.map { ($0.interpreter.reference.label, $0) })
  }

  /// For a spec whose text is compiled into the fuzzer, with the specs that it imports.
  package convenience init(_ names: [String], in files: [String: String], module: String) throws {
    let library = SpecLibrary(
      files.sorted { $0.key < $1.key }.map { SourceFile(path: $0, text: $1) }, parent: .builtIn())
    try self.init(
      names.compactMap(library.schema(named:)).map { GeneratedSpec($0, module: module) })
  }

  package var messages: [(interpreter: Interpreter, spec: GeneratedSpec)] {
    readings.all.map { ($1.interpreter, $1.spec) }
  }

  package func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    let reading = readings[input.label].reading
    try reading.agreement.get().check(input.content)
    reading.interpreter.steer(by: input.content)
  }

  package func seeds() -> [[UInt8]] { readings.seeds { $0.mutator.seeds() } }

  package var dictionary: [[UInt8]] { specs.flatMap(\.schema.tokens) }

  package func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    readings.mutate(input, &mutation) { $0.mutator.mutate($1, &$2) }
  }
}
