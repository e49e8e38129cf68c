import WirejigCompiler
import WirejigCore

/// The primitives that read bytes.
extension FunctionPrinter {
  func print(_ reading: Reading, _ statement: Statement) {
    let operands = statement.operands
    var first: String { size(operands[0]) }
    func give(_ value: Value) { self.give(value, to: statement.result) }
    func give(_ text: String, _ type: String) { give(Value(text, .runtime(type))) }
    func give(bits text: String, _ kind: IntegerKind) {
      give(
        Value(
          kind.isSigned ? "(int64_t)\(text)" : text, .integer(kind.isSigned ? .int64 : .uint64),
          within: kind.range))
    }
    switch reading {
    case .integer(let kind, .bytes(let count, let order)):
      give(kind.isSigned ? word(count, order).signed(width: 8 * count) : word(count, order))
    case .integer(let kind, .varint(let format)):
      let bits = call(
        "wj_get_varint", "\(format.bits)", format.order.cLiteral, "\(format.isMinimal)")
      give(
        Value(
          kind.isSigned ? "wj_from_zigzag(\(bits))" : bits,
          .integer(kind.isSigned ? .int64 : .uint64), within: kind.range.machineKind.range))
    case .integer: preconditionFailure("the planner reads this by other primitives")
    case .bits(let kind, let order):
      let bits = call(kind.isSigned ? "wj_get_signed_bits" : "wj_get_bits", first, order.cLiteral)
      give(Value(bits, .integer(kind.isSigned ? .int64 : .uint64), within: kind.range))
    case .digits(let kind, let digits, _):
      let held = kind.range.machineKind
      give(
        bits: call("wj_get_digits", tables.digits(digits), "\(held.bits)", "\(held.isSigned)"), held
      )
    case .peekByte: give(Value(call("wj_peek"), .integer(IntegerKind(bits: 8, isSigned: false))))
    case .float(let bits, let order):
      give(Value("wj_f\(bits)_of(\(word(bits / 8, order).text))", .float(bits: bits)))
    case .medicalFloat(let bits, let order):
      give("wj_from_medical(\(word(bits / 8, order).text), \(bits))", "wj_medical_float")
    case .uuid(let order): give(call("wj_get_uuid", order.cLiteral), "wj_uuid")
    case .address(let order): give(call("wj_get_address", order.cLiteral), "wj_address")
    case .text: give(call("wj_get_text"), "wj_text")
    case .rest: give(call("wj_get_rest"), "wj_bytes")
    case .skip: run(call("wj_skip", first))
    case .skipPadding(let size, let isAlignment):
      run(call(isAlignment ? "wj_skip_alignment" : "wj_skip_padding", self.size(size), first))
    case .expect(let bytes): run(call("wj_expect", tables.bytes(bytes)))
    case .separator(let bytes): run(call("wj_expect_separator", tables.bytes(bytes)))
    case .skipFiller(let byte): run(call("wj_skip_filler", byte.hex))
    case .marker(let marker):
      let isThere = variable("const bool", "is missing", matches(marker, call("wj_ahead")).yes)
      if !marker.bytes.isEmpty {
        code.control("if (\(isThere))") { run(call("wj_skip", "\(marker.bytes.count)")) }
      }
      give(Value(isThere, .bool))
    case .expectRest(let length):
      refuse(unless: test(call("wj_remaining"), isIn: length), "WJ_OUT_OF_RANGE")
    case .expectSize(let limit): run(call("wj_expect_size", size(limit), first))
    case .verifyText(let pattern):
      run(
        call("wj_verify_text", tables.pattern(pattern), value(operands[0]).text, size(operands[1])))
    case .verifyChecksum(let checksum, _):
      let right = value(
        of: checksum, over: operands.dropFirst(2).map { text(value($0), as: .bytes) })
      refuse(unless: value(operands[0]).compared(.equal, right), "WJ_BAD_CHECKSUM", at: operands[1])
    case .select(let selector):
      let index = variable(
        "const size_t", "case index", "\(tables.selector(selector))(\(call("wj_ahead")))")
      refuse(unless: Test(index, "!=", "WJ_NONE"), "WJ_UNKNOWN_VALUE")
      give(.size(index))
    case .narrow:
      give(
        operands.count > 1
          ? call("wj_narrow_from", first, size(operands[1])) : call("wj_narrow", first), "wj_limit")
    case .narrowLeaving: give(call("wj_narrow_leaving", first), "wj_limit")
    case .narrowBefore(let terminator, let escape):
      give(call("wj_narrow_before", tables.bytes(terminator), escape?.hex ?? "-1"), "wj_limit")
    case .narrowUpTo(let stop): give(call("wj_narrow_up_to", tables.bytes(stop)), "wj_limit")
    case .narrowTrimming(let pad): give(call("wj_narrow_trimming", pad.hex), "wj_limit")
    case .narrowToWholeElements(let filler):
      give(call("wj_narrow_leaving", sizeOfCutElement(statement, filler: filler)), "wj_limit")
    case .widen: run(call("wj_widen", value(operands[0]).text))
    case .list(let bound, let filler): printList(statement, until: bound, filler: filler)
    case .numbers(let integer, let count, let order):
      printNumbers(statement, integer, byteCount: count, order)
    case .document(let syntax):
      let place = place(of: statement)
      readDocument(syntax) { print(statement.blocks[0], yieldingTo: place, under: statement.path) }
    case .coded(let coding): printCoded(statement, coding)
    }
  }

  func size(_ constant: Int) -> String { Value(WideInteger(constant)).asSize }

  func test(_ count: String, isIn length: ClosedRange<Int>) -> Test {
    Value.size(count).isIn(
      IntegerSet([WideInteger(length.lowerBound)...WideInteger(length.upperBound)]))
  }

  /// Reads an unsigned integer.
  func word(_ count: Int, _ order: ByteOrder) -> Value {
    let range = IntegerKind(bits: 8 * count, isSigned: false).range
    guard count <= 4 else {
      return Value(
        call("wj_get_long", "\(count)", order.cLiteral), .integer(.uint64), within: range)
    }
    let text =
      count == 3
      ? call("wj_get_\(order.suffix)", "3")
      : call("wj_get_u\(8 * count)\(count == 1 ? "" : order.suffix)")
    return Value(text, .integer(.uint32), within: range)
  }

  func matches(_ marker: Marker, _ bytes: String) -> Test {
    switch marker.match {
    case .start: Test("wj_starts_with(\(bytes), \(tables.bytes(marker.bytes)))")
    case .whole: Test("wj_same_bytes(\(bytes), \(tables.bytes(marker.bytes)))")
    case .notANumber(let order):
      Test("wj_starts_with_nan(\(bytes), \(marker.bytes.count), \(order.cLiteral))")
    }
  }

  private func printCoded(_ statement: Statement, _ coding: Coding) {
    let (place, (name, parameters)) = (place(of: statement), tables.coding(coding))
    let content = variable("wj_cursor", "content").address
    if statement.readsOneNumber {
      let scratch = newName("scratch")
      code.line("uint8_t \(scratch)[WJ_SCRATCH_SIZE];")
      run(call("wj_enter_scratch", content, "wj_decode_\(name)", parameters, scratch))
    } else {
      run(call("wj_enter_coded", content, "wj_decode_\(name)", parameters))
    }
    catching(on: content) { print(statement.blocks[0], yieldingTo: place, under: statement.path) }
    leave(unless: call("wj_leave_coded", content, "wj_decode_\(name)", parameters))
  }

  /// Has `body` read all that is left in a syntax.
  func readDocument(_ syntax: TextSyntax, _ body: () -> Void) {
    let (outer, document) = (medium, variable("wj_cursor", "document").address)
    var leaving = call("wj_leave_document", document)
    medium = Medium(syntax)
    switch syntax.kind {
    case .json, .cbor, .word: run(call("wj_enter_document", document, medium.steps))
    case .protobuf(let table, let message):
      run(
        call(
          "wj_enter_protobuf", document, variable("wj_protobuf_root", "root").address,
          tables.fields(of: message, in: table)))
      leaving = call("wj_leave_protobuf", document)
    case .form(let names), .envelope(let names):
      let way =
        "wj_transcribe_\(syntax.kind == .form(lists: names) ? "form" : "envelope"), \(tables.names(names.map { [$0] }))"
      let before = variable("const wj_attempt", "before", call("wj_begin_attempt"))
      run(call("wj_enter_transcript", document, way))
      leaving = call("wj_leave_transcript", document, way, before.address)
    }
    catching(on: document, body)
    if syntax == .json { run("wj_json_expect_end(\(document))") }
    leave(unless: leaving)
    medium = outer
  }
}
