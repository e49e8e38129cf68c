import WirejigArchive
import WirejigCompiler
import WirejigValidator

/// One protocol as it is, and as a commit had it.
struct SpecHistory {
  var earlier: Schema?
  var current: Schema?

  /// - Parameter paths: Files and folders. A protocol that has left one of them counts too.
  static func all(of paths: [String], since reference: String) throws -> [SpecHistory] {
    guard !paths.contains("-") else {
      throw UsageError("--against needs files, as standard input has no history")
    }
    let library = try SpecLibrary(paths: paths)
    let schemas = library.compileAll()
    guard library.diagnostics.isEmpty else { throw SpecFaults(diagnostics: library.diagnostics) }
    let search = try Search(schemas, named: paths, reference: reference)
    let histories = try schemas.flatMap { schema in
      let copies: [Schema?] = try search.copies(of: schema).map(search.compile)
      return (copies.isEmpty ? [nil] : copies).map { SpecHistory(earlier: $0, current: schema) }
    }
    return try histories
      + search.lostProtocols().map { SpecHistory(earlier: try search.compile($0)) }
  }
}

/// Finds the earlier copies of protocols by their names, wherever the files were.
private final class Search {
  typealias Copy = (path: String, file: String)

  private let schemas: [Schema]
  private let tree: PastTree
  /// What each path that was named held.
  private let named: [[Copy]]
  private let namesFolder: [Bool]
  private var found: [ObjectIdentifier: [Copy]] = [:]
  private var strays: [String]?

  init(_ schemas: [Schema], named paths: [String], reference: String) throws {
    let folders = schemas.map { Disk.resolved($0.place.file.path).folder }
    // A link may lead out of its repository.
    let homes = paths.map { Disk.resolved($0.fromRoot.folder) }.compactMap(PastTree.repository)
    let tree = try PastTree(reference, folders: folders + homes)
    (self.schemas, self.tree) = (schemas, tree)
    named = try paths.map { try tree.specs(at: $0.fromRoot) }
    namesFolder = paths.map { Disk.exists($0 + "/.") }
  }

  /// Of several files that declared it, the likeliest. Where that leaves a choice, all count.
  func copies(of schema: Schema) throws -> [Copy] {
    if let known = found[ObjectIdentifier(schema)] { return known }
    let path = schema.place.file.path
    let here = try [path.fromRoot, Disk.resolved(path)].map { ($0, try tree.resolved($0)) }.filter {
      tree.hasFile($1)
    }
    var copies: [Copy] = try Array(
      here.filter { try tree.declared(in: $1).name == schema.name }.prefix(1))
    if copies.isEmpty { copies = try moved(schema.name, to: path) }
    // What names no protocol may be this one, encrypted or damaged.
    if copies.isEmpty {
      copies = try Array(here.filter { try tree.declared(in: $1).name == nil }.prefix(1))
    }
    found[ObjectIdentifier(schema)] = copies
    return copies
  }

  private func moved(_ name: String, to path: String) throws -> [Copy] {
    if strays == nil {
      let names = (schemas + schemas.flatMap(\.everyImport)).map(\.name)
      // A page that quotes a spec is none.
      strays = try tree.commits.flatMap { try $0.files(naming: names) }.filter {
        try !$0.hasSuffix(".wire") && tree.hasFile($0) && tree.declared(in: $0).isSpec
      }
    }
    let others: [Copy] = (tree.everySpec + (strays ?? [])).sorted().map { ($0, $0) }
    let inside = Set(named.joined().map(\.file))
    var seen: Set<String> = []
    let ranked = try (named.joined() + others)
      .filter { try seen.insert($0.file).inserted && tree.declared(in: $0.file).name == name }
      .map { copy in
        let signs = [
          inside.contains(copy.file),
          (try? SourceFile(contentsOf: copy.file))?.declared.name != name,
          copy.file.fileName == path.fileName,
        ]
        return (copy: copy, rank: signs.reduce(0) { 2 * $0 + ($1 ? 1 : 0) })
      }
    let best = ranked.map(\.rank).max()
    return ranked.filter { $0.rank == best }.map(\.copy)
  }

  /// Those that lay in what was named, and are no longer there.
  func lostProtocols() throws -> [Copy] {
    var known = Set(schemas.map(\.name))
    func isLost(_ copy: Copy) throws -> Bool {
      try tree.declared(in: copy.file).name.map { known.insert($0).inserted } ?? false
    }
    let lost = try named.joined().filter(isLost)
    guard zip(named, namesFolder).contains(where: { $0.isEmpty && $1 }) else { return lost }
    // A folder that has a new name answers for what did not come along, and is nowhere else either.
    let present = try tree.commits.flatMap { try $0.presentSpecs() }
    known.formUnion(present.compactMap { (try? SourceFile(contentsOf: $0))?.declared.name })
    let origins = Set(try schemas.flatMap(copies).map(\.path.folder))
    return try lost + origins.sorted().flatMap(tree.specs).filter(isLost)
  }

  /// With its imports as they were: among those named, beside it, or wherever they have come from.
  func compile(_ copy: Copy) throws -> Schema {
    var fault: (any Error)?
    var homes: [ObjectIdentifier: String] = [:]
    func source(_ copy: Copy) throws -> SourceFile {
      let file = try tree.source(copy.file)
      homes[ObjectIdentifier(file)] = copy.path.folder
      return file
    }
    let builtIn = SpecLibrary.builtIn()
    let library = SpecLibrary([try source(copy)], parent: builtIn) { [self] name, importer in
      do {
        let home = homes[ObjectIdentifier(importer)] ?? copy.path.folder
        let beside = try tree.specs(at: home).filter { $0.path.folder == home }
        var options = try (named.joined() + beside).filter {
          try tree.declared(in: $0.file).name == name
        }
        if options.isEmpty, !builtIn.names.contains(name) { options = try moved(name, to: "") }
        return try options.prefix(1).map(source)
      } catch {
        fault = error
        return []
      }
    }
    let schema = library.compileAll().first
    if let fault { throw fault }
    guard let schema, library.diagnostics.isEmpty else {
      let fault = library.diagnostics.first.map { "\($0.place): \($0.message)" } ?? ""
      throw UsageError("the earlier spec does not compile, so it cannot be compared: \(fault)")
    }
    return schema
  }
}

extension String {
  /// With its links left as they are.
  fileprivate var fromRoot: String {
    (hasPrefix("/") ? self : "\(Disk.resolved("."))/\(self)").split(separator: "/").filter {
      $0 != "."
    }.map { "/\($0)" }.joined()
  }
}
