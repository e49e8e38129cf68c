import WirejigCompiler

/// The headings of a page in order, so that links can be made before what they lead to.
struct Outline {
  enum Chapter: String, CaseIterable {
    case overview = "Overview"
    case messages = "Messages"
    case conversations = "Conversations"
    case types = "Other types"
    case spare = "Building blocks"
    case imports = "Imported types"
    case changes = "Changes by version"
    case conventions = "Conventions"
    case encodings = "Encodings"
  }

  struct Section {
    let type: NamedType
    let versions: [Int]
    let title: String
    let chapter: Chapter
    fileprivate var anchor = ""
  }

  let schema: Schema
  private(set) var chapters: [Chapter] = []
  private(set) var sections: [Section] = []
  private var anchors: [Chapter: String] = [:]
  private var indices: [ObjectIdentifier: Int] = [:]

  init(_ schema: Schema) {
    self.schema = schema
    let used = Set(
      TypeReference.reachable(
        from: schema.types.flatMap(\.references) + schema.bindings.flatMap(\.type.references)))
    func add(_ type: NamedType, to chapter: Chapter) {
      let versions = type.references.filter(used.contains).map(\.version)
      guard !versions.isEmpty, type.hasSection else { return }
      let title = type.qualifiedName.dropFirst(chapter == .imports ? 0 : schema.name.count + 1)
      indices[ObjectIdentifier(type)] = sections.count
      sections.append(
        Section(type: type, versions: versions, title: String(title), chapter: chapter))
      for caseStruct in type.caseStructs { add(caseStruct, to: chapter) }
    }
    for type in schema.types where type.isMessage { add(type, to: .messages) }
    let sent = Set(
      TypeReference.reachable(from: schema.types.filter(\.isMessage).flatMap(\.references)))
    let others = schema.types.filter { !$0.isMessage }
    for type in others where type.references.contains(where: sent.contains) {
      add(type, to: .types)
    }
    for type in others where section(of: type) == nil { add(type, to: .spare) }
    for type in schema.everyImport.flatMap(\.types) { add(type, to: .imports) }
    chapters = Chapter.allCases.filter { chapter in
      switch chapter {
      case .overview, .encodings: true
      case .messages, .types, .spare, .imports: sections.contains { $0.chapter == chapter }
      case .conversations: !schema.conversations.isEmpty
      case .changes: schema.versions.count > 1
      case .conventions: used.contains { !$0.conventions.isEmpty }
      }
    }
    assignAnchors()
  }

  func section(of type: NamedType) -> Section? {
    indices[ObjectIdentifier(type)].map { sections[$0] }
  }

  func link(to type: NamedType) -> String {
    guard let section = section(of: type) else {
      return type.parent.map { "\(link(to: $0)) \(Markdown.code(type.name))" }
        ?? Markdown.code(type.name)
    }
    return "[\(Markdown.text(section.title))](#\(section.anchor))"
  }

  /// With its version, where the page shows several of an imported type.
  func link(to reference: TypeReference) -> String {
    let section = section(of: reference.type)
    let isAmbiguous = section?.chapter == .imports && section?.versions.count != 1
    return link(to: reference.type)
      + (isAmbiguous ? " in \(Markdown.text(reference.versionName))" : "")
  }

  func link(to chapter: Chapter, _ text: String? = nil) -> String {
    "[\(text ?? chapter.rawValue)](#\(anchors[chapter] ?? ""))"
  }

  /// Renderers number the headings that share an anchor, in the order of the page.
  private mutating func assignAnchors() {
    var counts: [String: Int] = [:]
    func next(_ title: String) -> String {
      let anchor = Markdown.anchor(of: title)
      defer { counts[anchor, default: 0] += 1 }
      return counts[anchor].map { "\(anchor)-\($0)" } ?? anchor
    }
    _ = next(schema.name)
    for chapter in chapters {
      anchors[chapter] = next(chapter.rawValue)
      for index in sections.indices where sections[index].chapter == chapter {
        sections[index].anchor = next(sections[index].title)
      }
    }
  }
}

extension NamedType {
  /// A case that is no more than its tag is told in its union's table.
  fileprivate var hasSection: Bool {
    guard parent != nil else { return true }
    return name != Shape.unknownKey && !references.allSatisfy(\.isBare)
  }
}

extension TypeReference {
  /// Whether it is a struct with no fields or rules of its own.
  var isBare: Bool {
    if let structure = layout.jsonStruct {
      guard case .ignored = structure.undeclaredKeys else { return false }
      return structure.fields.allSatisfy { if case .tag = $0.presence { true } else { false } }
        && structure.others == nil && !structure.isArray && structure.rules.isEmpty
        && structure.forbiddenKeys.isEmpty && layout.sizeLimit == nil
    }
    guard let structure = layout.binaryStruct else { return false }
    return structure.fields.isEmpty && structure.rules.isEmpty && !structure.ignoresTrailingBytes
  }

  /// The names of its fields or cases that no vendor documents. Nil stands for the type itself.
  var conventions: [String?] {
    let members: [(String, Notes)] =
      layout.binaryStruct?.fields.map { ($0.name, $0.notes) }
      ?? layout.jsonStruct?.allFields.map { ($0.key, $0.notes) }
      ?? layout.shape.cases.map { ($0.name, $0.notes) }
    return (type.notes.isConvention && type.parent == nil ? [nil] : [])
      + members.filter(\.1.isConvention).map(\.0)
  }
}

extension BinaryStruct {
  var rules: [Rule] { steps.compactMap { if case .rule(let rule, _) = $0 { rule } else { nil } } }
}
