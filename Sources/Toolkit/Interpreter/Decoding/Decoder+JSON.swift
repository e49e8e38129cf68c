import WirejigCore
import WirejigSpec

extension Decoder {
  /// Reads a whole message in JSON, or in a syntax that is read by way of it.
  mutating func message(_ type: JSONType, _ syntax: TextSyntax, in bytes: UnsafeRawBufferPointer)
    throws(DecodeError)
    -> JSONValue
  {
    recovers = true
    let before = checkpoint
    defer { moveToSource(of: bytes, in: syntax, since: before) }
    let value = try syntax.read(bytes, keepsValues: detail >= .value) { input throws(DecodeError) in
      try read(type, from: &input)
    }
    weighSyntax(of: bytes, syntax)
    return value
  }

  /// Nearly any text is a form, and any digits are JSON. Little else is well-formed by chance.
  func weighSyntax(of text: UnsafeRawBufferPointer, _ syntax: TextSyntax) {
    if case .form = syntax.kind { return }
    trace?.evidence.add(Double(min(32, 6 * text.count)))
  }

  mutating func read(_ type: JSONType, from input: inout JSONScanner) throws(DecodeError)
    -> JSONValue
  {
    let start = input.startOfValue()
    let value: JSONValue
    switch type {
    case .named(let reference): return try read(reference, from: &input)
    case .list(let element, let length):
      var index = -1
      return .array(
        try input.array(count: length) { input throws(DecodeError) in
          index += 1
          return try part(element, FieldPath.step(index: index), from: &input) ?? .null
        })
    case .map(let element, let length, let keys):
      return try map(element, length, keys, from: &input)
    case .nullable(let inner):
      guard try input.skipNull() else { return try read(inner, from: &input) }
      value = .null
    case .quoted(let inner): value = try quoted(inner, from: &input)
    case .scalar(.bool): value = .bool(try input.bool())
    case .scalar(let scalar):
      let raw =
        scalar.integer.kind.isSigned
        ? WideInteger(try input.integer(Int64.self, allowed: scalar.integer.expectation))
        : WideInteger(try input.integer(UInt64.self, allowed: scalar.integer.expectation))
      if case .integer(let integer) = scalar, !input.keepsValues {
        try integer.check(raw, at: start)
        return .null
      }
      value = try self.value(of: raw, as: scalar, at: start)
    case .spelledBool(let yes, let no): value = .bool(try input.bool(true: yes, false: no))
    case .float(let float):
      let number = float.bits == 32 ? Double(try input.float()) : try input.double()
      try check(number, float, at: start)
      value = input.keepsValues ? JSONValue(float: number, bits: float.bits) : .null
    case .string(let text):
      let token = try input.stringToken()
      guard text.length == anyLength || text.length.contains(token.count) else {
        throw .wrongLength(token.count, "byte", text.length, at: start)
      }
      try text.pattern?.verify(token)
      if text.pattern != nil { trace?.evidence.add(2, for: .value) }
      value = .string(input.keep(token))
    case .base64(let length): value = JSONValue(hex: try input.base64(count: length))
    case .hex(let length, _): value = JSONValue(hex: try input.hex(count: length))
    case .dataURI(let length): value = JSONValue(try input.dataURI(count: length))
    case .uuid:
      let uuid = try input.uuid()
      trace?.evidence.add(4, for: .value)
      value = input.keepsValues ? .string(uuid.description) : .null
    case .date:
      let date = try input.date()
      trace?.evidence.add(4, for: .value)
      value = input.keepsValues ? .string(date.description) : .null
    case .any, .object:
      if case .any = type { value = try input.value() } else { value = .object(try input.object()) }
      note(value, at: start..<input.offset, content: .free)
      trace?.evidence.addCatchAll(taking: input.offset - start)
      return value
    }
    note(value, at: start..<input.offset)
    return value
  }

  /// Reads an element or a member. What it notes gets `step` in its path; what it throws does not.
  /// - Returns: Nil after an error that has been noted and passed over.
  @inline(__always)
  mutating func part(
    _ type: JSONType, _ step: @autoclosure () -> String, notes: @autoclosure () -> Notes? = nil,
    from input: inout JSONScanner
  )
    throws(DecodeError) -> JSONValue?
  {
    let (before, offset) = (checkpoint, input.startOfValue())
    let start = input
    defer {
      markSecret(if: notes(), from: offset, to: input.offset, since: before)
      if checkpoint != before { prefix(step(), notes: notes(), since: before) }
    }
    do { return try read(type, from: &input) } catch {
      markRefused(type, at: start)
      try tolerate(error)
      input = start
      try input.skipValue()
      return nil
    }
  }

  mutating func markRefused(_ type: JSONType, at start: JSONScanner) {
    var ahead = start
    guard detail == .spans, (try? ahead.skipValue()) != nil else { return }
    mark(.refused(type.valueType), at: start.offset..<ahead.offset)
  }

  /// Notes an error if reading can go on after it, and otherwise throws it.
  mutating func tolerate(_ error: DecodeError) throws(DecodeError) {
    guard recovers, !error.endsScanning, result.errors.count < Self.mostProblems else {
      throw error
    }
    result.errors.append(error)
  }

  private mutating func map(
    _ element: JSONType, _ length: ClosedRange<Int>, _ keys: TextPattern?,
    from input: inout JSONScanner
  )
    throws(DecodeError) -> JSONValue
  {
    var entries = JSONObject()
    _ = try input.map(count: length) { input, key throws(DecodeError) in
      try keys?.verify(key)
      trace?.evidence.count(against: .catchAll)
      let value = try part(element, FieldPath.step(key: key.string), from: &input)
      if input.keepsValues { entries.append(key.string, value ?? .null) }
    }
    return .object(entries)
  }

  private mutating func quoted(_ inner: JSONType, from input: inout JSONScanner) throws(DecodeError)
    -> JSONValue
  {
    let (start, before, recovered) = (input.offset, checkpoint, recovers)
    recovers = false
    defer {
      recovers = recovered
      let holdsSecret = result.stretches[before.stretches...].contains {
        if case .secret = $0.kind { true } else { false }
      }
      // What the spec only tolerates may be a secret under the wrong key.
      let isUnderstood = !result.spans[before.spans...].contains { $0.content == .unknown }
      result.spans.removeLast(result.spans.count - before.spans)
      result.stretches.removeLast(result.stretches.count - before.stretches)
      move(since: before) { _ in start }
      if holdsSecret {
        mark(.secret, at: start..<input.offset)
      } else if !isUnderstood {
        mark(.refused(inner.valueType), at: start..<input.offset)
      }
    }
    return try input.quoted(allowsSpace: inner.allowsSpaceInString) { input throws(DecodeError) in
      try read(inner, from: &input)
    }
  }

  private mutating func read(_ reference: TypeReference, from input: inout JSONScanner)
    throws(DecodeError) -> JSONValue
  {
    let (start, layout) = (input.offset, reference.layout)
    trace?.enter(reference)
    defer { trace?.leave() }
    let value: JSONValue
    switch layout.body {
    case .jsonStruct(let structure): value = try read(structure, from: &input)
    case .jsonUnion(let union): value = try read(union, from: &input)
    case .jsonAlias(let type):
      let before = checkpoint
      defer { markSecret(if: reference.type.notes, from: start, to: input.offset, since: before) }
      value = try read(type, from: &input)
    case .enumeration(let enumeration):
      let token = try input.stringToken()
      let index = try enumeration.names.index(of: token)
      if index < enumeration.cases.count {
        value = .string(enumeration.cases[index].name)
        trace?.meet(enumeration.cases[index].name)
        trace?.evidence.add(6, for: .value)
      } else {
        warn(
          DecodeError(
            .unknownValue, at: start, expected: "a known value", found: Wording.quote(token.string))
        )
        value = JSONValue(case: Shape.unknownKey, .string(token.string))
      }
      note(value, at: start..<input.offset)
    default: preconditionFailure("the checker keeps binary types out of JSON")
    }
    if let limit = layout.sizeLimit { try input.expectSize(atMost: limit, since: start) }
    return value
  }

  private mutating func read(_ union: JSONUnion, from input: inout JSONScanner) throws(DecodeError)
    -> JSONValue
  {
    let match = union.cases[try union.selector.select(input)]
    if match.name == Shape.unknownKey {
      warn(DecodeError(.unknownValue, at: input.offset, expected: "a known case", found: "another"))
    }
    trace?.meet(match.name)
    trace?.evidence.addChoice(among: union.cases.count, width: match.spellings.isEmpty ? 0 : 16)
    let (before, start) = (checkpoint, input.offset)
    defer {
      if match.name == Shape.unknownKey { markUnknown(since: before) }
      markSecret(if: match.notes, from: start, to: input.offset, since: before)
      if checkpoint != before {
        prefix(
          union.wrappingKey(of: match).map(FieldPath.step) ?? "", notes: match.notes, since: before)
      }
    }
    let payload =
      union.wrappingKey(of: match) == nil
      ? try read(match.body, from: &input)
      : try input.onlyMember { input throws(DecodeError) in try read(match.body, from: &input) }
    return input.keepsValues ? JSONValue(case: match.name, payload) : .null
  }
}
