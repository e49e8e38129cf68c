import WirejigCompiler
import WirejigCore

/// Prints one routine as a function of any dialect.
final class RoutinePrinter {
  /// Where a statement's result goes.
  struct Destination {
    var slot: Slot?
    var isRead = false
    var isVariable = false
  }

  /// What a `yield` does.
  enum Exit {
    case function
    case closure
    case variable(String)
  }

  let type: NamedType
  let purpose: Routine.Purpose
  let dialect: any Dialect
  let tables: Tables
  var code = Code()
  var locals = ScopedTable<Slot, Term>()
  /// Each name in use, with the last number that has been put after it to make another.
  private var taken = ScopedTable<String, Int>()
  /// The name of the reader, scanner or writer at hand.
  var cursor = ""
  /// The index of the version.
  var version = ""
  /// The versions that can reach the statement at hand.
  var versions: [Int]
  /// The names that may be set again.
  private var variables: Set<String> = []
  /// Whether the block at hand yields to a primitive, and not to the routine's caller.
  var isInner = false
  var exit = Exit.function
  var resultSort: Sort?
  /// The variable from which a handler around it all takes the path of an error. A closure has none.
  var pathVariable: String?
  /// What that holds; nil where that depends on the way here.
  var currentPath: String? = ""
  /// The key whose value is being read.
  var pathPrefix = ""

  init(_ type: NamedType, _ purpose: Routine.Purpose, _ dialect: any Dialect, _ tables: Tables) {
    (self.type, self.purpose, self.dialect, self.tables) = (type, purpose, dialect, tables)
    versions = type.parent == nil ? type.schema.liveVersions : type.versions
    tables.owner = type
  }

  /// - Parameter name: How the dialect declares it.
  func function(named name: String) -> Function {
    var style = Style(for: .codec)
    (style.distrustsValues, style.showsFields) = (true, dialect is LuaDialect)
    let routine = type.routine(purpose, style)
    let signature = Signature(type, purpose)
    var parameters: [(name: String, type: String)] = []
    if let cursorType = signature.cursor {
      cursor = newName(purpose.isEncoding ? dialect.words.writer : dialect.words.reader)
      parameters.append((cursor, dialect.runtime(cursorType)))
    }
    if type.schema.hasVersions { version = newName("version") }
    for (slot, sort) in zip(routine.parameters, signature.parameters) {
      let isSubject = purpose.isEncoding && slot == routine.parameters[0]
      var term = Term(newName(isSubject ? "value" : slot.name), sort)
      parameters.append((term.text, dialect.type(sort)))
      if isSubject, type.aliased != nil { term = Term(dialect.content(ofAlias: term), slot.sort) }
      locals[slot] = isSubject ? unchecked(term) : term
    }
    if type.schema.hasVersions { parameters.append((version, dialect.type(.size))) }
    resultSort = signature.result
    printGuarded(routine.body)
    return Function(
      name: name, parameters: parameters, result: resultSort.map(dialect.type), body: code)
  }

  /// With the handler that adds paths to errors and takes secrets out of them.
  private func printGuarded(_ body: [Statement]) {
    var (hasPaths, mayFail) = (false, false)
    for statement in body {
      statement.visit {
        if case .arm(.keys) = $0.kind { hasPaths = true }
        if !$0.path.isEmpty { hasPaths = true }
        if $0.canFail || $0.spellsValue { mayFail = true }
      }
    }
    let secrets = type.secretSteps(isEncoding: purpose.isEncoding)
    let conceals = mayFail && (!secrets.isEmpty || !purpose.isEncoding && type.leadsToSecrets)
    guard hasPaths || conceals else { return printGivingResult(body) }
    if hasPaths {
      pathVariable = newName("field")
      line(dialect.declaration(pathVariable ?? "", nil, isVariable: true) + "\"\"")
    }
    dialect.print(
      trying: { printGivingResult(body) },
      rethrowing: { fault in
        let placed = pathVariable.map { dialect.call("within", fault, $0) } ?? fault
        return conceals ? dialect.call("concealing", placed, dialect.strings(secrets)) : placed
      }, to: code)
  }

  /// Reading may go on after a `yield`.
  func printGivingResult(_ block: [Statement]) {
    guard let resultSort, !block.yieldsOnlyLast else { return print(block) }
    let (outer, result) = (exit, Term(newName("result"), resultSort))
    line(dialect.declare(result.text, resultSort, isVariable: true))
    exit = .variable(result.text)
    print(block)
    exit = outer
    give(result)
  }

  func print(_ block: [Statement]) {
    let reaching = versions
    scoped {
      let uses = SlotUses(block) { locals[$0] != nil }
      for (index, statement) in block.enumerated() {
        for slot in uses.toDeclare(before: index) {
          let name = newName(slot.name)
          locals[slot] = unchecked(Term(name, slot.sort))
          variables.insert(name)
          line(
            dialect.declare(
              name, slot.sort, isVariable: slot.sort.isOptional || uses.isReassigned(slot)))
        }
        // Where any value may be of another type, the test of a check can fail too.
        let isGuarded =
          statement.refusal == nil || purpose.isEncoding && !dialect.words.hasSealedTypes
        if statement.canFail || statement.spellsValue && purpose.isEncoding, isGuarded {
          enter(statement.path)
        }
        let slot = statement.result
        print(
          statement,
          Destination(
            slot: slot, isRead: slot.map(uses.isRead) ?? false,
            isVariable: slot.map(uses.isReassigned) ?? false))
      }
    }
    versions = reaching
  }

  private func print(_ statement: Statement, _ destination: Destination) {
    let operands = statement.operands
    switch statement.kind {
    case .set: assign(term(operands[0]), to: destination)
    case .yield:
      let value = term(operands[0])
      guard let aliased = type.aliased, !isInner else { return give(value) }
      give(Term(dialect.alias(type, around: dialect.fit(value, to: .value(aliased))), .named(type)))
    case .branch, .ifPresent, .unlessNull: printBranch(statement)
    case .fail: refuse(statement, operands[...])
    case .check:
      printCheck(term(operands[0]), statement)
      if case .inVersions(let some) = operands[0].kind { versions = some }
    case .require:
      let value = keep(term(operands[0]), as: operands[0].name)
      printCheck(dialect.hasValue(value), statement)
      assign(present(value), to: destination)
    case .select: printSelect(statement)
    case .match: printMatch(statement)
    case .members(let undeclared, let forbidden, let isArray):
      printMembers(statement, undeclared, forbidden: forbidden, isArray: isArray, destination)
    case .call(let callee): assign(call(callee, operands), to: destination)
    case .carry(let cell): perform("carry", "\(cell)", integer(operands[0], as: .long))
    case .isPacked: perform("pack")
    case .continues: perform("continueList")
    case .endBits: perform("endBits")
    case .descend: perform("nest")
    case .ascend: perform("unnest")
    case .inspect: printInPlace(statement.blocks[0], destination)
    case .read(let reading): print(reading, statement, destination)
    case .scan(let scanning): print(scanning, statement, destination)
    case .write(let writing): print(writing, statement, destination)
    case .convert(let conversion): assign(term(conversion, operands), to: destination)
    case .note(let box):
      if case .show(let showing) = box.remark, let lua = dialect as? LuaDialect {
        print(showing, operands, lua)
      }
    case .arm, .path: preconditionFailure("a codec's routine has none of these in a block")
    }
  }

  private func give(_ value: Term) {
    let value = dialect.fit(value, to: resultSort ?? value.sort)
    switch exit {
    case .function: line("return \(value.text)")
    case .closure: code.line(dialect.result(ofClosure: value))
    case .variable(let name): line("\(name) = \(value.text)")
    }
  }

  /// Values are always built, so a block that is only there to say so needs no closure.
  private func printInPlace(_ block: [Statement], _ destination: Destination) {
    guard let slot = destination.slot else { return }
    if locals[slot] == nil {
      locals[slot] = Term(newName(slot.name), slot.sort)
      line(dialect.declare(locals[slot]?.text ?? "", slot.sort, isVariable: true))
    }
    let outer = (exit, resultSort, isInner, pathVariable)
    (exit, resultSort, isInner, pathVariable) = (
      .variable(locals[slot]?.text ?? ""), slot.sort, true, nil
    )
    print(block)
    (exit, resultSort, isInner, pathVariable) = outer
  }

  // MARK: Names and variables

  func line(_ text: String) { code.line(text + dialect.words.end) }

  func scoped(_ body: () -> Void) {
    let marks = (locals.mark, taken.mark)
    body()
    locals.undo(to: marks.0)
    if dialect.words.hasBlockScope { taken.undo(to: marks.1) }
  }

  func reserve(_ names: Set<String>) { for name in names { taken[name] = 1 } }

  func newName(_ words: String) -> String {
    var stem = dialect.name(words)
    if dialect.isReserved(variable: stem) { stem = dialect.name(words + " value") }
    var (name, number) = (stem, taken[stem] ?? 1)
    while taken[name] != nil || dialect.isReserved(variable: name) {
      (name, number) = ("\(stem)\(number + 1)", number + 1)
    }
    taken[name] = 1
    taken[stem] = number
    return name
  }

  /// An encoder cannot take an integer of its subject to be in range.
  func unchecked(_ value: Term) -> Term {
    var value = value
    value.isUnchecked = purpose.isEncoding && value.sort.range != nil && value.sort.base != .size
    return value
  }

  /// In a constant of its own, which a compiler can see a test settle.
  func keep(_ value: Term, as words: String) -> Term {
    guard value.constant == nil else { return value }
    let name = newName(words)
    line(dialect.declaration(name, nil, isVariable: false) + value.text)
    return value.spelled(name)
  }

  /// The value of a constant that a test has found present.
  func present(_ value: Term) -> Term {
    guard value.constant == .absent else { return dialect.value(of: value, isNarrowed: true) }
    return Term(dialect.call("unreachable"), value.sort.optional(false))
  }

  func assign(_ value: Term, to destination: Destination) {
    guard let slot = destination.slot, locals[slot] != nil || destination.isRead else {
      return line(dialect.discarding(value))
    }
    if let variable = locals[slot] {
      return line("\(variable.text) = \(dialect.fit(value, to: slot.sort).text)")
    }
    guard
      destination.isVariable || slot.sort != slot.sort.plain || value.constant != nil
        || value.sort != value.sort.plain
    else {
      let isName = value.text.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == .ascii("_") }
      locals[slot] = isName && !variables.contains(value.text) ? value : keep(value, as: slot.name)
      return
    }
    line(head(for: destination) + dialect.fit(value, to: slot.sort).text)
  }

  /// What stands before a value of its sort to put it in a slot.
  func head(for destination: Destination) -> String {
    guard let slot = destination.slot else { return "" }
    if let variable = locals[slot] { return "\(variable.text) = " }
    guard destination.isRead else { return "" }
    let name = newName(slot.name)
    locals[slot] = unchecked(Term(name, slot.sort))
    if destination.isVariable { variables.insert(name) }
    return dialect.declaration(name, slot.sort, isVariable: destination.isVariable)
  }

  /// Notes the path of what may fail next.
  func enter(_ path: String) {
    let path = FieldPath.join(pathPrefix, path)
    guard let pathVariable, currentPath != path else { return }
    line("\(pathVariable) = \(dialect.string(path))")
    currentPath = path
  }
}

extension [Statement] {
  fileprivate var yieldsOnlyLast: Bool {
    func yields(_ statement: Statement) -> Bool {
      statement.kind == .yield
        || !statement.hasInnerRoutines && statement.blocks.joined().contains(where: yields)
    }
    guard let last else { return true }
    // The arms of one statement stand in one block, each perhaps inside a test of the version.
    if contains(where: \.isArm) { return allSatisfy { $0.blocks.allSatisfy(\.yieldsOnlyLast) } }
    return !dropLast().contains(where: yields)
      && (last.hasInnerRoutines || last.blocks.allSatisfy(\.yieldsOnlyLast))
  }
}

extension Statement {
  fileprivate var isArm: Bool {
    if case .arm = kind { return true }
    return kind == .branch && blocks.joined().contains(where: \.isArm)
  }
}
