/// Compact JSON. Only what RFC 8259 demands is escaped, so size limits see plain UTF-8.
@_documentation(visibility: internal)
extension ByteWriter {
  /// Opens an object, unless that would nest too deep.
  @inlinable @inline(__always) public mutating func beginObject() throws(EncodeError) {
    try open(.ascii("{"))
  }

  /// Closes the innermost object.
  @inlinable @inline(__always) public mutating func endObject() { close(.ascii("}")) }

  /// Starts a member whose key is given as it goes on the wire, with quotes and colon.
  @inlinable @inline(__always)
  public mutating func member(_ spelling: StaticString) {
    guard spelling.hasPointerRepresentation, case let count = spelling.utf8CodeUnitCount,
      case let needsComma = !isAtOpening,
      append(
        atMost: count &+ 1,
        { output in
          if needsComma { output.byte(.ascii(",")) }
          output.bytes(UnsafeRawBufferPointer(start: spelling.utf8Start, count: count))
        })
    else { return anyMember(spelling) }
  }

  @usableFromInline @inline(never)
  mutating func anyMember(_ spelling: StaticString) {
    separate()
    json(spelling)
  }

  /// Starts a member with any key.
  @inlinable
  package mutating func member(key: String) {
    separate()
    jsonString(key)
    byte(.ascii(":"))
  }

  /// Writes text that is JSON already.
  @inline(__always)
  public mutating func json(_ spelling: StaticString) {
    guard spelling.hasPointerRepresentation else { return json(scalar: spelling) }
    fewBytes(UnsafeRawBufferPointer(start: spelling.utf8Start, count: spelling.utf8CodeUnitCount))
  }

  @inline(never)
  private mutating func json(scalar: StaticString) {
    scalar.withUTF8Buffer { bytes(UnsafeRawBufferPointer($0)) }
  }

  /// Writes `true` or `false`.
  public mutating func jsonBool(_ value: Bool) { json(value ? "true" : "false") }

  /// Writes the fewest digits that read back as `value`. JSON has no NaN and no infinity.
  public mutating func jsonNumber(_ value: Double) throws(EncodeError) {
    if !smallWhole(value) { try anyNumber(value) }
  }

  @inline(never)
  private mutating func anyNumber(_ value: Double) throws(EncodeError) {
    guard value.isFinite else { throw .outOfRange(value, allowed: "a finite number") }
    shortest(value)
  }

  /// Writes the fewest digits that read back as the same `Float`.
  public mutating func jsonNumber(_ value: Float) throws(EncodeError) {
    guard value.isFinite else { throw .outOfRange(value, allowed: "a finite number") }
    shortest(value)
  }

  /// Writes a string with its quotes and escapes.
  public mutating func jsonString(_ text: String) {
    var text = text
    text.withUTF8 { jsonString(utf8: UnsafeRawBufferPointer($0)) }
  }

  /// Writes an array, with `element` writing each of its elements.
  @inlinable
  public mutating func jsonArray<Element>(
    _ elements: [Element], _ element: (inout ByteWriter, Element) throws(EncodeError) -> Void
  ) throws(EncodeError) {
    try open(.ascii("["))
    try list(elements) { output, value throws(EncodeError) in
      output.separate()
      try element(&output, value)
    }
    close(.ascii("]"))
  }

  /// Writes a map in the byte order of its keys, so that equal values give equal bytes.
  @inlinable
  public mutating func jsonMap<Value>(
    _ entries: [String: Value], keys: TextPattern? = nil,
    _ value: (inout ByteWriter, Value) throws(EncodeError) -> Void
  ) throws(EncodeError) {
    try beginObject()
    try withUnsafeTemporaryAllocation(of: [String: Value].Index.self, capacity: entries.count) {
      room -> Result<Void, EncodeError> in
      var order = UnsafeMutableBufferPointer(
        rebasing: room[..<room.initialize(fromContentsOf: entries.indices)])
      defer { order.deinitialize() }
      order.sort { entries.keys[$0].utf8.lexicographicallyPrecedes(entries.keys[$1].utf8) }
      for index in order {
        let entry = entries[index]
        member(key: entry.key)
        do throws(EncodeError) {
          try keys?.verify(entry.key)
          try value(&self, entry.value)
        } catch { return .failure(error.within(key: entry.key)) }
      }
      return .success(())
    }.get()
    endObject()
  }

  /// Writes the JSON that `body` writes inside a string.
  @inlinable
  public mutating func quoted(_ body: (inout ByteWriter) throws(EncodeError) -> Void)
    throws(EncodeError)
  {
    try descend()
    try ByteWriter.withScratch { inner throws(EncodeError) in
      (inner.depth, inner.roundsToSteps) = (depth, roundsToSteps)
      try body(&inner)
      jsonString(utf8: inner.bytes(from: 0, to: inner.offset))
    }
    depth -= 1
  }

  @usableFromInline
  mutating func jsonString(utf8: UnsafeRawBufferPointer) {
    byte(.ascii("\""))
    escaped(utf8)
    byte(.ascii("\""))
  }

  mutating func escaped(_ utf8: UnsafeRawBufferPointer) {
    let input = ByteWindow(utf8)
    var start = 0
    var end = 0
    while true {
      // The zeros past the end are marked too.
      let marks = input.paddedWord(at: end).marksBytesToEscape
      end &+= marks.bytesBeforeMark
      if marks == 0 { continue }
      bytes(input.bytes(from: start, to: end))
      guard let next = input.peek(at: end) else { return }
      escape(next)
      end &+= 1
      start = end
    }
  }

  private mutating func escape(_ character: UInt8) {
    byte(.ascii("\\"))
    switch character {
    case 0x08: byte(.ascii("b"))
    case 0x09: byte(.ascii("t"))
    case 0x0A: byte(.ascii("n"))
    case 0x0C: byte(.ascii("f"))
    case 0x0D: byte(.ascii("r"))
    case 0x20...: byte(character)
    default:
      json("u00")
      byte(Hex.digit(character >> 4))
      byte(Hex.digit(character & 0x0F))
    }
  }

  @inlinable @inline(__always)
  mutating func descend() throws(EncodeError) {
    guard depth < JSONScanner.maximumDepth else { throw .tooDeep }
    depth &+= 1
  }

  @inlinable @inline(__always)
  mutating func open(_ bracket: UInt8) throws(EncodeError) {
    try descend()
    byte(bracket)
  }

  @inlinable @inline(__always)
  mutating func close(_ bracket: UInt8) {
    depth &-= 1
    byte(bracket)
  }

  /// No value ends in an opening bracket, so the last byte tells whether a comma is due.
  /// The two kinds of bracket differ in one bit.
  @inlinable @inline(__always)
  var isAtOpening: Bool { (lastByte ?? 0) | 0x20 == .ascii("{") }

  @inlinable @inline(__always)
  mutating func separate() { if !isAtOpening { byte(.ascii(",")) } }
}

extension EncodeError {
  @usableFromInline static var tooDeep: Self { @inline(never) get { Self(.tooDeep(at: 0)) } }
}
