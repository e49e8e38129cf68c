import WirejigCompiler
import WirejigCore

/// Follows the steps of one binary struct to write a value. Sizes and checksums come last.
struct StructWriting {
  private let structure: BinaryStruct
  private let values: [String: JSONValue]
  private let version: String
  private let spelling: Spelling
  /// The fields that the value states, where `values` has defaults too.
  private let given: [String: JSONValue]
  private var scope: Scope
  private var marks: [Int] = []
  private var groups: [Int: BitGroup] = [:]
  /// Where the first absent `?` field would have stood.
  private var gap: Int?
  /// Whether the optional fields with defaults are left out, as far as the field with this id.
  private var decided = (through: -1, isLeftOut: false)

  init(
    _ structure: BinaryStruct, _ parameters: Scope, _ spelling: Spelling,
    _ values: [String: JSONValue], version: String
  ) {
    self.structure = structure
    self.spelling = spelling
    given = values
    let defaults = structure.fields.compactMap { field in
      field.defaultValue.map { (field.name, $0) }
    }
    let values = values.merging(defaults) { given, _ in given }
    self.values = values
    self.version = version
    scope = Scope(parameters.values.merging(values) { $1 })
    for field in structure.fields {
      guard case .flag(let source) = field.role else { continue }
      switch source {
      case .presence(let names, let state):
        scope.values[field.name] = .bool(names.contains { values[$0] != nil } == state)
      case .width(let fields, let state):
        let isWide = fields.contains { name, fits in
          values[name].flatMap(WideInteger.init).map { !fits.contains($0) } ?? false
        }
        scope.values[field.name] = .bool((isWide || spelling.contains(.wide)) == state)
      }
    }
  }

  mutating func run(_ output: inout ByteWriter) throws(EncodeError) {
    for step in structure.steps {
      switch step {
      case .mark: marks.append(output.offset)
      case .field(let field): try write(field, to: &output)
      case .bits(let group):
        groups[marks.count - 1] = group
        if scope.holds(group.condition) { output.zeros(count: group.byteCount) }
        for field in group.fields { try write(field, to: &output) }
      case .endOfOptionals:
        guard gap ?? output.offset == output.offset else { throw .followsAbsentField() }
        gap = nil
      case .rule(let rule, let field):
        guard spelling.damage != nil || scope.holds(rule.condition) else {
          throw EncodeError.brokenRule(rule.text).within(path: field?.name ?? "")
        }
      case .enter, .leave, .verify: break
      }
    }
    for field in structure.patches.map({ structure.fields[$0] }) where scope.holds(field.condition)
    {
      do { try fillIn(field, &output) } catch { throw error.within(path: field.pathStep) }
    }
  }

  private mutating func write(_ field: BinaryField, to output: inout ByteWriter) throws(EncodeError)
  {
    if case .tag(let id) = field.role, scope.holds(field.condition),
      case let body = structure.fields[id],
      case .named(let reference, _) = body.type.unframed
    {
      do { return put(try required(body).tag(in: reference), in: field, &output) } catch {
        throw error.within(key: body.name)
      }
    }
    do {
      try scope.holds(field.condition) ? writePresent(field, to: &output) : checkAbsent(field)
    } catch {
      throw error.within(path: field.pathStep)
    }
  }

  private mutating func writePresent(_ field: BinaryField, to output: inout ByteWriter)
    throws(EncodeError)
  {
    switch field.role {
    case .value where field.isOptional && isLeftOut(field): gap = gap ?? output.offset
    case .value:
      guard case .scalar(let scalar, _) = field.type else {
        return try output.write(
          required(field), as: field.type, scope, spelling, omitsTag: field.tagField != nil)
      }
      put(try scalar.raw(for: required(field)), in: field, &output)
    case .flag: put(scope.values[field.name] == true ? 1 : 0, in: field, &output)
    case .constant(let raw): put(raw, in: field, &output)
    case .constantBytes(let bytes):
      output.bytes(spelling.damage?.bytes(bytes, bytes.count...bytes.count) ?? bytes)
    case .count(let id, let measure):
      let count = values[structure.fields[id].name]?.elements?.count ?? 0
      put(try field.integer.raw(for: .integer(measure.stating(count))), in: field, &output)
    case .reserved, .size, .checksum: output.zeros(count: field.type.extent.minimum)
    case .padding(let padding) where padding.isAlignment:
      output.pad(toMultipleOf: padding.size, since: marks[0], with: padding.byte)
    case .padding(let padding):
      try output.pad(to: padding.size, since: marks[0], with: padding.byte)
    case .caseTag, .tag: break
    }
  }

  private mutating func isLeftOut(_ field: BinaryField) -> Bool {
    guard field.defaultValue != nil, !spelling.contains(.literal) else {
      return given[field.name] == nil
    }
    if decided.through < field.id {
      guard let deciders = structure.deciders(of: field) else { return false }
      let stated = deciders.last { values[$0.name] != $0.defaultValue }
      decided = ((stated ?? deciders.last ?? field).id, stated == nil)
    }
    return decided.isLeftOut
  }

  private func checkAbsent(_ field: BinaryField) throws(EncodeError) {
    guard field.isValue, values[field.name] != nil,
      case let twins = structure.fields(named: field.name),
      !twins.contains(where: { scope.holds($0.condition) })
    else { return }
    throw .unexpectedField(
      unless: twins.compactMap(\.condition?.text).joined(separator: ", or if "))
  }

  private func required(_ field: BinaryField) throws(EncodeError) -> JSONValue {
    guard let value = values[field.name] else {
      throw .missingField(field.condition.map { "if \($0.text)" } ?? "in \(version)")
    }
    return value
  }

  private func put(_ raw: WideInteger, in field: BinaryField, _ output: inout ByteWriter) {
    output.zeros(count: field.type.extent.minimum)
    output.patch(
      raw, field.integer, field.storage, spelling, at: marks[field.mark], group: groups[field.mark])
  }

  private mutating func fillIn(_ field: BinaryField, _ output: inout ByteWriter) throws(EncodeError)
  {
    let raw: WideInteger
    switch field.role {
    case .size(let span, let measure):
      raw = try field.integer.raw(
        for: .integer(measure.stating(marks[span.upperBound] - marks[span.lowerBound])))
    case .checksum(let span, let checksum):
      raw = WideInteger(
        checksum.value(of: output.bytes(from: marks[span.lowerBound], to: marks[span.upperBound])))
    case .value, .caseTag, .reserved, .constant, .constantBytes, .count, .tag, .flag, .padding:
      return
    }
    let inserted = output.patch(
      raw, field.integer, field.storage, spelling, at: marks[field.mark], group: groups[field.mark])
    for mark in marks.indices.dropFirst(field.mark + 1) { marks[mark] += inserted }
  }
}
