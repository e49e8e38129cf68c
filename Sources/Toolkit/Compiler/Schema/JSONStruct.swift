import WirejigCore

/// A class, as are its fields, so that walking it copies nothing.
package final class JSONStruct: Sendable {
  package enum UndeclaredKeys: Equatable, Sendable {
    case ignored
    /// Kept in the value. With `isExpected` they are no cause for a warning.
    case kept(isExpected: Bool)
    case refused
  }

  package let fields: [JSONField]
  package let forbiddenKeys: [String]
  package let undeclaredKeys: UndeclaredKeys
  package let rules: [Rule]
  /// The keys that mark a message as this kind.
  package let marks: [String]
  /// Undeclared keys that are never a cause for a warning.
  package let expectedKeys: [String]
  /// Its fields are the elements of an array, and only their places tell them apart.
  package let isArray: Bool
  /// The map that takes all keys that it does not declare.
  package let others: JSONField?

  init(
    fields: [JSONField], forbiddenKeys: [String], expectedKeys: [String],
    undeclaredKeys: UndeclaredKeys, rules: [Rule], marks: [String], isArray: Bool,
    others: JSONField?
  ) {
    (self.isArray, self.others) = (isArray, others)
    self.fields = fields
    self.forbiddenKeys = forbiddenKeys
    self.expectedKeys = expectedKeys
    self.undeclaredKeys = undeclaredKeys
    self.rules = rules
    self.marks = marks
  }

  package var allFields: [JSONField] { fields + (others.map { [$0] } ?? []) }

  /// Each field's keys by the field's index, then the forbidden ones.
  package var keyTable: KeyTable { KeyTable(fields.map(\.keys) + forbiddenKeys.map { [$0] }) }

  /// The key at which a broken rule is reported: that of the first field that it names.
  package func key(for rule: Rule) -> String {
    fields.first { $0.name == rule.condition.paths.first?.root }?.label ?? ""
  }
}

package final class JSONField: Sendable {
  package enum Presence: Sendable {
    case required
    case optional
    /// It may be absent, and then has this value.
    case defaulted(JSONValue)
    /// Always this JSON. Values leave it out.
    case constant(JSONValue)
    /// The tag of the enclosing union, which has checked it. Values leave it out.
    case tag(JSONValue)
  }

  package let name: String
  /// The first is written; all are read.
  package let keys: [String]
  /// What paths call it: its key, or its name if that is a number or a place.
  package let label: String
  package let type: JSONType
  package let presence: Presence
  package let notes: Notes
  package let place: SpecPlace
  package let protobuf: ProtobufField?
  /// It is an element of an array.
  package let isElement: Bool

  init(
    name: String, keys: [String], label: String? = nil, type: JSONType, presence: Presence,
    notes: Notes,
    place: SpecPlace, protobuf: ProtobufField? = nil, isElement: Bool = false
  ) {
    (self.label, self.protobuf, self.isElement) = (label ?? keys[0], protobuf, isElement)
    self.name = name
    self.keys = keys
    self.type = type
    self.presence = presence
    self.notes = notes
    self.place = place
  }

  package var key: String { keys[0] }

  /// Whether the cases of its union stand among the fields of a protobuf struct.
  package var isOneof: Bool { if case .oneof? = protobuf?.rule { true } else { false } }

  package var isValue: Bool {
    switch presence {
    case .constant, .tag: false
    default: true
    }
  }

  package var defaultValue: JSONValue? {
    if case .defaulted(let value) = presence { value } else { nil }
  }

  /// Whether a decoder insists on it.
  package var isRequired: Bool {
    switch presence {
    case .optional, .defaulted: false
    default: true
    }
  }

  /// Whether a `null` counts as leaving it out: it may be left out, and its type has no null.
  package var nullIsAbsent: Bool { !isRequired && !isElement && !type.hasNull }

  /// Whether an encoder always writes it.
  package var isAlwaysWritten: Bool { if case .optional = presence { false } else { true } }
}

extension Layout {
  package var jsonStruct: JSONStruct? {
    if case .jsonStruct(let structure) = body { structure } else { nil }
  }
}
