import WirejigCompiler
import WirejigCore

extension Decoder {
  /// What earlier fields of the enclosing struct say of this one.
  struct Steering {
    var count: Int?
    var tag: (raw: WideInteger, offset: Int)?
    /// The tag is part of the case's first byte.
    var sharesByte = false
  }

  mutating func read(
    _ type: BinaryType, from input: inout ByteReader, _ scope: Scope,
    _ steering: Steering = Steering()
  )
    throws(DecodeError) -> JSONValue
  {
    let start = input.offset
    let value: JSONValue
    switch type {
    case .list(let list): return try read(list, from: &input, scope, steering)
    case .framed(let framing, let inner):
      return try read(inner, in: framing, from: &input, scope, steering)
    case .named(let reference, let arguments):
      return try read(
        reference, from: &input, scope.binding(arguments, to: reference.layout.parameters), steering
      )
    case .json(let type, let syntax): return try embedded(type, syntax, from: &input)
    case .scalar(let scalar, let storage):
      value = try self.value(of: input.raw(scalar.integer, storage), as: scalar, at: start)
      if case .bool = scalar { trace?.evidence.add(7, for: .value) }
    case .float(let float, let order):
      let number =
        float.bits == 32
        ? Double(Float(bitPattern: try input.integer(UInt32.self, order)))
        : Double(bitPattern: try input.integer(UInt64.self, order))
      try check(number, float, at: start)
      value = JSONValue(float: number, bits: float.bits)
    case .medicalFloat(let bits, let order):
      value = JSONValue(
        bits == 16
          ? MedicalFloat(bits: try input.integer(UInt16.self, order))
          : MedicalFloat(bits: try input.integer(UInt32.self, order)))
    case .uuid(let order): value = .string(try input.uuid(order).description)
    case .address(let order):
      value = .string(
        DeviceAddress(truncating: try input.integer(UInt64.self, byteCount: 6, order)).description)
    case .text(let type):
      try input.expectRest(type.length)
      let text = try input.text(count: input.remaining)
      try type.pattern?.verify(text, at: start)
      value = .string(String(text))
      trace?.evidence.add(text: text.utf8)
    case .bytes(let length):
      try input.expectRest(length)
      trace?.evidence.addCatchAll(taking: input.remaining)
      let bytes = input.rest()
      return leaf(hex: bytes, at: start..<input.offset, as: .free)
    }
    leaf(value, at: start..<input.offset)
    return value
  }

  /// Reads a length or count that stands just before what it measures.
  mutating func length(_ prefix: Prefix, _ name: String, from input: inout ByteReader)
    throws(DecodeError) -> Int
  {
    let start = input.offset
    let raw = try input.raw(prefix.integer, prefix.storage)
    try prefix.integer.check(raw, at: start)
    note(raw.json, .derived, at: start..<input.offset, path: name, content: .length)
    trace?.evidence.addLength(in: prefix.storage)
    return try Measure().length(statedBy: raw, at: start)
  }

  private mutating func read(
    _ inner: BinaryType, in framing: Framing, from input: inout ByteReader, _ scope: Scope,
    _ steering: Steering
  ) throws(DecodeError) -> JSONValue {
    let outer =
      switch framing {
      case .sized(let size, _):
        try input.narrow(toCount: scope.integer(size).length(at: input.offset))
      case .prefixed(let prefix): try input.narrow(toCount: length(prefix, "(size)", from: &input))
      case .terminated(let terminator): try input.narrow(before: terminator)
      }
    var padded: ByteReader.Limit?
    if case .sized(_, let pad?) = framing, inner.trimsPadding {
      padded = try input.narrow(trimming: pad)
    }
    let value = try read(inner, from: &input, scope, steering)
    if let padded { try input.widen(to: padded) }
    let end = input.offset
    if case .sized(_, let pad?) = framing {
      _ = input.rest()
      expect(pad, in: input, from: end, as: "the padding")
    }
    try input.widen(to: outer)
    if case .terminated(let terminator) = framing { try input.skip(terminator.count) }
    note(.null, .ignored, at: end..<input.offset, path: "(end)")
    return value
  }

  private mutating func read(
    _ list: BinaryList, from input: inout ByteReader, _ scope: Scope, _ steering: Steering
  )
    throws(DecodeError) -> JSONValue
  {
    let start = input.offset
    let end: ListEnd =
      switch list.end {
      case .limit: .limit
      case .counted(let count): .count(try scope.integer(count).length(at: start))
      case .prefixed(let prefix): .count(try length(prefix, "(count)", from: &input))
      case .field: .count(steering.count ?? 0)
      case .sentinel(let byte): .sentinel(byte)
      }
    var elements = Elements(of: list.element.valueType, self)
    let outer = list.tolerance == .mayBeCut ? try list.narrowToWholeElements(&input) : nil
    printer?.openList(isSecret: isInSecret)
    while true {
      let gap = input.offset
      if let filler = list.filler { input.skip(filler: filler) }
      note(.null, .ignored, at: gap..<input.offset, path: "(filler)")
      guard !end.isReached(input, after: elements.count) else { break }
      let index = elements.count
      let element =
        list.tolerance == .lenient
        ? try readIfValid(index, of: list, from: &input, scope)
        : try within(FieldPath.step(index: index)) { decoder throws(DecodeError) in
          try decoder.read(list.element, from: &input, scope)
        }
      if let element { elements.append(element, isWhole: keepsWhole(upTo: input.offset)) }
    }
    printer?.closeList()
    if let outer { try passOverCutElement(in: &input, upTo: outer) }
    if case .sentinel = end {
      try input.skip(1)
      note(.null, .ignored, at: input.offset - 1..<input.offset, path: "(end)")
    }
    if case .limit = list.end { trace?.evidence.add(-2) }
    guard list.length.contains(elements.count) else {
      throw .wrongLength(elements.count, "element", list.length, at: start)
    }
    return elements.value
  }

  private mutating func read(
    _ reference: TypeReference, from input: inout ByteReader, _ scope: Scope, _ steering: Steering
  )
    throws(DecodeError) -> JSONValue
  {
    let (start, layout) = (input.offset, reference.layout)
    trace?.enter(reference)
    defer { trace?.leave() }
    let value: JSONValue
    switch layout.body {
    case .binaryStruct(let structure):
      var reading = StructReading(
        structure, scope, caseTag: steering.tag?.raw, startsWithTag: steering.sharesByte)
      value = try reading.run(&self, &input)
    case .binaryUnion(let union): value = try read(union, from: &input, scope, tag: steering.tag)
    case .binaryAlias(let type):
      let secret = enterSecret(if: reference.type.notes)
      defer { leaveSecret(secret, from: start, to: input.offset) }
      value = try read(type, from: &input, scope)
    default: preconditionFailure("the checker wraps JSON types and enums")
    }
    if let limit = layout.sizeLimit { try input.expectSize(atMost: limit, since: start) }
    return value
  }

  private mutating func read(
    _ union: BinaryUnion, from input: inout ByteReader, _ scope: Scope,
    tag given: (raw: WideInteger, offset: Int)?
  ) throws(DecodeError) -> JSONValue {
    let start = input.offset
    var tag = given ?? (0, start)
    var found: Int?
    var (width, bits) = (0, (range: Range<Int>, word: UInt64)?.none)
    switch union.selection {
    case .ordered(let selector): found = try selector.select(input)
    case .tag(let prefix):
      if given == nil { tag.raw = try input.raw(prefix.integer, prefix.storage) }
      width = 8 * prefix.storage.extent.minimum
    case .sharedByte(let kind, let shift):
      var ahead = input
      let byte = UInt64(try ahead.byte())
      tag.raw = WideInteger(byte.bitField(UInt8.self, shift: shift, width: kind.bits))
      (width, bits) = (kind.bits, (shift..<shift + kind.bits, byte))
    }
    guard let index = found ?? union.index(ofTag: tag.raw) else {
      throw DecodeError(
        .unknownValue, at: tag.offset, expected: union.expectation, found: "\(tag.raw)")
    }
    let match = union.cases[index]
    if match.name == Shape.unknownKey {
      warn(
        DecodeError(
          .unknownValue, at: tag.offset, expected: "a known case",
          found: found == nil ? "the tag \(tag.raw)" : "other bytes"))
    }
    let before = checkpoint
    let end = bits == nil ? input.offset : start + 1
    note(.string(match.name), .tag, at: start..<end, bits: bits, path: "tag")
    trace?.meet(match.name)
    // Where a case has several tags and reads them again, its field counts them.
    let isReadAgain = bits != nil && match.tags.onlyValue == nil
    trace?.evidence.addChoice(
      among: union.cases.count, width: isReadAgain ? 0 : width, tags: isReadAgain ? nil : match.tags
    )
    let wasInUnknownCase = isInUnknownCase
    if match.name == Shape.unknownKey { isInUnknownCase = true }
    defer { isInUnknownCase = wasInUnknownCase }
    prefix("", notes: match.notes, since: before)
    var steering = Steering()
    if match.body.isCaseStruct { (steering.tag, steering.sharesByte) = (tag, bits != nil) }
    printer?.openCase(match.name, isSecret: isInSecret)
    let payload = try within(match.name, notes: match.notes) { decoder throws(DecodeError) in
      let (secret, start) = (decoder.enterSecret(if: match.notes), input.offset)
      defer { decoder.leaveSecret(secret, from: start, to: input.offset) }
      return try decoder.read(match.body, from: &input, scope, steering)
    }
    printer?.closeObject()
    return JSONValue(case: match.name, payload)
  }
}
