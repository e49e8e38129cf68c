import WirejigCompiler

/// The C names and types of all the protocols that are generated together.
final class Catalog {
  /// A list that would make its struct larger lies in the caller's storage, as few stacks could take it.
  private static let largestStruct = 16 << 10

  private var namespaces: [ObjectIdentifier: Namespace] = [:]
  private var members: [ObjectIdentifier: [String: CType]] = [:]
  private var footprints: [ObjectIdentifier: Int] = [:]
  private var numbers: [ObjectIdentifier: [String: WideInteger]?] = [:]
  private let mentioning = Cycles { $0.memberTypes.compactMap(\.type.innermostReference?.type) }
  private let containing = Cycles { $0.memberTypes.compactMap(\.type.withoutNull.reference?.type) }

  func names(_ schema: Schema) -> Namespace {
    if let known = namespaces[ObjectIdentifier(schema)] { return known }
    let namespace = Namespace(schema)
    namespaces[ObjectIdentifier(schema)] = namespace
    return namespace
  }

  func names(_ type: NamedType) -> Namespace { names(type.schema) }

  func wireNumbers(of type: NamedType) -> [String: WideInteger]? {
    if let known = numbers[ObjectIdentifier(type)] { return known }
    numbers[ObjectIdentifier(type)] = .some(type.wireNumbers)
    return wireNumbers(of: type)
  }

  /// Whether it contains itself with no list between.
  func isPointedTo(_ type: NamedType) -> Bool { containing.isInCycle(type) }
  func isInsideItself(_ type: NamedType) -> Bool { mentioning.isInCycle(type) }

  /// - Precondition: It is no anonymous struct.
  func spelling(_ type: CType) -> String {
    switch type {
    case .bool: "bool"
    case .size: "size_t"
    case .integer(let kind), .scaled(let kind, _): kind.cName
    case .float(let bits): bits == 32 ? "float" : "wj_f64"
    case .runtime(let name), .defined(let name, _): name
    case .named(let named): names(named).name(of: named)
    case .pointer(let named): "const \(names(named).name(of: named)) *"
    case .list, .entry, .nullable: preconditionFailure("only the header spells these")
    }
  }

  func declaration(_ type: CType, _ name: String) -> String {
    let spelled = spelling(type)
    return spelled + (spelled.hasSuffix("*") ? "" : " ") + name
  }

  /// That of a field, or of what a case holds. What an alias stands for goes by no name.
  func type(of member: String, in owner: NamedType) -> CType {
    guard case .enumeration(_, let raw, _) = owner.shape else {
      return types(in: owner)[member] ?? .any
    }
    return CType(plain: raw)
  }

  func types(in owner: NamedType) -> [String: CType] {
    if let known = members[ObjectIdentifier(owner)] { return known }
    let forms = Dictionary(grouping: owner.layouts.flatMap { $0?.wireForms ?? [] }, by: \.name)
    var (types, room) = ([String: CType](), Self.largestStruct)
    for (name, type) in owner.memberTypes {
      let own = held(
        type, forms[name]?.map(\.form) ?? [], at: name, in: owner, room: room, isElement: false)
      types[name] = own
      if !owner.shape.fields.isEmpty { room -= footprint(own) }
    }
    members[ObjectIdentifier(owner)] = types
    return types
  }

  private func held(
    _ type: ValueType, _ forms: [WireForm], at path: String, in owner: NamedType, room: Int,
    isElement: Bool
  ) -> CType {
    switch type {
    case .nullable(let inner):
      return .nullable(held(inner, forms, at: path, in: owner, room: room, isElement: isElement))
    case .float64: return Self.steps(for: forms.map(\.integer)) ?? .float(bits: 64)
    case .named(let reference):
      // Each cycle has a step that is neither of these.
      let isInPlace =
        isElement || reference.type.parent != nil || owner.aliasedType?.reference != nil
      return !isInPlace && containing.areInCycle(owner, reference.type)
        ? .pointer(reference.type) : .named(reference.type)
    case .list(let inner), .map(let inner):
      let isMap = type == .map(inner)
      let path = "\(path) \(isMap ? "entry" : "item")"
      var element = held(
        inner, forms.map(\.element), at: path, in: owner, room: room, isElement: true)
      if isMap { element = .entry(element) }
      if element.isAnonymousStruct {
        element = .defined(names(owner).name(of: owner, path), element)
      }
      let isNested = inner.innermostReference.map { mentioning.areInCycle(owner, $0.type) } ?? false
      let mosts = forms.compactMap(\.most)
      guard !isNested, mosts.count == forms.count, let most = mosts.max(),
        most * footprint(element) <= room
      else {
        return .list(element, capacity: nil)
      }
      return .list(element, capacity: max(1, most))
    default: return CType(plain: type)
    }
  }

  /// An integer that counts the largest step of which all forms' values are multiples.
  private static func steps(for forms: [IntegerType?]) -> CType? {
    let integers = forms.compactMap { $0?.scale == nil ? nil : $0 }
    guard integers.count == forms.count, var scale = integers.first?.scale else { return nil }
    if integers.contains(where: { $0.scale != scale }) {
      let parts = integers.compactMap(\.scale).flatMap { [$0.factor, $0.offset] }
      scale = LinearMap(factor: parts.reduce(0, commonStep), offset: 0)
    }
    let ends = integers.flatMap { own in
      [own.kind.range.lowerBound, own.kind.range.upperBound].map {
        scale.invert((own.scale ?? scale).apply(Rational($0))).integer
      }
    }
    guard case let known = ends.compactMap({ $0 }), known.count == ends.count,
      let least = known.min(), let most = known.max(), scale.terms != nil
    else { return nil }
    return IntegerKind(holding: least...most).map { .scaled($0, scale) }
  }

  static func commonStep(_ one: Rational, _ other: Rational) -> Rational {
    other == 0 ? one.magnitude : commonStep(other, one - (one / other).floor * other)
  }

  /// Roughly its `sizeof` on a 32-bit machine.
  private func footprint(_ type: CType) -> Int {
    switch type {
    case .bool: return 1
    case .integer(let kind), .scaled(let kind, _): return kind.bits / 8
    case .float(let bits): return bits / 8
    case .size, .pointer: return 4
    case .runtime(let name): return ["wj_text", "wj_bytes"].contains(name) ? 8 : 16
    case .list(let element, let capacity):
      return 4 + (capacity.map { $0 * footprint(element) } ?? 4)
    case .entry(let value): return 8 + footprint(value)
    case .nullable(let inner): return 1 + footprint(inner)
    case .defined(_, let inner): return footprint(inner)
    case .named(let named):
      if let known = footprints[ObjectIdentifier(named)] { return known }
      let parts = types(in: named).values.map(footprint)
      let size = named.shape.cases.isEmpty ? parts.reduce(0, +) : 4 + (parts.max() ?? 0)
      footprints[ObjectIdentifier(named)] = min(max(1, size), Extent.largest)
      return footprint(type)
    }
  }
}

/// Tells which types lead back to each other.
private final class Cycles {
  private let neighbours: (NamedType) -> [NamedType]
  private var reached: [ObjectIdentifier: Set<ObjectIdentifier>] = [:]

  init(_ neighbours: @escaping (NamedType) -> [NamedType]) { self.neighbours = neighbours }

  func isInCycle(_ type: NamedType) -> Bool { areInCycle(type, type) }

  /// - Precondition: The first leads to the second, or is it.
  func areInCycle(_ one: NamedType, _ other: NamedType) -> Bool {
    if reached[ObjectIdentifier(other)] == nil {
      reached[ObjectIdentifier(other)] = Set(
        NamedType.reachable(from: neighbours(other), by: neighbours).map(ObjectIdentifier.init))
    }
    return reached[ObjectIdentifier(other)]?.contains(ObjectIdentifier(one)) == true
  }
}

extension NamedType {
  /// These and all that they lead to, each once.
  static func reachable(from starts: [NamedType], by neighbours: (NamedType) -> [NamedType])
    -> [NamedType]
  {
    var seen: Set<ObjectIdentifier> = []
    var (found, index) = (starts.filter { seen.insert(ObjectIdentifier($0)).inserted }, 0)
    while index < found.count {
      found += neighbours(found[index]).filter { seen.insert(ObjectIdentifier($0)).inserted }
      index += 1
    }
    return found
  }
}
