import WirejigCore

extension MQTT {
  /// A checked list inside a packet's bytes, whose elements are read as they are asked for.
  /// It is valid only while those bytes are.
  public struct ViewList<Element>: Sequence, IteratorProtocol {
    @usableFromInline typealias Reader = (inout ByteReader) throws(DecodeError) -> Element

    /// A reader in its place would make every packet's view larger.
    @usableFromInline var rest: UnsafeRawBufferPointer
    @usableFromInline let read: Reader

    @inlinable
    init(_ bytes: UnsafeRawBufferPointer, read: @escaping Reader) {
      rest = bytes
      self.read = read
    }

    /// Whether no elements are left.
    @inlinable public var isEmpty: Bool { rest.isEmpty }

    /// Reads the next element.
    @inlinable
    public mutating func next() -> Element? {
      guard !rest.isEmpty else { return nil }
      var input = ByteReader(rest)
      defer { rest = input.rest() }
      return try? read(&input)
    }
  }
}
