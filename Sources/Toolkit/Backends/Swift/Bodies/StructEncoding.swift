import WirejigCompiler
import WirejigCore

/// Turns a binary struct's steps into the body of its `write`.
final class StructEncoding {
  private let body: Body
  private let structure: BinaryStruct
  private var marks: [String] = []
  private var groups: [Int: BitGroup] = [:]
  /// The variable for where the first absent `?` field would have stood.
  private var gap: String?
  /// For a long run of optional fields: its last id, and the variable for the last id that must be written.
  private var longRun: (last: Int, reach: String)?

  private var code: Code { body.code }

  init(_ body: Body, _ structure: BinaryStruct) { (self.body, self.structure) = (body, structure) }

  func write() {
    body.exposeOwnFields(structure.fields.filter(\.isValue).map(\.name))
    for field in structure.fields where field.isValue {
      body.fillIn(field.defaultValue, for: field.name)
    }
    for field in structure.fields {
      if case .flag(let source) = field.role { derive(field, from: source) }
    }
    let markNames = structure.markNames
    let moving = Set(structure.patches.indices.flatMap(marksToMove))
    for (index, step) in structure.steps.enumerated() {
      switch step {
      case .mark(let mark):
        let name = body.local(markNames[mark])
        code.line(
          "\(moving.contains(mark) ? "var" : "let") \(name) = output.offset", .declares(name))
        marks.append(name)
      case .field(let field):
        if field.isOptional, field.isValue, field.defaultValue == nil, gap == nil,
          !isLastOfRun(index)
        {
          gap = body.local("gap")
          code.line("var \(gap ?? ""): Int?")
        }
        write([field], if: field.condition) { write(field) }
      case .bits(let group):
        groups[marks.count - 1] = group
        write(group.fields, if: group.condition) { write(group) }
      case .endOfOptionals:
        body.path("")
        if let gap {
          code.require("\(gap) ?? output.offset == output.offset", orThrow: ".followsAbsentField()")
        }
        gap = nil
      case .rule(let rule, let field):
        body.path(field?.name ?? "")
        code.require(
          body.expression(rule.condition), orThrow: ".brokenRule(\(rule.text.swiftLiteral))")
      case .enter, .leave, .verify: break
      }
    }
    for index in structure.patches.indices {
      let field = structure.fields[structure.patches[index]]
      write([], if: field.condition) { fillIn(field, moving: marksToMove(afterPatch: index)) }
    }
  }

  private func isLastOfRun(_ index: Int) -> Bool {
    if case .endOfOptionals = structure.steps[index + 1] { true } else { false }
  }

  private func derive(_ flag: BinaryField, from source: FlagSource) {
    switch source {
    case .presence(let names, let state):
      let tests = names.compactMap { body.scope[$0] }.map {
        $0.isOptional ? "\($0.expression) != nil" : "true"
      }
      define(flag, tests.joined(separator: " || "), state: state)
    case .width(let fields, let state):
      let tests = fields.compactMap { name, fits in
        body.scope[name].map {
          "WireRule.test(\($0.expression), ifAbsent: false, { !(\(fits.swiftLiteral)).contains($0) })"
        }
      }
      define(flag, tests.joined(separator: " || "), state: state)
    }
  }

  private func define(_ flag: BinaryField, _ test: String, state: Bool) {
    let name = body.bind(state ? test : "!(\(test))", flag.name, type: "Bool")
    body.scope[flag.name] = Body.Variable(expression: name, type: .bool, isOptional: false)
  }

  /// Has `build` write fields where their condition holds, and refuses their values elsewhere.
  private func write(_ fields: [BinaryField], if condition: Guard?, _ build: () -> Void) {
    guard let condition else { return build() }
    let refusals = code.capture {
      for field in fields where field.isValue {
        let twins = structure.fields(named: field.name)
        guard twins.last?.id == field.id, let variable = body.scope[field.name], variable.isOptional
        else { continue }
        let tests =
          ["\(variable.expression) == nil"]
          + twins.dropLast().compactMap(\.condition).map { "(\(body.expression($0)))" }
        body.path(field.pathStep)
        code.require(
          tests.joined(separator: " || "),
          orThrow:
            ".unexpectedField(unless: \(twins.compactMap(\.condition?.text).joined(separator: ", or if ").swiftLiteral))"
        )
      }
    }
    body.scoped {
      code.block(
        "if \(body.expression(condition))", closing: refusals.isEmpty ? "}" : "} else {", build)
    }
    guard !refusals.isEmpty else { return }
    code.indented { code.append(refusals) }
    code.line("}")
  }

  private func write(_ group: BitGroup) {
    let bits = body.local("bits")
    let lines = code.capture { for field in group.fields { write(field, group: bits) } }
    guard lines.uses(bits) else { return code.line("output.zeros(count: \(group.byteCount))") }
    code.line("var \(bits): UInt64 = 0")
    code.append(lines)
    code.line("output.integer(\(bits), byteCount: \(group.byteCount), \(group.order.swiftLiteral))")
  }

  private func write(_ field: BinaryField, group: String = "") {
    func put(_ raw: String) { body.put(raw, field.integer, field.storage, group: group) }
    body.path(field.pathStep)
    switch field.role {
    case .value where field.isOptional && field.defaultValue == nil: writeOptional(field)
    case .value where field.isOptional: writeUnlessDefault(field)
    case .value:
      guard let variable = body.scope[field.name] else { return }
      let value = required(field)
      body.write(
        value, variable.type, as: field.type, hint: field.name, omitsTag: field.tagField != nil,
        group: group)
    case .caseTag: _ = required(field)
    case .flag: put("UInt8(\(body.scope[field.name]?.expression ?? "") ? 1 : 0)")
    case .constant(let constant):
      put(
        "\(constant.isNegative ? "\(constant)" : constant.magnitude.hexLiteral) as \(field.integer.kind.swiftType)"
      )
    case .constantBytes(let bytes):
      code.line("output.bytes(\(body.tables.bytes(bytes, of: body.owner)))")
    case .count(let id, let measure):
      put(
        body.raw(
          stating: body.count(of: structure.fields[id].name), measure, as: field.integer,
          hint: field.name))
    case .tag(let id):
      guard case let union = structure.fields[id], let reference = union.type.valueType.reference
      else { return }
      body.path(union.name)
      put(
        body.convert(
          "try \(required(union)).wireTag(version: \(body.names.version(for: reference)))",
          from: reference.type.tagKind, to: field.integer.kind))
    case .reserved, .size, .checksum:
      if field.type.extent.minimum > 0 {
        code.line("output.zeros(count: \(field.type.extent.minimum))")
      }
    case .padding(let padding):
      let call = padding.isAlignment ? "output.pad(toMultipleOf" : "try output.pad(to"
      code.line(
        "\(call): \(padding.size), since: \(marks[0]), with: \(UInt64(padding.byte).hexLiteral))")
    }
  }

  /// A field's value, which later conditions and arguments then reach without unwrapping.
  private func required(_ field: BinaryField) -> String {
    guard let variable = body.scope[field.name] else { return "" }
    if case .caseTag = field.role, variable.isOptional {
      let name = body.local("ownTag")
      code.line("let \(name) = \(variable.expression) ?? 0", .declares(name))
      body.scope[field.name] = Body.Variable(
        expression: name, type: variable.type, isOptional: false)
      return name
    }
    let value = body.unwrap(
      variable.expression, if: variable.isOptional, hint: field.name,
      reason: field.condition.map { "if \($0.text)" })
    body.scope[field.name] = Body.Variable(
      expression: value, type: variable.type, isOptional: false)
    return value
  }

  private func writeUnlessDefault(_ field: BinaryField) {
    guard let variable = body.scope[field.name] else { return }
    func write() {
      body.write(variable.expression, variable.type, as: field.type, hint: field.name)
    }
    func test(_ decider: BinaryField) -> String? {
      body.scope[decider.name].map { own in
        "\(own.expression) != \(decider.defaultValue.map { body.names.literal($0, as: own.type) } ?? "nil")"
      }
    }
    var tests: [String] = []
    if longRun?.last ?? -1 < field.id {
      guard let deciders = structure.deciders(of: field) else { return write() }
      tests = deciders.compactMap(test)
      // Each field would otherwise name all after it.
      if let last = deciders.last, deciders.count > 8 {
        let reach = body.local("lastStated")
        code.line("var \(reach) = -1")
        for decider in deciders {
          code.line("if \(test(decider) ?? "false") { \(reach) = \(decider.id) }")
        }
        longRun = (last.id, reach)
      }
    }
    if let longRun, field.id <= longRun.last { tests = ["\(longRun.reach) >= \(field.id)"] }
    body.scoped { code.block("if \(tests.joined(separator: " || "))", write) }
  }

  private func writeOptional(_ field: BinaryField) {
    guard let variable = body.scope[field.name] else { return }
    body.scoped {
      let value = body.local(field.name)
      code.block(
        "if let \(value) = \(variable.expression)",
        closing: gap.map { "} else if \($0) == nil {" } ?? "}"
      ) {
        body.write(value, variable.type, as: field.type, hint: field.name)
      }
    }
    guard let gap else { return }
    code.indented { code.line("\(gap) = output.offset") }
    code.line("}")
  }

  /// The marks that a varint pushes back as it is filled in, and that later patches still need.
  private func marksToMove(afterPatch index: Int) -> [Int] {
    let field = structure.fields[structure.patches[index]]
    guard case .varint = field.storage else { return [] }
    let needed = structure.patches.dropFirst(index + 1).map { structure.fields[$0] }.flatMap {
      later -> [Int] in
      switch later.role {
      case .size(let span, _), .checksum(let span, _):
        [later.mark, span.lowerBound, span.upperBound]
      case .value, .caseTag, .reserved, .constant, .constantBytes, .count, .tag, .flag, .padding: []
      }
    }
    return Set(needed).filter { $0 > field.mark }.sorted()
  }

  private func fillIn(_ field: BinaryField, moving moved: [Int]) {
    let raw: String
    body.path(field.pathStep)
    switch field.role {
    case .size(let span, let measure):
      raw = body.raw(
        stating: "\(marks[span.upperBound]) - \(marks[span.lowerBound])", measure,
        as: field.integer, hint: field.name == "_" ? "size" : field.name, isPatch: true)
    case .checksum(let span, let checksum):
      raw = body.bind(
        "\(checksum.swiftLiteral).value(of: output.bytes(from: \(marks[span.lowerBound]), to: \(marks[span.upperBound])))",
        field.name)
    case .value, .caseTag, .reserved, .constant, .constantBytes, .count, .tag, .flag, .padding:
      return
    }
    let call = body.patch(
      raw, field.integer, field.storage, at: marks[field.mark], group: groups[field.mark])
    guard !moved.isEmpty else { return code.line(call) }
    let inserted = body.bind(call, "inserted")
    for mark in moved { code.line("\(marks[mark]) += \(inserted)") }
  }
}
