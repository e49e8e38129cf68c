import WirejigCompiler

/// The names in the built-in specs.
struct Vocabulary {
  private let schemas: [Schema]

  init() {
    let library = SpecLibrary.builtIn()
    schemas = library.names.sorted().compactMap(library.schema(named:))
  }

  /// The scripts hold a type's versions back until the word has an `@`.
  private subscript(names: Offer.Names) -> [String] {
    switch names {
    case .protocols: schemas.map(\.name)
    case .versions: schemas.flatMap { schema in schema.versions.map { "\(schema.name)@\($0)" } }
    case .peers: Set(schemas.flatMap(\.peers)).sorted()
    case .types, .bindings:
      schemas.flatMap(\.types).flatMap { type in
        [type.qualifiedName] + type.versionNames.map { "\(type.qualifiedName)@\($0)" }
      }
    }
  }

  /// A line for each list of names, which are joined by spaces.
  func lines(_ line: (_ kind: Offer.Names, _ names: String) -> String) -> String {
    Offer.Names.allCases.filter { $0 != .bindings }
      .map { line($0, self[$0].joined(separator: " ")) }.joined(separator: "\n")
  }
}
