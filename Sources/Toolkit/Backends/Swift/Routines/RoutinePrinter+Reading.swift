import WirejigCompiler
import WirejigCore

extension RoutinePrinter {
  func print(_ reading: Reading, _ statement: Statement, _ destination: Destination) {
    let operands = statement.operands.map(text)
    let call: String
    switch reading {
    case .integer(let kind, .bytes(1, _)) where !kind.isSigned && kind.bits <= 8:
      call = "try input.byte()"
    case .integer(let kind, .bytes(let count, let order)):
      let size = 8 * count == kind.range.machineKind.bits ? "" : "byteCount: \(count), "
      call = "try input.integer(\(kind.swiftType).self, \(size)\(order.swiftLiteral))"
    case .integer(let kind, .varint(let format)):
      call = "try input.integer(\(kind.swiftType).self, \(format.swiftLiteral))"
    case .integer: preconditionFailure("the planner reads this by other primitives")
    case .bits(let kind, let order):
      call =
        "try input.integer(\(kind.swiftType).self, bitCount: \(operands[0]), \(order.swiftLiteral))"
    case .digits(let kind, let digits, let allowed):
      call =
        "try input.integer(\(kind.swiftType).self, \(digits.swiftLiteral), allowed: \(allowed.swiftLiteral))"
    case .separator(let bytes):
      call = "try input.expect(separator: \(tables.bytes(bytes, of: type)))"
    case .skipFiller(let byte): call = Self.skipping(byte)
    case .marker(let marker): call = "\(tables.marker(marker, of: type)).take(from: &input)"
    case .coded(let coding):
      return assign(
        "try \(tables.coding(coding, of: type)).read(from: &input)", to: destination,
        running: statement.blocks[0])
    case .peekByte: call = "UInt64(try input.peekByte())"
    case .float(let bits, let order):
      call =
        "\(bits == 32 ? "Float" : "Double")(bitPattern: try input.integer(UInt\(bits).self, \(order.swiftLiteral)))"
    case .medicalFloat(let bits, let order):
      call = "MedicalFloat(bits: try input.integer(UInt\(bits).self, \(order.swiftLiteral)))"
    case .uuid(let order): call = "try input.uuid(\(order.swiftLiteral))"
    case .address(let order):
      call =
        "DeviceAddress(truncating: try input.integer(UInt64.self, byteCount: 6, \(order.swiftLiteral)))"
    case .text: call = "try input.text(count: input.remaining)"
    case .rest: call = (statement.result == nil ? "_ = " : "") + "input.rest()"
    case .skip: call = "try input.skip(\(operands[0]))"
    case .skipPadding(let size, let isAlignment):
      call =
        "try input.skipPadding(to\(isAlignment ? "MultipleOf" : ""): \(size), since: \(operands[0]))"
    case .expect(let bytes): call = "try input.expect(\(tables.bytes(bytes, of: type)))"
    case .expectRest(let length): call = "try input.expectRest(\(length.swiftLiteral))"
    case .expectSize(let limit):
      call = "try input.expectSize(atMost: \(limit), since: \(operands[0]))"
    case .verifyText(let pattern):
      call = "try \(tables.pattern(pattern, of: type)).verify(\(operands[0]), at: \(operands[1]))"
    case .verifyChecksum(let checksum, _):
      let sum = text(checksum, after: statement.operands.dropFirst(2).dropLast())
      call =
        "try \(sum).verify(\(operands[0]), of: \(operands[operands.count - 1]), at: \(operands[1]))"
    case .select(let selector): call = "try \(tables.selector(selector, of: type)).select(input)"
    case .narrow: call = "try input.narrow(toCount: \(operands.joined(separator: ", from: ")))"
    case .narrowLeaving: call = "try input.narrow(leaving: \(operands[0]))"
    case .narrowBefore(let terminator, let escape):
      call =
        "try input.narrow(before: \(tables.bytes(terminator, of: type))\(escape.map { ", escape: \($0.hexLiteral)" } ?? ""))"
    case .narrowUpTo(let stop): call = "try input.narrow(upTo: \(tables.bytes(stop, of: type)))"
    case .narrowTrimming(let pad): call = "try input.narrow(trimming: \(pad.hexLiteral))"
    case .narrowToWholeElements(let filler):
      call = "try input.narrow(toWholeElements: \(step(statement.blocks[0], filler: filler)))"
    case .widen: call = "try input.widen(to: \(operands[0]))"
    case .list(let bound, let filler):
      let end =
        switch bound {
        case .limit: ".limit"
        case .count: ".count(\(operands[0]))"
        case .sentinel(let byte): ".sentinel(\(byte.hexLiteral))"
        case .before(let byte): ".before(\(byte.hexLiteral))"
        case .bits: ".bits(\(operands[0]))"
        }
      return printList(statement, until: end, filler: filler, destination)
    case .numbers(let integer, let byteCount, let order):
      let arguments = [
        operands.first.map { "count: \($0)" }, "byteCount: \(byteCount)",
        "isSigned: \(integer.kind.isSigned)", order.swiftLiteral,
        integer.machineScale.map { "scale: \($0.swiftLiteral)" },
      ]
      call =
        "try \(presentType(of: statement))(parsing: &input, \(arguments.compactMap { $0 }.joined(separator: ", ")))"
    case .document(let syntax):
      let call =
        "try \(names.core("WirejigCore.TextSyntax"))\(tables.syntax(syntax, of: type)).read(from: &input)"
      return assign(call, to: destination, running: statement.blocks[0])
    }
    assign(call, to: destination)
  }

  func print(_ scanning: Scanning, _ statement: Statement, _ destination: Destination) {
    let operands = statement.operands.map(text)
    func limit(_ length: ClosedRange<Int>, _ none: String = "()") -> String {
      length == anyLength ? none : "(count: \(length.swiftLiteral))"
    }
    func run(_ call: String) { assign(call, to: destination, running: statement.blocks[0]) }
    func run(_ call: String, withKeys keys: TextPattern?) {
      let key = keys == nil ? "_" : locals.newName("key")
      assign(
        call, to: destination, parameters: ", \(key)", running: statement.blocks[0],
        first: { if let keys { code.line("try \(tables.pattern(keys, of: type)).verify(\(key))") } }
      )
    }
    let call: String
    switch scanning {
    case .bool: call = "try input.bool()"
    case .spelledBool(let yes, let no):
      call = "try input.bool(true: \(yes.swiftLiteral), false: \(no.swiftLiteral))"
    case .integer(let kind, let allowed):
      call =
        "try input.integer(\(kind.swiftType).self\(allowed.map { ", allowed: \($0.swiftLiteral)" } ?? ""))"
    case .float(let bits): call = "try input.\(bits == 32 ? "float" : "double")()"
    case .string: call = "try input.string()"
    case .token: call = "try input.stringToken()"
    case .base64(let length): call = "try input.base64\(limit(length))"
    case .hex(let length): call = "try input.hex\(limit(length))"
    case .byteString(let length): call = "try input.byteString\(limit(length))"
    case .dataURI(let length): call = "try input.dataURI\(limit(length))"
    case .uuid: call = "try input.uuid()"
    case .date: call = "try input.date()"
    case .any: call = "try input.value()"
    case .object: call = "try input.object()"
    case .skip: call = "try input.skipMember(cursor)"
    case .expect(let constant): call = "try input.expect(\(constant.swiftLiteral))"
    case .expectSize(let limit):
      call = "try input.expectSize(atMost: \(limit), since: \(operands[0]))"
    case .verifyText(let pattern):
      call = "try \(tables.pattern(pattern, of: type)).verify(\(operands[0]))"
    case .index(let names): call = "try \(tables.names(names, of: type)).index(of: \(operands[0]))"
    case .select(let selection): call = "try \(tables.selector(selection, of: type)).select(input)"
    case .array(let length): return run("try input.array\(limit(length, ""))")
    case .quoted(let allowsSpace): return run("try input.quoted(allowsSpace: \(allowsSpace))")
    case .onlyMember(let label):
      return run("try input.onlyMember\(label.map { "(label: \($0.swiftLiteral))" } ?? "")")
    case .tagged(let number): return run("try input.tagged(\(number))")
    case .embedded(let spelling): return run("try input.embedded(in: .\(spelling))")
    case .map(let length, let keys): return run("try input.map\(limit(length, ""))", withKeys: keys)
    case .otherMembers(let declared, let keys):
      return run(
        "try input.otherMembers(ofObjectAt: \(operands[0]), besides: \(tables.keys(declared, of: type)))",
        withKeys: keys)
    }
    assign(call, to: destination)
  }

  /// The type that a statement gives. Its slot may be one that can also be absent or null.
  private func presentType(of statement: Statement) -> String {
    statement.result.map { names.type($0.sort.type.withoutNull, $0.sort.holding) } ?? ""
  }

  /// Declares a closure that steps over one element, and returns its name.
  private func step(_ block: [Statement], filler: UInt8?) -> String {
    let name = locals.newName("step")
    assign(
      "let \(name): ByteReader.Step =", to: .nowhere, running: block,
      last: filler.map(Self.skipping))
    return name
  }

  private static func skipping(_ filler: UInt8) -> String {
    "input.skip(filler: \(filler.hexLiteral))"
  }

  private func printList(
    _ list: Statement, until end: String, filler: UInt8?, _ destination: Destination
  ) {
    let end =
      list.blocks.count > 1
      ? "passingOver: \(step(list.blocks[1], filler: filler))" : "until: \(end)"
    if let filler { code.line(Self.skipping(filler)) }
    guard list.result?.sort.holding != .owned else {
      return assign(
        "try input.array(\(end))", to: destination, running: list.blocks[0],
        last: filler.map(Self.skipping))
    }
    // The closure must capture nothing, so what it needs travels in the list's context.
    var needs: [(name: String, type: String)] = []
    func need(_ name: String, _ type: String) {
      if !needs.contains(where: { $0.name == name }) { needs.append((name, type)) }
    }
    for statement in list.blocks[0] {
      statement.visit { if $0.needsVersion { need("version", "Version") } }
      statement.forEachRead { slot in locals[slot].map { need($0, names.type(slot.sort)) } }
    }
    let (values, types) = (
      needs.map(\.name).joined(separator: ", "), needs.map(\.type).joined(separator: ", ")
    )
    let (tuple, tupleType) = needs.count == 1 ? (values, types) : ("(\(values))", "(\(types))")
    assign(
      "try \(presentType(of: list))(parsing: &input, \(end)\(needs.isEmpty ? "" : ", context: .init(\(tuple))"))",
      to: destination, isTyped: false, parameters: needs.isEmpty ? ", _" : ", context",
      running: list.blocks[0],
      first: {
        if !needs.isEmpty { code.line("let \(tuple) = context.load(as: \(tupleType).self)") }
      },
      last: filler.map(Self.skipping))
  }
}

extension Statement {
  fileprivate var needsVersion: Bool {
    if case .call(let callee) = kind, callee.version == nil { return true }
    return operands.contains(where: \.needsVersion)
  }
}

extension Expression {
  fileprivate var needsVersion: Bool {
    if case .caseOfRaw(let callee) = kind, callee.version == nil { return true }
    return operands.contains(where: \.needsVersion)
  }
}
