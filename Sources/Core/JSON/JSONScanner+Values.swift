@_documentation(visibility: internal)
extension JSONScanner {
  /// Reads any value.
  public mutating func value() throws(DecodeError) -> JSONValue {
    guard keepsValues else {
      try skipValue()
      return .null
    }
    if isAtItem { position &+= 1 }
    switch try peekKind() {
    case .null:
      try literal("null")
      return .null
    case .bool: return .bool(try bool())
    case .number: return .number(try number())
    case .string: return .string(try string())
    case .object: return .object(try object())
    case .array:
      var elements: [JSONValue] = []
      try open(.ascii("["))
      while try hasMore(before: .ascii("]"), isFirst: elements.isEmpty) {
        elements.appendReserving(try value())
      }
      return .array(elements)
    }
  }

  @inline(never)
  private mutating func number() throws(DecodeError) -> JSONNumber {
    if let float = packedFloat {
      return try spellingOut(float) { input throws(DecodeError) in try input.number() }
    }
    let start = position
    guard plainDouble() != nil else { return try numberToken().number }
    return JSONNumber(
      checkedLiteral: String(decoding: input.bytes(from: start, to: position), as: UTF8.self))
  }

  /// Reads an object with any content.
  public mutating func object() throws(DecodeError) -> JSONObject {
    var object = JSONObject()
    var isFirst = true
    try open(.ascii("{"))
    while try hasMore(before: .ascii("}"), isFirst: isFirst) {
      isFirst = false
      if peek() != .ascii("\"") { throw missingKey() }
      let key = try string()
      try colon()
      let value = try value()
      if keepsValues { object.members.appendReserving(.init(key: key, value: value)) }
    }
    return object
  }

  /// Checks the next value's syntax and moves past it.
  @usableFromInline
  package mutating func skipValue() throws(DecodeError) {
    if skipPlainString() || plainDouble() != nil { return }
    try skipAnyValue()
  }

  @inline(never)
  private mutating func skipAnyValue() throws(DecodeError) {
    if isAtItem { position &+= 1 }
    switch try peekKind() {
    case .null: try literal("null")
    case .bool: _ = try bool()
    case .number where packedFloat != nil: skipPackedFloat()
    case .number: _ = try numberToken()
    case .string: _ = try stringToken()
    case let container:
      let bracket: UInt8 = container == .array ? .ascii("]") : .ascii("}")
      var isFirst = true
      try open(container == .array ? .ascii("[") : .ascii("{"))
      while try hasMore(before: bracket, isFirst: isFirst) {
        isFirst = false
        if container == .object { _ = try key() }
        try skipValue()
      }
    }
  }

  /// Reads an array, with `element` reading each of its elements.
  /// - Parameter count: How many elements are allowed.
  @inlinable
  public mutating func array<Element>(
    count: ClosedRange<Int> = 0...Int.max,
    _ element: (inout JSONScanner) throws(DecodeError) -> Element
  ) throws(DecodeError) -> [Element] {
    let start = startOfValue()
    var elements: [Element] = []
    var index = 0
    try open(.ascii("["))
    while try hasMore(before: .ascii("]"), isFirst: index == 0) {
      do {
        if keepsValues {
          // Most lists are short, and this spares them the first steps of growth.
          if index == 0 { elements.reserveCapacity(8) }
          elements.append(try element(&self))
        } else {
          _ = try element(&self)
        }
      } catch {
        throw error.within(index: index)
      }
      index &+= 1
    }
    guard count.contains(index) else { throw .wrongLength(index, "element", count, at: start) }
    return elements
  }

  /// Reads an object whose keys are data, with `value` reading what stands under each.
  /// - Parameter count: How many members are allowed.
  @inlinable
  public mutating func map<Value>(
    count: ClosedRange<Int> = 0...Int.max,
    _ value: (inout JSONScanner, JSONString) throws(DecodeError) -> Value
  ) throws(DecodeError) -> [String: Value] {
    var entries: [String: Value] = [:]
    var cursor = try beginObject()
    var found = 0
    while try hasMore(before: .ascii("}"), isFirst: found == 0) {
      let key = try key()
      try cursor.others.insert(key, in: self, objectAt: cursor.start)
      do {
        let entry = try value(&self, key)
        if keepsValues { entries[key.string] = entry }
      } catch {
        throw error.within(key: key.string)
      }
      found &+= 1
    }
    guard count.contains(found) else { throw .wrongLength(found, "key", count, at: cursor.start) }
    return entries
  }

  /// Reads a member's key and its colon.
  @usableFromInline
  mutating func key() throws(DecodeError) -> JSONString {
    guard peek() == .ascii("\"") else { throw missingKey() }
    let key = try stringToken()
    try colon()
    return key
  }

  @inline(__always)
  mutating func colon() throws(DecodeError) {
    guard peek() == .ascii(":") else { throw syntaxError(expected: "':'", at: position) }
    position &+= 1
  }
}

extension Array {
  /// Starts with room for a few, which spares the first steps of growth their allocations.
  @inline(__always)
  fileprivate mutating func appendReserving(_ element: consuming Element) {
    if isEmpty { reserveCapacity(4) }
    append(element)
  }
}

extension JSONValue {
  /// Reads one whole JSON text.
  public init(decoding bytes: some Collection<UInt8>) throws(DecodeError) {
    self = try bytes.withRawBytes { buffer throws(DecodeError) in
      try JSONScanner.readWhole(buffer) { input throws(DecodeError) in try input.value() }
    }
  }
}
