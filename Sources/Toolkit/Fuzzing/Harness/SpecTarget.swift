import WirejigCompiler
import WirejigEngine

/// Fuzzes the generated code of every type of some specs, in every version.
package final class SpecTarget: FuzzTarget {
  private let specs: [GeneratedSpec]
  private let readings: Readings<(agreement: Agreement, mutator: MessageMutator)>

  package init(_ specs: [GeneratedSpec]) throws {
    self.specs = specs
    let agreements = try specs.flatMap { spec in
      try spec.schema.standaloneTypes.flatMap { type in
        let codec = try spec.codec(for: type)
        return type.versions.map { Agreement(codec, TypeReference(type, version: $0)) }
      }
    }
    try require(!agreements.isEmpty, "no type can be decoded on its own")
    readings = Readings(
      agreements.map { ($0.interpreter.reference.label, ($0, MessageMutator($0.interpreter))) })
  }

  /// For a spec whose text is compiled into the fuzzer, with the specs that it imports.
  package convenience init(_ names: [String], in files: [String: String], module: String) throws {
    let library = SpecLibrary(
      files.sorted { $0.key < $1.key }.map { SourceFile(path: $0, text: $1) }, parent: .builtIn())
    try self.init(
      names.compactMap(library.schema(named:)).map { GeneratedSpec($0, module: module) })
  }

  package func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    try readings[input.label].reading.agreement.check(input.content)
  }

  package func seeds() -> [[UInt8]] { readings.seeds { $0.mutator.seeds() } }

  package var dictionary: [[UInt8]] { specs.flatMap(\.schema.tokens) }

  package func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    readings.mutate(input, &mutation) { $0.mutator.mutate($1, &$2) }
  }
}
