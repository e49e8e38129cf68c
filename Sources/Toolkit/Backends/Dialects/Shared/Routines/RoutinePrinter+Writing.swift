import WirejigCompiler
import WirejigCore

extension RoutinePrinter {
  func print(_ writing: Writing, _ statement: Statement, _ destination: Destination) {
    let operands = statement.operands
    var value: String { term(operands[0]).text }
    var start: String { size(operands[operands.count - 1]) }
    func run(_ callee: String, _ arguments: [String], on cursorType: String? = nil) {
      self.run(callee, arguments, statement, destination, on: cursorType)
    }
    let text: String
    switch writing {
    case .integer(let integer, let storage):
      text = put(bits(of: operands[0], integer), integer.kind, storage)
    case .bits(let integer, let order):
      let isSigned = dialect.bool(integer.kind.isSigned && integer.code == .plain)
      text = method("bits", long(bits(of: operands[0], integer)), start, isLittle(order), isSigned)
    case .bitGroup(let count, let order, let parts):
      let tier = count < 4 ? Tier.small : .long
      let placed = zip(operands, parts).map {
        dialect.placed(bits(of: $0, $1.integer), shift: $1.shift, width: $1.integer.kind.bits, tier)
      }
      let word = placed.dropFirst().reduce(placed[0]) { word, part in
        Term(
          dialect.operation(
            "|", word.spelled(word.text, word.text == placed[0].text ? word.binding : .atom), part
          ).0, in: tier.range, tier, .bitwise)
      }
      text = method(tier == .small ? "small" : "long", word.text, "\(count)", isLittle(order))
    case .patch(let integer, let storage, let group):
      text = patch(
        bits(of: operands[0], integer), integer.kind, storage, in: group ?? storage, at: start)
    case .float(let bits, let order): text = method("f\(bits)", value, isLittle(order))
    case .medicalFloat(let bits, let order):
      text = dialect.call("writeMedicalFloat", cursor, value, "\(bits)", isLittle(order))
    case .uuid(let order): text = dialect.call("writeUuid", cursor, value, isLittle(order))
    case .address(let order): text = dialect.call("writeAddress", cursor, value, isLittle(order))
    case .text: text = method("text", value)
    case .bytes: text = method("append", value)
    case .constant(let bytes):
      text =
        bytes.count == 1
        ? method("byte", dialect.byte(bytes[0])) : method("append", tables.bytes(bytes))
    case .zeros(let count): text = method("zeros", "\(count)")
    case .separator(let bytes): text = method("separator", tables.bytes(bytes))
    case .move(let count): text = method("move", size(operands[0]), start, "\(count)")
    case .removeByte: text = method("removeByte", start)
    case .pad(let byte): text = method("padToSize", size(operands[0]), start, dialect.byte(byte))
    case .align(let unit, let byte):
      text = method("padToMultiple", "\(unit)", start, dialect.byte(byte))
    case .terminate(let bytes, let escape):
      text = method("terminate", tables.bytes(bytes), dialect.byte(escape), start)
    case .expectNo(let stop): text = method("expectNo", tables.bytes(stop), start)
    case .expectNoFiller(let byte): text = method("expectNoFiller", dialect.byte(byte), start)
    case .expectOther(let marker):
      text = dialect.call(on: tables.marker(marker), "expectOther", [cursor, start])
    case .code(let coding):
      text = dialect.call(on: tables.coding(coding), "apply", [cursor, start])
    case .expectSize: text = method("expectSize", size(operands[0]), start)
    case .expectSizeAtMost(let limit):
      text = method("expectSizeAtMost", dialect.literal(limit).text, start)
    case .expectSurvives(let pad): text = method("expectSurvives", dialect.byte(pad), start)
    case .expectBinaryCase(let index, let selector):
      text = dialect.call(on: tables.selector(selector), "verify", ["\(index)", cursor, start])
    case .expectJSONCase(let index, let selection):
      text = dialect.call(on: tables.selector(selection), "verify", ["\(index)", cursor, start])
    case .verifyText(let pattern):
      text = dialect.call(on: tables.pattern(pattern), "verify", [value, "0"])
    case .expectUnknown(let names):
      text = dialect.call(on: tables.names(names), "expectUnknown", [value])
    case .list(_, let mark): return run(callee("each"), [value, dialect.byte(mark)])
    case .document(let syntax):
      return run(callee("write", of: tables.syntax(syntax)), [cursor], on: "JsonWriter")
    case .beginObject: text = method("beginObject")
    case .endObject: text = method("endObject")
    case .member(let key, let constant):
      text = method(
        "entry", dialect.string("\(JSONValue.string(key)):\(constant?.description ?? "")"))
    case .unknownMembers(let keys): text = method("unknownMembers", value, tables.keys(keys.keys))
    case .jsonConstant(let constant): text = method("text", dialect.string(constant.description))
    case .jsonBool: text = method("boolean", value)
    case .jsonInteger: text = method("decimal", value)
    case .jsonFloat(let bits):
      text = method("number", dialect.double(term(operands[0])).text, "\(bits)")
    case .jsonString: text = method("string", value)
    case .jsonBase64: text = dialect.call("putBase64", cursor, value)
    case .jsonHex(let isUpperCase):
      text = dialect.call("putHex", cursor, value, dialect.bool(isUpperCase))
    case .jsonDataURI: text = dialect.call("putDataUri", cursor, value)
    case .jsonUUID(let isUpperCase):
      text = dialect.call("putUuid", cursor, value, dialect.bool(isUpperCase))
    case .jsonDate: text = dialect.call("putDate", cursor, value)
    case .jsonAny, .jsonObject: text = method("anyValue", value)
    case .jsonArray: return run(callee("array"), [value])
    case .jsonMap(_, let keys): return run(callee("map"), [value, tables.pattern(keys)])
    case .quoted: return run(callee("quoted"), [], on: "JsonWriter")
    case .tagged(let number): return run(callee("tagged"), [dialect.string("\(number)")])
    case .otherMembers(_, let declared, let keys):
      return run(callee("otherMembers"), [value, tables.keys(declared.keys), tables.pattern(keys)])
    case .embedded(let spelling):
      return run(
        dialect.runtime("putEmbedded"), [cursor, dialect.string("\(spelling)")], on: "Writer")
    case .beginElements: text = method("beginArray")
    case .element(let constant): text = method("entry", dialect.string(constant?.description ?? ""))
    case .endElements: text = method("endArray")
    case .itemBytes: text = dialect.call("putByteString", cursor, value)
    case .itemFloat: text = method("itemFloat", dialect.double(term(operands[0])).text)
    }
    assign(Term(text, .size), to: destination)
  }

  /// An integer of any tier, of which the runtime takes the low 64 bits.
  private func long(_ value: Term) -> String { dialect.integer(value, as: .long).text }

  /// A raw integer that has been checked, in its code.
  private func bits(of raw: Expression, _ integer: IntegerType) -> Term {
    var value = term(raw)
    (value.range, value.isUnchecked) = (value.range.clamped(to: integer.kind.range), false)
    switch integer.code {
    case .plain: return value
    case .bcd: return Term(dialect.call("toBcd", long(value)), in: integer.kind.range, .long)
    case .signMagnitude:
      var negative = dialect.exactly("-", dialect.literal(integer.kind.range.lowerBound), value)
      negative.range = integer.kind.range
      let isNegative = dialect.compare(value, .less, dialect.literal(0))
      return dialect.either(isNegative, negative, value, .value(.integer(integer.kind.range)))
    }
  }

  private func put(_ bits: Term, _ kind: IntegerKind, _ storage: IntegerStorage) -> String {
    switch storage {
    case .bytes(1, _): method("byte", dialect.integer(bits, as: .small).text)
    case .bytes(let count, let order) where count <= 4 && Tier(bits.range) == .small:
      method("small", dialect.integer(bits, as: .small).text, "\(count)", isLittle(order))
    case .bytes(let count, let order): method("long", long(bits), "\(count)", isLittle(order))
    case .varint(let format):
      dialect.call(
        on: tables.varint(format, isSigned: kind.isSigned), "write", [cursor, long(bits)])
    case .digits(let digits):
      dialect.call(
        on: tables.digits(digits, isSigned: kind.isSigned), "write", [cursor, long(bits)])
    default: preconditionFailure("the planner writes this by other primitives")
    }
  }

  private func patch(
    _ bits: Term, _ kind: IntegerKind, _ storage: IntegerStorage, in whole: IntegerStorage,
    at offset: String
  ) -> String {
    switch (whole, storage) {
    case (.varint(let format), _):
      dialect.call(
        on: tables.varint(format, isSigned: kind.isSigned), "patch", [cursor, long(bits), offset])
    case (.bytes(let count, let order), .bits(let shift)):
      method(
        "patch", dialect.placed(bits, shift: shift, width: kind.bits, .long).text, offset,
        "\(count)", isLittle(order))
    case (.bytes(let count, let order), _):
      method("patch", long(bits), offset, "\(count)", isLittle(order))
    default: preconditionFailure("the planner fills this in by other primitives")
    }
  }
}
