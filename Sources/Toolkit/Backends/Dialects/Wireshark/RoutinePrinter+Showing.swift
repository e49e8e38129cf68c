import WirejigCompiler
import WirejigCore

extension RoutinePrinter {
  func print(_ showing: Showing, _ operands: [Expression], _ lua: LuaDialect) {
    switch showing {
    case .enter(let name, let unit, let isShownInHex, let isSecret):
      let field = name.isEmpty ? "nil" : lua.fields.field(name, of: type, lua)
      let notes = [
        unit.map { "unit = \(lua.string($0))" }, isShownInHex ? "is_hex = true" : nil,
        isSecret ? "is_secret = true" : nil,
      ]
      .compactMap { $0 }
      line(
        lua.call(
          "enter", ([field] + (notes.isEmpty ? [] : [lua.list(notes)])).joined(separator: ", ")))
    case .leave: line(lua.call("leave", cursor))
    case .span(let span) where span.kind == .tag:
      let field = lua.fields.field(for: type, lua)
      line(
        lua.call(
          "showCase", cursor, field, shown(operands[0]), size(operands[1]), size(operands[2])))
    case .span(let span):
      let notes = [
        span.label.isEmpty ? nil : "label = \(lua.string(span.label))",
        span.kind == .ignored ? "is_ignored = true" : nil,
        span.isShownInHex ? "is_hex = true" : nil,
        span.content == .checksum ? "is_checksum = true" : nil,
        span.bits.flatMap { bits in
          operands.count > 3 && span.wordSize <= 4
            ? "bits = {\(integer(operands[3], as: .medium)), \(8 * span.wordSize), \(bits.lowerBound), \(bits.upperBound)}"
            : nil
        },
      ].compactMap { $0 }
      let arguments =
        [cursor, shown(operands[0]), size(operands[1]), size(operands[2])]
        + (notes.isEmpty ? [] : [lua.list(notes)])
      line(lua.call("show", arguments.joined(separator: ", ")))
    case .implied(let key):
      line(lua.call("imply", cursor, lua.fields.field(key, of: type, lua), shown(operands[0])))
    case .expectKeys(let keys): line(lua.call("expectKeys", lua.strings(keys)))
    case .warn(let warning):
      let found = operands.dropFirst().map(shown)
      let (function, arguments): (String, [String]) =
        switch warning {
        case .unknownValue(let expected): ("warnOfValue", [lua.string(expected)] + found)
        case .unknownCase(let words): ("warnOfCase", [lua.string(words)] + found)
        case .nullValue: ("warnOfNull", [])
        case .ignoredBytes, .filling, .reservedBits: ("warnOfRest", [])
        }
      line(lua.call(function, ([cursor, size(operands[0])] + arguments).joined(separator: ", ")))
    }
  }

  private func shown(_ value: Expression) -> String {
    guard case .constant(let json) = value.kind, value.sort.type == .any else {
      return term(value).text
    }
    return if case .string(let text) = json { dialect.string(text) } else {
      dialect.string(json.description)
    }
  }
}
