/// Well-formed UTF-8 inside a message's bytes. It is valid only while those bytes are.
///
/// `String(text)` makes a copy to keep. Comparisons go byte for byte, with no normalisation.
public struct WireText: Equatable, CustomStringConvertible {
  /// The bytes, in place.
  public let utf8: UnsafeRawBufferPointer

  @inlinable
  package init(checked utf8: UnsafeRawBufferPointer) { self.utf8 = utf8 }

  /// Whether there are no bytes.
  @inlinable public var isEmpty: Bool { utf8.isEmpty }

  /// A copy of the text.
  @inlinable public var description: String { String(self) }

  /// Compares byte for byte.
  @inlinable
  public static func == (left: Self, right: Self) -> Bool { left.utf8.elementsEqual(right.utf8) }

  /// Compares with a string's UTF-8, without a copy.
  @inlinable
  public static func == (left: Self, right: String) -> Bool { left.utf8.elementsEqual(right.utf8) }
}

extension String {
  /// Copies text out of a message.
  @inlinable
  public init(_ text: WireText) { self.init(decoding: text.utf8, as: UTF8.self) }
}
