import WirejigCore

/// A set of specs that may import one another. Each is compiled when it is first asked for.
package final class SpecLibrary {
  private enum Entry {
    case unread(SourceFile)
    case parsed(SpecSyntax, isDamaged: Bool)
    case compiling
    case done(Schema?)
  }

  private var entries: [String: Entry] = [:]
  private let parent: SpecLibrary?
  private let findImport: (String, SourceFile) -> [SourceFile]
  private var reported: [Diagnostic] = []

  /// The protocols in the files that this library was given, in their order.
  package private(set) var ownNames: [String] = []

  /// - Parameters:
  ///   - parent: Where other protocols come from. This library's own replace those of the same name.
  ///   - findImport: The files that may hold a protocol which a file imports and none of `files` has.
  package init(
    _ files: [SourceFile], parent: SpecLibrary? = nil,
    findImport: @escaping (_ name: String, _ importer: SourceFile) -> [SourceFile] = { _, _ in [] }
  ) {
    self.parent = parent
    self.findImport = findImport
    for file in files { add(file) }
  }

  /// A library whose protocols are known by name, so that only those in use are even parsed.
  package convenience init(named files: [(name: String, file: SourceFile)]) {
    self.init([])
    ownNames = files.map(\.name)
    for (name, file) in files { entries[name] = .unread(file) }
  }

  /// Every protocol within reach, this library's own first.
  package var names: [String] { ownNames + (parent?.names ?? []).filter { entries[$0] == nil } }

  /// The faults in all that has been compiled so far, in the order of their files and lines.
  package var diagnostics: [Diagnostic] {
    reported.sorted {
      ($0.place.file.path, $0.place.range.lowerBound) < (
        $1.place.file.path, $1.place.range.lowerBound
      )
    }
  }

  /// Compiles this library's own specs, and returns those without faults.
  package func compileAll() -> [Schema] { ownNames.compactMap(schema(named:)) }

  /// Nil if there is no such protocol, or its spec has faults.
  package func schema(named name: String) -> Schema? {
    switch entries[name] {
    case nil: return parent?.schema(named: name)
    case .done(let schema): return schema
    case .compiling: return nil
    case .unread(let file):
      let (syntax, faults) = Parser.parse(file)
      reported += faults
      return compile(syntax, as: name, isDamaged: !faults.isEmpty)
    case .parsed(let syntax, let isDamaged): return compile(syntax, as: name, isDamaged: isDamaged)
    }
  }

  /// The kind of each `bind` in a built-in spec, and the string after it if that is on the same line.
  /// This goes by the look of the lines, which is far quicker than parsing. Nil once it is parsed.
  package func bindingHeads(ofUnread name: String) -> [(kind: String, text: String)]? {
    guard let entry = entries[name] else { return parent?.bindingHeads(ofUnread: name) }
    guard case .unread(let file) = entry else { return nil }
    let (text, keyword) = (file.utf8, Array("bind ".utf8))
    let starts = file.lineStarts.map { text[$0...].drop { $0 == .ascii(" ") }.startIndex }
    return starts.filter { text[$0...].starts(with: keyword) }.map { start in
      let line = text[(start + keyword.count)...].prefix { $0 != .ascii("\n") }
      let string = line.split(separator: .ascii("\""), omittingEmptySubsequences: false).dropFirst()
        .first
      return (
        String(decoding: line.prefix { $0.isLetter }, as: UTF8.self),
        String(decoding: string ?? [], as: UTF8.self)
      )
    }
  }

  func resolve(import name: Name) throws -> Schema {
    if entries[name.text] == nil {
      let found = findImport(name.text, name.place.file).lazy.map(Parser.parse)
        .first { $0.syntax.headers.first?.name.text == name.text }
      if let found {
        reported += found.diagnostics
        entries[name.text] = .parsed(found.syntax, isDamaged: !found.diagnostics.isEmpty)
      }
    }
    if case .compiling = entries[name.text] {
      throw Diagnostic(
        .cycle, at: name.place, "'\(name.text)' imports itself, directly or through others",
        suggestion: "move the shared types into a spec of their own")
    }
    guard entries[name.text] != nil || names.contains(name.text) else {
      throw Diagnostic(
        .unknownProtocol, at: name.place, "no protocol named '\(name.text)'",
        suggestion: Suggestion.closest(to: name.text, among: names).map { "did you mean '\($0)'?" }
          ?? "put its spec in the same folder as this one")
    }
    guard let schema = schema(named: name.text) else { throw AlreadyReported() }
    return schema
  }

  private func compile(_ syntax: SpecSyntax, as name: String, isDamaged: Bool) -> Schema? {
    guard let header = syntax.headers.first else { return nil }
    entries[name] = .compiling
    var recursion = Recursion()
    var checker: Checker
    repeat {
      checker = Checker(syntax, header: header, recursion)
      checker.run(importingFrom: self)
      recursion.learn(from: checker)
    } while recursion != checker.recursion
    reported += checker.diagnostics
    let schema = isDamaged || checker.hasFailed ? nil : checker.schema
    entries[name] = .done(schema)
    return schema
  }

  private func add(_ file: SourceFile) {
    let (syntax, faults) = Parser.parse(file)
    reported += faults
    guard let name = syntax.headers.first?.name else {
      return reported.append(
        Diagnostic(
          .missingProtocol, at: SpecPlace(file: file, range: 0..<0), "this spec names no protocol",
          suggestion: "start it with 'protocol Name { byteOrder little }'"))
    }
    if case .parsed(let earlier, _) = entries[name.text] {
      return reported.append(
        Diagnostic(
          .duplicateName, at: name.place, "\(earlier.file.path) declares '\(name.text)' too",
          suggestion: "rename one of them"))
    }
    ownNames.append(name.text)
    entries[name.text] = .parsed(syntax, isDamaged: !faults.isEmpty)
  }
}
