/// Where a scanner stands among the members of one object.
@_documentation(visibility: internal)
public struct JSONObjectCursor {
  /// Where the opening brace stands.
  public let start: Int
  /// The declared key to try first: the one after the last that was met.
  @usableFromInline var expected = 0
  /// One bit for each of the first 64 declared keys that was met.
  @usableFromInline var seen: UInt64 = 0
  @usableFromInline var others = JSONKeySet()
  @usableFromInline var keyOffset = 0

  @inlinable
  init(start: Int) { self.start = start }
}

/// Reading a struct: `beginObject`, then `nextKey` and one value until it returns nil.
@_documentation(visibility: internal)
extension JSONScanner {
  /// Reads an object's opening brace.
  @inlinable @inline(__always)
  public mutating func beginObject() throws(DecodeError) -> JSONObjectCursor {
    try open(.ascii("{"))
    return JSONObjectCursor(start: position &- 1)
  }

  /// Reads the next key and refuses a repeat.
  /// - Returns: Its index in `keys`, -1 if it is not among them, or nil at the object's end.
  public mutating func nextKey(in keys: JSONKeys, _ cursor: inout JSONObjectCursor)
    throws(DecodeError) -> Int?
  {
    if let index = plainKey(in: keys, &cursor) { return index }
    return try anyKey(in: keys, &cursor)
  }

  @inline(never)
  private mutating func anyKey(in keys: JSONKeys, _ cursor: inout JSONObjectCursor)
    throws(DecodeError) -> Int?
  {
    guard try hasMore(before: .ascii("}"), isFirst: isAtFirstMember(cursor)) else { return nil }
    cursor.keyOffset = startOfValue()
    let index = try keyIndex(in: keys, trying: cursor.expected)
    let bit: UInt64 = 1 &<< UInt64(truncatingIfNeeded: index)
    if UInt(bitPattern: index) < 64, cursor.seen & bit == 0 {
      cursor.seen |= bit
    } else {
      let key = try currentKey(cursor)
      guard index < 0 || index >= 64 else { throw .duplicate(key) }
      try cursor.others.insert(key, in: self, objectAt: cursor.start)
    }
    cursor.expected = index &+ 1
    return index
  }

  /// Reads a value that must always be the same string, number or boolean.
  public mutating func expect(_ constant: JSONValue) throws(DecodeError) {
    let start = startOfValue()
    var ahead = self
    if case .string(let text) = constant, peek() == .ascii("\"") {
      if try stringToken().equals(text.utf8) { return }
    } else if try keeping({ input throws(DecodeError) in try input.value() }) == constant {
      return
    }
    let found = try ahead.keeping { input throws(DecodeError) in try input.value() }
    throw DecodeError(.wrongConstant, at: start, expected: constant.phrase, found: found.phrase)
  }

  /// Has `body` keep what it reads even if the scanner only checks, because a rule needs it.
  @inlinable
  public mutating func keeping<Value>(_ body: (inout JSONScanner) throws(DecodeError) -> Value)
    throws(DecodeError) -> Value
  {
    let before = keepsValues
    keepsValues = true
    defer { keepsValues = before }
    return try body(&self)
  }

  /// Reads an object with exactly one key, and has `body` read the value under it.
  /// - Parameter label: What paths call the member, if not by its key.
  public mutating func onlyMember<Value>(
    label: String? = nil, _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    let start = try beginObject().start
    guard try hasMore(before: .ascii("}"), isFirst: true) else {
      throw .wrongLength(0, "key", 1...1, at: start)
    }
    let key = try key()
    let value: Value
    do { value = try body(&self) } catch { throw error.within(key: label ?? key.string) }
    guard try !hasMore(before: .ascii("}"), isFirst: false) else {
      throw DecodeError(.outOfRange, at: position, expected: "1 key", found: "a second")
    }
    return value
  }

  /// Passes over the value of a key that is undeclared, or is a tag that has been read already.
  @inlinable @inline(__always)
  public mutating func skipMember(_ cursor: JSONObjectCursor) throws(DecodeError) {
    try skipValue(ofKeyAt: cursor.keyOffset)
  }

  @usableFromInline
  mutating func skipValue(ofKeyAt offset: Int) throws(DecodeError) {
    if skipPlainString() { return }
    do { try skipValue() } catch { throw error.within(key: try key(at: offset).string) }
  }

  /// Keeps the value of an undeclared key.
  public mutating func keepMember(_ cursor: JSONObjectCursor, in object: inout JSONObject)
    throws(DecodeError)
  {
    guard keepsValues else { return try skipMember(cursor) }
    let key = try currentKey(cursor).string
    do { object.append(key, try value()) } catch { throw error.within(key: key) }
  }

  /// Refuses the key that was just read, with the code `undeclaredKey` or `forbiddenKey`.
  public func refuseMember(_ cursor: JSONObjectCursor, as code: ErrorCode) throws(DecodeError)
    -> Never
  {
    let key = try currentKey(cursor).string
    throw DecodeError.unwantedKey(key, code, at: cursor.keyOffset)
  }

  /// Looks through the object ahead, without moving, for keys that tell a union's case.
  /// - Parameter enough: The bits after which no further key matters.
  /// - Returns: One bit for each of the first 64 `keys` that it has.
  func peekKeys(_ keys: JSONKeys, until enough: UInt64) throws(DecodeError) -> UInt64 {
    var ahead = self
    var present: UInt64 = 0
    var isFirst = true
    try ahead.open(.ascii("{"))
    while let index = try ahead.seek(keys, isFirst: isFirst) {
      isFirst = false
      present |= 1 << index
      if enough & ~present == 0 { break }
      do { try ahead.skipValue() } catch { throw error.within(key: keys[index]) }
    }
    return present
  }

  /// A scanner at the value of the first key that is among `keys`, if the object ahead has it.
  func peekMember(_ keys: JSONKeys) throws(DecodeError) -> JSONScanner? {
    var ahead = self
    try ahead.open(.ascii("{"))
    return try ahead.seek(keys, isFirst: true) == nil ? nil : ahead
  }

  /// Passes over members up to the value of the next one that is among `keys`.
  private mutating func seek(_ keys: JSONKeys, isFirst: Bool) throws(DecodeError) -> Int? {
    var cursor = JSONObjectCursor(start: position)
    var isFirst = isFirst
    while try hasMore(before: .ascii("}"), isFirst: isFirst) {
      isFirst = false
      cursor.keyOffset = startOfValue()
      let index = try keyIndex(in: keys, trying: 0)
      if index >= 0 { return index }
      try skipMember(cursor)
    }
    return nil
  }

  @usableFromInline
  package func currentKey(_ cursor: JSONObjectCursor) throws(DecodeError) -> JSONString {
    try key(at: cursor.keyOffset)
  }

  func key(at offset: Int) throws(DecodeError) -> JSONString {
    var again = self
    again.position = offset
    return try again.stringToken()
  }

  /// Reads the key at the cursor and its colon, and returns its index or -1.
  @inline(__always)
  private mutating func keyIndex(in keys: JSONKeys, trying expected: Int) throws(DecodeError) -> Int
  {
    let words = (input.paddedWord(at: position &+ 1), input.paddedWord(at: position &+ 9))
    guard byte(at: position) == .ascii("\""), let match = keys.match(words, trying: expected) else {
      if let end = endOfPlainString(at: position), end &- position <= JSONKeys.longestPattern &+ 2 {
        position = end
        try colon()
        return -1
      }
      return keys.index(ofUnmatched: try key()) ?? -1
    }
    position &+= 1 &+ match.length
    try colon()
    return match.target
  }
}
