import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Turns the conditions of a struct into tests on its object, given that each member is valid.
///
/// What a condition gives for an absent field or a default is asked of the interpreter.
struct RuleTranslator {
  private let structure: JSONStruct

  init(_ structure: JSONStruct) { self.structure = structure }

  func estimate(_ condition: Condition) -> Estimate {
    switch condition {
    case .not(let inner): return estimate(inner).negated
    case .all(let parts): return .joining(parts.map(estimate), Subschema.all)
    case .any(let parts): return .joining(parts.map(estimate), Self.either)
    default:
      guard let path = condition.paths.first, condition.paths.allSatisfy({ $0 == path }) else {
        return .unknown
      }
      return estimate(FieldTest(condition, path: path), at: 0, in: structure)
    }
  }

  /// `!a || b` reads better as "if a then b", and validators word its errors better.
  private static func either(_ parts: [Subschema]) -> Subschema {
    guard parts.count > 1, parts[0].keywords.count == 1, parts[0]["not"] != nil,
      case let rest = Subschema.any(Array(parts.dropFirst())), !rest.isAlways, !rest.isNever
    else { return .any(parts) }
    return .when(parts[0].negated, then: rest)
  }

  /// The test on the object that holds the field with this index in the test's path.
  private func estimate(_ test: FieldTest, at depth: Int, in structure: JSONStruct) -> Estimate {
    guard let field = structure.fields.first(where: { $0.name == test.path.names[depth] }) else {
      return .unknown
    }
    let withoutKey = test.holds(for: field.defaultValue, at: depth)
    var value = estimate(test, at: depth, on: field.type)
    if field.nullIsAbsent, withoutKey { value = value.map { .any([$0, .type("null")]) } }
    return value.map { schema in
      withoutKey
        ? .members(field.keys, fit: schema) : .any(field.keys.map { .member($0, is: schema) })
    }
  }

  /// The test on a member. It refuses `null` where that is no value of the type.
  private func estimate(_ test: FieldTest, at depth: Int, on type: JSONType) -> Estimate {
    switch type {
    case .nullable(let inner):
      let null: Subschema = test.holds(for: nil, at: depth) ? .type("null") : .never
      return estimate(test, at: depth, on: inner).map { .any([$0, null]) }
    case .named(let reference):
      if case .jsonAlias(let inner) = reference.layout.body {
        return estimate(test, at: depth, on: inner)
      }
      if depth + 1 < test.path.names.count, let inner = reference.layout.jsonStruct, !inner.isArray
      {
        return estimate(test, at: depth + 1, in: inner).map(Subschema.type("object").merging)
      }
    default: break
    }
    return depth + 1 < test.path.names.count ? .unknown : test.estimate(on: type)
  }
}
