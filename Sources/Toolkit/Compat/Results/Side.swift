import WirejigCompiler

/// One version of one protocol, as one side of a comparison.
package struct Side: Sendable {
  package let schema: Schema
  package let version: Int
  /// What findings call it, such as `v1` or `old.wire`.
  package let label: String

  package init(_ schema: Schema, version: Int, label: String? = nil) {
    (self.schema, self.version, self.label) = (schema, version, label ?? schema.versions[version])
  }

  package var versionName: String { schema.versions[version] }

  func reference(to type: NamedType) -> TypeReference? {
    type.layouts[version].map { _ in TypeReference(type, version: version) }
  }
}

package enum Direction: String, CaseIterable, Sendable {
  /// NEW reads what OLD writes.
  case backward
  /// OLD reads what NEW writes.
  case forward
}

/// Two sides, one of which writes to the other.
struct Exchange {
  let old: Side
  let new: Side
  let direction: Direction
  /// The peers that do the writing; nil for all.
  var senders: Set<String>?
  /// Those that do the reading.
  var receivers: Set<String>?

  var writer: Side { direction == .backward ? old : new }
  var reader: Side { direction == .backward ? new : old }

  /// Sorts something that each side has by age.
  func byAge<Value>(written: Value, read: Value) -> (old: Value, new: Value) {
    direction == .backward ? (written, read) : (read, written)
  }

  /// `u8 in v1 and u16 in v2`.
  func contrast(_ written: some CustomStringConvertible, _ read: some CustomStringConvertible)
    -> String
  {
    let texts = byAge(written: written.description, read: read.description)
    return "\(texts.old) in \(old.label) and \(texts.new) in \(new.label)"
  }

  /// Whether any of the writing peers sends a type to any of the reading ones.
  /// - Parameter message: That of which it is a case. What this says of its peers holds for all its cases.
  func sends(_ type: NamedType, in message: NamedType? = nil) -> Bool {
    let twin = type.schema === writer.schema ? reader.schema.type(named: type.name) : nil
    let addressees = type.receivers + (twin?.receivers ?? [])
    return
      (type.senders.isEmpty || message?.senders.isEmpty == false
      || senders?.isDisjoint(with: type.senders) != true)
      && (addressees.isEmpty || message?.receivers.isEmpty == false
        || receivers?.isDisjoint(with: addressees) != true)
  }
}
