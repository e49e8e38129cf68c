import WirejigCore

/// What only the evaluator is told: what the bytes are for, and what is worth a warning. A remark
/// runs its block, if it has one. The comments name its operands.
package enum Remark {
  /// A routine that spans versions has no remarks but those that show, so no others are compared.
  package final class Box: Equatable {
    package let remark: Remark

    init(_ remark: Remark) { self.remark = remark }

    package static func == (left: Box, right: Box) -> Bool {
      if case (.show(let one), .show(let other)) = (left.remark, right.remark) {
        one == other
      } else {
        left === right
      }
    }
  }

  /// Its start. The block reads a field or a case.
  case part(Part)
  /// The block reads the fields of a struct.
  case fields
  /// A value that was just read, its start and end, and for some bits their group.
  case span(Span)
  /// A value that has no bytes of its own.
  case implied(key: String)
  case clue(Clue)
  /// A field or case has been read. For a value of an enum, the operand tells the case.
  case meet(TypeReference, member: String?)
  case warn(Warning)
  /// The block holds a message to this.
  case rule(CheckedRule)

  /// An error in the block is noted, and the JSON value ahead passed over. Any result is then null.
  case recover(ValueType)
  /// An error in the block is noted.
  case tolerate
  /// The second block runs only if the first noted no error.
  case ifSound

  /// A value that someone typed, which must be of this form.
  case admit(Admission)
  case damage(DamageSite)
  case show(Showing)

  package struct Part {
    /// Its step in the paths of all that is noted inside it.
    package var step = ""
    /// Whether an error that ends the reading gets that step too, as no primitive adds it.
    package var leadsErrors = true
    package var notes = Notes()
    /// The key to print it under.
    package var key: String?
    /// The case that it is the body of.
    package var caseName: String?
    /// All in it is no part of the value.
    package var isDerived = false
  }

  package struct Span: Equatable {
    package enum Kind: Sendable {
      case value
      /// A union's tag; the value is the case's name.
      case tag
      /// A length, count, flag, constant or checksum, which values leave out.
      case derived
      /// Reserved bits, padding and other bytes that mean nothing. The value is null.
      case ignored
    }

    /// How much the spec says of what the bytes hold.
    package enum Content: Sendable {
      case typed
      /// A size or count, which the bytes around it give away anyway.
      case length
      case checksum
      /// It only stands between the fields of a text record.
      case separator
      /// It declares them as any bytes, or any JSON.
      case free
      /// It only tolerates them: an undeclared key, an unknown case, bytes after the last field.
      case unknown
    }

    package var kind = Kind.value
    package var content = Content.typed
    /// The last step of its path, if it is no field.
    package var label = ""
    package var bits: Range<Int>?
    /// The size of the group that has those bits.
    package var wordSize = 0
    package var isShownInHex = false
    /// The digits that its type has in hex.
    package var hexDigits = 2
  }

  /// A sign that the bytes are, or are not, of this type.
  package enum Clue {
    case constant(bits: Int)
    case checksum(bits: Int)
    case length(IntegerStorage)
    case choice(among: Int, width: Int, tags: IntegerSet?)
    /// An integer is one of so many.
    case oneOf(IntegerSet, IntegerType)
    /// A value has a form that is worth so many bits.
    case value(bits: Int)
    case key(isRequired: Bool)
    /// Each of a struct's fields.
    case absentKeys
    /// The text.
    case text
    /// A start, from which on anything was taken.
    case catchAll
    /// A list runs to the end.
    case openEnd
    /// A start, and for some bits their group.
    case reserved(bits: Range<Int>?)
  }

  /// The first operand is an offset.
  package enum Warning: Equatable {
    /// The integer or token.
    case unknownValue(expected: String)
    /// Any tag. The words are for where there is none.
    case unknownCase(found: String)
    case nullValue(expected: String)
    /// All from the offset on was passed over.
    case ignoredBytes
    /// On request, if the bytes from the offset on are not these, over and over.
    case filling([UInt8], what: String)
    /// On request, if these bits of a word, which starts so many bits into its group, hold another value.
    case reservedBits(Range<Int>, UInt64, above: Int)
  }

  package enum Admission {
    case bool, string, bytes, list, map, dataURI
    case integer(IntegerType)
    case float(FloatType)
    /// The subject.
    case fields(TypeReference)
  }

  /// A place where an encoder can be made to go wrong.
  package enum DamageSite {
    /// These two give the value, or a wrong one.
    case float(FloatType)
    case list(ClosedRange<Int>)
    /// These four may write something else in place of the block. All but a key take the value.
    case text(ClosedRange<Int>)
    case bytes(ClosedRange<Int>)
    case json(JSONType)
    case key
    /// The block writes a member, and may run twice or not at all.
    case member
    case strangeKey(forbidden: [String])
    /// A start.
    case spaces(limit: Int)
  }
}

/// How closely conditions look at a value.
package enum Inspection: Comparable, Sendable {
  /// At a number or text, or at a case or count.
  case surface
  /// They compare a list's elements with each other.
  case elements
  case inside

  /// For each field that is looked at.
  /// - Parameter paths: What sizes and arguments read.
  static func byField(_ conditions: [Condition], paths: [ValuePath] = []) -> [String: Self] {
    let read = (conditions.flatMap(\.paths) + paths).map {
      ($0.root, $0.names.count > 1 ? Self.inside : .surface)
    }
    return Dictionary(read + conditions.flatMap(comparedLists), uniquingKeysWith: max)
  }

  private static func comparedLists(in condition: Condition) -> [(String, Self)] {
    switch condition {
    case .not(let inner): comparedLists(in: inner)
    case .all(let parts), .any(let parts): parts.flatMap(comparedLists)
    case .isUnique(let path, let field, _): [(path.root, field == nil ? .elements : .inside)]
    default: []
    }
  }
}
