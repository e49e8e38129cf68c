import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigSwiftBackend

/// A spec gets diagnostics or compiles; and whatever compiles generates, and runs both ways.
final class SpecCompilerTarget: FuzzTarget {
  private static let longestSeed = 1500

  private let builtIn = SpecLibrary.builtIn()
  private let examples: [String]
  private lazy var mutator = TextMutator(examples: seeds())

  init(examples: [String]) { self.examples = examples }

  var dictionary: [[UInt8]] {
    mutator.dictionary
      + words(
        "binary struct ", "binary union ", "json struct ", "json union ", " alias ", "include ",
        "require ", "bits u8 {", " if ", " else ", " = size(", " = count(", " = tag(", "...",
        " of ",
        "string", "bytes", "bool", " && ", " || ", " == ", " in [", "import ")
  }

  /// Each paragraph of the examples and the built-in specs, with the others that it needs.
  func seeds() -> [[UInt8]] {
    let texts = examples.map { Array($0.utf8) } + builtIn.compileAll().map(\.place.file.utf8)
    return texts.flatMap { text in
      let paragraphs = text.split(separator: .ascii("\n"), omittingEmptySubsequences: false)
        .filter { !$0.drop { $0 == .ascii(" ") }.starts(with: "//".utf8) }
        .split(whereSeparator: \.isEmpty).map {
          Paragraph(Array($0.joined(separator: [.ascii("\n")])))
        }
      return paragraphs.map { wanted in
        var used = wanted.words
        for _ in 0..<4 {
          for other in paragraphs where other.isNeeded(by: used) { used.formUnion(other.words) }
        }
        let kept = paragraphs.filter { $0.text == wanted.text || $0.isNeeded(by: used) }
        return Array(kept.map(\.text).joined(separator: [.ascii("\n")]))
      }
    }.filter { $0.count <= Self.longestSeed }
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    mutator.mutate(input, &mutation)
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let library = SpecLibrary([SourceFile(path: "a.wire", bytes: Array(input))], parent: builtIn)
    let schema = library.compileAll().first
    let diagnostics = library.diagnostics + (schema?.runTests() ?? [])
    try require(schema != nil || !diagnostics.isEmpty, "a spec fails with no diagnostic")
    for diagnostic in diagnostics {
      try require(diagnostic.description.hasPrefix("a.wire:"), "no place in: \(diagnostic)")
    }
    guard let schema else { return }
    // Generating takes several times as long as all the rest.
    if InputHash(input).isOne(in: 8) { _ = SwiftGenerator.file(for: schema) }
    var chooser = Chooser(seed: UInt64(input.count))
    for type in schema.types.suffix(3) where type.parameters.isEmpty {
      guard let version = chooser.pick(type.versions) else { continue }
      let interpreter = Interpreter(TypeReference(type, version: version))
      var sampler = Sampler(interpreter, seed: chooser.next(), effort: 2000)
      guard let (value, bytes) = sampler.next() else { continue }
      let errors = interpreter.decode(bytes).errors
      try require(errors.isEmpty, "\(type.name): the sample \(value) does not decode: \(errors)")
      try interpreter.checkRoundTrip(of: bytes)
      try interpreter.checkRoundTrip(of: interpreter.encodeDamaged(value, &chooser) ?? [])
    }
  }
}

private struct Paragraph {
  let text: [UInt8]
  let words: Set<String>
  private let declared: [String]

  init(_ text: [UInt8]) {
    let all = TextMutator.words(in: text[...]).map { String(decoding: $0, as: UTF8.self) }
    (self.text, words) = (text, Set(all))
    declared = zip(all, all.dropFirst()).compactMap {
      ["struct", "union", "enum", "alias"].contains($0) ? $1 : nil
    }
  }

  func isNeeded(by used: Set<String>) -> Bool {
    text.starts(with: "protocol ".utf8) || text.starts(with: "import ".utf8)
      || !used.isDisjoint(with: declared)
  }
}
