import WirejigCore

/// Fields that stand between separators, or are packed as bits.
extension BinaryStructBuilder {
  /// Also adds the separator before the field, unless that belongs to the field's type.
  func type(of syntax: FieldSyntax, _ attributes: Attributes, condition: Guard?) throws
    -> BinaryType
  {
    let lead = hasBytes ? separator : nil
    var own = scope
    own.isPart = partNames.contains(syntax.name.text)
    if let packing { return try packed(syntax, attributes, own, packing.packing()) }
    let type = try lowering.binaryType(
      syntax.type, attributes, own, hasOutsideTag: tagged.contains(syntax.name.text),
      separator: attributes.has("separator") ? nil : lead)
    guard let separator else { return type }
    guard hasBytes || condition == nil && !syntax.isOptional else {
      throw Diagnostic(
        .ambiguous, at: syntax.name.place, "the first of separated fields is always there",
        suggestion: #"use @missing("") if it may be empty"#)
    }
    hasBytes = true
    if case .list(let list) = type, list.element.framings.first == .led(separator) { return type }
    let isConstant = syntax.value != nil && !type.isScalar
    let ended = isConstant ? type : type.ended(by: separator)
    guard lead != nil else { return ended }
    guard !syntax.isOptional else { return .framed(.led(separator), ended) }
    var constant = BinaryField(
      id: fields.count, name: "_", type: .constant(separator), place: syntax.name.place)
    (constant.role, constant.condition, constant.mark) = (
      .constantBytes(separator), condition, units.count
    )
    constant.isSeparator = true
    try add(constant)
    units.append(Unit(fields: [constant.id], condition: condition))
    return ended
  }

  private func packed(
    _ syntax: FieldSyntax, _ attributes: Attributes, _ scope: Scope, _ order: ByteOrder
  ) throws -> BinaryType {
    guard let type = try lowering.storedScalar(syntax.type, attributes, scope, in: .packed(order)),
      !syntax.isOptional
    else {
      throw Diagnostic(
        .badBits, at: syntax.type.place, "this cannot be part of a packed struct",
        suggestion: "use a bool, an integer or an enum, with no '?'")
    }
    guard syntax.name.text != "_" || syntax.value != nil else {
      throw Diagnostic(
        .badBits, at: syntax.name.place, "a packed struct has no reserved bits",
        suggestion: "make them a constant with '= 0', or name them")
    }
    return type
  }

  /// Packed fields have no offsets to measure, and a list of them must get on with each element.
  func checkPacking() throws {
    guard let packing else { return }
    for field in fields {
      switch field.role {
      case .value, .caseTag, .computed, .part, .constant, .echo, .flag: continue
      case .reserved, .constantBytes, .size, .count, .checksum, .tag, .padding:
        throw Diagnostic(
          .badBits, at: field.place, "this cannot be derived in a packed struct",
          suggestion: "move it to the struct around this one")
      }
    }
    guard fields.contains(where: { $0.hasBytes && $0.condition == nil }) else {
      throw packing.misplaced("this struct may take no bits", "give it a field with no 'if'")
    }
  }
}
