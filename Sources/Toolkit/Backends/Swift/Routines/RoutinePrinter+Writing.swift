import WirejigCompiler
import WirejigCore

extension RoutinePrinter {
  func print(_ writing: Writing, _ statement: Statement, _ destination: Destination) {
    let operands = statement.operands.map(text)
    let (value, start) = (operands.first ?? "", operands.last ?? "")
    var subject: String { grouped(statement.operands[0]) }
    func run(_ call: String) {
      let mark = locals.mark
      defer { locals.undo(to: mark) }
      let item = statement.blockParameter.map { slot in
        locals[slot] = locals.newName(slot.name)
        return ", \(locals[slot] ?? "")"
      }
      assign(call, to: destination, parameters: item ?? "", running: statement.blocks[0])
    }
    let call: String
    switch writing {
    case .integer(let integer, let storage): call = put(statement.operands[0], integer, storage)
    case .bits(let integer, let order):
      call =
        "try output.integer(\(bits(of: statement.operands[0], integer)), bitCount: \(start), \(order.swiftLiteral))"
    case .bitGroup(let count, let order, let parts):
      let word = locals.newName("bits")
      code.line("var \(word): UInt64 = 0")
      for (raw, part) in zip(statement.operands, parts) {
        let place = "shift: \(part.shift), width: \(part.integer.kind.bits)"
        code.line("\(word).setBitField(\(bits(of: raw, part.integer)), \(place))")
      }
      call = "output.integer(\(word), byteCount: \(count), \(order.swiftLiteral))"
    case .patch(let integer, let storage, let group):
      call = patch(statement.operands[0], integer, storage, in: group ?? storage, at: start)
    case .float(_, let order): call = "output.integer(\(subject).bitPattern, \(order.swiftLiteral))"
    case .medicalFloat(let bits, let order):
      call = "output.integer(try \(subject).bits(as: UInt\(bits).self), \(order.swiftLiteral))"
    case .uuid(let order): call = "output.uuid(\(value), \(order.swiftLiteral))"
    case .address(let order):
      call = "output.integer(\(subject).bits, byteCount: 6, \(order.swiftLiteral))"
    case .text: call = "output.text(\(value))"
    case .bytes: call = "output.bytes(\(value))"
    case .constant(let bytes) where bytes.count == 1: call = "output.byte(\(bytes[0].hexLiteral))"
    case .constant(let bytes): call = "output.bytes(\(tables.bytes(bytes, of: type)))"
    case .zeros(let count): call = "output.zeros(count: \(count))"
    case .pad(let byte):
      call = "try output.pad(to: \(value), since: \(start), with: \(byte.hexLiteral))"
    case .align(let unit, let byte):
      call = "output.pad(toMultipleOf: \(unit), since: \(start), with: \(byte.hexLiteral))"
    case .separator(let bytes): call = "output.separator(\(tables.bytes(bytes, of: type)))"
    case .move(let count): call = "output.move(since: \(value), to: \(start), replacing: \(count))"
    case .removeByte: call = "output.removeByte(at: \(start))"
    case .terminate(let bytes, let escape):
      let hiding = escape.map { ", escape: \($0.hexLiteral)" } ?? ""
      call =
        "try output.terminate(with: \(tables.bytes(bytes, of: type))\(hiding), since: \(start))"
    case .expectNo(let stop):
      call = "try output.expectNo(\(tables.bytes(stop, of: type)), since: \(start))"
    case .expectNoFiller(let byte):
      call = "try output.expectNo(filler: \(byte.hexLiteral), since: \(start))"
    case .expectOther(let marker):
      call = "try \(tables.marker(marker, of: type)).expectOther(in: output, since: \(start))"
    case .code(let coding):
      call = "try \(tables.coding(coding, of: type)).apply(to: &output, since: \(start))"
    case .expectSize: call = "try output.expectSize(\(value), since: \(start))"
    case .expectSizeAtMost(let limit):
      call = "try output.expectSize(atMost: \(limit), since: \(start))"
    case .expectSurvives(let pad):
      call = "try output.expectText(since: \(start), survivesPadding: \(pad.hexLiteral))"
    case .expectBinaryCase(let index, let selector):
      call =
        "try \(tables.selector(selector, of: type)).verify(\(index), in: output, since: \(start))"
    case .expectJSONCase(let index, let selection):
      call =
        "try \(tables.selector(selection, of: type)).verify(\(index), in: output, since: \(start))"
    case .verifyText(let pattern):
      call = "try \(tables.pattern(pattern, of: type)).verify(\(value))"
    case .expectUnknown(let names):
      call = "try \(tables.names(names, of: type)).expectUnknown(\(value))"
    case .list(_, let mark):
      return run("try output.list(\(value)\(mark.map { ", avoiding: \($0.hexLiteral)" } ?? ""))")
    case .document(let syntax):
      return run(
        "try \(names.core("WirejigCore.TextSyntax"))\(tables.syntax(syntax, of: type)).write(to: &output)"
      )
    case .beginObject: call = "try output.beginObject()"
    case .endObject: call = "output.endObject()"
    case .member(let key, let constant):
      call =
        "output.member(\("\(JSONValue.string(key)):\(constant?.description ?? "")".swiftLiteral))"
    case .unknownMembers(let keys):
      call = "try output.unknownMembers(\(value), besides: \(tables.keys(keys, of: type)))"
    case .jsonConstant(let constant): call = "output.json(\(constant.description.swiftLiteral))"
    case .jsonBool: call = "output.jsonBool(\(value))"
    case .jsonInteger: call = "output.decimal(\(value))"
    case .jsonFloat: call = "try output.jsonNumber(\(value))"
    case .jsonString: call = "output.jsonString(\(value))"
    case .jsonBase64: call = "output.jsonBase64(\(value))"
    case .jsonHex(let isUpperCase):
      call = "output.jsonHex(\(value)\(isUpperCase ? ", upperCase: true" : ""))"
    case .jsonDataURI: call = "try output.jsonDataURI(\(value))"
    case .jsonUUID(let isUpperCase):
      call = "output.jsonUUID(\(value)\(isUpperCase ? ", upperCase: true" : ""))"
    case .jsonDate: call = "output.jsonDate(\(value))"
    case .jsonAny: call = "try output.jsonValue(\(value))"
    case .jsonObject: call = "try output.jsonObject(\(value))"
    case .jsonArray: return run("try output.jsonArray(\(value))")
    case .jsonMap(_, let keys):
      return run(
        "try output.jsonMap(\(value)\(keys.map { ", keys: \(tables.pattern($0, of: type))" } ?? ""))"
      )
    case .quoted: return run("try output.quoted")
    case .otherMembers(_, let declared, let keys):
      let pattern = keys.map { ", keys: \(tables.pattern($0, of: type))" } ?? ""
      return run(
        "try output.otherMembers(\(value), besides: \(tables.keys(declared, of: type))\(pattern))")
    case .tagged(let number): return run("try output.tagged(\(number))")
    case .embedded(let spelling): return run("try output.embedded(in: .\(spelling))")
    case .beginElements: call = "try output.beginElements()"
    case .element(let constant):
      if constant != nil { code.line("output.element()") }
      call = constant.map { "output.json(\($0.description.swiftLiteral))" } ?? "output.element()"
    case .endElements: call = "output.endElements()"
    case .itemBytes: call = "try output.itemBytes(\(value))"
    case .itemFloat(let bits):
      call = "try output.itemFloat(\(bits == 32 ? "Double(\(value))" : value))"
    }
    assign(call, to: destination)
  }

  private func bits(of raw: Expression, _ integer: IntegerType) -> String {
    switch integer.code {
    case .plain: typed(raw)
    case .bcd: "WirejigBinary.BCD.bits(of: \(typed(raw)))"
    case .signMagnitude:
      "WirejigBinary.SignMagnitude.bits(of: \(typed(raw)), width: \(integer.kind.bits))"
    }
  }

  private func put(_ raw: Expression, _ integer: IntegerType, _ storage: IntegerStorage) -> String {
    let bits = bits(of: raw, integer)
    switch storage {
    case .varint(let format): return "output.integer(\(bits), \(format.swiftLiteral))"
    case .bytes(let count, let order)
    where integer.code != .plain || 8 * count != integer.kind.range.machineKind.bits:
      return "output.integer(\(bits), byteCount: \(count), \(order.swiftLiteral))"
    case .bytes(1, _) where !integer.kind.isSigned:
      return "output.byte(\(raw.integer?.magnitude.hexLiteral ?? bits))"
    case .bytes(_, let order): return "output.integer(\(bits), \(order.swiftLiteral))"
    case .digits(let digits): return "output.integer(\(bits), \(digits.swiftLiteral))"
    default: preconditionFailure("the planner writes this by other primitives")
    }
  }

  private func patch(
    _ raw: Expression, _ integer: IntegerType, _ storage: IntegerStorage, in whole: IntegerStorage,
    at offset: String
  ) -> String {
    guard case .bytes(let count, let order) = whole else {
      let format = if case .varint(let format) = whole { format.swiftLiteral } else { "" }
      return "output.patch(\(typed(raw)), at: \(offset), \(format))"
    }
    // Only the low bits count, so any type of integer will do.
    let raw = raw.kind == .convert && raw.operands[0].sort != .bool ? raw.operands[0] : raw
    var word = bits(of: raw, integer)
    if integer.code == .plain, raw.sort.machineKind != .uint64 {
      word = "UInt64(truncatingIfNeeded: \(word))"
    }
    if case .bits(let shift) = storage {
      word += ".bitField(UInt64.self, shift: 0, width: \(integer.kind.bits)) << \(shift)"
    }
    return "output.patch(\(word), at: \(offset), byteCount: \(count), \(order.swiftLiteral))"
  }
}
