import WirejigCompiler
import WirejigCore

/// What can be shown of offsets and sizes.
extension Cursor {
  /// With all that is known put in.
  func resolved(_ length: Linear) -> Linear {
    var result = length
    for (variable, factor) in length.terms {
      guard
        let known = sizes[variable].map(resolved)
          ?? facts[variable].onlyValue?.exactly(Int.self).map({ Linear($0) })
      else { continue }
      result += (known - Linear(variable)) * factor
    }
    return result
  }

  /// The same, and with equations applied that leave fewer terms to subtract.
  func simplified(_ length: Linear) -> Linear {
    func cost(_ length: Linear) -> Int {
      length.terms.values.reduce(0) { $0 + ($1 < 0 ? 1000 : 1) }
    }
    var length = resolved(length)
    var hasImproved = !length.terms.isEmpty
    while hasImproved {
      hasImproved = false
      for equation in equations.map(resolved) {
        for variable in equation.variables {
          guard let own = length.terms[variable], let factor = equation.terms[variable],
            own.isMultiple(of: factor),
            case let other = length - equation * (own / factor), cost(other) < cost(length)
          else { continue }
          (length, hasImproved) = (other, true)
        }
      }
    }
    return length
  }

  /// A formula under which the length is zero. Where it cannot tell, it says that it is not.
  func isSurelyZero(_ length: Linear) -> Formula {
    let length = simplified(length)
    if let value = length.value { return .given(value == 0) }
    guard length.bounds(facts).contains(0), writer.prover.step() else { return .never }
    let isOneSided =
      length.terms.values.allSatisfy { $0 > 0 } || length.terms.values.allSatisfy { $0 < 0 }
    if length.constant == 0, length.terms.count > 1, isOneSided {
      return .all(length.variables.map { isSurelyZero(Linear($0)) })
    }
    if let choice = choice(in: length),
      length.terms.count > 1 || writer.choices[length.variables[0]] != nil
    {
      return .any(
        choosing(choice).map { .all($0.decisions[decisions.count...]) && $0.isSurelyZero(length) })
    }
    return length.isMember(of: IntegerSet(0)) ?? .never
  }

  func isNeverNegative(_ length: Linear) -> Bool {
    let forms = [resolved(length), simplified(length)]
    if forms.contains(where: { $0.bounds(facts).lowerBound >= 0 }) { return true }
    if slacks.contains(where: { simplified(length - $0).bounds(facts).lowerBound >= 0 }) {
      return true
    }
    guard forms[1].bounds(facts).upperBound >= 0 else { return false }
    return choice(in: forms[1]).map {
      choosing($0).allSatisfy { $0.isNeverNegative(length) } && !writer.prover.isExhausted
    } ?? false
  }

  /// A choice that bears on a length, if only through an equation.
  private func choice(in length: Linear) -> WirePiece? {
    let related = equations.map(resolved).filter {
      $0.terms.keys.contains { length.terms[$0] != nil }
    }
    return ([length] + related).lazy.flatMap(\.variables).compactMap { writer.choices[$0] }.first
  }
}
