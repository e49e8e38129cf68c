import WirejigCompiler
import WirejigCore

/// Turns a binary struct's steps into the body of its view's initializer.
final class StructDecoding {
  private let body: Body
  private let structure: BinaryStruct
  private let layout: Layout
  private var marks: [String] = []
  /// By id, the local of each derived field that is needed later. It is optional if the field is.
  private var derived: [Int: String] = [:]
  private var limits: [String] = []

  private var code: Code { body.code }

  init(_ body: Body, _ structure: BinaryStruct, _ layout: Layout) {
    (self.body, self.structure, self.layout) = (body, structure, layout)
  }

  func read() {
    let markNames = structure.markNames
    for step in structure.steps {
      switch step {
      case .mark(let mark): marks.append(body.mark(markNames[mark], in: "input"))
      case .field(let field):
        read([field], if: field.condition, isOptional: field.isOptional) { Body.Steering() }
      case .bits(let group):
        read(group.fields, if: group.condition) {
          body.path(group.pathStep)
          guard
            group.fields.contains(where: { if case .reserved = $0.role { false } else { true } })
          else {
            code.line("try input.skip(\(group.byteCount))")
            return Body.Steering()
          }
          let bits = body.bind(
            "try input.integer(UInt64.self, byteCount: \(group.byteCount), \(group.order.swiftLiteral))",
            "bits")
          return Body.Steering(group: (bits, group.byteCount))
        }
      case .enter(let region):
        body.path(region.first)
        limits.append(body.bind("try input.narrow(\(bound(of: region)))", "outer"))
      case .leave(let region):
        body.path(region.last)
        code.line("try input.widen(to: \(limits.removeLast()))")
      case .verify(let field): verify(field)
      case .rule(let rule, let field):
        body.path(field?.name ?? "")
        code.require(
          body.expression(rule.condition),
          orThrow: ".brokenRule(\(rule.text.swiftLiteral), at: \(marks[field?.mark ?? 0]))")
      case .endOfOptionals: break
      }
    }
    if structure.ignoresTrailingBytes { code.line("_ = input.rest()") }
    body.storeOwnFields(layout.shape.fields.map(\.name))
  }

  /// Reads a field or a bit group, with `open` reading what its fields share.
  private func read(
    _ fields: [BinaryField], if condition: Guard?, isOptional: Bool = false,
    open: () -> Body.Steering
  ) {
    let tests =
      (condition.map { [body.expression($0)] } ?? []) + (isOptional ? ["!input.isAtEnd"] : [])
    guard !tests.isEmpty else {
      let steering = open()
      for field in fields {
        if let value = read(field, steering) {
          keep(field, as: body.bind(value, field.name), isOptional: false)
        }
      }
      return
    }
    for field in fields { declare(field) }
    body.scoped {
      code.block("if \(tests.joined(separator: ", "))") {
        let steering = open()
        for field in fields {
          if let value = read(field, steering) {
            code.line("\(derived[field.id] ?? body.scope[field.name]?.expression ?? "") = \(value)")
          }
        }
      }
    }
    for field in fields { settle(field) }
  }

  /// Declares the variable of a field that may be absent.
  private func declare(_ field: BinaryField) {
    var declaration: String
    switch field.role {
    case .value where structure.fields(named: field.name).first?.id != field.id:
      return
    case .value:
      declaration = "\(body.names.type(valueType(of: field), body.writer.access(of: field.name)))?"
    case .flag: declaration = "Bool = false"
    case .size, .count: declaration = "Int?"
    case .checksum, .tag: declaration = "\(field.integer.kind.swiftType)?"
    case .caseTag, .reserved, .constant, .constantBytes, .padding: return
    }
    if let fallback = field.defaultValue, field.isValue {
      declaration =
        "\(declaration.dropLast()) = \(body.names.literal(fallback, as: valueType(of: field)))"
    } else if isCertain(field), field.isValue, valueType(of: field).isNumber {
      declaration = "\(declaration.dropLast()) = 0"
    }
    let name = body.local(field.name)
    code.line("var \(name): \(declaration)")
    keep(field, as: name, isOptional: declaration.hasSuffix("?"))
  }

  /// After the last of several fields with one name, of which one is always there.
  private func settle(_ field: BinaryField) {
    guard field.isValue, isCertain(field),
      structure.fields(named: field.name).last?.id == field.id,
      let variable = body.scope[field.name], variable.isOptional
    else { return }
    let name = body.local(field.name)
    code.require(
      "let \(name) = \(variable.expression)",
      orThrow: ".missingKey(\(field.name.swiftLiteral), at: input.offset)")
    keep(field, as: name, isOptional: false)
  }

  private func isCertain(_ field: BinaryField) -> Bool {
    layout.valueField(named: field.name)?.isOptional == false
  }

  private func valueType(of field: BinaryField) -> ValueType {
    field.isValue ? body.owner.field(named: field.name)?.type ?? .bool : .bool
  }

  private func keep(_ field: BinaryField, as name: String, isOptional: Bool) {
    switch field.role {
    case .value, .caseTag, .flag:
      body.scope[field.name] = Body.Variable(
        expression: name, type: valueType(of: field), isOptional: isOptional)
    case .reserved, .constant, .constantBytes, .size, .count, .checksum, .tag, .padding:
      derived[field.id] = name
    }
  }

  /// - Returns: What to keep of it, if anything.
  private func read(_ field: BinaryField, _ steering: Body.Steering) -> String? {
    let hint = field.name == "_" ? "stated" : field.name
    body.path(field.pathStep)
    switch field.role {
    case .caseTag:
      guard case .integer(let range) = valueType(of: field), let union = body.owner.parent else {
        return nil
      }
      return body.convert("tag", from: union.tagKind, to: range.swiftKind)
    case .flag: return body.read(field.type, as: .bool, .owned, hint: hint, steering)
    case .value:
      var steering = steering
      if case .list(let list) = field.type, case .field(let id) = list.end {
        steering.count = orZero(id)
      }
      if let id = field.tagField, let union = field.type.valueType.reference?.type {
        let tag = structure.fields[id]
        steering.tag =
          ", tag: \(body.convert(orZero(id), from: tag.integer.kind, to: union.tagKind)), at: \(marks[tag.mark])"
      }
      return body.read(
        field.type, as: valueType(of: field), body.writer.access(of: field.name), hint: hint,
        steering)
    case .size(_, let measure), .count(_, let measure):
      return body.length(field.integer, field.storage, measure, hint: hint, steering)
    case .checksum, .tag:
      return body.raw(field.integer, field.storage, hint: hint, steering, isNamed: false).expression
    case .constant(let constant):
      let (raw, offset) = body.raw(field.integer, field.storage, hint: hint, steering)
      code.require(
        "\(raw) == \(constant)",
        orThrow:
          ".wrongConstant(\(raw), expected: \(constant) as \(field.integer.kind.swiftType), at: \(offset))"
      )
    case .constantBytes(let bytes):
      code.line("try input.expect(\(body.tables.bytes(bytes, of: body.owner)))")
    case .reserved:
      if field.type.extent.minimum > 0 { code.line("try input.skip(\(field.type.extent.minimum))") }
    case .padding(let padding):
      code.line(
        "try input.skipPadding(to\(padding.isAlignment ? "MultipleOf" : ""): \(padding.size), since: \(marks[0]))"
      )
    }
    return nil
  }

  private func orZero(_ id: Int) -> String {
    (derived[id] ?? "0") + (structure.fields[id].condition == nil ? "" : " ?? 0")
  }

  private func bound(of region: Region) -> String {
    switch region.bound {
    case .measured(let id, let mark):
      return "toCount: \(orZero(id))\(mark.map { ", from: \(marks[$0])" } ?? "")"
    case .trailer(let parts, let branch):
      let certain = parts.filter { $0.condition == nil }.map(\.size).reduce(0, +)
      let others = parts.compactMap { part in
        part.condition.map { " + ((\(body.expression($0))) ? \(part.size) : 0)" }
      }
      let size = "\(certain)\(others.joined())"
      return
        "leaving: \(branch.map { "(\(body.expression($0))) ? \(size) : input.remaining" } ?? size)"
    }
  }

  private func verify(_ field: BinaryField) {
    guard let name = derived[field.id] else { return }
    func compare(_ actual: String) {
      code.require(
        "\(actual) == \(name)",
        orThrow: ".lengthMismatch(stated: \(name), actual: \(actual), at: \(marks[field.mark]))")
    }
    func check() {
      switch field.role {
      case .size(let span, _): compare("\(marks[span.upperBound]) - \(marks[span.lowerBound])")
      case .count(let id, _): compare(body.count(of: structure.fields[id].name))
      case .checksum(let span, let checksum):
        let bytes = "input.bytes(from: \(marks[span.lowerBound]), to: \(marks[span.upperBound]))"
        code.line(
          "try \(checksum.swiftLiteral).verify(\(name), of: \(bytes), at: \(marks[field.mark]))")
      case .value, .caseTag, .reserved, .constant, .constantBytes, .tag, .flag, .padding: break
      }
    }
    body.path(field.pathStep)
    if field.condition == nil { check() } else { code.block("if let \(name)", check) }
  }
}

extension Body {
  /// How many elements a list field has; none if it is absent.
  func count(of field: String) -> String {
    scope[field].map { $0.isOptional ? "(\($0.expression)?.count ?? 0)" : "\($0.expression).count" }
      ?? "0"
  }
}

extension BinaryStruct {
  /// A local name for each mark.
  var markNames: [String] {
    let starting = Dictionary(grouping: fields, by: \.mark)
    return ["start"]
      + (0...(fields.last?.mark ?? 0)).map { mark in
        starting[mark + 1].map { "\($0.first { $0.name != "_" }?.name ?? "unnamed")Start" } ?? "end"
      }
  }
}

extension ValueType {
  fileprivate var isNumber: Bool {
    if case .integer = self { true } else { self == .float32 || self == .float64 }
  }
}
