import WirejigCompiler
import WirejigCore

/// The primitives that write bytes.
extension FunctionPrinter {
  func print(_ writing: Writing, _ statement: Statement) {
    let operands = statement.operands
    var first: Value { value(operands[0]) }
    var start: String { size(operands[operands.count - 1]) }
    switch writing {
    case .integer(let integer, let storage): put(first, integer, storage)
    case .bits(let integer, let order):
      let isSigned = integer.kind.isSigned && integer.code == .plain
      run(
        call(
          "wj_put_bits", bits(of: first, integer).cast(to: .uint64), "\(isSigned)", start,
          order.cLiteral))
    case .bitGroup(let count, let order, let parts):
      putWord(
        group(operands.map(value), parts.map { ($0.integer, $0.shift) }, byteCount: count), count,
        order)
    case .patch(let integer, let storage, let group):
      patch(first, integer, storage, in: group ?? storage, at: start, statement.result)
    case .float(let bits, let order):
      putWord(coerced(first, to: .float(bits: bits)).floatBits, bits / 8, order)
    case .medicalFloat(let bits, let order):
      putWord(Value(call("wj_medical", first.text, "\(bits)"), .integer(.uint32)), bits / 8, order)
    case .uuid(let order):
      run(call("wj_put_ordered", first.text.member("bytes"), "16", order.cLiteral))
    case .address(let order):
      run(call("wj_put_ordered", first.text.member("bytes"), "6", order.cLiteral))
    case .text: run(call("wj_put_text", first.text))
    case .bytes: run(call("wj_put_bytes", first.text))
    case .constant(let bytes):
      run(
        bytes.count == 1
          ? call("wj_put_u8", bytes[0].hex) : call("wj_put_bytes", tables.bytes(bytes)))
    case .zeros(let count) where (1...4).contains(count):
      putWord(Value(0 as WideInteger), count, type.schema.byteOrder ?? .big)
    case .zeros(let count): if count > 0 { run(call("wj_fill", "0", size(count))) }
    case .separator(let bytes): run(call("wj_put_separator", tables.bytes(bytes)))
    case .move(let count):
      give(.size(call("wj_move", first.asSize, start, "\(count)")), to: statement.result)
    case .removeByte: run(call("wj_remove", start, "1"))
    case .pad(let byte): run(call("wj_pad", first.asSize, start, byte.hex))
    case .align(let unit, let byte): run(call("wj_align", size(unit), start, byte.hex))
    case .terminate(let bytes, let escape):
      run(call("wj_terminate", tables.bytes(bytes), escape?.hex ?? "-1", start))
    case .expectNo(let stop): run(call("wj_expect_no", tables.bytes(stop), start))
    case .expectNoFiller(let byte): run(call("wj_expect_no_filler", byte.hex, start, "false"))
    case .expectOther(let marker):
      refuse(unless: matches(marker, call("wj_since", start)).negated, "WJ_AMBIGUOUS_VALUE")
    case .code(let coding): encode(coding, since: start)
    case .expectSize:
      refuse(unless: Test("\(call("wj_offset")) - \(start)", "==", first.asSize), "WJ_OUT_OF_RANGE")
    case .expectSizeAtMost(let limit): run(call("wj_expect_size", size(limit), start))
    case .expectSurvives(let pad): run(call("wj_expect_survives", pad.hex, start))
    case .expectBinaryCase(let index, let selector):
      refuse(
        unless: Test("\(tables.selector(selector))(\(call("wj_since", start)))", "==", "\(index)"),
        "WJ_AMBIGUOUS_VALUE")
    case .verifyText(let pattern):
      run(call("wj_verify_text", tables.pattern(pattern), first.text, call("wj_offset")))
    case .list(_, let mark):
      if carries { run(call("wj_begin_list", variable("wj_carried", "carried").address)) }
      forEach(in: first) { item in
        let start = mark.map { _ in variable("const size_t", "start", call("wj_offset")) }
        print(statement, for: item)
        if let mark, let start { run(call("wj_expect_no_filler", mark.hex, start, "true")) }
      }
      if carries { run(call("wj_end_list")) }
    case .document(let syntax):
      writeDocument(syntax) { print(statement.blocks[0], yieldingTo: nil, under: statement.path) }
    default: printItem(writing, statement)
    }
  }

  /// Some pairs of statements write more than they leave, which a buffer of the largest size could not take.
  /// - Returns: How many of the statements it has printed.
  func printTogether(_ statements: ArraySlice<Statement>) -> Int {
    guard let first = statements.first, let second = statements.dropFirst().first else { return 0 }
    switch (first.kind, second.kind) {
    case (.write(.float), .write(.code(let coding))):
      guard case .halfFloat(let order) = coding.kind else { return 0 }
      name(path: second.path)
      run(
        call(
          "wj_put_half", coerced(value(first.operands[0]), to: .float(bits: 32)).floatBits.text,
          order.cLiteral))
    case (.write(.integer(_, .digits(let digits))), .write(.move(let count))):
      let text = call(
        "wj_patch_digits", tables.digits(digits), value(first.operands[0]).asWhole,
        size(second.operands[1]), "\(count)")
      give(.size(text), to: second.result)
    default: return 0
    }
    return 2
  }

  private func bits(of raw: Value, _ integer: IntegerType) -> Value {
    let unsigned = IntegerKind(bits: integer.kind.bits, isSigned: false).range
    if let constant = raw.onlyValue, integer.code != .plain {
      return Value(WideInteger(integer.bits(of: constant)))
    }
    switch integer.code {
    case .plain: return raw
    case .bcd: return Value("wj_bcd(\(raw.cast(to: .uint64)))", .integer(.uint64), within: unsigned)
    case .signMagnitude:
      return Value(
        "wj_sign_magnitude(\(raw.cast(to: .int64)), \(integer.kind.bits))", .integer(.uint64),
        within: unsigned)
    }
  }

  private func putWord(_ bits: Value, _ count: Int, _ order: ByteOrder) {
    guard count <= 4 else {
      return run(call("wj_put_long", bits.cast(to: .uint64), "\(count)", order.cLiteral))
    }
    let word = bits.cast(to: .uint32)
    run(
      count == 3
        ? call("wj_put_\(order.suffix)", word, "3")
        : call("wj_put_u\(8 * count)\(count == 1 ? "" : order.suffix)", word))
  }

  private func varint(_ raw: Value, _ integer: IntegerType) -> String {
    integer.kind.isSigned ? "wj_zigzag(\(raw.cast(to: .int64)))" : raw.cast(to: .uint64)
  }

  private func put(_ raw: Value, _ integer: IntegerType, _ storage: IntegerStorage) {
    switch storage {
    case .bytes(let count, let order): putWord(bits(of: raw, integer), count, order)
    case .varint(let format):
      run(call("wj_put_varint", varint(raw, integer), format.order.cLiteral))
    case .digits(let digits): run(call("wj_put_digits", tables.digits(digits), raw.asWhole))
    default: preconditionFailure("the planner writes this by other primitives")
    }
  }

  /// Each part has been checked, so only a sign reaches past its bits.
  private func group(_ raws: [Value], _ parts: [(integer: IntegerType, shift: Int)], byteCount: Int)
    -> Value
  {
    let word: IntegerKind = byteCount <= 4 ? .uint32 : .uint64
    var (terms, constant) = ([String](), UInt64(0))
    for (raw, part) in zip(raws, parts) {
      let (bits, mask) = (bits(of: raw, part.integer), UInt64.max >> (64 - part.integer.kind.bits))
      if let known = bits.onlyValue {
        constant |= (known.bitPattern & mask) << part.shift
        continue
      }
      let own = bits.forced(to: word) + (part.integer.kind.isSigned ? " & \(mask.hex)u" : "")
      terms.append(part.shift == 0 ? own.grouped() : "\(own.grouped()) << \(part.shift)")
    }
    guard !terms.isEmpty else { return Value(WideInteger(constant)) }
    return Value(
      (terms + (constant == 0 ? [] : ["\(constant.hex)u"])).joined(separator: " | "), .integer(word)
    )
  }

  private func patch(
    _ raw: Value, _ integer: IntegerType, _ storage: IntegerStorage, in whole: IntegerStorage,
    at offset: String, _ inserted: Slot?
  ) {
    if case .varint(let format) = whole {
      return give(
        .size(call("wj_patch_varint", varint(raw, integer), offset, format.order.cLiteral)),
        to: inserted)
    }
    guard case .bytes(let count, let order) = whole else { return }
    var word = bits(of: raw, integer)
    if case .bits(let shift) = storage { word = group([raw], [(integer, shift)], byteCount: count) }
    run(call("wj_patch", word.cast(to: .uint64), offset, "\(count)", order.cLiteral))
    if inserted != nil { give(Value(0 as WideInteger), to: inserted) }
  }

  private func encode(_ coding: Coding, since start: String) {
    let (name, parameters) = tables.coding(coding)
    if case .hex(let isUpperCase) = coding.kind {
      return run(call("wj_encode_hex", "\(isUpperCase)", start))
    }
    run(
      parameters == "NULL"
        ? call("wj_encode_\(name)", start) : call("wj_encode_\(name)", parameters, start))
  }
}
