import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigSwiftBackend

/// Compares generated values with the interpreter's, and so needs no code of its own for each type.
struct ValueComparison {
  private let names: SwiftNames

  init(_ schema: Schema) { names = SwiftNames(schema) }

  /// Whether a generated value, taken apart by reflection, is the interpreter's value.
  func isSame(_ generated: Any, as value: JSONValue, _ type: ValueType) -> Bool {
    lazy var children = Mirror(reflecting: generated).revealedChildren
    switch (type, value) {
    case (.nullable(let inner), _):
      return children.first.map { isSame($0.value, as: value, inner) } ?? (value == .null)
    case (.bool, .bool(let flag)): return generated as? Bool == flag
    case (.integer, .number(let number)):
      return (generated as? any BinaryInteger)?.description == number.description
    case (.steps(_, let scale), .number(let number)):
      return Rational(number).map { scale.invert($0).rounded.description } == "\(generated)"
    case (.float32, _):
      return (generated as? Float).map { JSONValue(float: Double($0), bits: 32) } == value
    case (.float64, .number(let number)): return generated as? Double == number.double
    case (.float64, _):
      return (generated as? Double).map { JSONValue(float: $0, bits: 64) } == value
    case (.medicalFloat, _):
      return (generated as? MedicalFloat).map { JSONValue($0).description } == value.description
    case (.string, _): return (generated as? String).map(JSONValue.string) == value
    case (.uuid, _), (.address, _), (.date, _): return .string("\(generated)") == value
    case (.bytes, _): return (generated as? [UInt8]).map { .string(Hex.string($0)) } == value
    case (.dataURI, _):
      return (generated as? DataURI).map {
        ["mediaType": .string($0.mediaType), "data": .string(Hex.string($0.data))]
      } == value
    case (.any, _): return generated as? JSONValue == value
    case (.object, _): return (generated as? JSONObject).map(JSONValue.object) == value
    case (.list(let element), .array(let values)):
      return children.count == values.count
        && zip(children, values).allSatisfy { isSame($0.value, as: $1, element) }
    case (.map(let element), .object(let object)):
      guard let entries = generated as? [String: Any], entries.count == object.members.count else {
        return false
      }
      return object.members.allSatisfy { member in
        entries[member.key].map { isSame($0, as: member.value, element) } ?? false
      }
    case (.named(let reference), _): return isSame(generated, children, as: value, reference.type)
    default: return false
    }
  }

  private func isSame(
    _ generated: Any, _ children: [Mirror.Child], as value: JSONValue, _ type: NamedType
  ) -> Bool {
    func unboxed(_ child: Any) -> Any { (child as? any Box)?.content ?? child }
    func hasCase(_ name: String) -> Bool {
      names.member(name, of: type).filter { $0 != "`" } == children.first?.label
        ?? "\(generated)"
    }
    switch (type.shape, value) {
    case (.alias(let inner), _): return isSame(unboxed(children[0].value), as: value, inner)
    case (.enumeration, .string(let name)): return hasCase(name)
    case (.enumeration(_, let raw, _), _):
      return hasCase(Shape.unknownKey)
        && isSame(children[0].value, as: value[Shape.unknownKey] ?? .null, raw)
    case (.union(let cases), .object(let object)):
      let member = object.members[0]
      guard hasCase(member.key),
        let payload = cases.first(where: { $0.name == member.key })?.payload
      else { return false }
      return children.first.map { isSame($0.value, as: member.value, payload) }
        ?? (member.value == [:])
    case (.structure(let fields, let keepsUnknownKeys), _):
      guard children.count == fields.count + (keepsUnknownKeys ? 1 : 0),
        !keepsUnknownKeys
          || isSame(children[fields.count].value, as: value[Shape.unknownKey] ?? [:], .object)
      else { return false }
      return zip(fields, children.map { unboxed($0.value) }).allSatisfy { field, child in
        switch (
          field.isOptional ? Mirror(reflecting: child).children.first?.value : .some(child),
          value[field.name]
        ) {
        case (let own?, let other?): isSame(own, as: other, field.type)
        case (let own, let other): own == nil && other == nil
        }
      }
    default: return false
    }
  }
}
