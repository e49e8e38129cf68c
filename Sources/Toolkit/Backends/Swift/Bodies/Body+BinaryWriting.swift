import WirejigCompiler
import WirejigCore

extension Body {
  /// The bits of a checked raw integer.
  func bits(of raw: String, _ integer: IntegerType) -> String {
    switch integer.code {
    case .plain: raw
    case .bcd: "WirejigCore.BCD.bits(of: \(raw))"
    case .signMagnitude: "WirejigCore.SignMagnitude.bits(of: \(raw), width: \(integer.kind.bits))"
    }
  }

  /// Writes a checked raw integer that has the Swift type of its kind.
  /// - Parameter group: The name of the enclosing bit group's bits.
  func put(_ raw: String, _ integer: IntegerType, _ storage: IntegerStorage, group: String = "") {
    let bits = bits(of: raw, integer)
    switch storage {
    case .varint(let format): code.line("output.integer(\(bits), \(format.swiftLiteral))")
    case .bits(let shift):
      code.line("\(group).setBitField(\(bits), shift: \(shift), width: \(integer.kind.bits))")
    case .bytes(let count, let order)
    where integer.code != .plain || 8 * count != integer.kind.range.swiftKind.bits:
      code.line("output.integer(\(bits), byteCount: \(count), \(order.swiftLiteral))")
    case .bytes(1, _) where !integer.kind.isSigned: code.line("output.byte(\(bits))")
    case .bytes(_, let order): code.line("output.integer(\(bits), \(order.swiftLiteral))")
    }
  }

  /// The call that fills in a checked raw integer for which zeros were left.
  func patch(
    _ raw: String, _ integer: IntegerType, _ storage: IntegerStorage, at offset: String,
    group: BitGroup? = nil
  ) -> String {
    let word = "UInt64(truncatingIfNeeded: \(bits(of: raw, integer)))"
    return switch storage {
    case .varint(let format):
      "output.patch(\(integer.kind.swiftType)(truncatingIfNeeded: \(raw)), at: \(offset), \(format.swiftLiteral))"
    case .bytes(let count, let order):
      "output.patch(\(word), at: \(offset), byteCount: \(count), \(order.swiftLiteral))"
    case .bits(let shift):
      "output.patch(\(word).bitField(UInt64.self, shift: 0, width: \(integer.kind.bits)) << \(shift), at: \(offset), byteCount: \(group?.byteCount ?? 0), \(group?.order.swiftLiteral ?? ""))"
    }
  }

  /// - Parameter omitsTag: Whether an earlier field holds the tag, if this is a union.
  func write(
    _ expression: String, _ source: ValueType, as type: BinaryType, hint: String,
    omitsTag: Bool = false, group: String = ""
  ) {
    let (value, source) = refusingNull(expression, source, unlessIn: type.valueType, hint: hint)
    switch type {
    case .scalar(let scalar, let storage):
      put(raw(for: value, source, as: scalar, hint: hint), scalar.integer, storage, group: group)
    case .float(let float, let order):
      check(value, float)
      code.line("output.integer(\(value).bitPattern, \(order.swiftLiteral))")
    case .medicalFloat(let bits, let order):
      code.line("output.integer(try \(value).bits(as: UInt\(bits).self), \(order.swiftLiteral))")
    case .uuid(let order): code.line("output.uuid(\(value), \(order.swiftLiteral))")
    case .address(let order):
      code.line("output.integer(\(value).bits, byteCount: 6, \(order.swiftLiteral))")
    case .text(let text):
      check(value, text)
      code.line("output.text(\(value))")
    case .bytes(let length):
      check(count: "\(value).count", "byte", length)
      code.line("output.bytes(\(value))")
    case .list(let list): write(value, source.element, as: list)
    case .framed(let framing, let inner):
      write(value, source, as: inner, in: framing, hint: hint, omitsTag: omitsTag)
    case .json(let inner, let syntax):
      writing("try WirejigCore.TextSyntax\(syntax.swiftLiteral).write(to: &output)") { _ in
        write(value, source, as: inner, hint: hint)
      }
    case .named(let reference, let arguments):
      let start = mark("start", in: "output")
      code.line(
        "try \(value).write\(omitsTag ? "Body" : "")(to: &output, version: \(names.version(for: reference))\(list(arguments, for: reference)))"
      )
      if omitsTag, let limit = reference.layout.sizeLimit {
        code.line("try output.expectSize(atMost: \(limit), since: \(start))")
      }
    }
  }

  /// Writes a call whose closure gets the writer, and with `hasItem` an element too.
  func writing(_ call: String, hasItem: Bool = false, _ build: (_ item: String) -> Void) {
    scoped {
      let item = hasItem ? local("item") : ""
      code.block(call, parameters: "output\(hasItem ? ", \(item)" : "") throws(EncodeError)") {
        build(item)
      }
    }
  }

  private func write(_ value: String, _ element: ValueType, as list: BinaryList) {
    check(count: "\(value).count", "element", list.length)
    if !list.endingCases.isEmpty {
      let ends = isCase("$0", of: element, list.endingCases)
      code.require(
        "!\(value).dropLast().contains(where: { \(ends) })", orThrow: ".onlyLastElement()")
    }
    var sentinel: UInt8?
    switch list.end {
    case .counted(let operand):
      let count = requiredLength(operand)
      code.require(
        "\(value).count == \(count)",
        orThrow: ".wrongLength(\(value).count, \"element\", \(count)...\(count))")
    case .prefixed(let prefix):
      put(
        raw(stating: "\(value).count", Measure(), as: prefix.integer, hint: "count"),
        prefix.integer, prefix.storage)
    case .sentinel(let byte): sentinel = byte
    case .limit, .field: break
    }
    let avoided = (sentinel ?? list.filler).map { ", avoiding: \(UInt64($0).hexLiteral)" } ?? ""
    writing("try output.list(\(value)\(avoided))", hasItem: true) {
      write($0, element, as: list.element, hint: "item")
    }
    if let sentinel { code.line("output.byte(\(UInt64(sentinel).hexLiteral))") }
  }

  private func write(
    _ value: String, _ source: ValueType, as inner: BinaryType, in framing: Framing, hint: String,
    omitsTag: Bool
  ) {
    if case .prefixed(let prefix) = framing {
      code.line("output.zeros(count: \(prefix.storage.extent.minimum))")
    }
    let start = mark("\(hint)Start", in: "output")
    write(value, source, as: inner, hint: hint, omitsTag: omitsTag)
    switch framing {
    case .sized(let size, nil):
      code.line("try output.expectSize(\(requiredLength(size)), since: \(start))")
    case .sized(let size, let pad?):
      if inner.trimsPadding {
        code.line(
          "try output.expectText(since: \(start), survivesPadding: \(UInt64(pad).hexLiteral))")
      }
      code.line(
        "try output.pad(to: \(requiredLength(size)), since: \(start), with: \(UInt64(pad).hexLiteral))"
      )
    case .prefixed(let prefix):
      let size = raw(
        stating: "output.offset - \(start)", Measure(), as: prefix.integer, hint: "\(hint)Size",
        isPatch: true)
      code.line(
        patch(
          size, prefix.integer, prefix.storage, at: "\(start) - \(prefix.storage.extent.minimum)"))
    case .terminated(let terminator):
      code.line(
        "try output.terminate(with: \(tables.bytes(terminator, of: owner)), since: \(start))")
    }
  }
}
