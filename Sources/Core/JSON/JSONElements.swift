/// Reading a struct whose fields are the elements of an array: `beginElements`, then `nextElement`
/// and one value until it returns nil.
@_documentation(visibility: internal)
extension JSONScanner {
  /// Reads an array's opening bracket.
  public mutating func beginElements() throws(DecodeError) -> JSONObjectCursor {
    try open(.ascii("["))
    return JSONObjectCursor(start: position - 1)
  }

  /// Moves to the next element.
  /// - Returns: Its index, -1 if that is not below `count`, or nil at the array's end.
  public mutating func nextElement(of count: Int, _ cursor: inout JSONObjectCursor)
    throws(DecodeError) -> Int?
  {
    guard try hasMore(before: .ascii("]"), isFirst: cursor.expected == 0) else { return nil }
    cursor.expected += 1
    return cursor.expected <= count ? cursor.expected - 1 : -1
  }

  /// Passes over an element that no field takes.
  public mutating func skipElement() throws(DecodeError) { try skipValue() }

  /// Refuses the element at the cursor, as the first that is one too many.
  public mutating func refuseElement(_ cursor: JSONObjectCursor) throws(DecodeError) -> Never {
    throw DecodeError(
      .outOfRange, at: startOfValue(),
      expected: "at most \(Wording.count(cursor.expected - 1, "element"))", found: "more")
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Opens an array, unless that would nest too deep.
  public mutating func beginElements() throws(EncodeError) { try open(.ascii("[")) }

  /// Starts an element.
  public mutating func element() { separate() }

  /// Closes the innermost array.
  public mutating func endElements() { close(.ascii("]")) }
}
