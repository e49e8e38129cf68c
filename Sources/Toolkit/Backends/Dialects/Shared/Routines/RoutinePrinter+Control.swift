import WirejigCompiler
import WirejigCore

extension RoutinePrinter {
  private typealias Arm = (statement: Statement, versions: [Int])

  /// Has `print` print some blocks, of which one runs. Its argument makes the body for each.
  private func alternatives(
    _ print: ((_ versions: [Int], @escaping () -> Void) -> () -> Void) -> Void
  ) {
    let (before, reaching) = (currentPath, versions)
    var after: Set<String?> = []
    print { [self] own, body in
      { [self] in
        (currentPath, versions) = (before, own)
        scoped(body)
        after.insert(currentPath)
        versions = reaching
      }
    }
    currentPath = after.union([before]).count == 1 ? before : nil
  }

  func printBranch(_ statement: Statement) {
    var (then, otherwise) = (statement.blocks[0], statement.blocks[1])
    var (thenVersions, otherVersions) = (versions, versions)
    var (test, found) = (Term(method("skipNull"), .bool), Term?.none)
    switch statement.kind {
    case .unlessNull: test = dialect.not(test)
    case .ifPresent:
      let value = keep(term(statement.operands[0]), as: statement.result?.name ?? "value")
      (test, found) = (dialect.hasValue(value), present(value))
    default:
      test = term(statement.operands[0])
      if case .inVersions(let some) = statement.operands[0].kind {
        (thenVersions, otherVersions) = (some, versions.filter { !some.contains($0) })
      }
    }
    if then.isEmpty {
      (test, then, otherwise, thenVersions) = (dialect.not(test), otherwise, then, otherVersions)
    }
    alternatives { body in
      let first = body(thenVersions) { [self, then] in
        if let slot = statement.result { locals[slot] = found }
        print(then)
      }
      let second = body(otherVersions) { [self, otherwise] in print(otherwise) }
      if let holds = test.truth {
        // The block's variables must not meet those after it.
        return dialect.print(
          [(dialect.truth(true), holds ? first : second)], else: unreachable, to: code)
      }
      dialect.print([(test, first)], else: otherwise.isEmpty ? nil : second, to: code)
    }
  }

  private func unreachable() { line(dialect.raising(dialect.call("noSuchCase"))) }

  /// The arms of a statement, each with the versions that have it.
  private func arms(in block: [Statement], of versions: [Int]) -> [Arm] {
    block.flatMap { statement -> [Arm] in
      guard case .inVersions(let some)? = statement.operands.first?.kind else {
        return [(statement, versions)]
      }
      return arms(in: statement.blocks[0], of: some)
        + arms(in: statement.blocks[1], of: versions.filter { !some.contains($0) })
    }
  }

  /// Arms with a few plain values go into a switch, and the others into a chain of tests after it.
  func printSelect(_ statement: Statement) {
    var subject = term(statement.operands[0])
    if statement.operands[0].slot == nil || subject.constant != nil {
      subject = subject.spelled(keep(subject.spelled(subject.text), as: "key").text)
    }
    subject.isUnchecked = false
    let all = arms(in: statement.blocks[0], of: versions)
    alternatives { body in
      var (plain, chain, tested) = (
        [SwitchArm](), [(test: Term, body: () -> Void)](), IntegerSet([])
      )
      let bodies = all.map { arm in body(arm.versions) { self.print(arm.statement.blocks[0]) } }
      // Some arm takes each value, so the last can take all that the others do not.
      for ((arm, own), body) in zip(all.dropLast(), bodies) {
        var set = IntegerSet([subject.range])
        if case .arm(.integers(let integers)) = arm.kind { set = set.intersection(integers) }
        guard !set.isEmpty else { continue }
        if own == versions, let value = set.onlyValue, !tested.contains(value) {
          plain.append(SwitchArm(labels: [dialect.literal(value, subject.tier).text], body: body))
        } else {
          chain.append(
            (dialect.all([test(inVersions: own), dialect.test(subject, isIn: set)]), body))
          tested = tested.union(set)
        }
      }
      let last = bodies.last ?? unreachable
      let rest = { [self, chain] in
        chain.isEmpty ? last() : dialect.print(chain, else: last, to: code)
      }
      guard !plain.isEmpty || chain.isEmpty else { return rest() }
      dialect.print(plain + [SwitchArm(labels: [], body: rest)], on: subject.text, to: code)
    }
  }

  func printMatch(_ statement: Statement) {
    let subject = term(statement.operands[0])
    alternatives { body in
      var arms = statement.blocks[0].compactMap { arm -> SwitchArm? in
        guard case .arm(.name(let name)) = arm.kind else { return nil }
        let own = body(versions) { [self] in
          if let slot = arm.result {
            var isRead = false
            arm.forEachRead { if $0 == slot { isRead = true } }
            if isRead {
              locals[slot] = keep(unchecked(dialect.payload(of: subject, name, type)), as: name)
            }
          }
          print(arm.blocks[0])
        }
        return SwitchArm(
          labels: dialect.label(ofCase: name, of: type).map { [$0] } ?? [], body: own)
      }
      if !dialect.words.hasSealedTypes, arms.last?.labels.isEmpty != true {
        arms.append(SwitchArm(labels: [], body: unreachable))
      }
      dialect.print(arms, on: dialect.subject(ofMatch: subject, type), to: code)
    }
  }

  /// The runtime deals with each key that the version does not declare.
  func printMembers(
    _ statement: Statement, _ undeclared: JSONStruct.UndeclaredKeys, forbidden: [String],
    isArray: Bool,
    _ destination: Destination
  ) {
    let all = arms(in: statement.blocks[0], of: versions)
    let keys = byVersion { version in
      let spellings = all.map { arm, own -> [String] in
        if case .arm(.keys(let keys, _)) = arm.kind, own.contains(version) { keys } else { [] }
      }
      return tables.keys(spellings, forbidden: forbidden, undeclared)
    }
    let members = keep(Term(method(isArray ? "elements" : "members", keys), .bool), as: "members")
      .text
    dialect.print(while: dialect.call(on: members, "next"), to: code) {
      guard !all.isEmpty else { return unreachable() }
      alternatives { body in
        let arms = all.enumerated().map { index, arm in
          let own = body(arm.versions) { [self] in
            if case .arm(.keys(_, let label)) = arm.statement.kind {
              pathPrefix = FieldPath.step(key: label)
            }
            print(arm.statement.blocks[0])
            pathPrefix = ""
          }
          return SwitchArm(labels: index == all.count - 1 ? [] : ["\(index)"], body: own)
        }
        dialect.print(arms, on: "\(members).index", to: code)
      }
      enter(statement.path)
    }
    guard destination.slot != nil else { return }
    assign(Term(dialect.call(on: members, "kept"), .value(.object)), to: destination)
  }
}
