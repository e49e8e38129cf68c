import WirejigCompiler
import WirejigCore

/// Follows the steps of one binary struct through its bytes.
struct StructReading {
  private let structure: BinaryStruct
  private let caseTag: WideInteger?
  private let startsWithTag: Bool
  private var scope: Scope
  private var value = JSONObject()
  private var marks: [Int] = []
  /// What each derived field that was present holds, and for a size or count, the length it states.
  private var raws: [Int: WideInteger] = [:]
  private var lengths: [Int: Int] = [:]
  private var limits: [ByteReader.Limit] = []

  init(_ structure: BinaryStruct, _ scope: Scope, caseTag: WideInteger?, startsWithTag: Bool) {
    self.structure = structure
    self.scope = scope
    self.caseTag = caseTag
    self.startsWithTag = startsWithTag
  }

  mutating func run(_ decoder: inout Decoder, _ input: inout ByteReader) throws(DecodeError)
    -> JSONValue
  {
    decoder.printer?.openObject(isSecret: decoder.isInSecret)
    for step in structure.steps {
      switch step {
      case .mark: marks.append(input.offset)
      case .field(let field):
        guard scope.holds(field.condition) else { continue }
        if field.isOptional, input.isAtEnd {
          if let fallback = field.defaultValue { keep(implied: fallback, as: field, decoder) }
          continue
        }
        try read(field, &decoder, &input)
      case .bits(let group):
        guard scope.holds(group.condition) else { continue }
        let bits: UInt64
        do { bits = try input.integer(UInt64.self, byteCount: group.byteCount, group.order) } catch
        {
          throw error.within(path: group.pathStep)
        }
        for field in group.fields { try read(field, &decoder, &input, groupBits: bits) }
      case .enter(let region):
        do { limits.append(try enter(region, &input)) } catch {
          throw error.within(path: region.first)
        }
      case .leave(let region):
        do { try input.widen(to: limits.removeLast()) } catch {
          throw error.within(path: region.last)
        }
      case .verify(let field):
        do { try verify(field, input) } catch { throw error.within(path: field.pathStep) }
        if case .checksum = field.role, raws[field.id] != nil {
          decoder.trace?.evidence.add(Double(field.integer.kind.bits), for: .checksum)
        }
      case .rule(let rule, let field):
        guard !scope.holds(rule.condition) else { continue }
        throw DecodeError.brokenRule(rule.text, at: marks[field?.mark ?? 0]).within(
          path: field?.name ?? "")
      case .endOfOptionals: break
      }
    }
    if structure.ignoresTrailingBytes { decoder.ignoreRest(of: &input) }
    decoder.printer?.closeObject()
    return .object(value)
  }

  private mutating func read(
    _ field: BinaryField, _ decoder: inout Decoder, _ input: inout ByteReader, groupBits: UInt64 = 0
  )
    throws(DecodeError)
  {
    try decoder.within(field.pathStep, notes: field.notes) { decoder throws(DecodeError) in
      let (start, secret) = (marks[field.mark], decoder.enterSecret(if: field.notes))
      let outer = decoder.inspect(field.name, by: structure.inspections)
      defer {
        decoder.inspection = outer
        decoder.leaveSecret(secret, from: start, to: input.offset)
      }
      if case .value = field.role { decoder.printer?.key(field.name) }
      decoder.trace?.meet(field.name)
      var bits: (range: Range<Int>, word: UInt64)?
      if case .bits(let shift) = field.storage {
        bits = (shift..<shift + field.integer.kind.bits, groupBits)
      }
      switch field.role {
      case .caseTag: keep(implied: caseTag?.json ?? .null, as: field, decoder)
      case .value where bits == nil:
        var steering = Decoder.Steering()
        if case .list(let list) = field.type, case .field(let id) = list.end {
          steering.count = lengths[id]
        }
        if let id = field.tagField, let raw = raws[id] {
          steering.tag = (raw, marks[structure.fields[id].mark])
        }
        keep(try decoder.read(field.type, from: &input, scope, steering), as: field)
      case .value, .flag:
        guard case .scalar(let scalar, let storage) = field.type else { return }
        let value = try decoder.value(
          of: input.raw(scalar.integer, storage, group: (groupBits, start)), as: scalar, at: start)
        if field.isValue {
          decoder.leaf(value, at: start..<input.offset, bits: bits)
        } else {
          decoder.note(value, .derived, at: start..<input.offset, bits: bits)
        }
        keep(value, as: field)
      case .reserved:
        try input.skip(field.type.extent.minimum)
        decoder.passReserved(in: input, from: start, bits: bits)
      case .padding(let padding):
        try padding.isAlignment
          ? input.skipPadding(toMultipleOf: padding.size, since: marks[0])
          : input.skipPadding(to: padding.size, since: marks[0])
        decoder.expect(padding.byte, in: input, from: start, as: "the padding")
        decoder.note(
          .null, .ignored, at: start..<input.offset, path: field.name == "_" ? "(padding)" : "")
      case .constantBytes(let bytes):
        try input.expect(bytes)
        decoder.trace?.evidence.add(Double(8 * bytes.count), for: .constant)
        decoder.note(
          bytes.allSatisfy { (0x20..<0x7F).contains($0) }
            ? .string(String(decoding: bytes, as: UTF8.self)) : JSONValue(hex: bytes), .derived,
          at: start..<input.offset,
          path: field.name == "_" ? "(constant)" : "")
      case .constant, .size, .count, .checksum, .tag:
        try keep(
          input.raw(field.integer, field.storage, group: (groupBits, start)), derived: field,
          at: start)
        // A tag that is part of a byte is read again by its case, and has been noted.
        guard !startsWithTag || field.id != 0 else { return }
        note(derived: field, at: start..<input.offset, bits: bits, &decoder)
      }
    }
  }

  private func note(
    derived field: BinaryField, at bytes: Range<Int>, bits: (range: Range<Int>, word: UInt64)?,
    _ decoder: inout Decoder
  ) {
    var content = FieldSpan.Content.typed
    switch field.role {
    case .constant:
      decoder.trace?.evidence.add(Double(bits?.range.count ?? 8 * bytes.count), for: .constant)
    case .size, .count:
      content = .length
      decoder.trace?.evidence.addLength(in: field.storage)
    case .checksum: content = .checksum
    case .value, .caseTag, .reserved, .constantBytes, .tag, .flag, .padding: break
    }
    decoder.note(
      raws[field.id]?.json ?? .null, .derived, at: bytes, bits: bits,
      path: field.name == "_" ? field.role.placeholder : "", content: content)
  }

  /// For a value that has no bytes of its own.
  private mutating func keep(implied value: JSONValue, as field: BinaryField, _ decoder: Decoder) {
    decoder.printer?.key(field.name)
    decoder.printer?.leaf(value, at: 0..<0, isSecret: decoder.isInSecret)
    keep(value, as: field)
  }

  private mutating func keep(_ fieldValue: JSONValue, as field: BinaryField) {
    scope.values[field.name] = fieldValue
    if field.isValue { value.append(field.name, fieldValue) }
  }

  private mutating func keep(_ raw: WideInteger, derived field: BinaryField, at offset: Int)
    throws(DecodeError)
  {
    raws[field.id] = raw
    switch field.role {
    case .constant(let constant) where raw != constant:
      throw raw.isNegative || constant.isNegative
        ? .wrongConstant(
          Int64(bitPattern: raw.bitPattern), expected: Int64(bitPattern: constant.bitPattern),
          at: offset)
        : .wrongConstant(raw.magnitude, expected: constant.magnitude, at: offset)
    case .size(_, let measure), .count(_, let measure):
      try field.integer.check(raw, at: offset)
      lengths[field.id] = try measure.length(statedBy: raw, at: offset)
    case .value, .caseTag, .reserved, .constant, .constantBytes, .checksum, .tag, .flag, .padding:
      break
    }
  }

  private func enter(_ region: Region, _ input: inout ByteReader) throws(DecodeError)
    -> ByteReader.Limit
  {
    switch region.bound {
    case .measured(let id, let mark):
      try input.narrow(toCount: lengths[id] ?? 0, from: mark.map { marks[$0] } ?? input.offset)
    case .trailer(_, let branch) where !scope.holds(branch):
      try input.narrow(leaving: input.remaining)
    case .trailer(let parts, _):
      try input.narrow(leaving: parts.filter { scope.holds($0.condition) }.map(\.size).reduce(0, +))
    }
  }

  private func verify(_ field: BinaryField, _ input: ByteReader) throws(DecodeError) {
    guard let raw = raws[field.id] else { return }
    let (offset, stated) = (marks[field.mark], lengths[field.id] ?? 0)
    let actual: Int
    switch field.role {
    case .checksum(let span, let checksum):
      let bytes = input.bytes(from: marks[span.lowerBound], to: marks[span.upperBound])
      do { return try checksum.verify(raw.magnitude, of: bytes, at: offset) } catch {
        guard let hint = checksum.hint(for: raw.magnitude, of: bytes, in: field.storage) else {
          throw error
        }
        throw DecodeError(
          error.code, at: offset, expected: error.expected, found: error.found,
          message: "\(error.message); \(hint)")
      }
    case .size(let span, _): actual = marks[span.upperBound] - marks[span.lowerBound]
    case .count(let id, _): actual = scope.values[structure.fields[id].name]?.elementCount ?? 0
    case .value, .caseTag, .reserved, .constant, .constantBytes, .tag, .flag, .padding: return
    }
    guard actual == stated else {
      throw .lengthMismatch(stated: stated, actual: actual, at: offset)
    }
  }
}

extension Decoder {
  fileprivate mutating func passReserved(
    in input: ByteReader, from start: Int, bits: (range: Range<Int>, word: UInt64)?
  ) {
    note(.null, .ignored, at: start..<input.offset, bits: bits, path: "(reserved)")
    guard let (range, word) = bits else {
      let bytes = input.bytes(from: start, to: input.offset)
      trace?.evidence.addReserved(width: 8 * bytes.count, isZero: bytes.allSatisfy { $0 == 0 })
      return expect(0, in: input, from: start, as: "the reserved bytes")
    }
    let held = word.bitField(UInt64.self, shift: range.lowerBound, width: range.count)
    trace?.evidence.addReserved(width: range.count, isZero: held == 0)
    guard held != 0, scrutiny.checksFilling else { return }
    let name =
      range.count == 1
      ? "bit \(range.lowerBound)" : "bits \(range.upperBound - 1)-\(range.lowerBound)"
    warn(
      DecodeError(
        .reservedInUse, at: start, expected: "0 in the reserved \(name)", found: "\(held)"))
  }
}

extension BinaryField.Role {
  /// What a span calls a derived field that has no name.
  fileprivate var placeholder: String {
    switch self {
    case .size: "(size)"
    case .count: "(count)"
    case .checksum: "(checksum)"
    case .tag: "(tag)"
    default: "(constant)"
    }
  }
}
