import WirejigCompiler
import WirejigCore

/// A JSON type as flat tables of plain values, which can be followed without counting references.
struct JSONPlan {
  /// What to check. The numbers are indices of other steps, or of the table that the label names.
  enum Step {
    case bool, double, string, any
    case integer(isSigned: Bool, bounds: Range<Int>)
    case name(names: Int, knownCount: Int)
    case nullable(Int)
    case list(Int, length: ClosedRange<Int>)
    case map(Int, length: ClosedRange<Int>)
    case limited(Int, size: Int)
    /// It has a bit in `required` for each field that must be there.
    case structure(keys: Int, fields: Range<Int>, required: UInt64)
    case union(selector: Int, cases: Range<Int>)
    case constant(constants: Int)
    /// A case that always brings a warning.
    case unknown
    /// All the rest, which the interpreter checks.
    case other(types: Int)
  }

  /// The first is the whole message's.
  private(set) var steps: [Step] = []
  /// Allowed integers, as bit patterns from `lowest` on.
  private(set) var bounds: [(lowest: UInt64, span: UInt64)] = []
  private(set) var names: [JSONNames] = []
  private(set) var keys: [JSONKeys] = []
  private(set) var selectors: [JSONSelector] = []
  private(set) var constants: [JSONValue] = []
  private(set) var types: [JSONType] = []

  init(_ root: JSONType) {
    var builder = Builder()
    _ = add([root], &builder)
    while let (index, type) = builder.pending.popLast() { steps[index] = step(for: type, &builder) }
    // A named type has one step, and its other uses get copies once that is known.
    for (copy, original) in builder.copies { steps[copy] = steps[original] }
  }

  private struct Builder {
    var pending: [(Int, JSONType)] = []
    var known: [ObjectIdentifier: Int] = [:]
    var copies: [(Int, Int)] = []
  }

  /// Reserves a run of steps. Those whose type is nil are the caller's to fill in.
  private mutating func add(_ types: [JSONType?], _ builder: inout Builder) -> Range<Int> {
    let start = steps.count
    steps += types.map { _ in .unknown }
    for case (let index, let type?) in zip(start..., types) {
      if case .named(let reference) = type {
        if let original = builder.known[ObjectIdentifier(reference.layout)] {
          builder.copies.append((index, original))
          continue
        }
        builder.known[ObjectIdentifier(reference.layout)] = index
      }
      builder.pending.append((index, type))
    }
    return start..<steps.count
  }

  private mutating func step(for type: JSONType, _ builder: inout Builder) -> Step {
    switch type {
    case .scalar(.bool): return .bool
    case .scalar(let scalar): return step(for: scalar)
    case .float(let float) where float.bits == 64 && float.allowed == nil: return .double
    case .string(let text) where text.length == anyLength && text.pattern == nil: return .string
    case .any: return .any
    case .nullable(let inner): return .nullable(add([inner], &builder).lowerBound)
    case .list(let element, let length):
      return .list(add([element], &builder).lowerBound, length: length)
    case .map(let value, let length, nil):
      return .map(add([value], &builder).lowerBound, length: length)
    case .named(let reference):
      guard let step = step(for: reference.layout, &builder) else { break }
      guard let size = reference.layout.sizeLimit else { return step }
      return .limited(steps.appending(step), size: size)
    default: break
    }
    return .other(types: types.appending(type))
  }

  private mutating func step(for scalar: Scalar) -> Step {
    var allowed = scalar.integer.allowed
    if let missing = scalar.integer.missing { allowed = allowed.union(IntegerSet(missing)) }
    if case .enumeration(let reference, _) = scalar, let known = reference.layout.enumeration,
      !known.isQuiet
    {
      allowed = allowed.intersection(known.raws)
    }
    let start = bounds.count
    bounds += allowed.ranges.map {
      ($0.lowerBound.bitPattern, $0.upperBound.bitPattern &- $0.lowerBound.bitPattern)
    }
    return .integer(isSigned: scalar.integer.kind.isSigned, bounds: start..<bounds.count)
  }

  private mutating func step(for layout: Layout, _ builder: inout Builder) -> Step? {
    switch layout.body {
    case .enumeration(let enumeration) where !enumeration.isQuiet:
      return .name(names: names.appending(enumeration.names), knownCount: enumeration.cases.count)
    case .jsonUnion(let union) where union.cases.allSatisfy { union.wrappingKey(of: $0) == nil }:
      let cases = add(union.cases.map { $0.name == Shape.unknownKey ? nil : $0.body }, &builder)
      return .union(selector: selectors.appending(union.selector), cases: cases)
    case .jsonStruct(let structure) where structure.isPlain:
      let fields = add(structure.fields.map { $0.isValue ? $0.type : nil }, &builder)
      var required: UInt64 = 0
      for (index, field) in zip(fields, structure.fields) {
        if field.isRequired { required |= 1 << (index - fields.lowerBound) }
        if case .tag = field.presence { steps[index] = .any }
        if case .constant(let value) = field.presence {
          steps[index] = .constant(constants: constants.appending(value))
        }
      }
      return .structure(keys: keys.appending(structure.keys), fields: fields, required: required)
    default: return nil
    }
  }
}

extension JSONStruct {
  /// Whether its fields can be checked one by one, and any other key brings a warning or an error.
  var isPlain: Bool {
    if case .kept(isExpected: true) = undeclaredKeys {
      false
    } else {
      rules.isEmpty && expectedKeys.isEmpty && fields.count <= 64
    }
  }
}

extension Array {
  /// Returns the element's index.
  fileprivate mutating func appending(_ element: Element) -> Int {
    append(element)
    return count - 1
  }
}
