import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Compares the value that a writer meant with the one that a reader got.
struct Meaning {
  struct Difference {
    /// By the writer's names.
    var route: PartPath
    /// Nil where the field is absent.
    var written: JSONValue?
    var read: JSONValue?
    /// Set if only they differ.
    var units: (written: String, read: String)?
  }

  /// A value, with what it takes to understand it.
  struct Subject {
    var value: JSONValue
    var type: ValueType
    var unit: String?

    init(_ value: JSONValue, _ type: ValueType, unit: String? = nil) {
      (self.value, self.type, self.unit) = (value, type.resolved, type.aliasUnit ?? unit)
    }
  }

  private(set) var differences: [Difference] = []
  private let pairings: Pairings

  init(written: Subject, read: Subject, _ pairings: Pairings) {
    self.pairings = pairings
    compare(written, read, at: [])
  }

  private mutating func compare(_ written: Subject, _ read: Subject, at route: PartPath) {
    let difference = Difference(route: route, written: written.value, read: read.value)
    switch (written.type.cases, read.type.cases) {
    case _ where written.value == .null || read.value == .null: break
    case (_?, _?):
      return compareCases(written, read, pairings[written.type.layout, read.type.layout], at: route)
    case (_?, nil) where written.type.isUnion:
      guard let (chosen, body) = written.chosen else { return }
      return compare(body, read, at: route + [.choice(chosen.name)])
    case (nil, _?) where read.type.isUnion:
      guard let (chosen, body) = read.chosen, chosen.name != Shape.unknownKey else { return }
      return compare(written, body, at: route)
    default: if compareParts(written, read, at: route) { return }
    }
    if !Self.areEqual(written, read) { return differences.append(difference) }
    if let own = written.unit, let other = read.unit, own != other, written.value != .null {
      differences.append(
        Difference(route: route, written: written.value, read: read.value, units: (own, other)))
    }
  }

  private mutating func compareCases(
    _ written: Subject, _ read: Subject, _ pairing: Pairing, at route: PartPath
  ) {
    guard let (own, ownBody) = written.chosen, own.name != Shape.unknownKey else { return }
    let (route, other) = (route + [.choice(own.name)], read.chosen)
    switch pairing.relation(of: own, to: other?.0) {
    case .same:
      guard let body = other?.1, written.type.isUnion, read.type.isUnion else { return }
      compare(ownBody, body, at: route)
    case .different:
      differences.append(Difference(route: route, written: written.value, read: read.value))
    case .tolerated, .unclear: break
    }
  }

  /// - Returns: False if the two are not made of parts that can be compared.
  private mutating func compareParts(_ written: Subject, _ read: Subject, at route: PartPath)
    -> Bool
  {
    if let own = written.type.fields, read.type.fields != nil {
      let (other, pairing) = (read.type.layout, pairings[written.type.layout, read.type.layout])
      let values = [written, read].map { $0.valuesByName }
      for field in own {
        guard let partner = other?.valueField(named: pairing.readerNames[field.name])
        else { continue }
        let route = route + [.field(field.name)]
        let (left, right) = (written[field, among: values[0]], read[partner, among: values[1]])
        // In protobuf, a map's keys have a coding of their own.
        let hasCodedKeys =
          left?.isMap == true && other?.jsonField(named: partner.name)?.protobuf != nil
        if let left, let right,
          !hasCodedKeys || Set(left.valuesByName.keys) == Set(right.valuesByName.keys)
        {
          compare(left, right, at: route)
        } else if let left, other?.jsonField(named: partner.name)?.isOneof == true,
          lacksCase(of: left, partner.type)
        {
          continue
        } else if left != nil || right != nil {
          differences.append(Difference(route: route, written: left?.value, read: right?.value))
        }
      }
      return true
    }
    if let own = written.value.elements, let other = read.value.elements, own.count == other.count {
      for (left, right) in zip(own, other) {
        compare(written.element(left), read.element(right), at: route + [.element])
      }
      return true
    }
    // Where one side keeps an object as it is, it names no field whose meaning could change.
    guard written.isObject, read.isObject else { return false }
    guard written.type.fields == nil, read.type.fields == nil else {
      let values = [written, read].map { $0.valuesByName }
      for (field, key) in read.isMap ? written.keyedFields : [] {
        guard let own = written[field, among: values[0]], let other = values[1][key] else {
          continue
        }
        compare(own, read.element(other), at: route + [.field(field.name)])
      }
      for (field, key) in written.isMap ? read.keyedFields : [] {
        guard let own = values[0][key], let other = read[field, among: values[1]] else { continue }
        compare(written.element(own), other, at: route + [.element])
      }
      return true
    }
    let others = read.valuesByName
    for member in written.value.members {
      guard let other = others[member.key] else { continue }
      compare(written.element(member.value), read.element(other), at: route + [.element])
    }
    return true
  }

  /// A case that a oneof lacks is an undeclared field to the reader, so the oneof stays unset.
  private func lacksCase(of written: Subject, _ reader: ValueType) -> Bool {
    written.chosen.map {
      pairings[written.type.layout, reader.layout].readerNames[$0.0.name] == nil
    } ?? false
  }

  private static func areEqual(_ written: Subject, _ read: Subject) -> Bool {
    // An f64 shows more digits of the same number.
    if written.type == .float32, read.type == .float64, let own = written.value.float(bits: 32),
      own == read.value.float(bits: 64)
    {
      return true
    }
    // Hex is how values show bytes, and not their text.
    guard (written.type == .bytes) == (read.type == .bytes) || written.value == "" else {
      return false
    }
    if written.type == .uuid || read.type == .uuid {
      return written.value.string?.lowercased() == read.value.string?.lowercased()
    }
    return written.value
      == (read.type.cases == nil ? read.value : read.value[Shape.unknownKey] ?? read.value)
  }
}

extension Meaning.Subject {
  fileprivate var isObject: Bool { value.kind == .object && type.cases == nil && type != .dataURI }

  fileprivate var isMap: Bool { if case .map = type { true } else { false } }

  /// A JSON struct's fields, once for each of their keys.
  fileprivate var keyedFields: [(ValueField, key: String)] {
    (type.layout?.jsonStruct?.fields ?? []).flatMap { declared in
      type.layout?.valueField(named: declared.name).map { field in declared.keys.map { (field, $0) }
      } ?? []
    }
  }

  fileprivate var valuesByName: [String: JSONValue] {
    Dictionary(value.members.map { ($0.key, $0.value) }) { first, _ in first }
  }

  fileprivate var chosen: (ValueCase, Self)? {
    guard let match = type.layout?.valueCase(named: value.caseName) else { return nil }
    return (
      match, Self(value[match.name] ?? value, match.payload ?? .any, unit: match.notes.unit ?? unit)
    )
  }

  fileprivate func element(_ value: JSONValue) -> Self {
    Self(value, type.element ?? .any, unit: unit)
  }

  fileprivate subscript(field: ValueField, among values: [String: JSONValue]) -> Self? {
    guard let inner = values[field.name] else { return nil }
    // One name may stand in several branches, each with a unit of its own.
    let twins = type.reference?.layout.binaryStruct?.fields(named: field.name) ?? []
    guard twins.count > 1, field.notes.unit == nil else {
      return Self(inner, field.type, unit: field.notes.unit)
    }
    let scope = Scope(values)
    return Self(inner, field.type, unit: twins.first { scope.holds($0.condition) }?.notes.unit)
  }
}

extension Layout {
  fileprivate func jsonField(named name: String) -> JSONField? {
    jsonStruct?.fields.first { $0.name == name }
  }
}
