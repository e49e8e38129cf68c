/// One job on one type, as statements that know nothing of fields, roles or any language.
/// The evaluator runs routines, and a back end prints them.
package struct Routine {
  package enum Purpose: Hashable {
    case read
    case write
    /// A binary union whose tag has been read. The first two parameters are it and its offset.
    case readBody
    /// A binary union without its tag.
    case writeBody
    case tag
    /// From an enum's integer to its case, which may be absent.
    case caseOfRaw
    case rawOfCase

    /// Whether it is handed a value of its type, the subject.
    package var isEncoding: Bool { self != .read && self != .readBody && self != .caseOfRaw }
  }

  /// Any subject comes first, and the type's own parameters last.
  package var parameters: [Slot]
  package var body: [Statement]
  package let slotCount: Int
}

/// The routine that a statement calls.
package struct Callee: Hashable {
  package unowned let type: NamedType
  package let purpose: Routine.Purpose
  /// Nil for the caller's own.
  package let version: Int?

  package static func == (left: Self, right: Self) -> Bool {
    left.type === right.type && left.purpose == right.purpose && left.version == right.version
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(type)) }
}

/// Whom a routine is planned for. None of it changes which bytes are valid.
package struct Style: Hashable, Sendable {
  package enum Audience: Comparable, Sendable {
    /// Generated code, whose values have types that span all versions. It gets no remarks.
    case codec
    /// The evaluator, asking only whether there is any error or warning.
    case screen
    /// The evaluator, collecting them with their paths.
    case report
    /// The evaluator, also watching each field.
    case survey
  }

  package var audience: Audience
  package var buildsValues = true
  /// False if the caller of a reader only needs to know that it ended well.
  package var givesResult = true
  package var spelling: Spelling = []
  /// An encoder checks no rules or size limits, and marks the places where it could go wrong.
  package var invitesDamage = false
  /// The evaluator can go on after the faults that leave a binary message's end in no doubt.
  package var skims = false
  /// The evaluator is told which statements stand for which rules, and gets no clues.
  package var marksRules = false
  /// An encoder's values may lie outside their types, as where all integers are of one type or a
  /// string may hold half a character.
  package var distrustsValues = false
  /// Generated code is told of each field and warning, for a dissector.
  package var showsFields = false

  package init(for audience: Audience) { self.audience = audience }
}
