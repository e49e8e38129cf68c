import WirejigCore

/// A binary struct as a straight list of steps, which the planner follows in order.
///
/// The fields and bit groups are numbered from 0. *Mark* n is the offset at which number n starts,
/// and the mark after the last is the struct's end.
package struct BinaryStruct: Sendable {
  package let steps: [BinaryStep]
  /// Every field, by its id.
  package let fields: [BinaryField]
  /// The sizes and checksums, in an order in which an encoder can fill them in at the end.
  package let patches: [Int]
  package let ignoresTrailingBytes: Bool
  /// What stands between its fields, and is among them already.
  package var separator: [UInt8]?
  /// Its fields are bits that follow one another from this end of each byte.
  package var packing: ByteOrder?
  /// That of the struct, less any bytes that it ignores after them.
  var extentOfFields = Extent.fixed(0)
  private let ids: [String: [Int]]

  init(steps: [BinaryStep], fields: [BinaryField], patches: [Int], ignoresTrailingBytes: Bool) {
    (self.steps, self.fields, self.patches) = (steps, fields, patches)
    self.ignoresTrailingBytes = ignoresTrailingBytes
    ids = Dictionary(grouping: fields.indices) { fields[$0].name }
  }

  /// There are several if one name stands in branches that exclude each other.
  package func fields(named name: String) -> [BinaryField] { ids[name]?.map { fields[$0] } ?? [] }

  /// The bits of a packed struct, if they are always as many.
  var packedBits: Int? {
    fields.filter(\.hasBytes).reduce(0) { sum, field in
      guard let sum, field.condition == nil, case .packed(let width, _) = field.storage.innermost
      else { return nil }
      if case .delta(_, _, .first) = field.storage { return nil }
      return width.constant.map { sum + $0 }
    }
  }

  var leadingConstants: [UInt8] {
    var bytes: [UInt8] = []
    for field in fields.prefix(while: { $0.condition == nil && !$0.isOptional }) {
      let own = field.leadingConstants
      bytes += own.bytes
      guard own.isWhole else { break }
    }
    return bytes
  }

  /// For an optional field with a default: it and the optional fields after it. It is written if any
  /// of them has a value other than its default. Nil if something else follows, so it always is.
  package func deciders(of field: BinaryField) -> [BinaryField]? {
    var run: [BinaryField] = []
    for step in steps {
      if case .field(let next) = step, next.id >= field.id { run.append(next) }
      if case .endOfOptionals = step, !run.isEmpty { break }
    }
    return run.allSatisfy { $0.isOptional && $0.isValue } ? run : nil
  }
}

package enum BinaryStep: Sendable {
  /// Note the current offset.
  case mark(Int)
  case field(BinaryField)
  case bits(BitGroup)
  /// Confine reading until the matching `leave`.
  case enter(Region)
  case leave(Region)
  /// Check a derived field that did not steer the reading, now that all it covers has been read.
  case verify(BinaryField)
  /// Nothing may have been written since the first absent `?` field before this.
  case endOfOptionals
  /// A rule, and the first field that it names, at which a fault is reported.
  case rule(Rule, BinaryField?)
}

package struct BinaryField: Sendable {
  package enum Role: Sendable {
    case value
    /// A value that is the tag of the enclosing union's case, and has no bytes of its own.
    case caseTag
    /// A value that has no bytes, and is made of earlier fields.
    case computed(Composition)
    /// One of those fields.
    case part
    /// Written as these bytes or else as zeros, and ignored when read. For bits, the lowest byte is first.
    case reserved([UInt8]?)
    case constant(WideInteger)
    case constantBytes([UInt8])
    /// The bytes between two marks.
    case size(Range<Int>, Measure)
    /// The elements of the list in the field with this id.
    case count(Int, Measure)
    case checksum([Covered], Checksum)
    /// The raw integer of the earlier field with this id, times `factor` plus `addend`.
    case echo(Int, factor: Int64, addend: Int64)
    /// The tag of the union in the field with this id, or of all in its list.
    case tag(Int)
    /// A bool that follows from the value.
    case flag(FlagSource)
    case padding(Padding)
  }

  package let id: Int
  /// Two fields share a name if their conditions exclude each other. `_` is no name.
  package let name: String
  package var type: BinaryType
  package var role = Role.value
  package var condition: Guard?
  /// Present if bytes remain.
  package var isOptional = false
  /// Its value if a value leaves it out, or if it is optional and no bytes remain.
  package var defaultValue: JSONValue?
  /// The mark at which it, or its bit group, starts.
  package var mark = 0
  /// The id of the earlier field that holds this union's tag.
  package var tagField: Int?
  /// For a flag that has no bytes: what a reader works it out from, which names sizes and counts.
  package var lengthTest: Condition?
  /// It is a constant that `@separator` put between two fields.
  package var isSeparator = false
  package var notes = Notes()
  package let place: SpecPlace

  /// Where a scalar's bits lie.
  package var storage: IntegerStorage {
    if case .scalar(_, let storage) = type { storage } else { .bytes(0, .little) }
  }

  /// A scalar's raw integer.
  package var integer: IntegerType {
    if case .scalar(let scalar, _) = type { scalar.integer } else { Scalar.bool.integer }
  }

  /// Its step in an error's path. A nameless field adds none.
  package var pathStep: String { name == "_" ? "" : name }

  package var isValue: Bool {
    switch role {
    case .value, .caseTag, .computed: true
    case .part, .reserved, .constant, .constantBytes, .size, .count, .checksum, .echo, .tag, .flag,
      .padding:
      false
    }
  }

  /// What reserved bits are written as.
  package var fillingBits: UInt64 {
    guard case .reserved(let bytes?) = role, let bits = type.bits else { return 0 }
    return bytes.reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }.bitField(
      UInt64.self, shift: 0, width: bits.count)
  }

  package var isChecksum: Bool { if case .checksum = role { true } else { false } }

  package var hasBytes: Bool { if case .scalar(_, .bytes(0, _)) = type { false } else { true } }

  /// The stretches between two marks that it is a size or a checksum of.
  package var spans: [Range<Int>] {
    if case .size(let span, _) = role { return [span] }
    guard case .checksum(let covered, _) = role else { return [] }
    return covered.compactMap { if case .span(let span) = $0 { span } else { nil } }
  }

  /// The bytes that it always starts with, and whether those are all.
  package var leadingConstants: (bytes: [UInt8], isWhole: Bool) {
    switch (role, storage) {
    case (.constantBytes(let constant), _): (constant, true)
    case (.constant(let value), .bytes(let count, let order)) where integer.code == .plain:
      (ByteWriter.collect { $0.integer(value.bitPattern, byteCount: count, order) }, true)
    case (.value, _), (.part, _): (type.leadingConstants, false)
    default: ([], false)
    }
  }
}

/// One of the things that a checksum takes in, in turn.
package enum Covered: Sendable {
  /// The bytes between two marks.
  case span(Range<Int>)
  case bytes([UInt8])
  /// The salt of the case of the union in the field with this id.
  case salt(Int)
}

/// The condition under which a field exists.
package struct Guard: Equatable, Sendable {
  /// All of them must hold.
  package var terms: [Condition]
  /// As the spec spells it.
  package var text: String

  package var condition: Condition { terms.count == 1 ? terms[0] : .all(terms) }

  package static func == (left: Self, right: Self) -> Bool { left.terms == right.terms }
}

package enum FlagSource: Sendable {
  /// The flag is `state` if any of these fields has a value, and the opposite if none has.
  case presence([String], state: Bool)
  /// The flag is `state` if any of these integers lies outside its range.
  case width([(name: String, fits: ClosedRange<WideInteger>)], state: Bool)
  /// The flag is `state` if any of the `@sticky` fields with these ids differs from the last element's.
  case change([Int], state: Bool)
}

/// Bytes that fill a struct up to a size, counted from its start. They are ignored when read.
package struct Padding: Sendable {
  package let size: Int
  /// Any multiple of `size` will do.
  package let isAlignment: Bool
  package let byte: UInt8
}

package struct BitGroup: Sendable {
  package let byteCount: Int
  package let order: ByteOrder
  package let fields: [BinaryField]
  package let condition: Guard?

  /// Its step in an error's path: its first name.
  package var pathStep: String { fields.lazy.map(\.pathStep).first { !$0.isEmpty } ?? "" }
}

package struct Region: Sendable {
  package enum Bound: Sendable {
    /// The size field with this id gives its end. It counts from the mark, if that lies earlier.
    case measured(by: Int, from: Int?)
    /// It ends where just enough bytes are left for the fields that follow.
    /// Where `onlyIf` does not hold, it is empty.
    case trailer([(size: Int, condition: Guard?)], onlyIf: Guard?)
  }

  package let id: Int
  package let bound: Bound
  /// For the path of an error at its start: its field, if a shortage is the fault of just one.
  package let first: String
  /// For the path of an error at its end.
  package let last: String
}
