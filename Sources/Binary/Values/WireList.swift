/// A checked list inside a message's bytes, whose elements are read as they are asked for.
/// It is valid only while those bytes are.
public struct WireList<Element>: Collection {
  /// Reads one element.
  @_documentation(visibility: internal)
  public typealias Parser = (inout ByteReader, ListContext) throws(DecodeError) -> Element

  /// The place of one element.
  public struct Index: Comparable {
    @usableFromInline var number: Int
    @usableFromInline var offset = 0
    @usableFromInline var carried = Carried()

    @inlinable init(number: Int) { self.number = number }

    /// Whether they are the same place.
    @inlinable public static func == (left: Self, right: Self) -> Bool {
      left.number == right.number
    }

    /// Whether `left` is the earlier.
    @inlinable public static func < (left: Self, right: Self) -> Bool { left.number < right.number }
  }

  /// Reads each element once, in order.
  public struct Iterator: IteratorProtocol {
    @usableFromInline let list: WireList
    @usableFromInline var index = Index(number: 0)

    @inlinable init(list: WireList) { self.list = list }

    /// Reads the next element.
    @inlinable
    public mutating func next() -> Element? {
      index.number < list.count ? list.element(at: &index) : nil
    }
  }

  @usableFromInline let bytes: UnsafeRawBufferPointer
  @usableFromInline let context: ListContext
  @usableFromInline let parse: Parser
  /// Whether invalid elements lie between the valid ones. An optional `step` would need iOS 18.
  @usableFromInline let hasGaps: Bool
  @usableFromInline let step: ByteReader.Step
  /// How many elements there are, which is known without reading them.
  public let count: Int

  /// Checks the elements at the cursor.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public init(
    parsing input: inout ByteReader, until end: ListEnd, context: ListContext = ListContext(()),
    _ parse: @escaping Parser
  ) throws(DecodeError) {
    let (start, outer) = (input.offset, input.beginList())
    var index = 0
    while !end.isReached(input, after: index) {
      do { _ = try parse(&input, context) } catch { throw error.within(index: index) }
      index &+= 1
    }
    input.endList(outer)
    bytes = input.bytes(from: start, to: input.offset)
    if case .sentinel = end { try input.skip(1) }
    self.context = context
    self.parse = parse
    self.count = index
    hasGaps = false
    step = { _ in }
  }

  /// Checks the elements up to the limit, and leaves out those that are invalid.
  @_documentation(visibility: internal)
  @inlinable
  public init(
    parsing input: inout ByteReader, passingOver step: @escaping ByteReader.Step,
    context: ListContext = ListContext(()), _ parse: @escaping Parser
  ) throws(DecodeError) {
    var (start, end, count, hasGaps) = (input.offset, input.offset, 0, false)
    while !input.isAtEnd {
      var ahead = input
      guard (try? parse(&ahead, context)) != nil else {
        do { try step(&input) } catch { throw error.within(index: count) }
        continue
      }
      if count == 0 { start = input.offset } else if end != input.offset { hasGaps = true }
      (input, end, count) = (ahead, ahead.offset, count &+ 1)
    }
    bytes = input.bytes(from: start, to: end)
    self.context = context
    self.parse = parse
    self.hasGaps = hasGaps
    self.step = step
    self.count = count
  }

  /// The first element's place.
  @inlinable public var startIndex: Index { Index(number: 0) }
  /// The place after the last element.
  @inlinable public var endIndex: Index { Index(number: count) }

  /// Starts at the first element.
  @inlinable
  public func makeIterator() -> Iterator { Iterator(list: self) }

  /// Reads the element at `index` to find where the next one starts.
  @inlinable
  public func index(after index: Index) -> Index {
    var next = index
    _ = element(at: &next)
    return next
  }

  /// Reads the element at `index`.
  @inlinable
  public subscript(index: Index) -> Element {
    var next = index
    return element(at: &next)
  }

  @inlinable @inline(__always)
  func element(at index: inout Index) -> Element {
    precondition(index.number < count, "the index is out of range")
    var input = ByteReader(bytes)
    input.carried = index.carried
    do {
      try input.skip(index.offset)
      defer {
        index.offset = hasGaps ? nextValid(from: input) : input.offset
        (index.number, index.carried) = (index.number &+ 1, input.carried)
      }
      return try parse(&input, context)
    } catch {
      preconditionFailure("the bytes changed under the view")
    }
  }

  @inlinable
  func nextValid(from start: ByteReader) -> Int {
    var (input, ahead) = (start, start)
    while !input.isAtEnd, (try? parse(&ahead, context)) == nil, (try? step(&input)) != nil {
      ahead = input
    }
    return input.offset
  }
}
