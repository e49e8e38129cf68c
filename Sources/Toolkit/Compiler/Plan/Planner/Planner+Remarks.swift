import WirejigCore

/// Each audience gets only the remarks that it has a use for.
extension Planner {
  var isSurveying: Bool { !isQuiet && (style.audience == .survey || style.showsFields) }

  func note(_ remark: Remark, _ operands: [Expression] = []) {
    if let kind = statement(for: remark) { emit(kind, operands) }
  }

  func noting<Value>(_ remark: Remark, _ operands: [Expression] = [], _ build: () -> Value) -> Value
  {
    wrap(statement(for: remark), operands, build)
  }

  func statement(for remark: Remark) -> Statement.Kind? {
    guard !style.showsFields else {
      return isQuiet ? nil : Showing(remark).map { .note(Remark.Box(.show($0))) }
    }
    let least: Style.Audience =
      switch remark {
      case .warn(.filling), .warn(.reservedBits), .recover, .tolerate, .ifSound: .report
      case .warn, .admit, .damage: .screen
      case .part(let part): part.step.isEmpty ? .survey : .report
      case .fields, .span, .implied, .clue, .meet, .rule, .show: .survey
      }
    if case .damage = remark, !style.invitesDamage { return nil }
    if case .clue = remark, style.marksRules { return nil }
    return isQuiet || style.audience < least ? nil : .note(Remark.Box(remark))
  }

  func show(_ showing: Showing, _ operands: [Expression] = []) {
    if style.showsFields { note(.show(showing), operands) }
  }

  /// Reads a field or case.
  func part<Value>(_ part: Remark.Part, from start: Expression, _ build: () -> Value) -> Value {
    guard isQuiet || style.showsFields else {
      return noting(.part(part), isSurveying ? [start] : [], build)
    }
    let (name, notes) = (part.key ?? part.caseName ?? part.step, part.notes)
    show(
      .enter(
        name: name, unit: notes.unit, isShownInHex: notes.isShownInHex, isSecret: notes.isSecret))
    defer { show(.leave) }
    return within(part.leadsErrors ? part.step : "", build)
  }

  /// Reads an alias, which hides all inside it if it is secret.
  func hiding<Value>(from start: Expression, _ build: () -> Value) -> Value {
    guard reference?.type.notes.isSecret == true else { return build() }
    return part(Remark.Part(notes: Notes(isSecret: true)), from: start, build)
  }

  func meet(_ member: String?) { if let reference { note(.meet(reference, member: member)) } }

  func span(
    _ span: Remark.Span, _ value: Expression, from start: Expression, to end: Expression = .offset,
    in group: Group? = nil
  ) {
    var span = span
    if case .integer(let range) = value.sort.type.withoutNull {
      span.hexDigits = max(String(range.upperBound.magnitude, radix: 16).count, 2)
    }
    guard let group else { return note(.span(span), [value, start, end]) }
    (span.bits, span.wordSize) = (span.bits.map(group.own), group.byteCount)
    note(.span(span), [value, group.start, group.start.plus(group.byteCount), group.word])
  }

  /// Notes a value that has no parts.
  func leaf(_ value: Expression, from start: Expression) -> Expression {
    let value = isSurveying ? bind(value, as: value.name) : value
    span(Remark.Span(), value, from: start)
    return value
  }

  func ignored(_ label: String, from start: Expression, content: Remark.Span.Content = .typed) {
    span(
      Remark.Span(kind: .ignored, content: content, label: label), .constant(.null, .any),
      from: start)
  }

  func quietly<Value>(_ build: () -> Value) -> Value {
    let before = isQuiet
    isQuiet = true
    defer { isQuiet = before }
    return build()
  }

  /// The value, or what an encoder that is to go wrong here writes in its place.
  func damaged(_ value: Expression, at site: Remark.DamageSite) -> Expression {
    statement(for: .damage(site)).map { compute($0, [value], as: "damaged", value.sort) } ?? value
  }
}
