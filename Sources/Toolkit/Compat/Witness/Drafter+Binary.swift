import WirejigCompiler
import WirejigCore
import WirejigEngine

extension Drafter {
  /// - Parameter size: The bytes that it must take, if an enclosing size says so.
  mutating func value(
    of type: BinaryType, at spot: Spot, _ scope: Scope, size: Int?, case name: String? = nil,
    tag: WideInteger? = nil
  ) -> JSONValue? {
    part(at: spot) { drafter in
      switch type {
      case .scalar(let scalar, _): name.map(JSONValue.string) ?? drafter.value(of: scalar, at: spot)
      case .float(let float, _): drafter.value(of: float, hasSpecials: true, at: spot)
      case .medicalFloat: drafter.pick(IntegerSet(0...2000))?.json
      case .uuid: drafter.uuid()
      case .address:
        drafter.pick(IntegerSet(0...0xFFFF)).map {
          .string(DeviceAddress(truncating: $0.magnitude).description)
        }
      case .text(let text): drafter.text(text, at: spot, exact: size)
      case .bytes(let length): JSONValue(hex: drafter.bytes(length, at: spot, exact: size))
      case .json(let type, _): drafter.value(of: type, at: spot, case: name)
      case .list(let list): drafter.value(of: list, at: spot, scope, size: size)
      case .framed(.sized(let operand, nil), let inner):
        drafter.length(operand, scope).flatMap {
          drafter.value(of: inner, at: spot, scope, size: $0, case: name)
        }
      case .framed(_, let inner): drafter.value(of: inner, at: spot, scope, size: nil, case: name)
      case .named(let reference, let arguments):
        drafter.named(type, reference, at: spot, scope) {
          $0.value(
            of: reference.layout, at: spot,
            scope.binding(arguments, to: reference.layout.parameters), size: size, case: name,
            tag: tag)
        }
      }
    }
  }

  private mutating func value(of list: BinaryList, at spot: Spot, _ scope: Scope, size: Int?)
    -> JSONValue?
  {
    var count = list.element.extent.isFixed ? size.map { $0 / list.element.extent.minimum } : nil
    if case .counted(let operand) = list.end {
      guard let stated = length(operand, scope) else { return nil }
      count = stated
    }
    return elements(in: list.length, at: spot, exact: count) {
      $0.value(of: list.element, at: $1, scope, size: nil, case: $2)
    }.map(JSONValue.array)
  }

  private mutating func value(
    of layout: Layout, at spot: Spot, _ scope: Scope, size: Int?, case name: String?,
    tag: WideInteger?
  ) -> JSONValue? {
    switch layout.body {
    case .binaryAlias(let type): return value(of: type, at: spot, scope, size: size, case: name)
    case .binaryStruct(let structure):
      return value(
        of: structure, at: spot, scope, spare: size.map { max(0, $0 - layout.extent.minimum) },
        tag: tag)
    case .binaryUnion(let union):
      guard let (index, tag) = choose(in: layout, case: name, tags: union.tags, at: spot) else {
        return nil
      }
      let item = union.cases[index]
      var room = size
      if case .tag(let prefix) = union.selection {
        room = size.map { max(0, $0 - prefix.storage.extent.minimum) }
      }
      return value(
        of: item.body, at: constraints.spot(.choice(item.name), in: spot), scope, size: room,
        tag: tag
      ).map { JSONValue(case: item.name, $0) }
    default: return nil
    }
  }

  /// - Parameter spare: How many bytes more than its fewest the struct must take.
  private mutating func value(
    of structure: BinaryStruct, at spot: Spot, _ scope: Scope, spare: Int?, tag: WideInteger?
  ) -> JSONValue? {
    var (scope, object, hasGap) = (scope, JSONObject(), false)
    // What comes later can only be there if the optional fields before it are.
    let lastWished = structure.fields.lastIndex { field in
      constraints.spot(.field(field.name), in: spot).map {
        constraints.flag(.presence, at: $0) ?? constraints.target.starts(with: $0)
      } ?? false
    }
    for field in structure.fields where scope.holds(field.condition) {
      let inner = constraints.spot(.field(field.name), in: spot)
      if case .flag = field.role { scope.values[field.name] = value(of: Scalar.bool, at: inner) }
      guard field.isValue else { continue }
      if field.isOptional { hasGap = hasGap || !(includes(inner) || field.id < lastWished ?? 0) }
      guard !field.isOptional || !hasGap else {
        scope.values[field.name] = field.defaultValue
        continue
      }
      let extent = field.type.extent
      let size = extent.runsToEnd ? hasGap ? 0 : spare.map { $0 + extent.minimum } : nil
      let isTag = if case .caseTag = field.role { true } else { false }
      guard let value = isTag ? tag?.json : value(of: field.type, at: inner, scope, size: size)
      else { return nil }
      scope.values[field.name] = value
      object.append(field.name, value)
    }
    return .object(object)
  }
  /// Nil for one so long that a random draft is not worth its time.
  private func length(_ operand: Operand, _ scope: Scope) -> Int? {
    let most: Int64 = isRandom && operand.constant == nil ? 300 : 70_000
    return scope.integer(operand).value.flatMap { (0...most).contains($0) ? Int($0) : nil }
  }
}
