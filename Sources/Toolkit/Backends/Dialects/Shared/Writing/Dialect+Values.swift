import WirejigCompiler
import WirejigCore

/// Tests, constants, and values that may be absent or null. What is settled already is left out.
extension Dialect {
  func truth(_ value: Bool) -> Term {
    var term = Term(bool(value), .bool)
    term.constant = .truth(value)
    return term
  }

  func not(_ test: Term) -> Term {
    if let value = test.truth { return truth(!value) }
    let (text, binding) =
      test.opposite ?? (words.not + test.grouped, words.not.count == 1 ? .arithmetic : .test)
    var negation = Term(text, .bool, words.not.count > 1 && test.opposite == nil ? .test : binding)
    negation.opposite = (test.text, test.binding)
    return negation
  }

  func all(_ tests: [Term]) -> Term { join(tests, neutral: true) }
  func any(_ tests: [Term]) -> Term { join(tests, neutral: false) }

  private func join(_ tests: [Term], neutral: Bool) -> Term {
    let open = tests.filter { $0.truth != neutral }
    if open.contains(where: { $0.truth != nil }) { return truth(!neutral) }
    guard open.count > 1 else { return open.first ?? truth(neutral) }
    func joined(_ parts: [Term], _ sign: String) -> String {
      parts.map { $0.text(atMost: .test) }.joined(separator: " \(sign) ")
    }
    var term = Term(joined(open, neutral ? words.and : words.or), .bool, .logic)
    term.opposite = (joined(open.map(not), neutral ? words.or : words.and), .logic)
    return term
  }

  func equal(_ left: Term, _ right: Term) -> Term {
    let (one, other) = (compared(left), compared(right))
    return Term(
      test: "\(one) \(words.equal) \(other)", opposite: "\(one) \(words.unequal) \(other)")
  }

  func either(_ test: Term, _ first: Term, _ second: Term, _ sort: Sort) -> Term {
    if let holds = test.truth { return fit(holds ? first : second, to: sort) }
    var (term, sides) = (Term("", sort), [first, second].map { fit($0, to: sort) })
    if sort == sort.plain, sort.range != nil, !first.isUnchecked, !second.isUnchecked {
      term.range = first.range.hull(second.range).clamped(to: term.range)
      term.tier = Tier(term.range)
      sides = [first, second].map { integer($0, as: term.tier) }
    }
    term.isUnchecked = first.isUnchecked || second.isUnchecked
    return term.spelled(choose(test, sides[0], sides[1]), .logic)
  }

  func nothing(_ sort: Sort) -> Term {
    var term = Term(absent(sort), sort.optional())
    term.constant = .absent
    return term
  }

  func hasValue(_ value: Term) -> Term {
    value.sort.isOptional && value.constant != .absent
      ? isPresent(value) : truth(!value.sort.isOptional)
  }

  func value(of optional: Term, isNarrowed: Bool = false) -> Term {
    guard optional.sort.isOptional else { return optional }
    return optional.spelled(unwrapped(optional, isNarrowed: isNarrowed))
      .having(optional.sort.optional(false))
  }

  func withoutNull(_ value: Term) -> Term {
    guard value.sort.isNullable else { return value }
    let sort = value.sort.plain.optional()
    return value.constant == .absent || value.constant == .null
      ? nothing(sort) : nonNull(value).having(sort)
  }

  /// Absent if the value is.
  func mapping(_ value: Term, to sort: Sort, _ transform: (Term) -> Term) -> Term {
    guard value.sort.isOptional else { return transform(value) }
    guard value.constant != .absent else { return nothing(sort) }
    return either(
      isPresent(value), transform(self.value(of: value)), nothing(sort), sort.optional())
  }

  func orElse(_ value: Term, _ fallback: Term, _ sort: Sort) -> Term {
    guard value.sort.isOptional else { return value }
    guard value.constant != .absent else { return fallback }
    guard let sign = words.orElse, !value.sort.isNullable, value.sort.type != .any,
      value.tier == Term("", sort).tier
    else { return either(isPresent(value), self.value(of: value), fallback, sort) }
    var term = Term("\(value.grouped) \(sign) \(fit(fallback, to: sort).grouped)", sort, .logic)
    term.isUnchecked = value.isUnchecked
    return term
  }

  /// As a variable, field or parameter of some sort takes it.
  func fit(_ value: Term, to sort: Sort) -> Term {
    if value.constant == .absent { return nothing(sort) }
    let target = Term("", sort)
    var fitted = value
    if value.sort.isOptional {
      guard value.tier != target.tier || value.sort.isNullable != sort.isNullable else {
        return value
      }
      return mapping(value, to: sort) { fit($0, to: sort.optional(false)) }
    } else if value.sort.isNullable, value.constant != .null, value.tier != target.tier {
      let (present, inner) = (withoutNull(value), sort.optional(false))
      fitted = either(hasValue(present), self.value(of: present), null(inner), inner)
    } else if sort.range != nil, !value.sort.isNullable {
      fitted = integer(value, as: target.tier)
    }
    guard sort != sort.plain else { return fitted }
    if sort.isOptional, sort.isNullable { fitted = wrapped(fitted) }
    (fitted.sort, fitted.range, fitted.tier) = (sort, target.range, target.tier)
    fitted.constant = fitted.constant.map { _ in .other }
    return fitted
  }

  func null(_ sort: Sort) -> Term {
    var term = Term(words.null, .value(.nullable(sort.type.withoutNull)))
    term.constant = .null
    return term
  }

  /// A default or an argument, as values are written in JSON.
  func constant(_ value: JSONValue, _ type: ValueType) -> Term {
    let sort = Sort.value(type.withoutNull)
    var term = Term("", sort)
    switch (value, sort.type) {
    case (.null, _): return null(sort)
    case (.bool(let value), _): return truth(value)
    case (.string(let name), .named(let reference)):
      term.text = choice(name, of: reference.type, holding: nil)
    case (.string(let hex), .bytes): term.text = bytes(Hex.bytes(hex) ?? [])
    case (.string(let text), _): term.text = string(text)
    case (.number(let number), .float64): term.text = float(number.double, bits: 64)
    case (.number(let number), .float32):
      term.text = float(Double(number.decimal.rounded(to: Float.self)), bits: 32)
    // Only protobuf's zero is ever the default of such a number.
    case (_, .steps): return literal(0)
    case (.number, _): return literal(WideInteger(value) ?? 0)
    case (.array, _), (.object, _): term.text = empty(sort.type)
    }
    if term.text.hasPrefix("-") { term.binding = .arithmetic }
    term.constant = .other
    return term
  }

  /// What a case holds, once the subject has been found to be it.
  func payload(of subject: Term, _ name: String, _ type: NamedType) -> Term {
    if let own = type.structure(ofCase: name) { return subject.having(.named(own)) }
    return Term(held(by: subject, name, of: type), .value(type.heldType(ofCase: name) ?? .bool))
  }

  func member(_ name: String, of subject: Term) -> Term {
    guard let type = subject.sort.type.withoutNull.reference?.type else { return subject }
    let (text, binding) = field(name, of: subject, type)
    return Term(text, type.sort(ofField: name), binding)
  }
}
