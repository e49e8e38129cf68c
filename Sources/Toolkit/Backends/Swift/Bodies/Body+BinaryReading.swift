import WirejigCompiler
import WirejigCore

extension Body {
  /// What earlier fields say of this one, as Swift.
  struct Steering {
    var count = "0"
    /// The arguments that hand a union or its case the tag.
    var tag = ""
    /// The name of the enclosing bit group's bits, and its size.
    var group = (bits: "", byteCount: 0)
  }

  /// Reads an integer and undoes its code.
  /// - Returns: It in the Swift type of its kind, and its offset for as long as nothing more is read.
  func raw(
    _ integer: IntegerType, _ storage: IntegerStorage, hint: String,
    _ steering: Steering = Steering(), isNamed: Bool = true
  )
    -> (expression: String, offset: String)
  {
    let type = integer.kind.swiftType
    var (raw, offset) = ("", "input.offset - \(storage.extent.minimum)")
    switch storage {
    case .bytes(1, _) where !integer.kind.isSigned: raw = "try input.byte()"
    case .bytes(let count, let order):
      raw =
        "try input.integer(\(type).self, \(8 * count == integer.kind.range.swiftKind.bits ? "" : "byteCount: \(count), ")\(order.swiftLiteral))"
    case .varint(let format):
      (offset, raw) = (
        mark("\(hint)Start", in: "input"), "try input.integer(\(type).self, \(format.swiftLiteral))"
      )
    case .bits(let shift):
      raw =
        "\(steering.group.bits).bitField(\(type).self, shift: \(shift), width: \(integer.kind.bits))"
      offset = "input.offset - \(steering.group.byteCount)"
    }
    if integer.code == .bcd {
      raw = "try WirejigCore.BCD.value(of: \(bind(raw, "digits")), at: \(offset))"
    }
    if integer.code == .signMagnitude {
      raw = "WirejigCore.SignMagnitude.value(of: \(raw), width: \(integer.kind.bits))"
    }
    return (isNamed ? bind(raw, hint) : raw, offset)
  }

  /// Reads a size or count, and returns the length that it states.
  func length(
    _ integer: IntegerType, _ storage: IntegerStorage, _ measure: Measure = Measure(), hint: String,
    _ steering: Steering = Steering()
  ) -> String {
    let (raw, offset) = raw(integer, storage, hint: "raw" + Identifiers.typeName(hint), steering)
    check(
      raw, within: integer.kind.range, is: integer.allowed,
      orThrow: ".outOfRange(\(raw), allowed: \(integer.expectation.swiftLiteral), at: \(offset))")
    let isHarmless = measure == Measure() && !integer.kind.isSigned && integer.kind.bits < 32
    return isHarmless
      ? "Int(\(raw))" : "try \(measure.swiftLiteral).length(statedBy: \(raw), at: \(offset))"
  }

  func read(
    _ type: BinaryType, as target: ValueType, _ access: Access, hint: String,
    _ steering: Steering = Steering()
  ) -> String {
    guard Access(type).asList == access.asList else {
      let borrowed = bind(
        read(type, as: target.withoutNull, Access(type), hint: hint, steering), hint)
      return names.copy(borrowed, target.withoutNull, Access(type))
    }
    switch type {
    case .scalar(.bool, .bytes): return "try input.bool()"
    case .scalar(let scalar, let storage):
      let (raw, offset) = raw(scalar.integer, storage, hint: hint, steering, isNamed: false)
      var possible = scalar.integer.kind.range
      if case .bytes(let count, _) = storage {
        possible = IntegerKind(bits: 8 * count, isSigned: scalar.integer.kind.isSigned).range
      }
      return value(of: raw, scalar, within: possible, as: target, at: offset, hint: hint)
    case .float(let float, let order):
      let value =
        "\(float.bits == 32 ? "Float" : "Double")(bitPattern: try input.integer(UInt\(float.bits).self, \(order.swiftLiteral)))"
      guard float.allowed != nil else { return value }
      let name = bind(value, hint)
      check(name, float, place: ", at: input.offset - \(float.bits / 8)")
      return name
    case .medicalFloat(let bits, let order):
      return "MedicalFloat(bits: try input.integer(UInt\(bits).self, \(order.swiftLiteral)))"
    case .uuid(let order): return "try input.uuid(\(order.swiftLiteral))"
    case .address(let order):
      return
        "DeviceAddress(truncating: try input.integer(UInt64.self, byteCount: 6, \(order.swiftLiteral)))"
    case .bytes(let length):
      if length != anyLength { code.line("try input.expectRest(\(length.swiftLiteral))") }
      return "input.rest()"
    case .text(let text):
      if text.length != anyLength { code.line("try input.expectRest(\(text.length.swiftLiteral))") }
      guard let pattern = text.pattern else { return "try input.text(count: input.remaining)" }
      let name = bind("try input.text(count: input.remaining)", hint)
      code.line(
        "try \(tables.pattern(pattern, of: owner)).verify(\(name), at: input.offset - \(name).utf8.count)"
      )
      return name
    case .list(let list): return read(list, as: target.element, access, hint: hint, steering)
    case .framed(let framing, let inner):
      return read(inner, in: framing, as: target, access, hint: hint, steering)
    case .json(let inner, let syntax):
      return scanning(
        "try WirejigCore.TextSyntax\(syntax.swiftLiteral).read(from: &input)", target, hint: hint
      ) { read(inner, as: target, hint: hint) }
    case .named(let reference, let arguments):
      let call =
        "try \(names.name(reference.type)).View(parsing: &input\(steering.tag), version: \(names.version(for: reference))\(list(arguments, for: reference)))"
      // A union's own check of its size starts at the tag, which is not read there.
      guard let limit = reference.layout.sizeLimit, !steering.tag.isEmpty, !type.isCaseStruct else {
        return call
      }
      let (start, name) = (mark("start", in: "input"), bind(call, hint))
      code.line("try input.expectSize(atMost: \(limit), since: \(start))")
      return name
    }
  }

  /// The arguments after `version:`.
  func list(_ arguments: [Argument], for reference: TypeReference) -> String {
    zip(reference.type.parameters, arguments).map { parameter, argument in
      var value = ""
      switch argument {
      case .literal(let literal): value = names.literal(literal, as: parameter.type)
      case .field(let path):
        value = scope[path.root]?.expression ?? ""
        if case .integer(let own) = scope[path.root]?.type.withoutNull,
          case .integer(let wanted) = parameter.type
        {
          value = convert(value, from: own.swiftKind, to: wanted.swiftKind)
        }
      }
      return ", \(TypeWriter.label(of: parameter)): \(value)"
    }.joined()
  }

  private func read(
    _ inner: BinaryType, in framing: Framing, as target: ValueType, _ access: Access, hint: String,
    _ steering: Steering, ignoresRest: Bool = false
  ) -> String {
    let bound =
      switch framing {
      case .sized(let size, _): "toCount: \(length(size))"
      case .prefixed(let prefix):
        "toCount: \(bind(length(prefix.integer, prefix.storage, hint: "\(hint)Size"), "\(hint)Size"))"
      case .terminated(let terminator): "before: \(tables.bytes(terminator, of: owner))"
      }
    let outer = bind("try input.narrow(\(bound))", "outer")
    var padded: String?
    if case .sized(_, let pad?) = framing, inner.trimsPadding {
      padded = bind("try input.narrow(trimming: \(UInt64(pad).hexLiteral))", "padded")
    }
    let value = bind(read(inner, as: target, access, hint: hint, steering), hint)
    if let padded { code.line("try input.widen(to: \(padded))") }
    if case .sized(_, _?) = framing { code.line("_ = input.rest()") }
    if ignoresRest { code.line("_ = input.rest()") }
    code.line("try input.widen(to: \(outer))")
    if case .terminated(let terminator) = framing {
      code.line("try input.skip(\(terminator.count))")
    }
    return value
  }

  private func read(
    _ list: BinaryList, as element: ValueType, _ access: Access, hint: String, _ steering: Steering
  )
    -> String
  {
    let start = mark("\(hint)Start", in: "input")
    let count: String? =
      switch list.end {
      case .limit, .sentinel: nil
      case .counted(let count):
        count.constant.map(String.init) ?? bind("try \(length(count))", "count")
      case .prefixed(let prefix):
        bind(length(prefix.integer, prefix.storage, hint: "count"), "count")
      case .field: steering.count
      }
    let name: String
    if access == .numbers, let (integer, byteCount, order) = list.plainIntegers {
      let arguments = [
        count.map { "count: \($0)" }, "byteCount: \(byteCount)",
        "isSigned: \(integer.kind.isSigned)",
        order.swiftLiteral, integer.machineScale.map { "scale: \($0.swiftLiteral)" },
      ]
      name = bind(
        "try WireNumbers<\(names.type(element))>(parsing: &input, \(arguments.compactMap { $0 }.joined(separator: ", ")))",
        hint)
    } else if list.tolerance == .mayBeCut {
      let outer = bind("try input.narrow(toWholeElements: \(step(over: list)))", "outer")
      name = readElements(of: list, as: element, count: count, hint: hint)
      code.line("try input.widen(to: \(outer))")
      code.line("_ = input.rest()")
    } else {
      name = readElements(of: list, as: element, count: count, hint: hint)
    }
    check(count: "\(name).count", "element", list.length, place: ", at: \(start)")
    return name
  }

  /// Declares a closure that steps over one element, and returns its name.
  private func step(over list: BinaryList) -> String {
    let name = local("step")
    guard let prefix = list.sizedElement?.prefix else { return name }
    code.block("let \(name): ByteReader.Step =", parameters: "input throws(DecodeError)") {
      scoped {
        let size = bind(length(prefix.integer, prefix.storage, hint: "size"), "size")
        code.line("try input.skip(\(size))")
        if let skipFiller = list.skipFiller { code.line(skipFiller) }
      }
    }
    return name
  }

  private func readElements(
    of list: BinaryList, as element: ValueType, count: String?, hint: String
  ) -> String {
    var end = count.map { ".count(\($0))" } ?? ".limit"
    if case .sentinel(let byte) = list.end { end = ".sentinel(\(UInt64(byte).hexLiteral))" }
    let (skipFiller, lenient) = (list.skipFiller, list.tolerance == .lenient)
    end = lenient ? "passingOver: \(step(over: list))" : "until: \(end)"
    if let skipFiller { code.line(skipFiller) }
    let (name, access) = (local(hint), Access(list.element).asList)
    let lines = scoped {
      code.capture {
        var value: String
        if lenient, let (prefix, content) = list.sizedElement {
          value = read(
            content, in: .prefixed(prefix), as: element, access, hint: "item", Steering(),
            ignoresRest: true)
        } else {
          value = read(list.element, as: element, access, hint: "item")
        }
        if let skipFiller {
          value = bind(value, "item")
          code.line(skipFiller)
        }
        code.line("return \(value)")
      }
    }
    // The closure must capture nothing, so what it needs travels in the list's context.
    var needs = lines.uses("version") ? [(name: "version", type: "Version")] : []
    for variable in Set(list.element.paths.map(\.root)).sorted().compactMap({ scope[$0] }) {
      needs.append(
        (variable.expression, names.type(variable.type) + (variable.isOptional ? "?" : "")))
    }
    let (values, types) = (
      needs.map(\.name).joined(separator: ", "), needs.map(\.type).joined(separator: ", ")
    )
    let head =
      "let \(name) = try WireList<\(names.type(element, access))>(parsing: &input, \(end)\(needs.isEmpty ? "" : ", context: .init((\(values)))"))"
    code.block(head, parameters: "input, \(needs.isEmpty ? "_" : "context") throws(DecodeError)") {
      if !needs.isEmpty {
        code.line(
          "let \(needs.count == 1 ? values : "(\(values))") = context.load(as: (\(types)).self)")
      }
      code.append(lines)
    }
    return name
  }
}

extension BinaryList {
  fileprivate var skipFiller: String? {
    filler.map { "input.skip(filler: \(UInt64($0).hexLiteral))" }
  }
}
