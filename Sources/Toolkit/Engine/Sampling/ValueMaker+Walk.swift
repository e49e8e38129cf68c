import WirejigCompiler
import WirejigCore

extension ValueMaker {
  /// - Parameters:
  ///   - size: How many bytes it must take, if an enclosing size says so.
  ///   - tag: The tag of the case whose struct it is.
  package mutating func value(
    of type: BinaryType, _ scope: Scope, size: Int? = nil, tag: WideInteger? = nil, at place: Place
  ) throws -> JSONValue {
    try part(at: place) { maker, place in
      func leaf(_ leaf: Leaf) throws -> JSONValue { try maker.leaf(leaf, size: size, at: place) }
      switch type {
      case .scalar(.integer(var integer), let storage)
      where storage.cell != nil || !storage.paths.isEmpty:
        integer.allowed = try maker.raws(integer, thatFit: storage, scope)
        let value = try leaf(.scalar(.integer(integer)))
        if let cell = storage.cell {
          scope.carried.raws[cell] = try integer.raw(for: value).exactly(Int64.self)
        }
        return value
      case .scalar(let scalar, _): return try leaf(.scalar(scalar))
      case .float(let float, _): return try leaf(.float(float, hasSpecials: true))
      case .medicalFloat(let bits, _): return try leaf(.medicalFloat(bits: bits))
      case .uuid: return try leaf(.uuid)
      case .address: return try leaf(.address)
      case .text(let text): return try leaf(.text(text))
      case .bytes(let length): return try leaf(.bytes(length))
      case .json(let inner, _): return try maker.value(of: inner, at: place)
      case .list(let list):
        var count =
          list.element.extent.isFixed ? size.map { $0 / list.element.extent.minimum } : nil
        if case .counted(let operand) = list.end { count = try maker.length(operand, scope) }
        var inner = scope
        if !list.isContinued { inner.carried = Scope.Cells() }
        return .array(
          try maker.elements(in: list.length, count: count, at: place) {
            try $0.value(of: list.element, inner, at: $1)
          })
      case .framed(.sized(let operand, let pad), let inner):
        let room = try maker.length(operand, scope)
        let size =
          try pad == nil ? room : inner.trimsPadding ? maker.share(of: room, at: place) : nil
        return try maker.value(of: inner, scope, size: size, at: place)
      case .framed(.missing, let inner):
        return try maker.isNull(at: place)
          ? .null : maker.value(of: inner, scope, size: size, at: place)
      case .framed(_, let inner): return try maker.value(of: inner, scope, at: place)
      case .named(let reference, let arguments):
        let inner = scope.binding(arguments, to: reference.layout.parameters)
        return try maker.named(reference, arguments: inner.values, at: place) {
          try $0.value(of: reference, inner, size: size, tag: tag, at: $1)
        }
      }
    }
  }

  package mutating func value(of type: JSONType, at place: Place) throws -> JSONValue {
    try part(at: place) { maker, place in
      func leaf(_ leaf: Leaf) throws -> JSONValue { try maker.leaf(leaf, size: nil, at: place) }
      switch type {
      case .scalar(let scalar): return try leaf(.scalar(scalar))
      case .spelledBool: return try leaf(.scalar(.bool))
      case .float(let float): return try leaf(.float(float, hasSpecials: float.isItem))
      case .string(let text): return try leaf(.text(text))
      case .base64(let length), .hex(let length, _), .byteString(let length):
        return try leaf(.bytes(length))
      case .dataURI(let length): return try leaf(.dataURI(length))
      case .uuid: return try leaf(.uuid)
      case .date: return try leaf(.date)
      case .any: return try leaf(.any)
      case .object: return try leaf(.object)
      case .list(let element, let length):
        return .array(
          try maker.elements(in: length, count: nil, at: place) {
            try $0.value(of: element, at: $1)
          })
      case .map(let element, let length, let keys):
        return .object(
          try maker.entries(in: length, keys: keys, at: place) { try $0.value(of: element, at: $1) }
        )
      case .nullable(let inner):
        return try maker.isNull(at: place) ? .null : maker.value(of: inner, at: place)
      case .quoted(let inner), .tagged(let inner, _): return try maker.value(of: inner, at: place)
      case .named(let reference), .embedded(let reference, _):
        return try maker.named(reference, arguments: [:], at: place) {
          try $0.value(of: reference, Scope([:]), size: nil, tag: nil, at: $1)
        }
      }
    }
  }

  /// An integer that goes by an earlier width or element seldom fits by chance, so it is made to.
  private mutating func raws(
    _ integer: IntegerType, thatFit storage: IntegerStorage, _ scope: Scope
  )
    throws -> IntegerSet
  {
    var raws = integer.allowed
    switch storage {
    case .packed(let operand, _):
      let width = try length(operand, scope)
      guard (1...integer.kind.bits).contains(width) else { throw NoValue() }
      raws = raws.intersection(
        IntegerSet([IntegerKind(bits: width, isSigned: integer.kind.isSigned).range]))
    case .delta(let step, let cell, let start):
      var last = scope.carried.raws[cell]
      if case .value(let first) = start { last = last ?? scope.integer(first).value }
      guard let last else { break }
      let sums = try self.raws(step.integer, thatFit: step.storage, scope).ranges.compactMap {
        range in
        let ends = [range.lowerBound, range.upperBound].compactMap {
          (CheckedInteger($0.exactly(Int64.self)) + CheckedInteger(last)).value
        }
        return ends.count == 2 ? WideInteger(ends[0])...WideInteger(ends[1]) : nil
      }
      if !sums.isEmpty { raws = raws.intersection(IntegerSet(sums)) }
    default: break
    }
    guard !raws.isEmpty else { throw NoValue() }
    return raws
  }

  private mutating func length(_ operand: Operand, _ scope: Scope) throws -> Int {
    let length = try scope.integer(operand).requiredLength()
    try accept(length: length, isConstant: operand.constant != nil)
    return length
  }

  private mutating func value(
    of reference: TypeReference, _ scope: Scope, size: Int?, tag: WideInteger?, at place: Place
  ) throws -> JSONValue {
    switch reference.layout.body {
    case .binaryAlias(let type): return try value(of: type, scope, size: size, at: place)
    case .jsonAlias(let type): return try value(of: type, at: place)
    case .binaryStruct(let structure):
      let spare = size.map { max(0, $0 - reference.layout.extent.minimum) }
      return try value(of: structure, scope, spare: spare, tag: tag, at: place)
    case .jsonStruct(let structure):
      return try value(of: structure, in: reference.type.format, at: place)
    case .enumeration(let enumeration):
      let index = try choice(in: reference, at: place).index
      return index < enumeration.cases.count
        ? .string(enumeration.cases[index].name) : JSONValue(case: Shape.unknownKey, "unlisted")
    case .binaryUnion(let union):
      let (index, tag) = try choice(in: reference, at: place)
      let (own, room) = (
        union.cases[index], size.map { max(0, $0 - (union.tag?.storage.extent.minimum ?? 0)) }
      )
      let inner = self.place(ofCase: own.name, in: place)
      return JSONValue(
        case: own.name, try value(of: own.body, scope, size: room, tag: tag, at: inner))
    case .jsonUnion(let union):
      let own = union.cases[try choice(in: reference, at: place).index]
      return JSONValue(
        case: own.name, try value(of: own, in: union, at: self.place(ofCase: own.name, in: place)))
    }
  }

  /// The unknown case of a union whose cases have names must have a name too.
  private mutating func value(of own: JSONUnion.Case, in union: JSONUnion, at place: Place) throws
    -> JSONValue
  {
    switch union.selection {
    case .tagKey(let key, _) where own.spellings.isEmpty:
      JSONValue(case: key, union.cases.first?.spellings.first?.string == nil ? -1000 : "unlisted")
    case .onlyKey where own.spellings.isEmpty: ["unlisted": try value(of: .any, at: place)]
    default: try value(of: own.body, at: place)
    }
  }

  /// - Parameter spare: How many bytes more than its fewest the struct must take.
  private mutating func value(
    of structure: BinaryStruct, _ scope: Scope, spare: Int?, tag: WideInteger?, at outer: Place
  ) throws -> JSONValue {
    var (scope, object, hasGap) = (scope, JSONObject(), false)
    var conditions = structure.fields.compactMap(\.condition?.condition)
    for case .rule(let rule, _) in structure.steps { conditions.append(rule.condition) }
    let lastWanted = lastWanted(of: structure.fields, at: outer) ?? 0
    let sizing = Set(structure.fields.flatMap(\.type.paths).map(\.root))
    for field in structure.fields where scope.holds(field.condition) {
      let uses = FieldUses(conditions: conditions, isSizing: sizing.contains(field.name))
      let place = place(ofField: field.name, in: outer, uses: uses)
      if case .flag = field.role {
        scope.values[field.name] = try leaf(.scalar(.bool), size: nil, at: place)
      }
      guard field.isValue else { continue }
      if field.isOptional, !hasGap {
        hasGap = !includesField(at: place) && field.id >= lastWanted
      }
      guard !field.isOptional || !hasGap else {
        scope.values[field.name] = field.defaultValue
        continue
      }
      let extent = field.type.extent
      let size = extent.runsToEnd ? hasGap ? 0 : spare.map { $0 + extent.minimum } : nil
      let given = if case .caseTag = field.role { tag?.json } else { JSONValue?.none }
      var value = try given ?? value(of: field.type, scope, size: size, at: place)
      // The elements that share a tag are of one case.
      if field.tagField != nil, let first = value.elements?.first, let name = first.caseName {
        let alike = (value.elements ?? []).map {
          $0.caseName == name && $0[name]?["tag"] == first[name]?["tag"] ? $0 : first
        }
        value = .array(alike)
      }
      scope.values[field.name] = value
      object.append(field.name, value)
    }
    return .object(object)
  }

  private mutating func value(of structure: JSONStruct, in format: Format?, at outer: Place) throws
    -> JSONValue
  {
    var object = JSONObject()
    let uses = FieldUses(conditions: structure.rules.map(\.condition))
    for field in structure.allFields where field.isValue {
      let place = place(ofField: field.name, in: outer, uses: uses)
      guard field.isRequired || includesField(at: place) else {
        if field.isElement { break } else { continue }
      }
      object.append(field.name, try value(of: field.type, at: place))
    }
    if case .kept = structure.undeclaredKeys, includesUnknownKeys(at: outer) {
      // Protobuf keeps the numbers from 19000 for itself, so no spec has this one.
      object.append(
        Shape.unknownKey, format == .protobuf ? ["#19000": "c0a30901"] : ["unlisted": "kept"])
    }
    return .object(object)
  }
}
