import WirejigCompiler
import WirejigCore

extension ByteWriter {
  /// - Parameter omitsTag: Whether an earlier field holds the tag, if this is a union.
  mutating func write(
    _ value: JSONValue, as type: BinaryType, _ scope: Scope, _ spelling: Spelling = [],
    omitsTag: Bool = false
  ) throws(EncodeError) {
    switch type {
    case .scalar(let scalar, let storage):
      write(try scalar.raw(for: value), scalar.integer, storage, spelling)
    case .float(let float, let order):
      let right = try value.asFloat(float)
      let number = spelling.damage?.float(float) ?? right
      if float.bits == 32 {
        integer(Float(number).bitPattern, order)
      } else {
        integer(number.bitPattern, order)
      }
    case .medicalFloat(let bits, let order):
      integer(try value.asMedicalFloat(bits: bits), byteCount: bits / 8, order)
    case .uuid(let order): uuid(try value.asUUID(), order)
    case .address(let order):
      integer(
        try value.asParsed(DeviceAddress.self, like: "00:11:22:aa:bb:cc").bits, byteCount: 6, order)
    case .text(let type):
      let string = try value.asText(type)
      if let wrong = spelling.damage?.bytes(string.utf8, type.length) { return bytes(wrong) }
      text(string)
    case .bytes(let length):
      let content = try value.asBytes(length: length)
      bytes(spelling.damage?.bytes(content, length) ?? content)
    case .list(let list):
      let elements = try value.asList(length: list.length)
      try write(spelling.damage?.list(elements, list.length) ?? elements, as: list, scope, spelling)
    case .framed(let framing, let inner):
      try write(value, as: inner, in: framing, scope, spelling, omitsTag: omitsTag)
    case .json(let type, let syntax):
      try syntax.write(to: &self) { output throws(EncodeError) in
        try output.writeJSON(value, as: type, spelling)
      }
    case .named(let reference, let arguments):
      let (start, layout) = (offset, reference.layout)
      let scope = scope.binding(arguments, to: layout.parameters)
      switch layout.body {
      case .binaryStruct(let structure):
        var writing = StructWriting(
          structure, scope, spelling, try value.asFields(of: reference),
          version: reference.versionName)
        try writing.run(&self)
      case .binaryUnion(let union):
        try write(value, as: union, reference, scope, spelling, omitsTag: omitsTag)
      case .binaryAlias(let type): try write(value, as: type, scope, spelling)
      default: preconditionFailure("the checker wraps JSON types and enums")
      }
      if let limit = layout.sizeLimit, spelling.damage == nil {
        try expectSize(atMost: limit, since: start)
      }
    }
  }

  private mutating func write(
    _ elements: [JSONValue], as list: BinaryList, _ scope: Scope, _ spelling: Spelling
  )
    throws(EncodeError)
  {
    let endingCases = list.endingCases
    guard !elements.dropLast().contains(where: { $0.caseName.map(endingCases.contains) ?? false })
    else { throw .onlyLastElement() }
    var sentinel: UInt8?
    switch list.end {
    case .counted(let operand):
      let count = try scope.integer(operand).requiredLength()
      guard elements.count == count else {
        throw .wrongLength(elements.count, "element", count...count)
      }
    case .prefixed(let prefix):
      write(
        try prefix.integer.raw(for: .integer(elements.count)), prefix.integer, prefix.storage,
        spelling)
    case .sentinel(let byte): sentinel = byte
    case .limit, .field: break
    }
    try self.list(elements, avoiding: sentinel ?? list.filler) {
      output, element throws(EncodeError) in
      try output.write(element, as: list.element, scope, spelling)
    }
    if let sentinel { byte(sentinel) }
  }

  private mutating func write(
    _ value: JSONValue, as inner: BinaryType, in framing: Framing, _ scope: Scope,
    _ spelling: Spelling, omitsTag: Bool
  )
    throws(EncodeError)
  {
    let place = offset
    if case .prefixed(let prefix) = framing { zeros(count: prefix.storage.extent.minimum) }
    let start = offset
    try write(value, as: inner, scope, spelling, omitsTag: omitsTag)
    switch framing {
    case .sized(let size, nil): try expectSize(scope.integer(size).requiredLength(), since: start)
    case .sized(let size, let pad?):
      if inner.trimsPadding { try expectText(since: start, survivesPadding: pad) }
      try self.pad(to: scope.integer(size).requiredLength(), since: start, with: pad)
    case .prefixed(let prefix):
      patch(
        try prefix.integer.raw(for: .integer(offset - start)), prefix.integer, prefix.storage,
        spelling,
        at: place)
    case .terminated(let terminator): try terminate(with: terminator, since: start)
    }
  }

  private mutating func write(
    _ value: JSONValue, as union: BinaryUnion, _ reference: TypeReference, _ scope: Scope,
    _ spelling: Spelling,
    omitsTag: Bool
  )
    throws(EncodeError)
  {
    let (index, payload) = try value.asCase(of: reference)
    let (match, start) = (union.cases[index], offset)
    if case .tag(let prefix) = union.selection, !omitsTag {
      write(try value.tag(in: reference), prefix.integer, prefix.storage, spelling)
    }
    do {
      try write(payload, as: match.body, scope, spelling)
      if case .ordered(let selector) = union.selection {
        try selector.verify(index, in: self, since: start)
      }
    } catch {
      throw error.within(key: match.name)
    }
  }

  mutating func write(
    _ raw: WideInteger, _ integer: IntegerType, _ storage: IntegerStorage, _ spelling: Spelling
  ) {
    let start = offset
    zeros(count: storage.extent.minimum)
    patch(raw, integer, storage, spelling, at: start)
  }

  /// Fills in an integer for which zeros were left.
  /// - Returns: How many bytes it had to insert.
  @discardableResult
  mutating func patch(
    _ raw: WideInteger, _ integer: IntegerType, _ storage: IntegerStorage, _ spelling: Spelling,
    at offset: Int,
    group: BitGroup? = nil
  )
    -> Int
  {
    if let wrong = spelling.damage?.integer(raw, integer, storage) {
      return patch(wrong, IntegerType(integer.kind), storage, [], at: offset, group: group)
    }
    let signed = Int64(bitPattern: raw.bitPattern)
    let bits = integer.bits(of: raw)
    switch storage {
    case .varint(let format):
      let inserted =
        integer.kind.isSigned
        ? patch(signed, at: offset, format) : patch(bits, at: offset, format)
      if let count = spelling.damage?.padding(of: inserted + 1, format) {
        return inserted + pad(varint: offset...offset + inserted, format, count: count)
      }
      guard spelling.contains(.paddedVarints), !format.isMinimal else { return inserted }
      return inserted + pad(varint: offset...offset + inserted, format)
    case .bytes(let count, let order): patch(bits, at: offset, byteCount: count, order)
    case .bits(let shift):
      var word: UInt64 = 0
      word.setBitField(bits, shift: shift, width: integer.kind.bits)
      patch(word, at: offset, byteCount: group?.byteCount ?? 0, group?.order ?? .little)
    }
    return 0
  }
}

extension JSONValue {
  /// The tag of a binary union's value: its case's only one, or the one that it holds.
  func tag(in reference: TypeReference) throws(EncodeError) -> WideInteger {
    let (index, payload) = try asCase(of: reference)
    guard let match = reference.layout.binaryUnion?.cases[index] else { return 0 }
    if let only = match.tags.onlyValue { return only }
    guard let tag = payload["tag"].flatMap(WideInteger.init), match.tags.contains(tag) else {
      throw EncodeError.outOfRange(payload["tag"]?.phrase ?? "nothing", allowed: "\(match.tags)")
        .within("tag").within(key: match.name)
    }
    return tag
  }
}

extension Scalar {
  package func raw(for value: JSONValue) throws(EncodeError) -> WideInteger {
    switch self {
    case .bool: return try value.asBool() ? 1 : 0
    case .integer(let integer): return try integer.raw(for: value)
    case .enumeration(let reference, let integer):
      let cases = reference.layout.enumeration?.cases ?? []
      guard let unknown = value[Shape.unknownKey], value.caseName != nil,
        reference.layout.enumeration?.isOpen == true
      else {
        return try integer.raw(for: cases[value.asCase(of: reference).index].raw.json)
      }
      let raw = try integer.raw(for: unknown)
      guard !cases.contains(where: { $0.raw == raw }) else { throw .readsAsAnotherCase() }
      return raw
    }
  }
}
