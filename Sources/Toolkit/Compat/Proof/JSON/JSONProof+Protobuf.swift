import WirejigCompiler
import WirejigCore

/// What the JSON that stands for protobuf does not show: how a field is coded, and which numbers a
/// oneof takes from its struct.
extension JSONProof {
  /// - Returns: Whether the reader finds the value that the writer has put under the number.
  func checkCoding(_ written: ProtobufField?, _ read: ProtobufField?, _ site: Site, _ facts: Facts)
    -> Bool
  {
    guard let written, let read, written.coding != read.coding else { return true }
    prover.raise(
      facts,
      prover.changed(.encodingChanged, site, "", written.coding, read.coding, evidence: .anywhere))
    return false
  }

  /// Checks that no number moves into a oneof, out of one, or to another.
  func checkOneofs(_ writer: JSONStruct, _ reader: JSONStruct, _ site: Site, _ facts: Facts) {
    guard (writer.fields + reader.fields).contains(where: \.isOneof) else { return }
    let homes = reader.homes
    for (key, own) in writer.homes.sorted(by: { $0.key < $1.key }) {
      var inner = site.entering(writer: .field(own.field.name), own.field.notes, own.field.place)
      if let item = own.item {
        inner = inner.entering(writer: .choice(item.name), item.notes, item.place)
      }
      if own.item != nil, reader.forbiddenKeys.contains(key) {
        let detail = ", and \(exchange.reader.label) forbids it"
        prover.raise(
          facts,
          prover.extraField("the field \(key)", onReader: false, inner, detail, evidence: .anywhere)
        )
      }
      guard let other = homes[key], other.field.key != own.field.key else { continue }
      inner = inner.entering(reader: nil, other.field.notes, other.field.place)
      let words = [own, other].map {
        $0.item == nil ? "in no oneof" : "in the oneof \($0.field.name)"
      }
      let route = site.readerRoute + inner.route.dropFirst(site.route.count)
      prover.raise(
        facts,
        Doubt(
          .fieldMoved, inner, "the field \(key) is \(exchange.contrast(words[0], words[1]))",
          fix: "keep each field in or out of its oneof, and the oneofs in their order",
          evidence: .absence(route)))
    }
  }
}

extension JSONStruct {
  /// Whether a case that the oneof lacks is an undeclared field like any other, and so does no harm.
  func toleratesNewCases(of field: JSONField) -> Bool {
    field.isOneof && !field.isRequired && undeclaredKeys != .refused
  }

  /// By the key of each number, the field and any case that has it.
  fileprivate var homes: [String: (field: JSONField, item: JSONUnion.Case?)] {
    var homes: [String: (field: JSONField, item: JSONUnion.Case?)] = [:]
    for field in fields {
      guard field.isOneof, let union = field.type.union else {
        homes[field.key] = (field, nil)
        continue
      }
      for item in union.cases { homes[union.wrappingKey(of: item) ?? ""] = (field, item) }
    }
    return homes
  }
}

extension ProtobufField {
  /// Two fields with the same words read each other's values, as far as both allow them.
  fileprivate var coding: String {
    guard case .map(let key) = rule else { return kind.coding }
    return "a map from \(key.coding) to \(kind.coding)"
  }
}

extension ProtobufField.Kind {
  fileprivate var coding: String {
    switch self {
    case .zigzag: "a zigzag varint"
    case .float: "an f32"
    case .double: "an f64"
    case .fixed32, .sfixed32: "a fixed integer of 4 bytes"
    case .fixed64, .sfixed64: "a fixed integer of 8 bytes"
    default: wireType.phrase
    }
  }
}
