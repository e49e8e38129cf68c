import WirejigCore

/// Thrown where something fails only because of a fault that has its diagnostic already.
struct AlreadyReported: Error {}

/// Lowers one spec's syntax into its `Schema`, and gathers all independent faults on the way.
///
/// Each type is lowered once for each version, on demand, so no rule needs to know of versions.
final class Checker {
  private enum Progress { case started, failed }

  let syntax: SpecSyntax
  let schema: Schema
  private let header: ProtocolSyntax
  private(set) var diagnostics: [Diagnostic] = []
  private(set) var hasFailed = false
  /// Each import with the version that it is used in; nil if it has faults.
  var imports: [String: (schema: Schema, version: Int)?] = [:]
  /// For each type, its declaration in each version.
  private(set) var declarations: [String: [TypeDeclaration?]] = [:]
  /// For each type that others use, their names.
  var users: [String: Set<String>] = [:]
  /// By their text. A pattern is met again in each version, and at each use of its alias.
  var patterns: [[UInt8]: TextPattern] = [:]
  private var progress: [String: [Progress?]] = [:]
  private var depth = 0
  /// The greatest depth reached within the type being lowered.
  private var deepest = 0
  /// How deep each finished layout nests, so that the limit holds in any order of declarations.
  private var heights: [ObjectIdentifier: Int] = [:]

  let recursion: Recursion
  /// The binary types that were met again while they were being lowered.
  private(set) var cycles: Set<String> = []
  private var laterChecks: [() throws -> Void] = []

  init(_ syntax: SpecSyntax, header: ProtocolSyntax, _ recursion: Recursion) {
    self.recursion = recursion
    self.syntax = syntax
    self.header = header
    schema = Schema(name: header.name.text, place: header.name.place)
  }

  func run(importingFrom library: SpecLibrary) {
    checkHeader(header)
    schema.constants = syntax.constants.map {
      let value =
        $0.value.constant.map { JSONValue.number($0.number) }
        ?? $0.value.string.map(JSONValue.string)
      return Constant(
        name: $0.name.text, text: $0.value.place.text, value: value, documentation: $0.documentation
      )
    }
    for reference in syntax.imports { attempt { try checkImport(reference, from: library) } }
    for declaration in syntax.types { attempt { try declare(declaration) } }
    for type in schema.types {
      for version in schema.versions.indices where declarations[type.name]?[version] != nil {
        attempt { try layout(of: TypeReference(type, version: version), at: type.place) }
      }
    }
    for version in schema.versions.indices { attempt { try describeProtobuf(in: version) } }
    for type in schema.types.flatMap({ $0.caseStructs + [$0] }) { mergeShapes(of: type) }
    markUsersOfWhatDiffers()
    checkBindings(syntax.bindings)
    for test in syntax.tests { attempt { try checkTest(test) } }
    for check in hasFailed ? [] : laterChecks { attempt(check) }
    laterChecks = []
    if !hasFailed { checkWhole() }
    if !hasFailed { checkConversations() }
  }

  /// Puts off a check until every type has its layout.
  func afterwards(_ check: @escaping () throws -> Void) { laterChecks.append(check) }

  private func markUsersOfWhatDiffers() {
    var pending = schema.types.filter(\.differsByVersion)
    while let type = pending.popLast() {
      for user in users[type.name, default: []].compactMap(schema.type) where !user.differsByVersion
      {
        user.differsByVersion = true
        pending.append(user)
      }
    }
  }

  func isUndeclared(_ name: String) -> Bool { declarations[name] == nil }

  func report(_ diagnostic: Diagnostic) {
    hasFailed = true
    // The same fault is met once for each version.
    guard
      !diagnostics.contains(where: { $0.place == diagnostic.place && $0.code == diagnostic.code })
    else { return }
    diagnostics.append(diagnostic)
  }

  /// Runs a step whose failure need not stop its neighbours.
  @discardableResult
  func attempt<Value>(_ step: () throws -> Value) -> Value? {
    do { return try step() } catch {
      hasFailed = true
      if let diagnostic = error as? Diagnostic { report(diagnostic) }
      return nil
    }
  }

  /// The layout of a type that exists in the version, lowered now if need be.
  @discardableResult
  func layout(of reference: TypeReference, at place: SpecPlace) throws -> Layout {
    let (type, version) = (reference.type, reference.version)
    if let layout = type.layouts[version] {
      try reach(depth + heights[ObjectIdentifier(layout), default: 0], at: place)
      return layout
    }
    guard let declaration = declarations[type.name]?[version],
      progress[type.name]?[version] != .failed
    else { throw AlreadyReported() }
    guard progress[type.name]?[version] != .started else {
      if type.format == .binary { cycles.insert(type.name) }
      throw Diagnostic(
        .cycle, at: place, "'\(type.name)' is defined in terms of itself",
        suggestion: type.format == .binary
          ? "a type may contain itself, but not include itself or look inside itself"
          : "a JSON type may contain itself only as a field or an element")
    }
    progress[type.name]?[version] = .started
    let outerDeepest = deepest
    deepest = depth
    defer {
      progress[type.name]?[version] = .failed
      deepest = max(deepest, outerDeepest)
    }
    let layout = try nested(at: place) {
      try Lowering(checker: self, owner: type, version: version, byteOrder: schema.byteOrder).lower(
        declaration)
    }
    type.layouts[version] = layout
    heights[ObjectIdentifier(layout)] = deepest - depth
    return layout
  }

  /// Runs a step that follows a name to another declaration, with a limit that keeps the stack safe.
  func nested<Value>(at place: SpecPlace, _ step: () throws -> Value) throws -> Value {
    try reach(depth + 1, at: place)
    depth += 1
    defer { depth -= 1 }
    return try step()
  }

  private func reach(_ level: Int, at place: SpecPlace) throws {
    guard level <= 48 else {
      throw Diagnostic(
        .tooComplex, at: place, "types nest more than 48 deep here",
        suggestion: "flatten some of them")
    }
    deepest = max(deepest, level)
  }

  private func declare(_ declaration: TypeDeclaration) throws {
    let name = declaration.name
    guard !BuiltInType.isName(name.text), name.text != "_" else {
      throw Diagnostic(
        .duplicateName, at: name.place, "'\(name.text)' is built in",
        suggestion: "choose another name")
    }
    let format = declaration.format ?? (declaration.rawType?.simpleName == "string" ? .json : nil)
    let type =
      schema.type(named: name.text) ?? NamedType(schema: schema, name: name, format: format)
    if declarations[name.text] == nil {
      schema.add(type)
      declarations[name.text] = schema.versions.map { _ in nil }
      progress[name.text] = schema.versions.map { _ in nil }
    }
    let versions = Attributes(declaration.attributes, self).versions()
    guard versions.allSatisfy({ declarations[name.text]?[$0] == nil }), type.format == format else {
      throw Diagnostic(
        .duplicateName, at: name.place, "'\(name.text)' is declared on line \(type.place.line) too",
        suggestion:
          "rename one, or give them one format and @since and @removed that do not overlap")
    }
    if versions != schema.versions.indices { type.differsByVersion = true }
    for version in versions { declarations[name.text]?[version] = declaration }
  }
}
