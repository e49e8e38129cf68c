/// What ends a list in a binary message.
@_documentation(visibility: internal)
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum ListEnd {
  /// The reader's limit.
  case limit
  case count(Int)
  /// A byte that stands where the next element would start.
  case sentinel(UInt8)
  /// The limit, or such a byte, which is not the list's.
  case before(UInt8)
  /// Fewer than so many bits are left.
  case bits(Int)

  @inlinable @inline(__always)
  package func isReached(_ input: ByteReader, after elements: Int) -> Bool {
    switch self {
    case .limit: input.isAtEnd
    case .count(let count): elements >= count
    case .sentinel(let byte), .before(let byte): (input.peek(at: input.offset) ?? byte) == byte
    case .bits(let width): 8 * min(input.remaining, 16) - Int(input.carried.bit) < width
    }
  }
}

/// The version and earlier fields that a list's elements depend on. They are stored in place,
/// because a closure that captured them would allocate.
@_documentation(visibility: internal)
public struct ListContext {
  @usableFromInline var storage: (UInt64, UInt64, UInt64, UInt64) = (0, 0, 0, 0)

  /// - Precondition: `values` holds no references and takes at most 32 bytes.
  @inlinable @inline(__always)
  public init<Values>(_ values: Values) {
    precondition(_isPOD(Values.self) && MemoryLayout<Values>.size <= 32)
    withUnsafeMutableBytes(of: &storage) { storage in
      withUnsafeBytes(of: values) { storage.copyMemory(from: $0) }
    }
  }

  /// - Precondition: `type` is the one that was stored.
  @inlinable @inline(__always)
  public func load<Values>(as type: Values.Type) -> Values {
    precondition(_isPOD(Values.self) && MemoryLayout<Values>.size <= 32)
    return withUnsafeBytes(of: storage) { $0.load(as: type) }
  }
}

@_documentation(visibility: internal)
extension ByteReader {
  /// Passes over filler bytes between a list's elements.
  @inlinable @inline(__always)
  public mutating func skip(filler: UInt8) { while peek(at: position) == filler { position &+= 1 } }

  /// Reads what stands before each element but the first.
  @inlinable
  public mutating func expect(separator: some Collection<UInt8>) throws(DecodeError) {
    if carried.hasElement { try expect(separator) }
    carried.hasElement = true
  }

  /// - Returns: What to hand to ``endList(_:)``.
  @inlinable @inline(__always)
  package mutating func beginList() -> Carried {
    defer { carried = carried.forList }
    return carried
  }

  /// Passes over the bits that a packed list leaves of its last byte.
  @inlinable @inline(__always)
  package mutating func endList(_ outer: Carried) {
    if carried.bit > 0 { position &+= 1 }
    carried = outer.after(list: carried)
  }

  /// Reads the elements of a list that no view can leave in place.
  @inlinable
  public mutating func array<Element>(
    until end: ListEnd, _ element: (inout ByteReader) throws(DecodeError) -> Element
  ) throws(DecodeError) -> [Element] {
    let outer = beginList()
    var elements: [Element] = []
    while !end.isReached(self, after: elements.count) {
      do { elements.append(try element(&self)) } catch { throw error.within(index: elements.count) }
    }
    endList(outer)
    if case .sentinel = end { try skip(1) }
    return elements
  }

  /// Steps over one element of a list by its size, whatever it holds.
  public typealias Step = (inout ByteReader) throws(DecodeError) -> Void

  /// Confines reading to the elements before one that the limit cuts short.
  /// - Returns: The limit to hand to ``widen(to:)`` afterwards.
  @inlinable
  public mutating func narrow(toWholeElements step: Step) throws(DecodeError) -> Limit {
    var ahead = self
    while !ahead.isAtEnd {
      let rest = ahead.remaining
      do { try step(&ahead) } catch {
        // Any other fault is for the list to report.
        return try narrow(leaving: error.needsMoreBytes || error.code == .lengthMismatch ? rest : 0)
      }
    }
    return try narrow(leaving: 0)
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes what stands before each element but the first.
  @inlinable
  public mutating func separator(_ separator: [UInt8]) {
    if carried.hasElement { bytes(separator) }
    carried.hasElement = true
  }

  /// Has `element` write each element in turn, and puts the index into the path of an error.
  /// - Parameter mark: The list's filler or sentinel, with which no element may start.
  @inlinable @inline(__always)
  public mutating func list<Element>(
    _ elements: [Element], avoiding mark: UInt8? = nil,
    _ element: (inout ByteWriter, Element) throws(EncodeError) -> Void
  ) throws(EncodeError) {
    let outer = carried
    carried = outer.forList
    defer { carried = outer.after(list: carried) }
    for index in elements.indices {
      let start = offset
      do throws(EncodeError) {
        try element(&self, elements[index])
        if let mark, bytes(from: start, to: offset).first == mark {
          throw .ambiguous("it starts with the byte that ends or pads its list")
        }
      } catch {
        throw error.within(index: index)
      }
    }
  }
}
