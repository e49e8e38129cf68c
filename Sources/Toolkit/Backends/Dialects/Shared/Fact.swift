import WirejigCompiler
import WirejigCore

/// What an app would otherwise copy from the spec: where each message travels, and each `const`.
struct Fact {
  let words: String
  let value: JSONValue
  let remark: String

  var type: ValueType {
    guard case .number = value else { return .string }
    return WideInteger(value).map { .integer($0...$0) } ?? .float64
  }

  /// A type that travels on several channels has a number after all names but the first.
  static func all(of schema: Schema) -> [Fact] {
    var (facts, seen, turns) = ([Fact](), Set<String>(), [String: Int]())
    for binding in schema.bindings {
      let owner = binding.type.schema === schema ? binding.type.name : binding.type.qualifiedName
      let parts = binding.channel.parts
      guard seen.insert("\(owner) \(parts)").inserted else { continue }
      turns["\(owner) \(parts[0].noun)", default: 0] += 1
      let turn = turns["\(owner) \(parts[0].noun)"].flatMap { $0 > 1 ? " \($0)" : nil } ?? ""
      let operations = schema.bindings.filter {
        $0.type === binding.type && $0.channel == binding.channel
      }
      .map(\.operation.rawValue)
      let remark =
        "Where \(owner) travels: \(binding.channel.kind), \(Wording.list(operations, "and"))."
      facts += parts.map {
        Fact(words: "\(owner) \($0.noun)\(turn)", value: $0.value, remark: remark)
      }
    }
    return facts
      + schema.constants.compactMap { constant in
        constant.value.map { Fact(words: constant.name, value: $0, remark: constant.documentation) }
      }
  }
}

extension Binding.Channel {
  fileprivate var parts: [(noun: String, value: JSONValue)] {
    switch self {
    case .gatt(let uuid): [("characteristic", .string(uuid.description))]
    case .serviceData(let uuid): [("service", .string(uuid.description))]
    case .manufacturerData(let company): [("company", .integer(company))]
    case .mqtt(let filter): [("topic", .string(filter.description))]
    case .http(let route):
      [("path", .string(route.path.description)), ("method", .string(route.method))]
    case .tcp(let port): [("tcp port", .integer(port))]
    case .udp(let port): [("udp port", .integer(port))]
    }
  }
}
