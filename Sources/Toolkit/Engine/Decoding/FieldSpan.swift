import WirejigCompiler
import WirejigCore

/// One field beside its bytes. Only leaves have one: a struct or list is its parts.
package struct FieldSpan: Sendable {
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
    /// It declares them as any bytes, or any JSON.
    case free
    /// It only tolerates them: an undeclared key, an unknown case, bytes after the last field.
    case unknown
  }

  /// As in an error's path.
  package var path: String
  package var bytes: Range<Int>
  /// Which bits of those bytes, read as one integer with bit 0 lowest, if it shares them.
  package var bits: Range<Int>?
  /// That integer.
  package var word: UInt64 = 0
  package var value = JSONValue.null
  package var kind = Kind.value
  package var content = Content.typed
  package var unit: String?
  package var isConvention = false
  package var isSecret = false

  package init(path: String, bytes: Range<Int>) { (self.path, self.bytes) = (path, bytes) }
}

/// Bytes that belong together, whether or not they could be read as fields.
package struct Stretch: Sendable {
  package enum Kind: Sendable {
    /// A `@secret` field or case, as far as it was read.
    case secret
    /// JSON, a form or an envelope.
    case text(TextSyntax)
    /// A well-formed JSON value that is not, or not wholly, one of this type.
    case refused(ValueType)
  }

  package let kind: Kind
  package var path = ""
  package var bytes: Range<Int>

  package init(kind: Kind, bytes: Range<Int>) { (self.kind, self.bytes) = (kind, bytes) }
}
