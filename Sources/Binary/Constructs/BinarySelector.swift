/// Tells which case of an ordered binary union the bytes ahead are: the first whose sign fits.
@_documentation(visibility: internal)
public struct BinarySelector: Equatable, Sendable {
  /// What marks the bytes as one case.
  #if hasAttribute(nonexhaustive)
    @nonexhaustive
  #endif
  public enum Sign: Equatable, Sendable {
    /// The bytes start with these.
    case prefix([UInt8])
    /// Exactly this many bytes are left.
    case size(Int)
    case always
  }

  @usableFromInline package let signs: [Sign]
  /// Whether the union runs to the end. If not, too few bytes to tell mean that more must come.
  @usableFromInline package let runsToEnd: Bool

  /// Takes one sign for each case.
  public init(_ signs: [Sign], runsToEnd: Bool) {
    self.signs = signs
    self.runsToEnd = runsToEnd
  }

  /// The index of the case, without moving the reader.
  @inlinable
  public func select(_ input: ByteReader) throws(DecodeError) -> Int {
    let ahead = input.bytes(from: input.offset, to: input.offset + input.remaining)
    for index in signs.indices {
      switch signs[index] {
      case .prefix(let prefix):
        if ahead.starts(with: prefix) || !runsToEnd && prefix.starts(with: ahead) { return index }
      case .size(let size): if ahead.count == size { return index }
      case .always: return index
      }
    }
    throw noCase(ahead, at: input.offset)
  }

  /// Throws unless what was written since `start` would be read as the case at `index`.
  @inlinable
  public func verify(_ index: Int, in output: borrowing ByteWriter, since start: Int)
    throws(EncodeError)
  {
    guard (try? select(ByteReader(output.bytes(from: start, to: output.offset)))) == index else {
      throw .readsAsAnotherCase()
    }
  }

  @usableFromInline @inline(never)
  func noCase(_ ahead: UnsafeRawBufferPointer, at offset: Int) -> DecodeError {
    let expected = signs.map { sign in
      switch sign {
      case .prefix(let prefix): "bytes that start with \(Wording.constant(prefix))"
      case .size(let size): Wording.count(size, "byte")
      case .always: "any bytes"
      }
    }
    let start =
      ahead.isEmpty ? "" : ", starting with \(Hex.string(ahead.prefix(4), separator: " "))"
    return DecodeError(
      .unknownValue, at: offset, expected: Wording.list(expected),
      found: Wording.count(ahead.count, "byte") + start)
  }
}
