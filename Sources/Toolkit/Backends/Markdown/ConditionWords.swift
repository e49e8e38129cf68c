import WirejigCompiler
import WirejigCore

/// Conditions and sizes in words, as one struct sees them.
struct ConditionWords {
  /// Nil outside a struct, where only parameters can be named.
  let layout: Layout?

  func rule(_ rule: Rule) -> String {
    let isDocumented = rule.text != rule.place.text.oneLine
    let test = words(rule.condition)
    return isDocumented ? "\(Markdown.prose(rule.text)) That is: \(test)." : test.sentence
  }

  /// - Parameter outer: The word that joins it to its neighbours, if it has any.
  func words(_ condition: Condition, negated: Bool = false, outer: String? = nil) -> String {
    func join(_ parts: [Condition], isAll: Bool) -> String {
      let own = parts.count == 1 ? outer : isAll ? " and " : " or "
      let text = parts.map { words($0, negated: negated, outer: own) }.joined(separator: own ?? "")
      return outer == nil || outer == own ? text : "(\(text))"
    }
    let verb = negated ? "is not" : "is"
    let test: String
    let holdsIfAbsent: Bool
    switch condition {
    case .not(let inner): return words(inner, negated: !negated, outer: outer)
    case .all(let parts): return join(parts, isAll: !negated)
    case .any(let parts): return join(parts, isAll: negated)
    case .isPresent(let path): return "\(name(path)) is \(negated ? "absent" : "present")"
    case .contains(let path, let member):
      return "\(name(path)) has \(negated ? "no" : "an element") \(Markdown.code(member))"
    case .isUnique(let path, let field, let exceptions):
      let subject = field.map(Markdown.code) ?? (path.hasCases ? "case" : "element")
      let aside =
        exceptions.isEmpty ? "" : ", other than \(Wording.list(exceptions.map(Markdown.code)))"
      return "\(negated ? "some" : "no") \(subject) repeats in \(name(path))\(aside)"
    case .isTrue(let path, let ifAbsent):
      (test, holdsIfAbsent) = ("\(name(path)) is \(negated ? "false" : "true")", ifAbsent)
    case .compare(let left, let comparison, let right, let ifAbsent):
      test = "\(words(left)) \(Self.words(comparison, negated: negated)) \(words(right))"
      holdsIfAbsent = ifAbsent
    case .isCase(let path, let names, let ifAbsent):
      let head = names.count == 1 ? verb : negated ? "is none of" : "is one of"
      test = "\(name(path)) \(head) \(names.map(Markdown.code).joined(separator: ", "))"
      holdsIfAbsent = ifAbsent
    case .equalsText(let path, let text, let ifAbsent):
      (test, holdsIfAbsent) = ("\(name(path)) \(verb) \(Markdown.code(.string(text)))", ifAbsent)
    case .matches(let path, let pattern, let ifAbsent):
      let match = negated ? "does not match" : "matches"
      (test, holdsIfAbsent) = (
        "\(name(path)) as a whole \(match) \(Markdown.code(pattern.source))", ifAbsent
      )
    }
    guard holdsIfAbsent != negated, case let open = condition.paths.filter(mayBeAbsent),
      !open.isEmpty
    else { return test }
    return test
      + (condition.paths.count == 1
        ? " (or is absent)" : " (or \(open.count == 1 ? name(open[0]) : "one of them") is absent)")
  }

  func words(_ operand: Operand, isNested: Bool = false) -> String {
    switch operand {
    case .number(let value): return value.exact
    case .field(let path): return name(path)
    case .count(let path): return "the length of \(name(path))"
    case .arithmetic(let left, let symbol, let right):
      let names: [Character: String] = ["*": "×", "/": "div", "%": "mod", "&": "bitwise-and"]
      let text = [
        words(left, isNested: true), names[symbol] ?? String(symbol), words(right, isNested: true),
      ].paragraph
      return isNested ? "(\(text))" : text
    }
  }

  private static func words(_ comparison: Comparison, negated: Bool) -> String {
    switch (comparison, negated) {
    case (.equal, _): negated ? "is not" : "is"
    case (.less, false), (.greaterOrEqual, true): "is below"
    case (.lessOrEqual, false), (.greater, true): "is at most"
    case (.greater, false), (.lessOrEqual, true): "is above"
    case (.greaterOrEqual, false), (.less, true): "is at least"
    }
  }

  /// In JSON a field goes by its key.
  private func name(_ path: ValuePath) -> String {
    let keys = zip(path.names, owners(of: path)).map { name, owner in
      owner?.jsonStruct?.fields.first { $0.name == name }?.label ?? name
    }
    return Markdown.code(keys.joined(separator: "."))
  }

  private func mayBeAbsent(_ path: ValuePath) -> Bool {
    zip(path.names, owners(of: path)).contains { name, owner in
      owner?.shape.fields.contains {
        $0.name == name && ($0.isOptional || $0.type != $0.type.withoutNull)
      } == true
    }
  }

  /// For each name of a path, the struct that has it.
  private func owners(of path: ValuePath) -> [Layout?] {
    path.names.dropLast().reduce([layout]) { owners, name in
      let field = owners[owners.count - 1]?.shape.fields.first { $0.name == name }
      return owners + [field?.type.withoutNull.reference?.layout]
    }
  }
}

extension ValuePath {
  fileprivate var hasCases: Bool {
    if case .list(let element) = type {
      element.reference?.layout.shape.cases.isEmpty == false
    } else {
      false
    }
  }
}
