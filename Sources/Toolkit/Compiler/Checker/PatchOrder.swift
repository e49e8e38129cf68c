/// The order in which an encoder fills in a struct's sizes and checksums.
///
/// A checksum waits for all that it covers, and a size for any varint that it covers, since a
/// varint grows when it is filled in.
enum PatchOrder {
  static func of(_ fields: [BinaryField]) throws -> [Int] {
    let derived = fields.filter { !$0.spans.isEmpty || $0.isChecksum }
    var pending = (derived.filter { !$0.isChecksum } + derived.filter(\.isChecksum)).map {
      (field: $0, spans: $0.spans, isChecksum: $0.isChecksum)
    }
    if let varint = pending.first(where: { !$0.field.type.extent.isFixed })?.field,
      fields.contains(where: { if case .padding = $0.role { $0.mark > varint.mark } else { false } }
      )
    {
      throw Diagnostic(
        .notInvertible, at: varint.place, "the padding after this varint would depend on its value",
        suggestion: "use @sizePrefix on what it measures, or an integer of fixed size")
    }
    var order: [Int] = []
    while let first = pending.first {
      let ready = pending.firstIndex { patch in
        !pending.contains { other in
          patch.spans.contains { $0.contains(other.field.mark) }
            && (patch.isChecksum || !other.field.type.extent.isFixed)
        }
      }
      guard let ready else {
        throw Diagnostic(
          .notInvertible, at: first.field.place, "'\(first.field.name)' depends on its own bytes",
          suggestion: "leave it out of the range that it covers")
      }
      order.append(pending.remove(at: ready).field.id)
    }
    return order
  }
}
