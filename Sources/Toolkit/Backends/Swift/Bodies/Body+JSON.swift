import WirejigCompiler
import WirejigCore

extension Body {
  /// Writes a call whose closure gets the scanner and returns what `read` reads. It gives `result`.
  func scanning(
    _ call: String, _ result: ValueType, hint: String, parameters: String = "input",
    _ read: () -> String
  ) -> String {
    let name = local(hint)
    scoped {
      code.block(
        "let \(name): \(names.type(result)) = \(call)",
        parameters: "\(parameters) throws(DecodeError)"
      ) {
        code.line("return \(read())")
      }
    }
    return name
  }

  func read(_ type: JSONType, as target: ValueType, hint: String) -> String {
    func limit(_ length: ClosedRange<Int>) -> String {
      length == anyLength ? "()" : "(count: \(length.swiftLiteral))"
    }
    switch type {
    case .scalar(.bool): return "try input.bool()"
    case .scalar(let scalar):
      let (start, kind) = (
        mark("start", in: "input", "startOfValue()"), scalar.integer.kind.range.swiftKind
      )
      let allowed =
        scalar.integer.allowed.ranges == [kind.range] && scalar.integer.scale == nil
        ? "" : ", allowed: \(scalar.integer.expectation.swiftLiteral)"
      return value(
        of: "try input.integer(\(kind.swiftType).self\(allowed))", scalar, within: kind.range,
        as: target, at: start, hint: hint)
    case .spelledBool(let yes, let no):
      return "try input.bool(true: \(yes.swiftLiteral), false: \(no.swiftLiteral))"
    case .float(let float):
      let call = "try input.\(float.bits == 32 ? "float" : "double")()"
      guard float.allowed != nil else { return call }
      let (start, name) = (mark("start", in: "input", "startOfValue()"), bind(call, hint))
      check(name, float, place: ", at: \(start)")
      return name
    case .string(let text):
      guard text.length != anyLength || text.pattern != nil else { return "try input.string()" }
      let token = bind("try input.stringToken()", "token")
      check(count: "\(token).count", "byte", text.length, place: ", at: \(token).offset")
      if let pattern = text.pattern {
        code.line("try \(tables.pattern(pattern, of: owner)).verify(\(token))")
      }
      return "input.keep(\(token))"
    case .base64(let length): return "try input.base64\(limit(length))"
    case .hex(let length, _): return "try input.hex\(limit(length))"
    case .dataURI(let length): return "try input.dataURI\(limit(length))"
    case .uuid: return "try input.uuid()"
    case .date: return "try input.date()"
    case .any: return "try input.value()"
    case .object: return "try input.object()"
    case .list(let element, let length):
      return scanning("try input.array\(limit(length))", target.withoutNull, hint: hint) {
        read(element, as: target.element, hint: "item")
      }
    case .map(let element, let length, let keys):
      let key = keys == nil ? "_" : local("key")
      return scanning(
        "try input.map\(limit(length))", target.withoutNull, hint: hint, parameters: "input, \(key)"
      ) {
        if let keys { code.line("try \(tables.pattern(keys, of: owner)).verify(\(key))") }
        return read(element, as: target.element, hint: "item")
      }
    case .nullable(let inner):
      let name = local(hint)
      code.line("var \(name): \(names.type(target))")
      scoped {
        code.block("if try !input.skipNull()") {
          code.line("\(name) = \(read(inner, as: target.withoutNull, hint: hint))")
        }
      }
      return name
    case .quoted(let inner):
      return scanning(
        "try input.quoted(allowsSpace: \(inner.allowsSpaceInString))", target, hint: hint
      ) { read(inner, as: target, hint: hint) }
    case .named(let reference):
      return
        "try \(names.name(reference.type))(parsing: &input, version: \(names.version(for: reference)))"
    }
  }

  func write(_ expression: String, _ source: ValueType, as type: JSONType, hint: String) {
    let (value, source) = refusingNull(expression, source, unlessIn: type.valueType, hint: hint)
    switch type {
    case .scalar(.bool): code.line("output.jsonBool(\(value))")
    case .scalar(let scalar):
      code.line("output.decimal(\(raw(for: value, source, as: scalar, hint: hint)))")
    case .spelledBool(let yes, let no):
      code.line("output.jsonString(\(value) ? \(yes.swiftLiteral) : \(no.swiftLiteral))")
    case .float(let float):
      check(value, float)
      code.line("try output.jsonNumber(\(value))")
    case .string(let text):
      check(value, text)
      code.line("output.jsonString(\(value))")
    case .base64(let length):
      check(count: "\(value).count", "byte", length)
      code.line("output.jsonBase64(\(value))")
    case .hex(let length, let isUpperCase):
      check(count: "\(value).count", "byte", length)
      code.line("output.jsonHex(\(value)\(isUpperCase ? ", upperCase: true" : ""))")
    case .dataURI(let length):
      check(count: "\(value).data.count", "byte", length)
      code.line("try output.jsonDataURI(\(value))")
    case .uuid(let isUpperCase):
      code.line("output.jsonUUID(\(value)\(isUpperCase ? ", upperCase: true" : ""))")
    case .date: code.line("output.jsonDate(\(value))")
    case .any: code.line("try output.jsonValue(\(value))")
    case .object: code.line("try output.jsonObject(\(value))")
    case .list(let element, let length):
      check(count: "\(value).count", "element", length)
      writing("try output.jsonArray(\(value))", hasItem: true) {
        write($0, source.element, as: element, hint: "item")
      }
    case .map(let element, let length, let keys):
      check(count: "\(value).count", "key", length)
      let pattern = keys.map { ", keys: \(tables.pattern($0, of: owner))" } ?? ""
      writing("try output.jsonMap(\(value)\(pattern))", hasItem: true) {
        write($0, source.element, as: element, hint: "item")
      }
    case .nullable(let inner):
      scoped {
        let name = local(hint)
        code.block("if let \(name) = \(value)", closing: "} else {") {
          write(name, source.withoutNull, as: inner, hint: hint)
        }
      }
      code.indented { code.line(#"output.json("null")"#) }
      code.line("}")
    case .quoted(let inner):
      writing("try output.quoted") { _ in write(value, source, as: inner, hint: hint) }
    case .named(let reference):
      code.line("try \(value).writeJSON(to: &output, version: \(names.version(for: reference)))")
    }
  }

  func writeMember(_ key: String) {
    code.line("output.member(\((JSONValue.string(key).description + ":").swiftLiteral))")
  }
}
