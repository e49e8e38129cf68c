import WirejigCompiler
import WirejigCore

extension StepBuilder {
  func step(for writing: Writing, _ statement: Statement) -> Step {
    let (operands, spelling) = (statement.operands.map(source), style.spelling)
    let slot = index(of: statement.blockParameter ?? statement.result)
    let body = step(statement.blocks.first ?? [])
    let (first, last) = (operands.first ?? Source(slot: 0), operands.last ?? Source(slot: 0))
    func put(_ write: @escaping (inout ByteWriter, JSONValue) throws -> Void) -> Step {
      { machine in
        let value = first(machine).json
        try write(&machine.output.pointee, value)
      }
    }
    /// For what takes a size, a start, or both.
    func measure(_ write: @escaping (inout ByteWriter, _ size: Int, _ start: Int) throws -> Void)
      -> Step
    {
      { machine in
        let (size, start) = (first.size(machine), last.size(machine))
        try write(&machine.output.pointee, size, start)
      }
    }
    func element(_ machine: Machine) -> (inout ByteWriter, JSONValue) throws(EncodeError) -> Void {
      { output, value throws(EncodeError) in
        machine.frame[slot] = .json(value)
        try machine.run(body, on: &output)
      }
    }
    switch writing {
    case .integer(let integer, .digits(let digits)):
      return { machine in
        let own = first(machine).wide ?? 0
        let raw = machine.damage?.integer(own, integer, .digits(digits)) ?? own
        digits.write(raw.magnitude, isNegative: raw.isNegative, to: &machine.output.pointee)
      }
    case .bits(let integer, let order):
      return { machine in
        let (own, width) = (first(machine).wide ?? 0, last.size(machine))
        let bits =
          machine.damage?.integer(own, integer, .bits(shift: 0))?.bitPattern
          ?? integer.bits(of: own)
        guard integer.kind.isSigned, integer.code == .plain else {
          return try machine.output.pointee.integer(bits, bitCount: width, order)
        }
        try machine.output.pointee.integer(Int64(bitPattern: bits), bitCount: width, order)
      }
    case .integer(let integer, let storage):
      return { machine in
        let (raw, start) = (first(machine).wide ?? 0, machine.output.pointee.offset)
        machine.output.pointee.zeros(count: storage.extent.minimum)
        machine.patch(raw, integer, storage, spelling, at: start)
      }
    case .bitGroup(let count, let order, let parts):
      return { machine in
        let (raws, start) = (operands.map { $0(machine).wide ?? 0 }, machine.output.pointee.offset)
        machine.output.pointee.zeros(count: count)
        for (raw, part) in zip(raws, parts) {
          machine.patch(
            raw, part.integer, .bits(shift: part.shift), spelling, at: start,
            group: .bytes(count, order))
        }
      }
    case .patch(let integer, let storage, let group):
      return {
        $0.frame[slot] = .size(
          $0.patch(first($0).wide ?? 0, integer, storage, spelling, at: last.size($0), group: group)
        )
      }
    case .float(32, let order):
      return put { $0.integer(Float($1.float(bits: 32) ?? 0).bitPattern, order) }
    case .float(_, let order):
      return put { $0.integer(($1.float(bits: 64) ?? 0).bitPattern, order) }
    case .medicalFloat(let bits, let order):
      return put { $0.integer(try $1.asMedicalFloat(bits: bits), byteCount: bits / 8, order) }
    case .uuid(let order): return put { $0.uuid(try $1.asUUID(), order) }
    case .address(let order):
      return put {
        $0.integer(
          try $1.asParsed(DeviceAddress.self, like: "00:11:22:aa:bb:cc").bits, byteCount: 6, order)
      }
    case .text: return put { $0.text(try $1.asText()) }
    case .bytes: return put { $0.bytes(try $1.asBytes()) }
    case .constant(let bytes): return { $0.output.pointee.bytes(bytes) }
    case .zeros(let count): return { $0.output.pointee.zeros(count: count) }
    case .pad(let byte): return measure { try $0.pad(to: $1, since: $2, with: byte) }
    case .align(let unit, let byte):
      return measure { $0.pad(toMultipleOf: unit, since: $2, with: byte) }
    case .separator(let bytes): return { $0.output.pointee.separator(bytes) }
    case .move(let count):
      return { machine in
        let (start, offset) = (first.size(machine), last.size(machine))
        machine.frame[slot] = .size(
          machine.output.pointee.move(since: start, to: offset, replacing: count))
      }
    case .removeByte: return measure { $0.removeByte(at: $2) }
    case .terminate(let bytes, let escape):
      return measure { try $0.terminate(with: bytes, escape: escape, since: $2) }
    case .expectNo(let stop): return measure { try $0.expectNo(stop, since: $2) }
    case .expectNoFiller(let byte): return measure { try $0.expectNo(filler: byte, since: $2) }
    case .expectOther(let marker): return measure { try marker.expectOther(in: $0, since: $2) }
    case .code(let coding):
      return { machine in
        let start = first.size(machine)
        try coding.apply(to: &machine.output.pointee, since: start)
        machine.damage?.spoil(coding, in: &machine.output.pointee)
      }
    case .expectSize: return measure { try $0.expectSize($1, since: $2) }
    case .expectSizeAtMost(let limit):
      return measure { try $0.expectSize(atMost: limit, since: $2) }
    case .expectSurvives(let pad):
      return measure { try $0.expectText(since: $2, survivesPadding: pad) }
    case .expectBinaryCase(let index, let selector):
      return measure { try selector.verify(index, in: $0, since: $2) }
    case .expectJSONCase(let index, let selection):
      let selector = selection.build()
      return measure { try selector.verify(index, in: $0, since: $2) }
    case .verifyText(let pattern): return put { try pattern.verify($1.asText()) }
    case .expectUnknown(let spellings):
      let names = spellings.build()
      return put { try names.expectUnknown($1.asText()) }
    case .list(_, let mark):
      return { try $0.output.pointee.list(first($0).json.asList(), avoiding: mark, element($0)) }
    case .document(let syntax):
      return { machine in
        try syntax.write(to: &machine.output.pointee) { output throws(EncodeError) in
          try machine.run(body, on: &output)
        }
      }
    case .beginObject: return { try $0.output.pointee.beginObject() }
    case .endObject: return { $0.output.pointee.endObject() }
    case .member(let key, let constant):
      return { machine in
        machine.output.pointee.member(key: key)
        if let constant { try machine.output.pointee.jsonValue(constant) }
      }
    case .unknownMembers(let table):
      let keys = table.build()
      return { machine in
        guard case .json(let value) = first(machine) else { return }
        try machine.output.pointee.unknownMembers(value.asObject(), besides: keys)
      }
    case .jsonConstant(let value): return { try $0.output.pointee.jsonValue(value) }
    case .jsonBool, .jsonString, .jsonAny: return put { try $0.jsonValue($1) }
    case .jsonInteger: return { $0.output.pointee.text("\(first($0).wide ?? 0)") }
    case .jsonFloat(32): return put { try $0.jsonNumber(Float($1.float(bits: 32) ?? 0)) }
    case .jsonFloat: return put { try $0.jsonNumber($1.float(bits: 64) ?? 0) }
    case .jsonBase64: return put { $0.jsonBase64(try $1.asBytes()) }
    case .jsonHex(let isUpperCase):
      return put { $0.jsonHex(try $1.asBytes(), upperCase: isUpperCase) }
    case .jsonDataURI: return put { try $0.jsonDataURI($1.asDataURI()) }
    case .jsonUUID(let isUpperCase):
      return put { $0.jsonUUID(try $1.asUUID(), upperCase: isUpperCase) }
    case .jsonDate:
      return put { $0.jsonDate(try $1.asParsed(WireDate.self, like: "2023-11-14T22:15:23.456Z")) }
    case .jsonObject: return put { try $0.jsonObject($1.asObject()) }
    case .jsonArray:
      return { try $0.output.pointee.jsonArray(first($0).json.asList(), element($0)) }
    case .jsonMap(_, let keys):
      return { try $0.output.pointee.jsonMap(first($0).json.asMap(), keys: keys, element($0)) }
    case .otherMembers(_, let table, let keys):
      let declared = table.build()
      return {
        try $0.output.pointee.otherMembers(
          first($0).json.asMap(), besides: declared, keys: keys, element($0))
      }
    case .embedded(let spelling):
      return { machine in
        try machine.output.pointee.embedded(in: spelling) { output throws(EncodeError) in
          try machine.run(body, on: &output)
        }
      }
    case .tagged(let number):
      return { machine in
        try machine.output.pointee.tagged(number) { output throws(EncodeError) in
          try machine.run(body, on: &output)
        }
      }
    case .beginElements: return { try $0.output.pointee.beginElements() }
    case .element(let constant):
      return { machine in
        machine.output.pointee.element()
        if let constant { try machine.output.pointee.jsonValue(constant) }
      }
    case .endElements: return { $0.output.pointee.endElements() }
    case .itemBytes: return put { try $0.itemBytes($1.asBytes()) }
    case .itemFloat(let bits): return put { try $0.itemFloat($1.float(bits: bits) ?? 0) }
    case .quoted:
      return { machine in
        try machine.output.pointee.quoted { output throws(EncodeError) in
          try machine.run(body, on: &output)
        }
      }
    }
  }
}

extension Machine {
  /// Fills in an integer for which zeros were left.
  /// - Returns: How many bytes it had to insert.
  @discardableResult
  fileprivate func patch(
    _ raw: WideInteger, _ integer: IntegerType, _ storage: IntegerStorage, _ spelling: Spelling,
    at offset: Int, group: IntegerStorage? = nil
  ) -> Int {
    var bits = damage?.integer(raw, integer, storage)?.bitPattern ?? integer.bits(of: raw)
    if case .bits(let shift) = storage {
      bits = bits.bitField(UInt64.self, shift: 0, width: integer.kind.bits) << shift
    }
    switch group ?? storage {
    case .bytes(let count, let order):
      output.pointee.patch(bits, at: offset, byteCount: count, order)
    case .bits, .packed, .digits, .longForm, .delta, .sticky: break
    case .varint(let format):
      let inserted =
        integer.kind.isSigned
        ? output.pointee.patch(Int64(bitPattern: bits), at: offset, format)
        : output.pointee.patch(bits, at: offset, format)
      let isPadded = spelling.contains(.paddedVarints) && !format.isMinimal
      let padding =
        damage?.padding(of: inserted + 1, format)
        ?? (isPadded ? (format.bits + 6) / 7 - inserted - 1 : 0)
      output.pointee.pad(varint: offset...offset + inserted, format.order, count: padding)
      return inserted + padding
    }
    return 0
  }
}

extension ByteWriter {
  /// Adds empty groups to a varint that has been written.
  fileprivate mutating func pad(varint bytes: ClosedRange<Int>, _ order: ByteOrder, count: Int) {
    insertZeros(count: count, at: order == .little ? bytes.upperBound + 1 : bytes.lowerBound)
    for offset in bytes.lowerBound..<bytes.upperBound + count {
      patch(0x80, at: offset, byteCount: 1, .little)
    }
  }
}
