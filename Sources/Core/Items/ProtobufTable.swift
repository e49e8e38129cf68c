/// What it takes to turn the protobuf messages of one spec into JSON and back, as the wire does not
/// say what a field is.
@_documentation(visibility: internal)
public final class ProtobufTable: Equatable, Sendable {
  /// The fields of each message, by rising number.
  package let messages: [[ProtobufField]]

  /// The same end to end, with the range of each message, which spares a reader counting references.
  let allFields: [ProtobufField]
  let ranges: [Range<Int>]

  /// Takes the fields of each message, in any order.
  public init(_ messages: [[ProtobufField]]) {
    self.messages = messages.map { $0.sorted { $0.number < $1.number } }
    allFields = Array(self.messages.joined())
    ranges = messages.reduce(into: []) { ranges, fields in
      let start = ranges.last?.upperBound ?? 0
      ranges.append(start..<start + fields.count)
    }
  }

  /// Compares all fields.
  public static func == (left: ProtobufTable, right: ProtobufTable) -> Bool {
    left === right || left.messages == right.messages
  }

  func field(_ number: Int, of message: Int) -> ProtobufField? {
    let field = messages[message].lastOfSorted { $0.number <= number }
    return field?.number == number ? field : nil
  }
}

/// One field of a protobuf message.
@_documentation(visibility: internal)
public struct ProtobufField: Equatable, Sendable {
  /// How one value is coded. The spec checks its range.
  public enum Kind: Equatable, Sendable {
    case bool, unsigned, int32, int64, zigzag
    case fixed32, fixed64, sfixed32, sfixed64, float, double
    case string, bytes
    /// By its index in the table.
    case message(Int)
  }

  /// How many values it has, and when they are written.
  public enum Rule: Equatable, Sendable {
    /// Zero and what is empty are left out.
    case implicit
    case explicit
    case repeated
    case packed
    case map(key: Kind)
    /// A case of the message's oneof with this index.
    case oneof(Int)
    /// A case of the union that the message is.
    case alone
  }

  /// The highest number of a field.
  package static var mostNumber: Int { 1 << 29 - 1 }

  package var number: Int
  package var kind: Kind
  package var rule: Rule

  /// Describes the field with this number.
  public init(_ number: Int, _ kind: Kind, _ rule: Rule) {
    (self.number, self.kind, self.rule) = (number, kind, rule)
  }

  /// The key under which a message's JSON has one of its oneofs.
  package static func key(ofOneof index: Int) -> String { "oneof \(index + 1)" }

  /// The fields of one group displace each other.
  var group: Int? {
    switch rule {
    case .oneof(let index): index
    case .alone: 0
    default: nil
    }
  }
}

extension ProtobufField.Kind {
  package var wireType: ProtobufRecord.WireType {
    switch self {
    case .bool, .unsigned, .int32, .int64, .zigzag: .varint
    case .fixed32, .sfixed32, .float: .fourBytes
    case .fixed64, .sfixed64, .double: .eightBytes
    case .string, .bytes, .message: .measured
    }
  }
}
