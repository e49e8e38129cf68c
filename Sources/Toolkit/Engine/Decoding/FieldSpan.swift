import WirejigCompiler
import WirejigCore

/// One field beside its bytes. Only leaves have one: a struct or list is its parts.
package struct FieldSpan: Sendable {
  package typealias Kind = Remark.Span.Kind
  package typealias Content = Remark.Span.Content

  /// As in an error's path.
  package var path: String
  package var bytes: Range<Int>
  /// Which bits of those bytes, read as one integer with bit 0 lowest, if it shares them.
  package var bits: Range<Int>?
  /// That integer.
  package var word: UInt64 = 0
  /// The size of that integer, which a coding may spell in more bytes.
  package var wordSize = 0
  package var value = JSONValue.null
  package var kind = Kind.value
  package var content = Content.typed
  package var unit: String?
  package var isConvention = false
  package var isShownInHex = false
  package var hexDigits = 2
  package var isSecret = false

  package init(path: String, bytes: Range<Int>) { (self.path, self.bytes) = (path, bytes) }
}

/// Bytes that belong together, whether or not they could be read as fields.
package struct Stretch: Sendable {
  package enum Kind: Sendable {
    /// A `@secret` field or case, as far as it was read.
    case secret
    /// JSON, or a message that is read by way of it.
    case text(TextSyntax)
    /// A well-formed JSON value that is not, or not wholly, one of this type.
    case refused(ValueType)
  }

  package let kind: Kind
  package var path = ""
  package var bytes: Range<Int>

  package init(kind: Kind, bytes: Range<Int>) { (self.kind, self.bytes) = (kind, bytes) }
}
