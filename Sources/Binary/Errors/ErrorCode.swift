/// The kind of a fault, under a name that stays the same from release to release.
///
/// Later releases add codes, so a `switch` over them needs a `default`.
public struct ErrorCode: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
  /// The name that reports show, such as `wrong-type`.
  public let rawValue: String

  /// Takes any name, such as one from a report.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// The same as ``rawValue``.
  public var description: String { rawValue }

  /// The input ends early. It is the only fault that more bytes can mend.
  public static var truncated: Self { Self(rawValue: "truncated") }
  /// Bytes follow the end of the message.
  public static var trailingBytes: Self { Self(rawValue: "trailing-bytes") }
  /// A length or count disagrees with what it measures.
  public static var lengthMismatch: Self { Self(rawValue: "length-mismatch") }
  /// A number or a length lies outside what the field allows.
  public static var outOfRange: Self { Self(rawValue: "out-of-range") }
  /// A field that always holds one value holds another.
  public static var wrongConstant: Self { Self(rawValue: "wrong-constant") }
  /// A checksum disagrees with the bytes that it covers.
  public static var badChecksum: Self { Self(rawValue: "bad-checksum") }
  /// No case of an enum or union has this value or tag.
  public static var unknownValue: Self { Self(rawValue: "unknown-value") }
  /// Text is not well-formed UTF-8.
  public static var invalidUTF8: Self { Self(rawValue: "invalid-utf8") }
  /// Text breaks the JSON grammar of RFC 8259.
  public static var invalidJSON: Self { Self(rawValue: "invalid-json") }
  /// A value is not spelled as its type demands, such as base64, a date or BCD.
  public static var invalidFormat: Self { Self(rawValue: "invalid-format") }
  /// A value has another type than its field.
  public static var wrongType: Self { Self(rawValue: "wrong-type") }
  /// A required key or field is absent.
  public static var missingField: Self { Self(rawValue: "missing-field") }
  /// An object has one key twice.
  public static var duplicateKey: Self { Self(rawValue: "duplicate-key") }
  /// An object has a key that its type does not declare.
  public static var undeclaredKey: Self { Self(rawValue: "undeclared-key") }
  /// An object has a key that its type rules out.
  public static var forbiddenKey: Self { Self(rawValue: "forbidden-key") }
  /// Values nest deeper than the limit.
  public static var tooDeep: Self { Self(rawValue: "too-deep") }
  /// A message is larger than its limit.
  public static var tooLarge: Self { Self(rawValue: "too-large") }
  /// The chosen version lacks this field, case or message.
  public static var notInVersion: Self { Self(rawValue: "not-in-version") }
  /// The bytes for this value would decode to another value.
  public static var ambiguousValue: Self { Self(rawValue: "ambiguous-value") }
  /// A number lies between two that its field can hold.
  public static var inexactValue: Self { Self(rawValue: "inexact-value") }
  /// Fields break a `require` rule of their struct.
  public static var brokenRule: Self { Self(rawValue: "broken-rule") }
  /// A field has a value although its condition does not hold.
  public static var unexpectedField: Self { Self(rawValue: "unexpected-field") }
  /// The caller's buffer cannot hold the message.
  public static var bufferTooSmall: Self { Self(rawValue: "buffer-too-small") }
}
