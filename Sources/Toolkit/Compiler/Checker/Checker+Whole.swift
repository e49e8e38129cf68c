/// The checks that need every type to be finished.
extension Checker {
  func checkWhole() {
    let bound = Set(schema.bindings.map { ObjectIdentifier($0.type) })
    let marked = schema.types.filter { type in
      !type.senders.isEmpty || !type.receivers.isEmpty || bound.contains(ObjectIdentifier(type))
    }
    for type in marked.isEmpty ? outermostTypes : marked { type.isMessage = true }
    for type in schema.types.flatMap({ [$0] + $0.caseStructs }) {
      for layout in type.layouts.compactMap({ $0 }) {
        if type.isMessage { attempt { try layout.binaryUnion?.requireWholeTag(at: type.place) } }
        checkEmbeddedTypes(in: layout, of: type)
        for field in layout.binaryStruct?.fields ?? [] {
          checkListContexts(
            in: field.type, of: type, hasTag: field.tagField != nil, at: field.place)
        }
        if case .binaryAlias(let inner) = layout.body {
          checkListContexts(in: inner, of: type, at: type.place)
        }
        for unionCase in layout.binaryUnion?.cases ?? [] {
          checkListContexts(in: unionCase.body, of: type, at: unionCase.place)
        }
      }
    }
    for type in schema.types where type.isMessage && schema.byteOrder == nil {
      let enumerations = type.layouts.compactMap { $0?.enumeration }
      guard enumerations.contains(where: { $0.byteOrder == nil && $0.integer?.bits ?? 0 > 8 })
      else { continue }
      report(.missingByteOrder(at: type.place))
    }
    for version in schema.versions.indices { checkForEndlessTypes(in: version) }
  }

  /// Those that no other uses, and the first of any that only use each other.
  private var outermostTypes: [NamedType] {
    let uses = uses
    var found = schema.types.filter { users[$0.name] == nil }
    var reached = uses.reach(from: found.map(\.name))
    for type in schema.types where !reached.contains(type.name) {
      let inside = uses.reach(from: [type.name])
      guard users.reach(from: [type.name]).isSubset(of: inside) else { continue }
      found.append(type)
      reached.formUnion(inside)
    }
    return found
  }

  /// The reverse of `users`.
  var uses: [String: Set<String>] {
    var uses: [String: Set<String>] = [:]
    for (used, users) in users { for user in users { uses[user, default: []].insert(used) } }
    return uses
  }

  /// A view's list keeps what its elements depend on in 24 bytes.
  private func checkListContexts(
    in binary: BinaryType, of type: NamedType, hasTag: Bool = false, at place: SpecPlace
  ) {
    guard case .list(let list) = binary.unframed else { return }
    if case .limit = list.end, list.isPacked, list.packedWidth == nil {
      report(
        Diagnostic(
          .ambiguous, at: place, "spare bits at the end could not be told from another element",
          suggestion: "give the list a count"))
    }
    checkListContexts(in: list.element, of: type, at: place)
    guard !list.element.paths.isEmpty else { return }
    let types =
      type.shape.fields.map { ($0.name, $0.type) } + type.parameters.map { ($0.name, $0.type) }
    let names = Set(list.element.paths.map(\.root))
    let size = types.filter { names.contains($0.0) }.reduce(hasTag ? 16 : 0) { sum, entry in
      var value = entry.1.withoutNull
      if case .enumeration(_, let raw, _) = value.reference?.type.shape { value = raw }
      if case .integer(let range) = value, IntegerKind(holding: range)?.bits == 64 {
        return sum + 16
      }
      return sum + 8
    }
    guard size > 24 else { return }
    report(
      Diagnostic(
        .tooComplex, at: place, "this list's elements depend on too many fields",
        suggestion: "use at most three, counting a 64-bit one and a tag twice"))
  }

  /// Finds types whose every value would have to contain another of the same type.
  private func checkForEndlessTypes(in version: Int) {
    var endless = schema.types.flatMap { [$0] + $0.caseStructs }.filter {
      $0.layouts[version] != nil
    }
    var unproved = Set(endless.map(ObjectIdentifier.init))
    func canEnd(_ type: JSONType) -> Bool {
      switch type {
      case .named(let reference): !unproved.contains(ObjectIdentifier(reference.type))
      case .quoted(let inner), .tagged(let inner, _): canEnd(inner)
      case .list(let inner, let length), .map(let inner, let length, _):
        length.contains(0) || canEnd(inner)
      default: true
      }
    }
    func canEnd(_ type: BinaryType) -> Bool {
      switch type {
      case .named(let reference, _): return !unproved.contains(ObjectIdentifier(reference.type))
      case .framed(.missing, _): return true
      case .framed(_, let inner): return canEnd(inner)
      case .list(let list):
        if case .counted(let count) = list.end, count.constant ?? 0 > 0 {
          return canEnd(list.element)
        }
        return list.length.contains(0) || canEnd(list.element)
      default: return true
      }
    }
    var count: Int
    repeat {
      count = endless.count
      endless = endless.filter { type in
        let isEndless =
          switch type.layouts[version]?.body {
          case .jsonStruct(let structure):
            !structure.fields.allSatisfy { !$0.isAlwaysWritten || canEnd($0.type) }
          case .jsonUnion(let union): !union.cases.contains { canEnd($0.body) }
          case .jsonAlias(let inner): !canEnd(inner)
          case .binaryStruct(let structure):
            !structure.fields.allSatisfy { $0.isOptional || $0.condition != nil || canEnd($0.type) }
          case .binaryUnion(let union): !union.cases.contains { canEnd($0.body) }
          case .binaryAlias(let inner): !canEnd(inner)
          default: false
          }
        if !isEndless { unproved.remove(ObjectIdentifier(type)) }
        return isEndless
      }
    } while endless.count < count
    guard let type = endless.first else { return }
    report(
      Diagnostic(
        .cycle, at: type.place, "a value of '\(type.name)' could never end",
        suggestion: "make the field that leads round optional, or a list"))
  }
}
