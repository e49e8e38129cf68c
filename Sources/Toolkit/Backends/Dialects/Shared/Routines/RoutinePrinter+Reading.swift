import WirejigCompiler
import WirejigCore

extension RoutinePrinter {
  func print(_ reading: Reading, _ statement: Statement, _ destination: Destination) {
    let operands = statement.operands
    var first: String { size(operands[0]) }
    let text: String
    switch reading {
    case .integer(let kind, .bytes(let count, let order)):
      return assign(integer(byteCount: count, isSigned: kind.isSigned, order), to: destination)
    case .integer(let kind, .varint(let format)):
      let varint = tables.varint(format, isSigned: kind.isSigned)
      let text = dialect.call(on: varint, kind.isSigned ? "readSigned" : "read", [cursor])
      return assign(wide(text, kind), to: destination)
    case .integer: preconditionFailure("the planner reads this by other primitives")
    case .bits(let kind, let order):
      return assign(
        wide(method(kind.isSigned ? "signedBits" : "bits", first, isLittle(order)), kind),
        to: destination)
    case .digits(let kind, let digits, let allowed):
      let (table, machine) = (
        tables.digits(digits, isSigned: kind.isSigned), kind.range.machineKind
      )
      let arguments = [cursor, "\(machine.bits)", dialect.string(allowed)]
      return assign(
        wide(dialect.call(on: table, kind.isSigned ? "readSigned" : "read", arguments), machine),
        to: destination)
    case .peekByte: return assign(Term(method("peekByte"), in: .bits(8)), to: destination)
    case .float(let bits, let order): text = method("f\(bits)", isLittle(order))
    case .medicalFloat(let bits, let order):
      text = dialect.call("readMedicalFloat", cursor, "\(bits)", isLittle(order))
    case .uuid(let order): text = dialect.call("readUuid", cursor, isLittle(order))
    case .address(let order): text = dialect.call("readAddress", cursor, isLittle(order))
    case .text: text = method("text")
    case .rest: text = method(destination.slot == nil ? "skipRest" : "rest")
    case .skip: text = method("skip", first)
    case .skipPadding(let size, let isAlignment):
      text = method(isAlignment ? "skipToMultiple" : "skipToSize", "\(size)", first)
    case .expect(let bytes): text = method("expect", tables.bytes(bytes))
    case .separator(let bytes): text = method("expectSeparator", tables.bytes(bytes))
    case .skipFiller(let byte): text = method("skipFiller", dialect.byte(byte))
    case .marker(let marker): text = dialect.call(on: tables.marker(marker), "take", [cursor])
    case .expectRest(let length): text = dialect.call(on: cursor, "expectRest", bounds(length))
    case .expectSize(let limit):
      text = method("expectSizeAtMost", dialect.literal(limit).text, first)
    case .verifyText(let pattern):
      text = dialect.call(
        on: tables.pattern(pattern), "verify", [term(operands[0]).text, size(operands[1])])
    case .verifyChecksum(let checksum, _):
      let pieces = dialect.list(operands.dropFirst(2).map { term($0).text })
      text = dialect.call(
        on: tables.checksum(checksum), "verify",
        [integer(operands[0], as: .unsigned), size(operands[1]), pieces])
    case .select(let selector):
      text = dialect.call(on: tables.selector(selector), "select", [cursor])
    case .narrow:
      text = dialect.call(
        on: cursor, operands.count > 1 ? "narrowFrom" : "narrow", operands.map(size))
    case .narrowLeaving: text = method("narrowLeaving", first)
    case .narrowBefore(let terminator, let escape):
      text = method("narrowBefore", tables.bytes(terminator), dialect.byte(escape))
    case .narrowUpTo(let stop): text = method("narrowUpTo", tables.bytes(stop))
    case .narrowTrimming(let pad): text = method("narrowTrimming", dialect.byte(pad))
    case .narrowToWholeElements(let filler):
      text = method("narrowToWholeElements", dialect.byte(filler), step(statement.blocks[0]))
    case .widen: text = method("widen", first)
    case .list(let bound, let filler):
      return printList(statement, bound, filler: filler, destination)
    case .numbers(let integer, let byteCount, let order):
      return printNumbers(statement, integer, byteCount: byteCount, order, destination)
    case .document(let syntax):
      return run(
        callee("read", of: tables.syntax(syntax)), [cursor], statement, destination, on: "Scanner")
    case .coded(let coding):
      return run(
        callee("read", of: tables.coding(coding)), [cursor], statement, destination, on: "Reader")
    }
    assign(Term(text, destination.slot?.sort.plain ?? .bool), to: destination)
  }

  /// The runtime gives such an integer in 64 bits, whatever its kind.
  private func wide(_ text: String, _ kind: IntegerKind) -> Term {
    Term(text, in: kind.range, kind.isSigned ? .long : .unsigned)
  }

  private func integer(byteCount count: Int, isSigned: Bool, _ order: ByteOrder) -> Term {
    let isDirect = !isSigned || [1, 2, 4].contains(count)
    let name =
      "\(isSigned && isDirect ? "i" : "u")\(8 * count)\(count == 1 ? "" : order == .little ? "le" : "be")"
    let word =
      count > 4
      ? Term(method("word", "\(count)", isLittle(order)), in: .bits(8 * count), .unsigned)
      : Term(method(name), in: .bits(8 * count, isSigned: isSigned && isDirect))
    return isDirect ? word : dialect.bits(0, 8 * count, of: word, isSigned: true)
  }

  private func bounds(_ length: ClosedRange<Int>) -> [String] {
    [length.lowerBound, length.upperBound].map { dialect.literal($0).text }
  }

  /// Declares a function that steps over one element, and returns how code names it.
  private func step(_ block: [Statement]) -> String {
    let function = closure("step over") { print(block) }
    return dialect.declare(closure: function, to: code)
  }

  private func printList(
    _ list: Statement, _ bound: ListBound, filler: UInt8?, _ destination: Destination
  ) {
    let (name, arguments): (String, [String]) =
      switch bound {
      case _ where list.blocks.count > 1: ("lenientList", [step(list.blocks[1])])
      case .limit: ("listToEnd", [])
      case .count: ("listOfCount", [size(list.operands[0])])
      case .sentinel(let byte): ("listThrough", [dialect.byte(byte)])
      case .before(let byte): ("listBefore", [dialect.byte(byte)])
      case .bits: ("listOfBits", [size(list.operands[0])])
      }
    run(callee(name), arguments + [dialect.byte(filler)], list, destination, isRepeated: true)
  }

  private func printNumbers(
    _ list: Statement, _ type: IntegerType, byteCount: Int, _ order: ByteOrder,
    _ destination: Destination
  ) {
    guard let element = destination.slot?.sort.type.element else { return }
    var raw = integer(byteCount: byteCount, isSigned: type.kind.isSigned, order)
    if let scale = type.machineScale { raw = scaled(raw, by: scale, isWhole: element != .float64) }
    let function = closure("read item", giving: .value(element)) {
      code.line(dialect.result(ofClosure: dialect.fit(raw, to: .value(element))))
    }
    let arguments = [list.operands.first.map(size) ?? dialect.words.nothing, "\(byteCount)"]
    run(
      callee("numbers"), arguments, function, giving: destination.slot?.sort.plain, to: destination)
  }

  func print(_ scanning: Scanning, _ statement: Statement, _ destination: Destination) {
    let operands = statement.operands
    func bytes(_ function: String, _ length: ClosedRange<Int>) -> String {
      dialect.call(function, cursor, bounds(length).joined(separator: ", "))
    }
    func run(
      _ method: String, _ arguments: [String], on cursorType: String? = nil,
      isRepeated: Bool = false
    ) {
      self.run(
        callee(method), arguments, statement, destination, on: cursorType, isRepeated: isRepeated)
    }
    let text: String
    switch scanning {
    case .bool: text = method("boolean")
    case .spelledBool(let yes, let no):
      text = method("spelledBoolean", dialect.string(yes), dialect.string(no))
    case .integer(let kind, let allowed):
      let words = dialect.string(allowed ?? IntegerSet([kind.range]).description)
      guard kind.bits < 64 else {
        return assign(
          wide(method(kind.isSigned ? "long" : "unsignedLong", words), kind), to: destination)
      }
      let ends = [kind.range.lowerBound, kind.range.upperBound].map {
        dialect.literal($0, .medium).text
      }
      return assign(
        Term(method("integer", ends[0], ends[1], words), in: kind.range, .medium), to: destination)
    case .float(let bits): text = method("f\(bits)")
    case .string, .token: text = method("string")
    case .base64(let length): text = bytes("scanBase64", length)
    case .hex(let length): text = bytes("scanHex", length)
    case .byteString(let length): text = bytes("scanByteString", length)
    case .dataURI(let length): text = bytes("scanDataUri", length)
    case .uuid: text = dialect.call("scanUuid", cursor)
    case .date: text = dialect.call("scanDate", cursor)
    case .any: text = method("anyValue")
    case .object: text = method("anyObject")
    case .skip: text = method("skip")
    case .expect(let constant):
      text = dialect.call(on: tables.constant(constant), "expect", [cursor])
    case .expectSize(let limit):
      text = method("expectSizeAtMost", dialect.literal(limit).text, size(operands[0]))
    case .verifyText(let pattern):
      text = dialect.call(
        on: tables.pattern(pattern), "verify",
        [term(operands[0]).text, "\(cursor).\(dialect.name("stringStart"))"])
    case .index(let names):
      text = dialect.call(
        on: tables.names(names), "index",
        [term(operands[0]).text, "\(cursor).\(dialect.name("stringStart"))"])
    case .select(let selection):
      text = dialect.call(on: tables.selector(selection), "select", [cursor])
    case .array(let length): return run("array", bounds(length), isRepeated: true)
    case .map(let length, let keys):
      return run("map", bounds(length) + [tables.pattern(keys)], isRepeated: true)
    case .quoted(let allowsSpace): return run("quoted", [dialect.bool(allowsSpace)], on: "Scanner")
    case .tagged(let number): return run("tagged", [dialect.string("\(number)")])
    case .onlyMember(let label):
      return run("onlyMember", [label.map(dialect.string) ?? dialect.words.nothing])
    case .otherMembers(let declared, let keys):
      return run(
        "otherMembers", [size(operands[0]), tables.keys(declared.keys), tables.pattern(keys)],
        isRepeated: true)
    case .embedded(let spelling):
      return self.run(
        dialect.runtime("scanEmbedded"), [cursor, dialect.string("\(spelling)")], statement,
        destination, on: "Reader")
    }
    assign(Term(text, destination.slot?.sort.plain ?? .bool), to: destination)
  }
}
