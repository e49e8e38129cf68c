import WirejigCompiler

/// How C holds a value.
indirect enum CType {
  case bool
  case size
  case integer(IntegerKind)
  /// An integer that counts steps.
  case scaled(IntegerKind, LinearMap)
  case float(bits: Int)
  /// A struct of the runtime, such as `wj_text`.
  case runtime(String)
  case named(NamedType)
  /// For a type inside itself.
  case pointer(NamedType)
  /// With a capacity it is an array, and else it points to its elements. Those of a map are entries.
  case list(CType, capacity: Int?)
  case entry(CType)
  case nullable(CType)
  /// A list, entry or nullable that needs a name, as it is an element.
  case defined(String, CType)

  static var text: Self { .runtime("wj_text") }
  static var bytes: Self { .runtime("wj_bytes") }
  static var any: Self { .runtime("wj_any") }

  /// For a type whose forms on the wire make no difference.
  init(plain type: ValueType) {
    switch type {
    case .bool: self = .bool
    case .integer(let range): self = .integer(range.machineKind)
    case .steps(let kind, let scale): self = .scaled(kind.range.machineKind, scale)
    case .float32: self = .float(bits: 32)
    case .float64: self = .float(bits: 64)
    case .medicalFloat: self = .runtime("wj_medical_float")
    case .string: self = .text
    case .bytes: self = .bytes
    case .uuid: self = .runtime("wj_uuid")
    case .address: self = .runtime("wj_address")
    case .date: self = .runtime("wj_date")
    case .dataURI: self = .runtime("wj_data_uri")
    case .any, .object: self = .any
    case .list(let element): self = .list(Self(plain: element), capacity: nil)
    case .map(let value): self = .list(.entry(Self(plain: value)), capacity: nil)
    case .nullable(let inner): self = .nullable(Self(plain: inner))
    case .named(let reference): self = .named(reference.type)
    }
  }

  /// What it is made of.
  var inner: CType? {
    switch self {
    case .list(let inner, _), .entry(let inner), .nullable(let inner), .defined(_, let inner): inner
    default: nil
    }
  }

  /// Itself, and all that it is made of.
  var layers: [CType] { [self] + (inner?.layers ?? []) }

  var namedType: NamedType? {
    switch self {
    case .named(let type), .pointer(let type): type
    default: nil
    }
  }

  var integerKind: IntegerKind? {
    switch self {
    case .integer(let kind), .scaled(let kind, _): kind
    default: nil
    }
  }

  var scale: LinearMap? { if case .scaled(_, let scale) = self { scale } else { nil } }
  var runtimeName: String? { if case .runtime(let name) = self { name } else { nil } }

  /// Whether C spells it with braces.
  var isAnonymousStruct: Bool {
    switch self {
    case .list, .entry, .nullable: true
    default: false
    }
  }

  /// Whether a decoder needs storage for it, apart from the named types in it.
  var pointsToStorage: Bool {
    layers.contains {
      switch $0 {
      case .pointer, .list(_, nil): true
      default: false
      }
    }
  }
}

extension IntegerKind {
  static let uint32 = IntegerKind(bits: 32, isSigned: false)
  static let int32 = IntegerKind(bits: 32, isSigned: true)

  var cName: String { "\(isSigned ? "" : "u")int\(bits)_t" }
}

extension ClosedRange<WideInteger> {
  func holds(_ other: Self) -> Bool {
    lowerBound <= other.lowerBound && other.upperBound <= upperBound
  }

  func spanning(_ other: Self) -> Self {
    Swift.min(lowerBound, other.lowerBound)...Swift.max(upperBound, other.upperBound)
  }
}

extension NamedType {
  var isEnum: Bool { if case .enumeration = shape { true } else { false } }
  var isOpenEnum: Bool { if case .enumeration(_, _, let isOpen) = shape { isOpen } else { false } }
  var aliasedType: ValueType? { if case .alias(let value) = shape { value } else { nil } }

  /// False for the struct of a case that has no fields, which C does without.
  var hasValues: Bool { parent?.valueCase(named: name).map { $0.heldValue != nil } ?? true }

  /// The number of each case of a closed enum, if that is the same in all versions and any `int` holds it.
  var wireNumbers: [String: WideInteger]? {
    let enumerations = layouts.compactMap { $0?.enumeration }
    guard !isOpenEnum, enumerations.first?.integer != nil else { return nil }
    var numbers: [String: WideInteger] = [:]
    for item in enumerations.flatMap(\.cases) {
      guard item.raw.magnitude <= Int16.max,
        numbers.updateValue(item.raw, forKey: item.name) ?? item.raw == item.raw
      else { return nil }
    }
    return Set(numbers.values).count == numbers.count ? numbers : nil
  }

  /// The types of its fields, of what its cases hold, or that it is an alias of. That goes by no name.
  var memberTypes: [(name: String, type: ValueType)] {
    if let aliasedType { return [("", aliasedType)] }
    return shape.fields.map { ($0.name, $0.type) }
      + shape.cases.compactMap { item in item.heldValue.map { (item.name, $0) } }
  }
}
