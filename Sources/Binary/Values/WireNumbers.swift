/// A list of integers of one size inside a message's bytes, which are scaled as they are asked for.
/// It is valid only while those bytes are. `Element` is `Double` or an integer type that holds them all.
public struct WireNumbers<Element: Numeric>: RandomAccessCollection {
  @usableFromInline let bytes: UnsafeRawBufferPointer
  @usableFromInline let scale: Scale
  @usableFromInline let byteCount: Int
  @usableFromInline let isSigned: Bool
  @usableFromInline let order: ByteOrder
  /// How many numbers there are.
  public let endIndex: Int

  /// Takes the integers at the cursor. Any bytes are a valid one, so only their number is checked.
  /// - Parameters:
  ///   - count: How many there are; nil if they run to the reader's limit.
  ///   - byteCount: The size of each, from 1 to 8.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public init(
    parsing input: inout ByteReader, count: Int? = nil, byteCount: Int, isSigned: Bool,
    _ order: ByteOrder, scale: Scale = Scale()
  ) throws(DecodeError) {
    endIndex = Swift.max(0, Swift.min(count ?? .max, input.remaining / byteCount))
    bytes = try input.bytes(count: endIndex &* byteCount)
    if count.map({ [endIndex] in $0 > endIndex }) ?? !input.isAtEnd {
      do { try input.skip(byteCount) } catch { throw error.within(index: endIndex) }
    }
    (self.scale, self.byteCount, self.isSigned, self.order) = (scale, byteCount, isSigned, order)
  }

  /// Always 0.
  @inlinable public var startIndex: Int { 0 }

  /// Reads and scales the number at `index`.
  @inlinable @inline(__always)
  public subscript(index: Int) -> Element {
    guard indices.contains(index),
      let bits = ByteWindow(bytes).peekInteger(at: index &* byteCount, byteCount: byteCount, order)
    else { preconditionFailure("the index is out of range") }
    let raw =
      isSigned
      ? bits.bitField(Int64.self, shift: 0, width: 8 &* byteCount) : Int64(bitPattern: bits)
    if Element.self == Double.self { return unsafeBitCast(scale.value(of: raw), to: Element.self) }
    // Only an unsigned integer of eight bytes can exceed `Int64`, and that has no scale.
    guard
      let value = isSigned || raw >= 0
        ? Element(exactly: scale.integer(of: raw)) : Element(exactly: bits)
    else { preconditionFailure("the element type is too narrow") }
    return value
  }
}
