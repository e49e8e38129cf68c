import WirejigCore

/// Something that a spec demands of a type, beyond its being whole and well formed.
package struct CheckedRule: Hashable, Sendable {
  /// The qualified name of the type.
  package let owner: String
  package let path: String
  package let demand: String
  /// The error that tells of it, if its statement has others too.
  let code: ErrorCode?

  package func isBroken(by error: DecodeError) -> Bool {
    code == nil || error.code == code && error.path.isEmpty
  }
}

extension TypeReference {
  /// The types and rules that a message of this type can meet, in the order of the plan.
  package var reachable: (types: [TypeReference], rules: [CheckedRule]) {
    var style = Style(for: .survey)
    style.marksRules = true
    var (types, rules, seen) = ([TypeReference](), [CheckedRule](), Set<Callee>())
    func collect(from routine: Routine, version: Int) {
      for statement in routine.body {
        statement.visit { inner in
          if case .note(let box) = inner.kind, case .rule(let rule) = box.remark {
            rules.append(rule)
          } else if case .note(let box) = inner.kind, case .meet(let type, _) = box.remark {
            if types.last != type { types.append(type) }
          } else if case .call(let callee) = inner.kind, seen.insert(callee).inserted {
            let type = TypeReference(callee.type, version: callee.version ?? version)
            collect(from: type.routine(callee.purpose, style), version: type.version)
          }
        }
      }
    }
    let whole =
      switch root {
      case .json(let type, _): type.routine(style)
      case .binary(let type): type.routine(.read, style, parameters: layout.parameters)
      }
    collect(from: whole, version: version)
    return (types, rules)
  }
}

extension [Statement] {
  /// Puts each statement that holds a message to a rule inside a remark that names the rule.
  func markingRules(of owner: String, under path: String = "") -> Self {
    map { statement in
      var own = statement
      let inner = [path, statement.pathStep].filter { !$0.isEmpty }.joined(separator: ".")
      own.blocks = statement.blocks.map { $0.markingRules(of: owner, under: inner) }
      guard let (demand, code) = statement.demand else { return own }
      let rule = CheckedRule(owner: owner, path: path, demand: demand, code: code)
      return Statement(kind: .note(Remark.Box(.rule(rule))), blocks: [[own]])
    }
  }
}

extension Statement {
  fileprivate var pathStep: String {
    switch kind {
    case .path(let step), .arm(.keys(_, let step)): step
    case .note(let box): if case .part(let part) = box.remark { part.step } else { "" }
    default: ""
    }
  }

  fileprivate var demand: (String, ErrorCode?)? {
    switch kind {
    case .fail(let refusal), .check(let refusal), .require(let refusal):
      return refusal.demand.map { ($0, nil) }
    case .read(.expect), .scan(.expect): return ("its constant", .wrongConstant)
    case .read(.verifyChecksum): return ("the right checksum", .badChecksum)
    case .read(.verifyText(let pattern)), .scan(.verifyText(let pattern)):
      return ("text that matches \(pattern.source)", nil)
    case .read(.expectSize(let most)), .scan(.expectSize(let most)):
      return ("at most \(Wording.count(most, "byte"))", nil)
    case .scan(.index(let names)) where !names.isOpen: return ("a known case", nil)
    case .scan(.integer(_, let allowed?)): return (allowed, .outOfRange)
    case .read(.expectRest(let count)), .scan(.array(let count)), .scan(.map(let count, _)),
      .scan(.base64(let count)), .scan(.hex(let count)), .scan(.byteString(let count)),
      .scan(.dataURI(let count)):
      return count == 0...Int.max ? nil : ("an allowed length", .outOfRange)
    case .members(_, let forbidden, _) where !forbidden.isEmpty:
      return ("no key \(Wording.list(forbidden))", .forbiddenKey)
    default: return nil
    }
  }
}

extension Refusal {
  fileprivate var demand: String? {
    switch self {
    case .outOfRange(let words), .unknownValue(let words), .brokenRule(let words): words
    case .wrongConstant: "its constant"
    case .lengthMismatch: "the right length"
    case .wrongLength: "an allowed length"
    case .missingKey(let key): "the key \(key)"
    case .missingField: "a value"
    case .unexpectedField(let condition): "no value unless \(condition)"
    case .notInVersion, .readsAsAnotherCase, .onlyLastElement, .followsAbsentField: nil
    }
  }
}
