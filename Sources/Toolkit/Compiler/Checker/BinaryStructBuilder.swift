import WirejigCore

/// Lowers a binary struct: first its fields, then what is derived, then the order of steps.
final class BinaryStructBuilder {
  /// A field or a bit group: what lies between two marks.
  struct Unit {
    var fields: [Int]
    var group: (byteCount: Int, order: ByteOrder)?
    var condition: Guard?
  }

  let lowering: Lowering
  private let ownAttributes: Attributes
  var fields: [BinaryField] = []
  private var ids: [String: [Int]] = [:]
  var units: [Unit] = []
  /// What stands after `=`, by the field's id.
  var derivations: [Int: ExpressionSyntax] = [:]
  var scope: Scope
  var rules: [Rule] = []
  /// What the rules name, but for those in bit groups, which leave a flag derived.
  var ruledPaths: [ValuePath] = []
  private var ruleSyntax:
    [(syntax: ExpressionSyntax, documentation: String, condition: Guard?, isInBits: Bool)] = []
  /// The fields that a `= tag(…)` names.
  var tagged: Set<String> = []
  /// The fields that a `let` is made of.
  var partNames: Set<String> = []
  var separator: [UInt8]?
  /// Whether a field with bytes has come, so that the next needs a separator.
  var hasBytes = false
  /// The attribute that packs the fields as bits.
  var packing: AttributeSyntax?
  var includeCount = 0
  private var hasFailed = false

  var checker: Checker { lowering.checker }

  init(_ lowering: Lowering, _ attributes: Attributes) {
    self.lowering = lowering
    ownAttributes = attributes
    scope = Scope(lowering.parameters)
  }

  /// Starts the struct with the field `tag`, for a case that has several tags.
  func addCaseTag(_ integer: IntegerType, at place: SpecPlace) {
    var field = BinaryField(
      id: 0, name: "tag", type: .scalar(.integer(integer), .bytes(0, .little)), place: place)
    field.role = .caseTag
    attempt { try add(field) }
    units.append(Unit(fields: [0]))
  }

  func build(_ members: [MemberSyntax], isDamaged: Bool = false) throws -> Layout {
    let isOpen = try ownAttributes.flag("open")
    let sizeLimit = try ownAttributes.take("maxSize")?.size()
    separator = try ownAttributes.take("separator")?.bytes()
    if !isOpen, separator == nil { packing = try ownAttributes.take(oneOf: "lsbFirst", "msbFirst") }
    attempt { try ownAttributes.finish(on: "a binary struct") }
    let members = try expandIncludes(members)
    announce(members)
    for member in members { add(member, condition: nil) }
    if isDamaged { throw AlreadyReported() }
    // A checksum may need to know which field holds a union's tag.
    for (id, syntax) in derivations.sorted(by: {
      ($0.value.isTag ? 0 : 1, $0.key) < ($1.value.isTag ? 0 : 1, $1.key)
    }) {
      attempt { try derive(id, from: syntax) }
    }
    for (syntax, documentation, condition, isInBits) in ruleSyntax {
      attempt {
        let rule = try expressions.rule(syntax, documentation: documentation)
        let whole =
          condition.map { Condition.any([$0.condition.negated, rule.condition]) } ?? rule.condition
        rules.append(Rule(condition: whole, text: rule.text, place: rule.place))
        if !isInBits { ruledPaths += whole.paths }
      }
    }
    if hasFailed { throw AlreadyReported() }
    try checkParts()
    try deriveStickyFlags()
    deriveFlags()
    try checkLengthTests()
    var (structure, extent) = try StepPlanner(self).plan(ignoresTrailingBytes: isOpen)
    try checkPacking()
    (structure.separator, structure.packing) = (separator, try packing?.packing())
    if packing != nil { extent = .variable(atLeast: 1) }
    return Layout(
      .binaryStruct(structure), shape: .structure(valueFields, keepsUnknownKeys: false),
      parameters: lowering.parameters, sizeLimit: sizeLimit, extent: extent)
  }

  func fields(named name: String) -> [BinaryField] { ids[name]?.map { fields[$0] } ?? [] }

  var expressions: ExpressionLowering { ExpressionLowering(lowering: lowering, scope: scope) }

  @discardableResult
  func attempt<Value>(_ step: () throws -> Value) -> Value? {
    let value = checker.attempt(step)
    if value == nil { hasFailed = true }
    return value
  }

  func add(_ member: MemberSyntax, condition: Guard?, isInBits: Bool = false) {
    switch member {
    case .field(let syntax):
      guard let attributes = lowering.attributes(ifPresent: syntax.attributes) else { return }
      let id = attempt(for: syntax) {
        if syntax.isComputed { return try addComputed(syntax, attributes, condition: condition) }
        if attributes.has("padTo") || attributes.has("align") {
          return try addPadding(syntax, attributes, condition: condition)
        }
        return try add(
          syntax, type(of: syntax, attributes, condition: condition), attributes,
          condition: condition)
      }
      if let id { units.append(Unit(fields: [id], condition: condition)) }
    case .bits(let storage, let attributes, let members):
      guard let attributes = lowering.attributes(ifPresent: attributes) else { return }
      attempt {
        guard separator == nil, packing == nil else {
          throw Diagnostic(
            .badBits, at: storage.place,
            "a bit group cannot stand between \(packing == nil ? "separators" : "packed fields")",
            suggestion: "put it in a struct of its own")
        }
        try addBitGroup(storage, attributes, members, condition: condition)
      }
    case .group(let syntax, let members, let others):
      guard (members + others).contains(where: isPresent) else { return }
      let guards = attempt {
        try self.guards(for: withLengthTests(syntax, within: condition), within: condition)
      }
      for member in members { add(member, condition: guards?.then ?? condition) }
      if let guards { for member in others { add(member, condition: guards.else) } }
    case .rule(let syntax, let documentation, let attributes):
      guard let attributes = lowering.attributes(ifPresent: attributes) else { return }
      attempt { try attributes.finish(on: "a rule") }
      ruleSyntax.append((syntax, documentation, condition, isInBits))
    case .include: break
    }
  }

  /// Runs a step that adds a field. If it fails, uses of the field raise no further errors.
  func attempt(for syntax: FieldSyntax, _ step: () throws -> Int) -> Int? {
    let id = attempt(step)
    if id == nil { scope.entries[syntax.name.text] = .failed }
    return id
  }

  func add(
    _ syntax: FieldSyntax, _ type: BinaryType, _ attributes: Attributes, condition: Guard?,
    role: BinaryField.Role? = nil
  ) throws -> Int {
    var field = BinaryField(
      id: fields.count, name: syntax.name.text, type: type, place: syntax.name.place)
    (field.condition, field.isOptional, field.mark) = (condition, syntax.isOptional, units.count)
    field.notes = try attributes.notes(documentation: syntax.documentation)
    try attributes.complete(&field.notes)
    if goesOnFromSecret(type) { field.notes.isSecret = true }
    var filling: [UInt8]?
    if field.name == "_", syntax.value == nil, role == nil, let given = attributes.take("default") {
      filling = try self.filling(of: type, given)
    } else if let literal = try attributes.take("default")?.value("(0)") {
      guard !partNames.contains(field.name), !syntax.isComputed, case .scalar(let scalar, _) = type,
        condition == nil, syntax.value == nil,
        field.name != "_"
      else {
        throw literal.fault(
          "this field cannot have a default",
          "in binary, give one to a bool, an integer or an enum with no 'if' and no '='",
          .misplacedAttribute)
      }
      _ = try lowering.wireValue(of: literal, as: .scalar(scalar))
      field.defaultValue = try lowering.value(literal, as: scalar.valueType)
    }
    try attributes.finish(on: "this field")
    // A derived field counts as reserved until its derivation is lowered.
    field.role =
      role
      ?? (syntax.value != nil || field.name == "_"
        ? .reserved(filling) : partNames.contains(field.name) ? .part : .value)
    if field.name == "_", syntax.value == nil, role == nil, !type.extent.isFixed {
      throw Diagnostic(
        .badType, at: syntax.type.place, "reserved bytes need a fixed size",
        suggestion: "such as u8 or [3 of u8]")
    }
    try add(field)
    guard !syntax.isComputed else { return field.id }
    derivations[field.id] = syntax.value
    if syntax.value?.statesLength == true, field.name != "_" {
      scope.entries[field.name] = .length(field.integer)
    }
    return field.id
  }

  /// Whether its values are differences from a secret, which they would give away.
  private func goesOnFromSecret(_ type: BinaryType) -> Bool {
    var element = type
    if case .list(let list) = type.unframed { element = list.element }
    guard element.carriers > 0 else { return false }
    return type.paths.contains { fields(named: $0.root).contains(where: \.notes.isSecret) }
      || !type.isScalar && type.carriers > 0
        && fields.contains { $0.notes.isSecret && $0.type.carriers > 0 }
  }

  /// What a reserved field is written as.
  private func filling(of type: BinaryType, _ given: AttributeSyntax) throws -> [UInt8] {
    let size = type.extent.minimum
    guard case .scalar(let scalar, let storage) = type else {
      let bytes = try given.bytes()
      guard bytes.count == 1 || bytes.count == size else {
        throw given.misuse("(0xFF), or with all its bytes")
      }
      return bytes.count == size
        ? bytes : Array(repeating: bytes[0], count: type.extent.isFixed ? size : 0)
    }
    let literal = try given.value("(0xFF)")
    let raw =
      try literal.name?.text == "true"
      ? 1 : literal.name?.text == "false" ? 0 : literal.integer(in: scalar.integer.allowed)
    return try ByteWriter.collect { output in
      switch storage {
      case .bytes(let count, let order): output.integer(raw.bitPattern, byteCount: count, order)
      case .bits: output.integer(raw.bitPattern, .little)
      default:
        throw given.misplaced(
          "this reserved field cannot have a default", "make it a plain integer")
      }
    }
  }

  func add(_ field: BinaryField) throws {
    let twins = field.name == "_" ? [] : fields(named: field.name)
    guard !lowering.parameters.contains(where: { $0.name == field.name }),
      twins.allSatisfy({
        $0.isValue && field.isValue && Guard.exclude($0.condition, field.condition)
      })
    else {
      throw Diagnostic(
        .duplicateName, at: field.place, "the field '\(field.name)' is there twice",
        suggestion: "rename one, or keep them apart with if and else, or with @since and @removed")
    }
    guard
      let type = twins.reduce(
        Optional(field.type.valueType), { $0?.joined(with: $1.type.valueType) })
    else {
      throw Diagnostic(
        .changedType, at: field.place, "'\(field.name)' is \(twins[0].type.valueType.phrase) above",
        suggestion: "a value of another type takes another name")
    }
    // An encoder sees the whole value, so a name must mean the same wherever it is used.
    if !twins.isEmpty, let user = fields.first(where: { $0.mayDepend(on: field) }) {
      throw Diagnostic(
        .ambiguous, at: field.place, "'\(user.name)' goes by '\(field.name)' before this is read",
        suggestion: "declare both above it")
    }
    ids[field.name, default: []].append(fields.count)
    fields.append(field)
    guard field.name != "_" else { return }
    let terms =
      Self.isCertain(twins + [field])
      ? [] : twins.isEmpty && !field.isOptional ? field.condition?.terms : nil
    scope.entries[field.name] = field.isValue ? .value(type, terms: terms) : .derived
  }

  private static func isCertain(_ twins: [BinaryField]) -> Bool {
    Guard.coverAll(
      twins.filter { !$0.isOptional || $0.defaultValue != nil }.map { $0.condition?.terms ?? [] })
  }

  private func addPadding(_ syntax: FieldSyntax, _ attributes: Attributes, condition: Guard?) throws
    -> Int
  {
    guard let size = try attributes.take(oneOf: "padTo", "align"),
      syntax.type.simpleName == "bytes",
      syntax.value == nil, !syntax.isOptional
    else {
      throw Diagnostic(
        .badType, at: syntax.type.place, "padding is plain bytes",
        suggestion: "write '_: bytes @padTo(20)'")
    }
    let padding = Padding(
      size: try size.size(), isAlignment: size.name.text == "align",
      byte: try attributes.take("pad")?.byte() ?? 0)
    return try add(
      syntax, .bytes(length: anyLength), attributes, condition: condition, role: .padding(padding))
  }

  private var valueFields: [ValueField] {
    var seen: Set<String> = []
    return fields.filter { $0.isValue && seen.insert($0.name).inserted }.compactMap { field in
      guard case .value(let type, let terms) = scope.entries[field.name] else { return nil }
      var notes = field.notes
      let twins = fields(named: field.name)
      if twins.contains(where: { $0.notes.unit != notes.unit }) { notes.unit = nil }
      notes.isSecret = twins.contains { $0.notes.isSecret }
      return ValueField(
        name: field.name, type: type, isOptional: terms != [], defaultValue: field.defaultValue,
        notes: notes, place: field.place)
    }
  }
}
