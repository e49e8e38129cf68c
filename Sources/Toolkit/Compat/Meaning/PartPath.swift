import WirejigCore
import WirejigEngine

/// The way from a message to one of its parts, by one side's names.
typealias PartPath = [Step]

enum Step: Hashable {
  case field(String)
  /// A case of a union or an enum.
  case choice(String)
  /// Some element of a list, or some value of a map.
  case element
}

extension PartPath {
  /// `inputs[].slider.value`.
  var path: String {
    reduce("") { path, step in
      switch step {
      case .field(let name), .choice(let name): FieldPath.join(path, name)
      case .element: path + "[]"
      }
    }
  }

  /// Whether one of the two leads through the other.
  func isInLine(with other: PartPath) -> Bool { starts(with: other) || other.starts(with: self) }

  /// Whether a value has each case on the way. Its last fields may be absent.
  func isTaken(by value: JSONValue) -> Bool {
    guard contains(where: { if case .field = $0 { false } else { true } }) else { return true }
    let rest = PartPath(dropFirst())
    switch self[0] {
    case .field(let name): return value[name].map(rest.isTaken) ?? false
    case .choice(let name): return value == .string(name) || value[name].map(rest.isTaken) ?? false
    case .element: return value.children.contains(where: rest.isTaken)
    }
  }
}

extension JSONValue {
  /// An array's elements, or an object's values.
  var children: [JSONValue] { elements ?? members.map(\.value) }

  var members: [JSONObject.Member] {
    if case .object(let object) = self { object.members } else { [] }
  }

  var kind: JSONKind {
    switch self {
    case .null: .null
    case .bool: .bool
    case .number: .number
    case .string: .string
    case .array: .array
    case .object: .object
    }
  }
}
