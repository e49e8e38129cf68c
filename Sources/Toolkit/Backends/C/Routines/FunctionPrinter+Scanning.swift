import WirejigCompiler
import WirejigCore

/// The primitives that read JSON, CBOR and protobuf.
extension FunctionPrinter {
  var startOfValue: String { call(medium == .json ? "wj_json_start" : "wj_offset") }

  func print(_ scanning: Scanning, _ statement: Statement) {
    var first: Value { value(statement.operands[0]) }
    func give(_ value: Value) { self.give(value, to: statement.result) }
    func give(_ primitive: String, _ type: String) { give(Value(call(primitive), .runtime(type))) }
    func giveBytes(
      _ primitive: String, _ length: ClosedRange<Int>, _ type: String = "wj_bytes",
      size: String = "size"
    ) {
      guard length != anyLength else { return give(primitive, type) }
      let start = variable("const size_t", "start", startOfValue)
      let bytes = variable("const \(type)", statement.result?.name ?? "", call(primitive))
      refuse(unless: test(bytes.member(size), isIn: length), "WJ_OUT_OF_RANGE", atOffset: start)
      give(Value(bytes, .runtime(type)))
    }
    func giveIndex(_ text: String) {
      give(.size(text))
      leaveAfterFault()
    }
    func printBlock(_ place: Value?, in medium: Medium? = nil) {
      print(statement.blocks[0], yieldingTo: place, under: statement.path, in: medium)
    }
    switch scanning {
    case .bool: give(Value(call("wj_scan_bool"), .bool))
    case .spelledBool(let yes, let no):
      give(Value(call("wj_scan_spelled_bool", tables.names([[yes], [no]])), .bool))
    case .integer(let kind, _):
      let text = call(kind.isSigned ? "wj_scan_signed" : "wj_scan_unsigned", "\(kind.bits)")
      give(Value(text, .integer(kind.isSigned ? .int64 : .uint64), within: kind.range))
    case .float(let bits): give(Value(call(medium.primitive("f\(bits)")), .float(bits: bits)))
    case .string: give("wj_scan_text", "wj_text")
    case .token: give("wj_scan_token", "wj_token")
    case .base64(let length): giveBytes("wj_scan_base64", length)
    case .hex(let length): giveBytes("wj_scan_hex", length)
    case .byteString(let length): giveBytes(medium.primitive("bytes"), length)
    case .dataURI(let length):
      giveBytes("wj_scan_data_uri", length, "wj_data_uri", size: "data.size")
    case .uuid: give("wj_scan_uuid", "wj_uuid")
    case .date: give("wj_scan_date", "wj_date")
    case .any: give("wj_scan_any", "wj_any")
    case .object: give("wj_scan_object", "wj_any")
    case .skip: run(call("wj_skip_value"))
    case .expect(let constant): run(call("wj_expect_constant", tables.constant(constant)))
    case .expectSize(let limit):
      run(call(medium == .json ? "wj_json_expect_size" : "wj_expect_size", size(limit), first.text))
    case .verifyText(let pattern):
      run(call("wj_verify_token", tables.pattern(pattern), first.text.address))
    case .index(let names):
      giveIndex(call("wj_index_of", tables.names(names), first.text.address, names.cOptions))
    case .select(let selection): giveIndex(index(by: selection))
    case .array(let length): printArray(statement, length)
    case .map(let length, let keys): printMap(statement, length, keys: keys)
    case .otherMembers(let declared, let keys):
      printOtherMembers(statement, besides: declared, keys: keys)
    case .quoted(let allowsSpace):
      let (place, inner) = (place(of: statement), variable("wj_cursor", "quoted").address)
      let start = variable(
        "const size_t", "start", call("wj_enter_quoted", inner, "\(allowsSpace)"))
      catching(on: inner) { printBlock(place, in: .json) }
      leave(unless: call("wj_leave_quoted", inner, start))
    case .tagged(let number):
      let place = place(of: statement)
      leave(unless: call("wj_cbor_enter_tag", WideInteger(number).cLiteral))
      printBlock(place)
      run(call("wj_rise"))
    case .onlyMember:
      let place = place(of: statement)
      let object =
        medium == .protobuf
        ? variable("wj_message", "message")
        : variable("wj_nest", "object", call("wj_begin_only_member"))
      if medium == .protobuf { run(call("wj_begin_case", object.address)) }
      leaveAfterFault()
      printBlock(place)
      run(call(medium == .protobuf ? "wj_end_case" : "wj_end_only_member", object.address))
    case .embedded(let spelling):
      let (place, start) = (place(of: statement), variable("const size_t", "start", startOfValue))
      let primitive =
        spelling == .byteString
        ? medium.primitive("bytes") : spelling == .base64 ? "wj_scan_base64" : "wj_scan_hex"
      let (bytes, inner) = (
        variable("const wj_bytes", "bytes", call(primitive)),
        variable("wj_cursor", "embedded").address
      )
      run(call("wj_enter_embedded", inner, bytes))
      if carries {
        run("wj_begin_carrying(\(inner), \(variable("wj_carried", "carried").address))")
      }
      catching(on: inner) { printBlock(place, in: .binary) }
      leave(unless: call("wj_leave_embedded", inner, start))
    }
  }

  /// The call that tells the case of the value ahead.
  func index(by selection: CaseSelection) -> String {
    switch selection {
    case .tagKey(let key, let others, let names):
      let isNumber = if case .number? = names.spellings.first?.first { true } else { false }
      return call(
        isNumber ? "wj_select_by_number" : "wj_select_by_tag", tables.names([[key] + others]),
        tables.names(names), names.cOptions)
    case .onlyKey(let names):
      return medium == .protobuf
        ? call("wj_select_by_field", tables.names(names))
        : call("wj_select_by_key", tables.names(names), names.cOptions)
    case .shapes(let shapes): return call("wj_select_by_shape", tables.shapes(shapes))
    }
  }

  private func printArray(_ statement: Statement, _ length: ClosedRange<Int>) {
    guard let list = place(of: statement) else { return }
    let array =
      medium == .protobuf
      ? variable("wj_sequence", "list") : variable("wj_nest", "array", call("wj_begin_array"))
    if medium == .protobuf { run(call("wj_begin_repeated", array.address)) }
    fill(
      list, while: call(medium == .protobuf ? "wj_next_repeated" : "wj_next_element", array.address)
    ) { [self] item in
      print(statement.blocks[0], yieldingTo: item, under: statement.path)
    }
    refuse(
      unless: test(list.count, isIn: length), "WJ_OUT_OF_RANGE", atOffset: array.member("start"))
    endList(list)
  }

  private func printMap(_ statement: Statement, _ length: ClosedRange<Int>, keys: TextPattern?) {
    guard let map = place(of: statement) else { return }
    let isProtobuf = medium == .protobuf
    let members = variable(isProtobuf ? "wj_sequence" : "wj_members", "members")
    run(
      isProtobuf
        ? call("wj_begin_entries", members.address)
        : call("wj_begin_object", members.address, "NULL"))
    fill(map, while: call(isProtobuf ? "wj_next_entry" : "wj_next_key", members.address)) {
      [self] item in
      printEntry(statement, item, key: members.member("key"), matching: keys)
    }
    refuse(
      unless: test(map.count, isIn: length), "WJ_OUT_OF_RANGE",
      atOffset: members.member(isProtobuf ? "start" : "nest.start"))
    endList(map)
  }

  private func printOtherMembers(
    _ statement: Statement, besides declared: KeyTable, keys: TextPattern?
  ) {
    guard let map = place(of: statement) else { return }
    let (again, members) = (
      variable("wj_cursor", "again").address, variable("wj_members", "others")
    )
    run(call("wj_reread", again, size(statement.operands[0])))
    catching(on: again) {
      run(call("wj_begin_object", members.address, tables.names(declared.keys)))
      fill(map, while: call("wj_next_other_key", members.address)) { [self] item in
        printEntry(statement, item, key: members.member("key"), matching: keys)
      }
    }
    leave(unless: call("wj_end_rereading", again))
    markPresent(map)
  }

  private func printEntry(
    _ statement: Statement, _ entry: Value, key: String, matching pattern: TextPattern?
  ) {
    if let pattern { run(call("wj_verify_token", tables.pattern(pattern), key.address)) }
    code.line("\(entry.text.member("key")) = \(call("wj_keep", key.address));")
    print(
      statement.blocks[0], yieldingTo: Value(at: entry.text.member("value"), entry.element),
      under: statement.path)
  }
}
