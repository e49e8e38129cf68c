import WirejigCore

/// Finds the messages that a name in a rule stands for, in one version.
struct PatternFinder {
  private typealias Choice = MessagePattern.Choice
  private static let (deepestWrapping, mostChoices) = (4, 512)

  private let checker: Checker
  private let version: Int
  /// For each type, itself and the types that wrap it as a case or in a binary struct.
  private var wrappings: [TypeReference: [Choice]] = [:]

  init(_ checker: Checker, version: Int) {
    (self.checker, self.version) = (checker, version)
    for type in checker.schema.types where type.layouts[version] != nil {
      let root = TypeReference(type, version: version)
      var budget = Self.mostChoices
      note(
        Choice(type: root, name: type.name, senders: type.senders, levels: [.named(root)]), &budget)
    }
  }

  private mutating func note(_ choice: Choice, _ budget: inout Int) {
    guard budget > 0, let type = choice.levels.last?.withoutNull.reference else { return }
    budget -= 1
    // A message that holds one from another peer only quotes it.
    let senders = type.type.senders
    guard
      senders.isEmpty || choice.senders.isEmpty || senders.contains(where: choice.senders.contains)
    else { return }
    var choice = choice
    (choice.name, choice.senders) = (type.type.name, senders.isEmpty ? choice.senders : senders)
    wrappings[type, default: []].append(choice)
    guard choice.steps.count < Self.deepestWrapping else { return }
    if case .alias(let inner) = type.layout.shape {
      choice.levels[choice.levels.count - 1] = inner
      return note(choice, &budget)
    }
    let fields =
      type.layout.binaryStruct == nil ? [] : type.layout.shape.fields.map { ($0.name, $0.type) }
    for (name, inner) in fields
      + type.layout.shape.cases.compactMap({ item in item.payload.map { (item.name, $0) } })
    {
      var next = choice
      (next.steps, next.levels) = (choice.steps + [name], choice.levels + [inner])
      if inner.withoutNull.resolvedShape.map({ if case .enumeration = $0 { false } else { true } })
        == true
      {
        note(next, &budget)
      }
    }
  }

  func isPeer(_ path: [Name]) -> Bool {
    path.count == 1 && checker.schema.peers.contains(path[0].text)
      && checker.isUndeclared(path[0].text)
  }

  func choices(for path: [Name]) throws -> [MessagePattern.Choice] {
    guard !isPeer(path) else { return try choices(from: path[0]) }
    let length = path.count > 1 && checker.imports[path[0].text] != nil ? 2 : 1
    let type = try checker.resolve(Array(path.prefix(length)), version: version)
    var found = wrappings[type] ?? []
    if type.type.schema !== checker.schema {
      found.append(
        Choice(type: type, name: type.type.name, senders: type.type.senders, levels: [.named(type)])
      )
    }
    for step in path.dropFirst(length) {
      for index in found.indices {
        let level = found[index].levels[found[index].levels.count - 1]
        let inner = try level.part(step)
        found[index].steps.append(step.text)
        found[index].levels.append(inner)
        if level.resolvedShape?.cases.isEmpty == false { found[index].name = step.text }
      }
    }
    return found
  }

  private func choices(from peer: Name) throws -> [Choice] {
    let sent = checker.schema.types.filter { $0.senders.contains(peer.text) }
      .flatMap { wrappings[TypeReference($0, version: version)] ?? [] }
    guard !sent.isEmpty else {
      throw Diagnostic(
        .unknownPeer, at: peer.place, "'\(peer.text)' sends no message",
        suggestion: "mark one with @from(\(peer.text))")
    }
    return sent
  }
}

extension MessagePattern.Choice {
  /// A name is looked for in the innermost case first, then further out, and last in the topic or path.
  /// - Returns: Nil if it has no such name. A segment has no steps.
  func find(_ names: [Name]) throws -> (steps: [String]?, type: ValueType)? {
    for depth in levels.indices.reversed() where levels[depth].partNames.contains(names[0].text) {
      return (
        steps.prefix(depth) + names.map(\.text),
        try names.reduce(levels[depth]) { try $0.part($1) }.resolved
      )
    }
    return names.count == 1 && type.type.segmentNames.contains(names[0].text) ? (nil, .string) : nil
  }

  /// What `@range` leaves of an integer, where that has no holes.
  func declaredRange(of names: [Name]) -> ClosedRange<WideInteger>? {
    guard let last = names.last, let steps = (try? find(names))?.steps else { return nil }
    let owner = steps.dropLast().reduce(ValueType.named(type) as ValueType?) {
      try? $0?.part(Name(text: $1, place: last.place))
    }
    let layout = owner?.resolved.reference?.layout
    var scalar: Scalar?
    if case .scalar(let own, _) = layout?.binaryStruct?.fields.first(where: { $0.name == last.text }
    )?.type.unframed {
      scalar = own
    }
    if case .scalar(let own) = layout?.jsonStruct?.fields.first(where: { $0.name == last.text })?
      .type
    {
      scalar = own
    }
    guard case .integer(let integer) = scalar, integer.scale == nil,
      integer.allowed.ranges.count == 1
    else { return nil }
    return integer.allowed.ranges[0]
  }

  /// - Parameter steps: Nil for a segment, which in a URL's path may be a token.
  func isSecret(at steps: [String]?) -> Bool {
    guard let steps else {
      return type.type.schema.bindings.contains {
        $0.type === type.type && $0.channel.forms.contains { !$0.isTopic }
      }
    }
    var level = ValueType.named(type)
    for step in steps {
      let (field, item) = (
        level.resolvedShape?.fields.first { $0.name == step },
        level.resolvedShape?.cases.first { $0.name == step }
      )
      if level.withoutNull.reference?.type.notes.isSecret == true
        || (field?.notes ?? item?.notes)?.isSecret == true
      {
        return true
      }
      level = field?.type ?? item?.payload ?? .string
    }
    return false
  }

  var knownNames: [String] { levels.flatMap(\.partNames) + type.type.segmentNames }
}

extension NamedType {
  /// Those in braces in the topics and paths that its spec binds it to.
  fileprivate var segmentNames: [String] {
    schema.bindings.filter { $0.type === self }.compactMap(\.channel.forms.first).flatMap(\.levels)
      .flatMap(\.parts)
      .compactMap { if case .wildcard(let name) = $0, !name.isEmpty { name } else { nil } }
  }
}

extension ValueType {
  /// With no alias and no null around it.
  fileprivate var resolved: ValueType {
    var type = withoutNull
    for _ in 0..<48 {
      if case .alias(let inner) = type.reference?.layout.shape {
        type = inner.withoutNull
      } else {
        break
      }
    }
    return type
  }

  var resolvedShape: Shape? { resolved.reference?.layout.shape }

  fileprivate var partNames: [String] {
    resolvedShape.map { $0.fields.map(\.name) + $0.cases.map(\.name) } ?? []
  }

  /// A field or a case.
  fileprivate func part(_ name: Name) throws -> ValueType {
    if let field = resolvedShape?.fields.first(where: { $0.name == name.text }) {
      return field.type
    }
    if let item = resolvedShape?.cases.first(where: { $0.name == name.text }) {
      return item.payload ?? .string
    }
    throw Diagnostic(
      .unknownField, at: name.place, "no field or case named '\(name.text)' in \(phrase)",
      suggestion: Suggestion.text(
        for: name.text, among: partNames, ifNone: "only structs and unions have parts"))
  }
}
