import WirejigCompiler
import WirejigCore

extension Decoder {
  mutating func read(_ type: JSONType, from input: inout JSONScanner) throws(DecodeError)
    -> JSONValue
  {
    let start = input.startOfValue()
    let value: JSONValue
    switch type {
    case .named(let reference): return try read(reference, from: &input)
    case .list(let element, let length): return try list(element, length, from: &input)
    case .map(let element, let length, let keys):
      return try map(element, length, keys, from: &input)
    case .nullable(let inner):
      guard try input.skipNull() else { return try read(inner, from: &input) }
      value = .null
    case .quoted(let inner): return try quoted(inner, from: &input)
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
    case .base64(let length):
      return leaf(hex: try input.base64(count: length), at: start..<input.offset)
    case .hex(let length, _):
      return leaf(hex: try input.hex(count: length), at: start..<input.offset)
    case .dataURI(let length):
      return leaf(try input.dataURI(count: length), at: start..<input.offset)
    case .uuid:
      let uuid = try input.uuid()
      trace?.evidence.add(4, for: .value)
      value = input.keepsValues ? .string(uuid.description) : .null
    case .date:
      let date = try input.date()
      trace?.evidence.add(4, for: .value)
      value = input.keepsValues ? .string(date.description) : .null
    case .any, .object:
      value = try any(from: &input, isObject: type.valueType == .object)
      note(value, at: start..<input.offset, content: .free)
      trace?.evidence.addCatchAll(taking: input.offset - start)
      return value
    }
    leaf(value, at: start..<input.offset)
    return value
  }

  private mutating func leaf(hex content: [UInt8], at bytes: Range<Int>) -> JSONValue {
    content.withUnsafeBytes { leaf(hex: $0, at: bytes, as: .typed) }
  }

  private mutating func leaf(_ uri: DataURI, at bytes: Range<Int>) -> JSONValue {
    let isWhole = keepsWhole(upTo: uri.data.count)
    let value = JSONValue(isWhole ? uri : DataURI(mediaType: uri.mediaType, data: []))
    if let survey { printer?.dataURI(uri, at: survey.place(of: bytes), isSecret: isInSecret) }
    note(value, at: bytes)
    return value
  }

  /// Reads a value of any content, and prints it as it stands. One that is not kept whole is `{}`.
  mutating func any(from input: inout JSONScanner, isObject: Bool = false) throws(DecodeError)
    -> JSONValue
  {
    let start = input.startOfValue()
    var ahead = input
    ahead.keepsValues = false
    if isObject { _ = try ahead.object() } else { _ = try ahead.value() }
    if let survey {
      printer?.json(
        ahead.text(from: start), places: survey.place(of:), isSecret: isInSecret)
    }
    if input.keepsValues, keepsWhole(upTo: ahead.offset - start) { return try input.value() }
    ahead.keepsValues = input.keepsValues
    input = ahead
    return .object([:])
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
    let (start, secret) = (input, enterSecret(if: notes()))
    defer {
      leaveSecret(secret, from: offset, to: input.offset)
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
    guard survey != nil, (try? ahead.skipValue()) != nil else { return }
    mark(.refused(type.valueType), at: start.offset..<ahead.offset, isNeeded: true)
  }

  /// Notes an error if reading can go on after it, and otherwise throws it.
  mutating func tolerate(_ error: DecodeError) throws(DecodeError) {
    guard recovers, !error.endsScanning, result.errors.count < Self.mostProblems else {
      throw error
    }
    result.errors.append(error)
  }

  private mutating func list(
    _ element: JSONType, _ length: ClosedRange<Int>, from input: inout JSONScanner
  ) throws(DecodeError) -> JSONValue {
    var (elements, index) = (Elements(of: element.valueType, self), -1)
    printer?.openList(isSecret: isInSecret)
    let _: [Void] = try input.array(count: length) { input throws(DecodeError) in
      index += 1
      let value = try part(element, FieldPath.step(index: index), from: &input) ?? .null
      if input.keepsValues { elements.append(value, isWhole: keepsWhole(upTo: input.offset)) }
    }
    printer?.closeList()
    return input.keepsValues ? elements.value : .null
  }

  private mutating func map(
    _ element: JSONType, _ length: ClosedRange<Int>, _ keys: TextPattern?,
    from input: inout JSONScanner
  )
    throws(DecodeError) -> JSONValue
  {
    let keepsValues = input.keepsValues
    var (entries, count) = (JSONObject(), 0)
    printer?.openObject(isSecret: isInSecret)
    // The scanner is to keep no dictionary of its own.
    input.keepsValues = false
    defer { input.keepsValues = keepsValues }
    _ = try input.map(count: length) { input, key throws(DecodeError) in
      input.keepsValues = keepsValues
      defer { input.keepsValues = false }
      try keys?.verify(key)
      trace?.evidence.count(against: .catchAll)
      print(key)
      let value = try part(element, FieldPath.step(key: key.string), from: &input)
      count += 1
      if keepsValues, keepsWhole(upTo: input.offset) { entries.append(key.string, value ?? .null) }
    }
    printer?.closeObject()
    return entries.members.count == count ? .object(entries) : .integer(count)
  }

  /// Prints a key that comes from the message.
  func print(_ key: JSONString) {
    if let survey { printer?.key(key.string, at: survey.place(of: key.offset..<key.offset + 1)) }
  }

  private mutating func quoted(_ inner: JSONType, from input: inout JSONScanner) throws(DecodeError)
    -> JSONValue
  {
    let (start, before, recovered) = (input.offset, checkpoint, recovers)
    let isOutermost = survey != nil && survey?.quotation == nil
    if isOutermost {
      var ahead = input
      try? ahead.skipValue()
      survey?.quotation = Quotation(bytes: start..<ahead.offset)
    }
    var value: JSONValue?
    recovers = false
    defer {
      recovers = recovered
      move(since: before) { _ in start }
      if isOutermost, let quotation = survey?.quotation {
        survey?.quotation = nil
        // What the spec only tolerates may be a secret under the wrong key.
        if let value {
          note(value, at: quotation.bytes, content: quotation.holdsUnknown ? .unknown : .typed)
        }
        if quotation.holdsSecret {
          mark(.secret, at: quotation.bytes, isNeeded: before != checkpoint)
        }
      }
    }
    value = try input.quoted(allowsSpace: inner.allowsSpaceInString) { input throws(DecodeError) in
      try read(inner, from: &input)
    }
    return value ?? .null
  }

  private mutating func read(_ reference: TypeReference, from input: inout JSONScanner)
    throws(DecodeError) -> JSONValue
  {
    let (start, layout) = (input.offset, reference.layout)
    trace?.enter(reference)
    defer { trace?.leave() }
    let value: JSONValue
    switch layout.body {
    case .jsonStruct(let structure):
      value = try printer == nil ? read(structure, from: &input) : print(structure, from: &input)
    case .jsonUnion(let union): value = try read(union, from: &input)
    case .jsonAlias(let type):
      let secret = enterSecret(if: reference.type.notes)
      defer { leaveSecret(secret, from: start, to: input.offset) }
      value = try read(type, from: &input)
    case .enumeration(let enumeration):
      let token = try input.stringToken()
      let index = try enumeration.names.index(of: token)
      if index < enumeration.cases.count {
        value = .string(enumeration.cases[index].name)
        trace?.meet(enumeration.cases[index].name)
        trace?.evidence.add(6, for: .value)
      } else {
        let error = DecodeError(
          .unknownValue, at: start, expected: "a known value", found: Wording.quote(token.string))
        if !enumeration.isQuiet { warn(error) }
        value = JSONValue(case: Shape.unknownKey, .string(token.string))
      }
      leaf(value, at: start..<input.offset)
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
    printer?.openCase(match.name, isSecret: isInSecret)
    let (before, start, wasInUnknownCase) = (checkpoint, input.offset, isInUnknownCase)
    if match.name == Shape.unknownKey { isInUnknownCase = true }
    let secret = enterSecret(if: match.notes)
    defer {
      isInUnknownCase = wasInUnknownCase
      leaveSecret(secret, from: start, to: input.offset)
      printer?.closeObject()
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
