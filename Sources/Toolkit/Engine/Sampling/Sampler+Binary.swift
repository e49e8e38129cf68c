import WirejigCompiler
import WirejigCore

extension Sampler {
  /// - Parameter size: How many bytes it must take, if an enclosing size says so.
  mutating func value(
    of type: BinaryType, at place: String, _ scope: Scope, size: Int?, hints: [JSONValue] = []
  ) throws
    -> JSONValue
  {
    switch type {
    case .scalar(let scalar, _): return value(of: scalar, at: place, hints: hints)
    case .float(let float, _): return value(of: float, at: place, allowsSpecials: true)
    case .medicalFloat(let bits, _): return medicalFloat(bits: bits, at: place)
    case .uuid: return uuid()
    case .address: return .string(DeviceAddress(truncating: chooser.next()).description)
    case .text(let type):
      return chooser.deal(
        [.string(try text(type, at: place, size: size))] + hints.filter { $0.string != nil },
        at: place)
    case .bytes(let range):
      return JSONValue(
        hex: chooser.bytes(count: try size ?? length(in: range, at: place, usual: 8)))
    case .json(let type, _): return try value(of: type, at: place)
    case .list(let list):
      var count = try length(in: list.length, at: place, usual: 3)
      if let size, list.element.extent.isFixed { count = size / list.element.extent.minimum }
      if case .counted(let operand) = list.end { count = try length(operand, scope) }
      return .array(
        try (0..<count).map { _ in try value(of: list.element, at: place + "[]", scope, size: nil) }
      )
    case .framed(.sized(let operand, let pad), let inner):
      let room = try length(operand, scope)
      let size =
        try pad == nil
        ? room : inner.trimsPadding ? length(in: 0...room, at: place, usual: room) : nil
      return try value(of: inner, at: place, scope, size: size, hints: hints)
    case .framed(_, let inner):
      return try value(of: inner, at: place, scope, size: nil, hints: hints)
    case .named(let reference, let arguments):
      let inner = scope.binding(arguments, to: reference.layout.parameters)
      return try retry { sampler in
        try sampler.value(of: reference, inner, size: size)
      } until: { value in
        (try? ByteWriter.collect { output throws(EncodeError) in
          try output.write(value, as: type, scope)
        }) != nil
      }
    }
  }

  private mutating func length(_ operand: Operand, _ scope: Scope) throws -> Int {
    let length = try scope.integer(operand).requiredLength()
    guard length <= 1024 || operand.constant != nil else { throw Exhausted() }
    try spend(length)
    return length
  }

  private mutating func value(of reference: TypeReference, _ scope: Scope, size: Int?) throws
    -> JSONValue
  {
    let place = reference.type.qualifiedName
    switch reference.layout.body {
    case .binaryAlias(let type): return try value(of: type, at: place, scope, size: size)
    case .binaryUnion(let union):
      let match = chooser.deal(union.cases, at: place)
      var room = size
      if case .tag(let prefix) = union.selection {
        room = size.map { max(0, $0 - prefix.storage.extent.minimum) }
      }
      return JSONValue(
        case: match.name, try value(of: match.body, at: "\(place).\(match.name)", scope, size: room)
      )
    case .binaryStruct(let structure):
      return try value(
        of: structure, at: place, scope,
        spare: size.map { max(0, $0 - reference.layout.extent.minimum) })
    default: throw Exhausted()
    }
  }

  /// - Parameter spare: How many bytes more than its fewest the struct must take.
  private mutating func value(
    of structure: BinaryStruct, at place: String, _ scope: Scope, spare: Int?
  ) throws -> JSONValue {
    var (scope, object, hasGap) = (scope, JSONObject(), false)
    var conditions = structure.fields.compactMap(\.condition?.condition)
    for case .rule(let rule, _) in structure.steps { conditions.append(rule.condition) }
    let sizing = Set(structure.fields.flatMap(\.type.paths).map(\.root))
    for field in structure.fields where scope.holds(field.condition) {
      let place = "\(place).\(field.name)"
      if case .flag = field.role {
        scope.values[field.name] = chooser.deal([true, false], at: place)
      }
      guard field.isValue else { continue }
      if field.isOptional {
        hasGap = hasGap || chooser.deal([true, false, false], at: place + "?")
      }
      guard !(field.isOptional && hasGap) else { continue }
      var hints = conditions.flatMap { $0.hints(for: field.name) }
      if sizing.contains(field.name) {
        hints += (0..<12).map { _ in .integer(chooser.number(in: 0...12)) }
      }
      let extent = field.type.extent
      let size = extent.runsToEnd ? spare.map { $0 + extent.minimum } : nil
      let value = try value(of: field.type, at: place, scope, size: size, hints: hints)
      scope.values[field.name] = value
      object.append(field.name, value)
    }
    return .object(object)
  }
}

extension Condition {
  /// The constants that a field is compared with, and their neighbours.
  func hints(for name: String) -> [JSONValue] {
    switch self {
    case .not(let inner): inner.hints(for: name)
    case .all(let parts), .any(let parts): parts.flatMap { $0.hints(for: name) }
    case .compare(let operand, _, .number(let value), _) where operand.paths.first?.names == [name],
      .compare(.number(let value), _, let operand, _) where operand.paths.first?.names == [name]:
      [value - 1, value, value + 1].map { .number($0.number) }
    case .equalsText(let path, let text, _) where path.names == [name]: [.string(text)]
    default: []
    }
  }
}
