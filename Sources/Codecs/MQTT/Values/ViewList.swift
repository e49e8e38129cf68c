import WirejigCore

extension MQTT {
  /// A checked list inside a packet's bytes, whose elements are read as they are asked for.
  /// It is valid only while those bytes are.
  public struct ViewList<Element>: Sequence, IteratorProtocol {
    @usableFromInline typealias Reader = (inout ByteReader) throws(DecodeError) -> Element

    @usableFromInline var input: ByteReader
    @usableFromInline let read: Reader

    @inlinable
    init(_ bytes: UnsafeRawBufferPointer, read: @escaping Reader) {
      input = ByteReader(bytes)
      self.read = read
    }

    /// Whether no elements are left.
    @inlinable public var isEmpty: Bool { input.isAtEnd }

    /// Reads the next element.
    @inlinable
    public mutating func next() -> Element? { input.isAtEnd ? nil : try? read(&input) }
  }
}
