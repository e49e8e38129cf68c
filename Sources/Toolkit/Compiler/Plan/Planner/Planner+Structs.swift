import WirejigCore

/// The values of structs, in any format.
extension Planner {
  /// Where a decoder keeps a field. All versions use the same slot.
  func property(_ name: String) -> Slot {
    let field = reference?.type.field(named: name)
    let sort = Sort.value(field?.type ?? .bool, holdings[name] ?? .owned)
    return slots.slot(name, sort.optional(field?.isOptional == true), in: slots.topic(name))
  }

  /// The sort of the type at hand.
  var ownSort: Sort {
    guard let type = reference?.type else { return .bool }
    if case .alias(let value) = type.shape { return .value(value) }
    let version = type.layouts.firstIndex { $0 != nil } ?? 0
    return .value(.named(TypeReference(type, version: version)))
  }

  func structure(_ fields: [(name: String, value: Expression)]) -> Expression {
    let fields = style.buildsValues ? fields : []
    return Expression(.structure(fields.map(\.name)), fields.map(\.value), ownSort)
  }

  /// How many elements a list field has; none if it is absent.
  func count(of field: String) -> Expression {
    scope[field].map { facts.unwrapped($0).nonNull.count.orElse(.size(0)) } ?? .size(0)
  }

  /// Starts an encoder. It puts the version's fields into the scope, with their defaults, and
  /// refuses the others.
  /// - Returns: The fields as the value states them.
  func open(_ subject: Expression) -> [String: Expression] {
    guard let reference else { return [:] }
    note(.admit(.fields(reference)), [subject])
    var stated: [String: Expression] = [:]
    for field in reference.type.shape.fields {
      let value = Expression(
        .member(field.name), [subject], Sort.value(field.type).optional(field.isOptional || isLoose)
      )
      guard let own = reference.layout.valueField(named: field.name) else {
        within(field.name) { check(value.isPresent.negated, or: .notInVersion) }
        continue
      }
      (stated[field.name], scope[field.name]) = (value, value)
      guard value.sort.isOptional, let fallback = own.defaultValue else { continue }
      scope[field.name] = value.orElse(.constant(fallback, field.type))
    }
    return stated
  }
}
