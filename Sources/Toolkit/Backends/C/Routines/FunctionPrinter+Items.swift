import WirejigCompiler
import WirejigCore

/// The primitives that write JSON, CBOR and protobuf.
extension FunctionPrinter {
  func writeDocument(_ syntax: TextSyntax, _ body: () -> Void) {
    let outer = medium
    medium = Medium(syntax)
    switch syntax.kind {
    case .json, .cbor, .word: body()
    case .protobuf(let table, let message):
      run(
        call(
          "wj_protobuf_start", variable("wj_field", "root").address,
          tables.fields(of: message, in: table)))
      body()
    case .form(let names), .envelope(let names):
      let start = variable("const size_t", "start", call("wj_offset"))
      body()
      run(
        call(
          syntax.kind == .form(lists: names) ? "wj_write_form" : "wj_write_envelope",
          tables.names(names.map { [$0] }), start))
    }
    medium = outer
  }

  /// A routine has one object open at a time, and may open and close it in different blocks.
  func declareFrame(for body: [Statement]) {
    var opens = false
    for statement in body {
      statement.visit {
        opens = opens || $0.kind == .write(.beginObject) || $0.kind == .write(.beginElements)
      }
    }
    if opens { frame = newFrame() }
  }

  private func newFrame() -> String {
    medium == .json ? "" : variable(medium.primitive("frame"), "frame").address
  }

  func printItem(_ writing: Writing, _ statement: Statement) {
    var first: Value { value(statement.operands[0]) }
    func printBlock(in medium: Medium? = nil) {
      print(statement.blocks[0], yieldingTo: nil, under: statement.path, in: medium)
    }
    func putBytes(_ spelling: BytesSpelling) {
      put(spelling) { run(call("wj_put_bytes", first.text)) }
    }
    switch writing {
    case .beginObject: begin(frame, isObject: true)
    case .endObject: end(frame, isObject: true)
    case .beginElements: begin(frame, isObject: false)
    case .endElements: end(frame, isObject: false)
    case .member(let key, let constant) where medium == .protobuf:
      run(call("wj_protobuf_member", frame, Self.fieldNumber(ofKey: key)))
      constant.map(put)
    case .member(let key, let constant):
      let spelling = tables.bytes(medium.spelling(ofKey: key, constant))
      run(
        medium == .json ? call("wj_json_member", spelling) : call("wj_cbor_member", frame, spelling)
      )
    case .element(let constant):
      separate(in: frame)
      constant.map(put)
    case .unknownMembers(let declared) where medium == .protobuf:
      run(
        call(
          "wj_protobuf_put_kept", frame, first.text, tables.fieldNumbers(declared.keys.map(\.[0]))))
    case .unknownMembers(let declared):
      run(call("put_kept", in: frame, first.text, tables.names(declared.keys)))
    case .jsonConstant(let constant): put(constant)
    case .jsonBool: run(call(medium.primitive("put_bool"), first.text))
    case .jsonInteger: run(call(medium.primitive("put_whole"), first.asWhole))
    case .jsonFloat(let bits), .itemFloat(let bits):
      run(
        call(
          medium.primitive("put_float"), coerced(first, to: .float(bits: bits)).floatBits.text,
          "\(bits)"))
    case .jsonString:
      run(call(medium == .word ? "wj_put_text" : medium.primitive("put_text"), first.text))
    case .jsonBase64: putBytes(.base64)
    case .jsonHex(let isUpperCase): putBytes(isUpperCase ? .upperCaseHex : .hex)
    case .itemBytes: putBytes(.byteString)
    case .jsonDataURI: put(nil) { run(call("wj_spell_data_uri", first.text)) }
    case .jsonUUID(let isUpperCase):
      put(nil) { run(call("wj_spell_uuid", first.text, "\(isUpperCase)")) }
    case .jsonDate: put(nil) { run(call("wj_spell_date", first.text)) }
    case .jsonAny, .jsonObject:
      run(call(medium.primitive("put_any"), first.text, "\(writing == .jsonObject)"))
    case .jsonArray:
      let frame = newFrame()
      begin(frame, isObject: false)
      forEach(in: first) { item in
        separate(in: frame)
        print(statement, for: item)
      }
      end(frame, isObject: false)
    case .jsonMap(_, let keys):
      let frame = newFrame()
      begin(frame, isObject: medium != .protobuf)
      putEntries(statement, in: frame, besides: nil, keys: keys)
      end(frame, isObject: medium != .protobuf)
    case .otherMembers(_, let declared, let keys):
      putEntries(statement, in: frame, besides: declared, keys: keys)
    case .quoted:
      put(nil) {
        leave(unless: call("wj_deepen"))
        printBlock(in: .json)
        run(call("wj_rise"))
      }
    case .tagged(let number):
      leave(unless: call("wj_cbor_put_tag", WideInteger(number).cLiteral))
      printBlock()
      run(call("wj_rise"))
    case .embedded(let spelling):
      put(spelling) {
        let outer = variable("const wj_cursor", "outer", call("wj_begin_part"))
        if carries { run(call("wj_begin_carrying", variable("wj_carried", "carried").address)) }
        printBlock(in: .binary)
        run(call("wj_end_part", outer.address))
      }
    case .expectUnknown(let names):
      let found =
        "wj_find_text(\(tables.names(names)), \(first.text), \(names.ignoresCase ? "WJ_ANY_CASE" : "0"))"
      refuse(unless: Test(found, "==", "WJ_NONE"), "WJ_AMBIGUOUS_VALUE")
    case .expectJSONCase(let wanted, let selection):
      let (writer, written) = (cursor, variable("wj_cursor", "written").address)
      run("wj_open_value(\(written), \(call("wj_since", first.text)), \(medium.steps))")
      cursor = written
      let found = index(by: selection)
      cursor = writer
      refuse(unless: Test(found, "==", "\(wanted)"), "WJ_AMBIGUOUS_VALUE")
    default: preconditionFailure("it writes bytes")
    }
  }

  /// JSON needs no frame.
  private func call(_ job: String, in frame: String, _ arguments: String...) -> String {
    "\(medium.primitive(job))(\((([cursor, frame]).filter { !$0.isEmpty } + arguments).joined(separator: ", ")))"
  }

  private func begin(_ frame: String, isObject: Bool) {
    guard medium != .json else {
      return leave(unless: call("wj_json_begin", isObject ? "'{'" : "'['"))
    }
    leave(unless: call(medium == .protobuf && !isObject ? "begin_list" : "begin", in: frame))
  }

  private func end(_ frame: String, isObject: Bool) {
    switch medium {
    case .json: run(call("wj_json_end", isObject ? "'}'" : "']'"))
    case .cbor: run(call("wj_cbor_end", frame, isObject ? "WJ_MAJOR_MAP" : "WJ_MAJOR_ARRAY"))
    default: run(call(isObject ? "end" : "end_list", in: frame))
    }
  }

  private func separate(in frame: String) {
    if medium != .protobuf {
      run(medium == .json ? call("wj_json_separate") : "wj_cbor_separate(\(frame))")
    }
  }

  private func put(_ constant: JSONValue) {
    switch constant {
    case _ where medium != .protobuf:
      run(call("wj_put_bytes", tables.bytes(medium.spelling(of: constant))))
    case .bool(let truth): run(call("wj_protobuf_put_bool", "\(truth)"))
    case .string(let text): run(call("wj_protobuf_put_text", "(wj_text)\(tables.text(text))"))
    case .number(let number):
      run(
        WideInteger(constant).map { call("wj_protobuf_put_whole", Value($0).asWhole) }
          ?? call("wj_protobuf_put_float", number.double.bitPattern.hex, "64"))
    default: break
    }
  }

  /// Makes one string of what `content` writes.
  /// - Parameter spelling: Nil if that is text already.
  private func put(_ spelling: BytesSpelling?, _ content: () -> Void) {
    let start = variable("const size_t", "start", call("wj_offset"))
    content()
    if spelling == .base64 { run(call("wj_encode_base64", start)) }
    if spelling == .hex || spelling == .upperCaseHex {
      run(call("wj_encode_hex", "\(spelling == .upperCaseHex)", start))
    }
    if medium != .word {
      run(call(medium.primitive(spelling == .byteString ? "wrap_bytes" : "wrap_text"), start))
    }
  }

  private func putEntries(
    _ statement: Statement, in frame: String, besides declared: KeyTable?, keys: TextPattern?
  ) {
    let map = value(statement.operands[0])
    run(
      call(
        "wj_expect_unique_keys", map.text, map.safeCount, "sizeof(\(catalog.spelling(map.element)))"
      ))
    forEach(in: map) { entry in
      let key = entry.text.member("key")
      if let declared {
        refuse(
          unless: Test("wj_find_text(\(tables.names(declared.keys)), \(key), 0)", "==", "WJ_NONE"),
          "WJ_DUPLICATE_KEY")
      }
      if let keys { run(call("wj_verify_text", tables.pattern(keys), key, call("wj_offset"))) }
      run(call("put_key", in: frame, key))
      print(statement, for: Value(at: entry.text.member("value"), entry.element))
      if medium == .protobuf { run(call("end_entry", in: frame)) }
    }
  }
}
