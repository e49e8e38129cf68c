import WirejigCompiler

extension FunctionPrinter {
  /// An arm, and the test for the versions that have it.
  typealias Arm = (statement: Statement, isInVersion: Test)

  /// Prints an `if` and its `else`s. The first whose test holds runs.
  func printChain(_ links: [(test: Test, body: () -> Void)]) {
    var (isOpen, possible) = (false, links.filter { $0.test != .never })
    if let last = possible.firstIndex(where: { $0.test == .always }) {
      possible.removeLast(possible.count - last - 1)
    }
    let before = namedPath
    for (test, body) in possible {
      namedPath = before
      if possible.count == 1 {
        return test == .always
          ? code.block("", body)
          : code.control("if (\(test.yes))") {
            body()
            namedPath = nil
          }
      }
      code.line(
        !isOpen ? "if (\(test.yes)) {" : test == .always ? "} else {" : "} else if (\(test.yes)) {")
      code.indented(body)
      isOpen = true
    }
    if code.lines.last?.text == "} else {" { code.lines.removeLast() }
    if isOpen { code.line("}") }
    namedPath = nil
  }

  func printBranch(_ statement: Statement) {
    var (links, next) = ([(test: Test, body: () -> Void)](), statement)
    while true {
      let blocks = next.blocks
      let test: Test
      var bound: Value?
      switch next.kind {
      case .unlessNull:
        test =
          medium == .json || medium == .cbor
          ? Test(call(medium.primitive("null"))).negated : .always
      case .ifPresent:
        let optional = settled(value(next.operands[0]), as: next.result?.name ?? "")
        (test, bound) = (optional.isPresent, optional.unwrapped)
      default: test = self.test(next.operands[0])
      }
      let slot = next.result
      func printFirst() {
        scoped {
          if let slot, let bound { locals[slot] = bound }
          print(blocks[0])
        }
      }
      if blocks[0].isEmpty {
        return printChain(links + [(test.negated, { self.print(blocks[1]) })])
      }
      links.append((test, printFirst))
      guard blocks[1].count == 1, blocks[1][0].kind == .branch else {
        return printChain(links + (blocks[1].isEmpty ? [] : [(.always, { self.print(blocks[1]) })]))
      }
      next = blocks[1][0]
    }
  }

  func arms(in block: [Statement], of versions: [Int]? = nil) -> [Arm] {
    let reaching = versions ?? type.schema.liveVersions
    return block.flatMap { statement -> [Arm] in
      guard case .inVersions(let some)? = statement.operands.first?.kind else {
        return [(statement, test(inVersions: reaching))]
      }
      return arms(in: statement.blocks[0], of: reaching.filter(some.contains))
        + arms(in: statement.blocks[1], of: reaching.filter { !some.contains($0) })
    }
  }

  /// - Parameter labels: None for the default.
  func printCase(_ labels: [String], _ body: () -> Void) {
    for label in labels.dropLast() { code.line("case \(label):") }
    let start = code.lines.count
    code.line(labels.last.map { "case \($0):" } ?? "default:")
    namedPath = nil
    code.indented {
      scoped(body)
      let last = code.lines[code.lines.count - 1]
      if last.depth > code.depth || !last.text.hasPrefix("return ") && !last.text.hasPrefix("goto ")
      {
        code.line("break;")
      }
    }
    namedPath = nil
    guard
      code.lines[start...].contains(where: {
        $0.depth == code.depth + 1 && $0.text.declaresVariable
      })
    else { return }
    code.lines[start].text += " {"
    code.line("}")
  }

  func printSelect(_ statement: Statement) {
    let (number, arms) = (value(statement.operands[0]), arms(in: statement.blocks[0]))
    let sets = arms.map { arm in
      if case .arm(.integers(let set)) = arm.statement.kind {
        set.intersection(IntegerSet([number.bounds]))
      } else {
        IntegerSet([number.bounds])
      }
    }
    let labels = sets.dropLast().map(\.fewValues)
    // Some arm takes each value, so the last can take all that the others do not.
    guard arms.count > 2, arms.allSatisfy({ $0.isInVersion == .always }),
      labels.allSatisfy({ $0 != nil }), number.onlyValue == nil
    else {
      return printChain(
        arms.indices.map { index in
          let test =
            index == arms.count - 1
            ? .always : Test.all([arms[index].isInVersion, number.isIn(sets[index])])
          return (test, { self.print(arms[index].statement.blocks[0]) })
        })
    }
    code.block("switch (\(number.text))") {
      for (arm, own) in zip(arms, labels + [nil]) where own?.isEmpty != true {
        printCase(own?.map(\.cLiteral) ?? []) { print(arm.statement.blocks[0]) }
      }
    }
  }

  func printMatch(_ statement: Statement) {
    let subject = value(statement.operands[0])
    code.block("switch (\(catalog.kind(of: subject)))") {
      for arm in statement.blocks[0] {
        guard case .arm(.name(let name)) = arm.kind else { continue }
        printCase([catalog.names(type).name(ofCase: name, in: type)]) {
          if let slot = arm.result { locals[slot] = catalog.payload(name, of: subject) }
          print(arm.blocks[0])
        }
      }
      printCase([]) { refuse(unless: .never, "WJ_UNKNOWN_VALUE") }
    }
  }
}

extension IntegerSet {
  /// Nil if they are too many to be labels of a `switch`.
  fileprivate var fewValues: [WideInteger]? {
    var values: [WideInteger] = []
    for range in ranges {
      values.append(range.lowerBound)
      while let last = values.last, last < range.upperBound, values.count <= 8 {
        values.append(last.next)
      }
    }
    return values.count <= 8 ? values : nil
  }
}
