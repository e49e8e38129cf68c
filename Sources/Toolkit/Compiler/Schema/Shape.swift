import WirejigCore

/// What a named type's values look like, whatever their bytes.
package enum Shape: Sendable {
  case enumeration([ValueCase], raw: ValueType, isOpen: Bool)
  case structure([ValueField], keepsUnknownKeys: Bool)
  case union([ValueCase])
  case alias(ValueType)

  /// The key, in values as JSON, for what is unknown but kept.
  package static let unknownKey = "$unknown"

  package var fields: [ValueField] {
    if case .structure(let fields, _) = self { fields } else { [] }
  }

  package var cases: [ValueCase] {
    switch self {
    case .enumeration(let cases, _, _), .union(let cases): cases
    case .structure, .alias: []
    }
  }

  /// The index of each field or case, by its name.
  var positions: [String: Int] {
    var positions: [String: Int] = [:]
    for (index, field) in fields.enumerated() { positions[field.name] = index }
    for (index, item) in cases.enumerated() { positions[item.name] = index }
    return positions
  }
}

package struct ValueField: Sendable {
  package let name: String
  package var type: ValueType
  /// It may be absent, if only because some version lacks it.
  package var isOptional: Bool
  package var defaultValue: JSONValue?
  package var notes: Notes
  package let place: SpecPlace
  /// The versions that have it. Only the shape that spans all versions fills this in.
  package var versions: [Int] = []
}

package struct ValueCase: Sendable {
  package let name: String
  /// Nil in an enum.
  package var payload: ValueType?
  package var notes: Notes
  package let place: SpecPlace
  /// The versions that have it. Only the shape that spans all versions fills this in.
  package var versions: [Int] = []
}

extension ValueCase {
  /// What an `@open` enum or union has for all that it does not know.
  package static func unknown(at place: SpecPlace) -> Self {
    Self(name: Shape.unknownKey, notes: Notes(), place: place)
  }
}

package indirect enum ValueType: Equatable, Sendable {
  case bool
  case integer(ClosedRange<WideInteger>)
  /// A scaled integer with more steps than a `Double` can tell apart. Swift code sees the raw one.
  case steps(IntegerKind, LinearMap)
  case float32
  case float64
  case medicalFloat
  case string
  case bytes
  case uuid
  case address
  case date
  case dataURI
  case any
  case object
  case list(ValueType)
  case map(ValueType)
  case nullable(ValueType)
  case named(TypeReference)

  /// The type that holds the values of both, if they are of one kind.
  func joined(with other: Self) -> Self? {
    switch (self, other) {
    case (.integer(let left), .integer(let right)):
      let range = min(left.lowerBound, right.lowerBound)...max(left.upperBound, right.upperBound)
      return IntegerKind(holding: range).map { _ in .integer(range) }
    case (.nullable(let left), .nullable(let right)), (.nullable(let left), let right),
      (let left, .nullable(let right)):
      return left.joined(with: right).map(Self.nullable)
    case (.list(let left), .list(let right)): return left.joined(with: right).map(Self.list)
    case (.map(let left), .map(let right)): return left.joined(with: right).map(Self.map)
    case (.named(let left), .named(let right)): return left.type === right.type ? self : nil
    default: return self == other ? self : nil
    }
  }

  package var withoutNull: Self { if case .nullable(let inner) = self { inner } else { self } }

  package var isNullable: Bool { if case .nullable = self { true } else { false } }

  /// What a list or map holds.
  package var element: ValueType {
    switch withoutNull {
    case .list(let inner), .map(let inner): inner
    default: self
    }
  }

  package var reference: TypeReference? {
    if case .named(let reference) = self { reference } else { nil }
  }

  /// The type as a diagnostic names it.
  package var phrase: String {
    switch self {
    case .bool: "a bool"
    case .integer: "an integer"
    case .steps: "a very finely scaled number"
    case .float32: "an f32"
    case .float64: "a number with a fraction"
    case .medicalFloat: "a medical float"
    case .string: "a string"
    case .bytes: "bytes"
    case .uuid: "a UUID"
    case .address: "an address"
    case .date: "a date"
    case .dataURI: "a data URI"
    case .any: "any JSON"
    case .object: "an object"
    case .list(let element): "a list, each \(element.phrase)"
    case .map(let value): "a map, each \(value.phrase)"
    case .nullable(let inner): "\(inner.phrase) or null"
    case .named(let reference): reference.type.parent == nil ? reference.type.name : "fields"
    }
  }
}

extension ValueType {
  /// Itself, or what is inside its lists and maps.
  package var innermost: ValueType {
    switch self {
    case .list(let inner), .map(let inner), .nullable(let inner): inner.innermost
    default: self
    }
  }

  package var innermostReference: TypeReference? { innermost.reference }
}

extension ValueField {
  /// What an `@open` struct has for the keys that it does not declare.
  package static func keptKeys(of type: NamedType) -> Self {
    Self(
      name: Shape.unknownKey, type: .object, isOptional: false, defaultValue: [:],
      notes: Notes(documentation: "The keys that the version does not declare, as they came."),
      place: type.place, versions: type.versions)
  }
}
