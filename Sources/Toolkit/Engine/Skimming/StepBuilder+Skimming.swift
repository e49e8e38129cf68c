import WirejigCompiler
import WirejigCore

/// Steps that note a fault and go on, wherever nothing later depends on what went wrong.
extension StepBuilder {
  func skimming(_ block: ArraySlice<Statement>) -> Step {
    var (steps, rest) = ([StoredStep](), block)
    while let statement = rest.popFirst() {
      if sharesSlot(statement) { continue }
      steps.append(StoredStep(run: skimming(statement)))
      guard let end = rest.firstIndex(where: { $0.widens(after: statement) }),
        isSealed(rest[..<end])
      else { continue }
      let (content, widen) = (skimming(rest[..<end]), step(rest[end]))
      steps.append(
        StoredStep { machine in
          var start = machine.input
          do {
            try content(machine)
            try widen(machine)
          } catch {
            try machine.skim.pass(error)
            _ = start.rest()
            machine.input = start
            try widen(machine)
          }
        })
      rest = rest[(end + 1)...]
    }
    return Self.chain(steps[...]).run
  }

  private func skimming(_ statement: Statement) -> Step {
    let strict = step(statement)
    var isPassable = false
    switch statement.kind {
    case .read(.verifyChecksum(let checksum, _)):
      return { machine in
        do {
          try strict(machine)
          machine.skim.checkedBits += checksum.width
        } catch {
          guard machine.skim.goesOn else { throw error }
          machine.skim.isChecksumWrong = true
        }
      }
    case .read(.expect(let constant)):
      return { machine in
        let start = machine.input
        do { try strict(machine) } catch {
          try machine.skim.pass(error)
          machine.input = start
          try machine.input.skip(constant.count)
        }
      }
    case .read(.verifyText): isPassable = true
    case .check:
      isPassable = true
      statement.operands[0].forEachSlot { if uses[$0.number].steers { isPassable = false } }
    case .call(let callee):
      guard case .enumeration = callee.type.shape else { break }
      isPassable = isSealed([statement])
    default: break
    }
    guard isPassable else { return strict }
    return { do { try strict($0) } catch { try $0.skim.pass(error) } }
  }

  /// Whether no other statement reads what these set.
  private func isSealed(_ statements: ArraySlice<Statement>) -> Bool {
    var (reads, isSealed) = ([Int: Int](), true)
    for statement in statements { statement.forEachRead { reads[$0.number, default: 0] += 1 } }
    for statement in statements {
      statement.forEachWrite {
        if uses[$0.number].reads > reads[$0.number] ?? 0 { isSealed = false }
      }
    }
    return isSealed
  }
}

extension Statement {
  /// Whether its operands can do no more than make it complain.
  var onlyJudges: Bool {
    switch kind {
    case .check, .fail, .note: true
    default: false
    }
  }

  fileprivate func widens(after narrowing: Statement) -> Bool {
    kind == .read(.widen) && narrowing.result != nil && operands[0].slot == narrowing.result
  }
}
