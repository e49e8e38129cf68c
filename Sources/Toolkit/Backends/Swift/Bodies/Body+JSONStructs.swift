import WirejigCompiler
import WirejigCore

extension Body {
  private func valueType(of field: JSONField) -> ValueType {
    owner.field(named: field.name)?.type ?? .bool
  }

  func read(_ structure: JSONStruct) {
    let keys = tables.keys(structure, of: owner)
    let locals = structure.fields.map { field in
      if case .tag = field.presence { return "" }
      let name = local(
        field.isValue
          ? field.name : "has" + Identifiers.typeName(field.name == "_" ? "constant" : field.name))
      code.line(
        field.isValue ? "var \(name): \(names.type(valueType(of: field)))?" : "var \(name) = false")
      return name
    }
    var unknown: String?
    if case .kept = structure.undeclaredKeys { unknown = local("unknownKeys") }
    if let unknown { code.line("var \(unknown) = JSONObject()") }
    code.line("var cursor = try input.beginObject()")
    let spot = tables.spotter(structure, of: owner).map { ", spot: \($0)" } ?? ""
    let usesIndex = !structure.fields.isEmpty || !structure.forbiddenKeys.isEmpty
    code.block(
      usesIndex
        ? "while let index = try input.nextKey(in: \(keys)\(spot), &cursor)"
        : "while try input.nextKey(in: \(keys), &cursor) != nil"
    ) {
      if !structure.forbiddenKeys.isEmpty {
        code.line(
          "if index >= \(structure.fields.count) { try input.refuseMember(cursor, as: .forbiddenKey) }"
        )
      }
      guard !structure.fields.isEmpty else {
        return readUndeclared(structure, into: unknown, thenContinue: false)
      }
      code.block("guard index >= 0 else") {
        readUndeclared(structure, into: unknown, thenContinue: true)
      }
      code.block("do throws(DecodeError)", closing: "} catch {") {
        let arms = structure.fields.enumerated().map { index, field in
          (
            "\(index)",
            {
              self.scoped {
                self.read(
                  field, into: locals[index], isInRule: structure.fieldsInRules.contains(field.name)
                )
              }
            }
          )
        }
        if arms.count == 1 { arms[0].1() } else { code.select("index", arms) }
      }
      code.indented { code.line("throw error.within(key: \(keys)[index])") }
      code.line("}")
    }
    for (field, name) in zip(structure.fields, locals) { settle(field, name) }
    for rule in structure.rules {
      let error =
        "DecodeError.brokenRule(\(rule.text.swiftLiteral), at: cursor.start).within(key: \(structure.key(for: rule).swiftLiteral))"
      code.require(expression(rule.condition), orThrow: error)
    }
    // Setting the properties one by one would cost a large struct a copy.
    let present = Set(structure.fields.filter(\.isValue).map(\.name))
    let values = owner.shape.fields.map {
      (present.contains($0.name) ? scope[$0.name]?.expression : nil) ?? "nil"
    }
    let arguments = zip(writer.storedNames, values + [unknown ?? "[:]"]).map {
      "\(Identifiers.bare($0)): \($1)"
    }
    code.line("self.init(\(arguments.joined(separator: ", ")))")
  }

  private func readUndeclared(_ structure: JSONStruct, into unknown: String?, thenContinue: Bool) {
    if case .refused = structure.undeclaredKeys {
      return code.line("try input.refuseMember(cursor, as: .undeclaredKey)")
    }
    code.line(
      unknown.map { "try input.keepMember(cursor, in: &\($0))" } ?? "try input.skipMember(cursor)")
    if thenContinue { code.line("continue") }
  }

  private func read(_ field: JSONField, into name: String, isInRule: Bool) {
    switch field.presence {
    case .tag: code.line("try input.skipMember(cursor)")
    case .constant(let constant):
      code.line("try input.expect(\(constant.swiftLiteral))")
      code.line("\(name) = true")
    case .required, .optional, .defaulted:
      if field.nullIsAbsent { code.line("if try input.skipNull() { continue }") }
      let type = valueType(of: field)
      let value =
        isInRule
        ? scanning("try input.keeping", type, hint: "value") {
          read(field.type, as: type, hint: "value")
        } : read(field.type, as: type, hint: "value")
      code.line("\(name) = \(value)")
    }
  }

  /// Insists on a required field, or fills in a default.
  private func settle(_ field: JSONField, _ name: String) {
    let (type, error) = (
      valueType(of: field), ".missingKey(\(field.key.swiftLiteral), at: cursor.start)"
    )
    var value = name
    switch field.presence {
    case .tag: return
    case .constant: return code.require(name, orThrow: error)
    case .required: code.require("let \(name)", orThrow: error)
    case .defaulted(let fallback):
      value = bind(
        "\(name) ?? \(names.literal(fallback, as: type))", "\(field.name)OrDefault",
        type: names.type(type))
    case .optional: break
    }
    scope[field.name] = Variable(expression: value, type: type, isOptional: !field.isAlwaysWritten)
  }

  func write(_ structure: JSONStruct) {
    exposeOwnFields(structure.fields.filter(\.isValue).map(\.name))
    path("")
    code.line("try output.beginObject()")
    for field in structure.fields {
      path(field.name)
      write(field)
    }
    if writer.keepsUnknownKeys {
      let unknown = "self.\(names.member(Shape.unknownKey, of: owner))"
      path(Shape.unknownKey)
      if case .kept = structure.undeclaredKeys {
        code.line(
          "try output.unknownMembers(\(unknown), besides: \(tables.keys(structure, of: owner)))")
      } else {
        code.require("\(unknown).members.isEmpty", orThrow: ".notInVersion(version)")
      }
    }
    code.line("output.endObject()")
    for rule in structure.rules {
      path(rule.condition.paths.first?.root ?? "")
      code.require(expression(rule.condition), orThrow: ".brokenRule(\(rule.text.swiftLiteral))")
    }
  }

  private func write(_ field: JSONField) {
    switch field.presence {
    case .constant(let value), .tag(let value):
      code.line("output.member(\("\(JSONValue.string(field.key)):\(value)".swiftLiteral))")
    case .optional:
      guard let variable = scope[field.name] else { return }
      scoped {
        let value = local(field.name)
        code.block("if let \(value) = \(variable.expression)") {
          writeMember(field.key)
          write(value, variable.type, as: field.type, hint: field.name)
        }
      }
    case .required, .defaulted:
      fillIn(field.defaultValue, for: field.name)
      guard let variable = scope[field.name] else { return }
      let value = unwrap(
        variable.expression, if: variable.isOptional, hint: field.name, reason: nil)
      scope[field.name] = Variable(expression: value, type: variable.type, isOptional: false)
      writeMember(field.key)
      write(value, variable.type, as: field.type, hint: field.name)
    }
  }
}
