import WirejigCompiler

/// Prints one routine as the body of a function.
final class RoutinePrinter {
  let type: NamedType
  let purpose: Routine.Purpose
  let code: Code
  let names: SwiftNames
  let tables: Tables
  var locals = Locals()
  /// The versions that can reach the statement at hand.
  var versions: [Int]
  /// Whether that is inside a closure.
  private(set) var isInner = false
  /// Whether a `catch` around it all adds the path of an error, from a variable.
  private var tracksPath = false
  /// What that variable holds; nil where that depends on the way here.
  private var currentPath: String? = ""

  init(_ writer: TypeWriter, _ purpose: Routine.Purpose) {
    (type, self.purpose) = (writer.type, purpose)
    (code, names, tables) = (writer.code, writer.names, writer.tables)
    versions = type.parent == nil ? Array(type.layouts.indices) : type.versions
  }

  /// The reader's or the writer's name.
  var cursor: String { purpose.isEncoding ? "output" : "input" }
  var errorType: String { purpose.isEncoding ? "EncodeError" : "DecodeError" }

  func printBody() {
    let routine = type.routine(purpose)
    let ownCount = purpose == .tag ? 0 : type.parameters.count
    for slot in routine.parameters.suffix(ownCount) { locals[slot] = locals.newName(slot.name) }
    for slot in routine.parameters.dropLast(ownCount) { locals[slot] = slot.name }
    if purpose.isEncoding, case .alias = type.shape { locals[routine.parameters[0]] = "self.value" }
    for statement in routine.body {
      statement.visit { if !$0.path.isEmpty, $0.refusal == nil { tracksPath = true } }
    }
    let secrets = type.secretSteps(isEncoding: purpose.isEncoding)
    let hasAny = !secrets.isEmpty || !purpose.isEncoding && type.leadsToSecrets
    let conceals = hasAny && purpose != .caseOfRaw && routine.body.mayFail
    guard tracksPath || conceals else { return print(routine.body) }
    if tracksPath { code.line(#"var field: StaticString = """#) }
    code.block("do throws(\(errorType))", closing: "} catch {") { print(routine.body) }
    let steps =
      (tracksPath ? ".within(field)" : "")
      + (conceals ? ".concealing(\(secrets.swiftLiteral))" : "")
    code.indented { code.line("throw error\(steps)") }
    code.line("}")
  }

  func print(_ block: [Statement]) {
    let (mark, reaching) = (locals.mark, versions)
    let uses = SlotUses(block) { locals[$0] != nil }
    for (index, statement) in block.enumerated() {
      for slot in uses.toDeclare(before: index) {
        let name = locals.newName(slot.name)
        locals[slot] = name
        let isVariable = slot.sort.isOptional || uses.isReassigned(slot)
        code.line("\(isVariable ? "var" : "let") \(name): \(names.type(slot.sort))")
      }
      if tracksPath, !isInner, statement.canFail, currentPath != statement.path {
        code.line("field = \(statement.path.swiftLiteral)")
        currentPath = statement.path
      }
      print(statement, Destination(statement.result, at: index, uses))
    }
    locals.undo(to: mark)
    versions = reaching
  }

  private func print(_ statement: Statement, _ destination: Destination) {
    let (operands, blocks) = (statement.operands, statement.blocks)
    switch statement.kind {
    case .set where operands[0].kind == .sum && operands[0].operands[0].slot == statement.result:
      code.line(operands[0].operands.map(text).joined(separator: " += "))
    case .set:
      assign(text(operands[0]), to: destination, isTyped: operands[0].needsType)
    case .yield: printResult(operands[0])
    case .branch, .ifPresent, .unlessNull: alternatives { printBranch(statement, run: $0) }
    case .fail: code.line("throw \(error(of: statement, operands[...]))")
    case .check: printCheck(operands[0], orThrow: error(of: statement, operands.dropFirst()))
    case .require: printUnwrapping(statement, destination)
    case .select: alternatives { printSelect(statement, run: $0) }
    case .match: alternatives { printMatch(statement, run: $0) }
    case .members(let undeclared, let forbidden, let isArray):
      printMembers(
        blocks[0], undeclared, forbidden: forbidden, isArray: isArray, keepingIn: destination)
    case .call(let callee): assign(call(callee, operands), to: destination)
    case .carry(let cell): code.line("\(cursor).carried[\(cell)] = \(text(operands[0]))")
    case .isPacked: code.line("\(cursor).carried.isPacked = true")
    case .continues: code.line("\(cursor).carried.continues = true")
    case .endBits: code.line("\(cursor).endBits()")
    case .descend: code.line("try \(cursor).nest()")
    case .ascend: code.line("\(cursor).unnest()")
    case .inspect: assign("try input.keeping", to: destination, running: blocks[0])
    case .read(let reading): print(reading, statement, destination)
    case .scan(let scanning): print(scanning, statement, destination)
    case .write(let writing): print(writing, statement, destination)
    case .convert(let conversion): assign(text(conversion, operands), to: destination)
    case .arm, .path, .note: preconditionFailure("a codec's routine has none of these in a block")
    }
  }

  /// Has `print` hand each of some blocks, of which one runs, to its argument.
  private func alternatives(_ print: (([Statement]) -> Void) -> Void) {
    let before = currentPath
    var after: Set<String?> = []
    print { block in
      currentPath = before
      self.print(block)
      if block.last?.isFailure == true { return }
      after.insert(currentPath)
    }
    currentPath = after.count == 1 ? after.first ?? nil : nil
  }

  /// Prints a statement that gives a value, or holds it back for the next one.
  func assign(_ value: String, to destination: Destination, isTyped: Bool = false) {
    if let slot = destination.slot, destination.isInlined, !isTyped {
      locals[slot] = value
      return
    }
    code.line(head(for: destination, isTyped: isTyped) + value)
  }

  /// The same for a call whose closure runs a block.
  func assign(
    _ call: String, to destination: Destination, isTyped: Bool = true, parameters: String = "",
    running block: [Statement],
    first: () -> Void = {}, last: String? = nil
  ) {
    let isReturned = isInner && destination.isYielded
    if isReturned, let slot = destination.slot { locals[slot] = "" }
    let head = (isReturned ? "return " : head(for: destination, isTyped: isTyped)) + call
    code.block(head, parameters: "\(cursor)\(parameters) throws(\(errorType))") {
      let wasInner = isInner
      isInner = true
      first()
      if let last { code.line("defer { \(last) }") }
      print(block)
      isInner = wasInner
    }
  }

  /// What stands before a value to put it in its slot.
  func head(for destination: Destination, isTyped: Bool) -> String {
    guard let slot = destination.slot else { return "" }
    if let name = locals[slot] { return "\(name) = " }
    guard destination.isRead else { return "_ = " }
    let name = locals.newName(slot.name)
    locals[slot] = name
    let isTyped = isTyped || slot.sort.isOptional || slot.sort.isNullable
    return
      "\(destination.isVariable ? "var" : "let") \(name)\(isTyped ? ": \(names.type(slot.sort))" : "") = "
  }

  private func printCheck(_ test: Expression, orThrow error: String) {
    guard case .within(let set) = test.kind, set.ranges.count > 2 else {
      code.require(text(test), orThrow: error)
      if case .inVersions(let some) = test.kind { versions = some }
      return
    }
    code.line("switch \(text(test.operands[0])) {")
    code.line("case \(set.swiftPatterns.joined(separator: ", ")): break")
    code.line("default: throw \(error)")
    code.line("}")
  }

  private func printUnwrapping(_ statement: Statement, _ destination: Destination) {
    guard let slot = statement.result else { return }
    let (value, error) = (
      statement.operands[0], error(of: statement, statement.operands.dropFirst())
    )
    let (optional, home) = (text(value), locals[slot])
    let canShadow = home == nil && value.slot.map(destination.uses.isReadOnce) == true
    let name = canShadow ? optional : locals.newName(slot.name)
    code.require(canShadow ? "let \(name)" : "let \(name) = \(optional)", orThrow: error)
    if let home { code.line("\(home) = \(name)") } else { locals[slot] = name }
  }

  private func printResult(_ value: Expression) {
    guard !isInner, !purpose.isEncoding else {
      // It is empty if the call that gives it has been returned already.
      if case let result = text(value), !result.isEmpty { code.line("return \(result)") }
      return
    }
    switch (type.shape, value.kind) {
    case (_, .absent): code.line("return nil")
    case (.structure, .structure(let fields)) where type.format == .binary:
      for (field, value) in zip(fields, value.operands) {
        code.line("self.\(names.member(field, of: type)) = \(text(value))")
      }
    // Setting the properties one by one would cost a large struct a copy.
    case (.structure, _): code.line("self.init(\(arguments(of: value)))")
    case (.alias, _): code.line("self.value = \(text(value))")
    case (.enumeration, _) where purpose == .read && type.format == nil:
      code.line("self.value = \(text(value))")
    default: code.line("self = \(text(value))")
    }
  }

  func call(_ callee: Callee, _ operands: [Expression]) -> String {
    let (name, version) = (names.name(callee.type), "version: \(names.version(for: callee))")
    let own = zip(callee.type.parameters, operands.suffix(callee.type.parameters.count))
    let rest =
      callee.purpose == .tag
      ? "" : own.map { ", \(TypeWriter.label(of: $0)): \(text($1))" }.joined()
    let isBinary = callee.type.format == .binary
    switch callee.purpose {
    case .read where !isBinary: return "try \(name)(parsing: &input, \(version))"
    case .read:
      let tag = callee.type.takesCaseTag ? "tag: \(text(operands[0])), " : ""
      return "try \(name).View(parsing: &input, \(tag)\(version)\(rest))"
    case .readBody:
      let tag = "tag: \(text(operands[0])), at: \(text(operands[1]))"
      return "try \(name).View(parsing: &input, \(tag), \(version)\(rest))"
    case .write:
      return
        "try \(grouped(operands[0])).write\(isBinary ? "" : "JSON")(to: &output, \(version)\(rest))"
    case .writeBody: return "try \(grouped(operands[0])).writeBody(to: &output, \(version)\(rest))"
    case .tag: return "try \(grouped(operands[0])).wireTag(\(version))"
    case .rawOfCase: return "try \(grouped(operands[0])).wireValue(\(version))"
    case .caseOfRaw: return "\(name)(wireValue: \(text(operands[0])), \(version))"
    }
  }

  private func error(of statement: Statement, _ operands: ArraySlice<Expression>) -> String {
    guard let refusal = statement.refusal else { return "" }
    let values = Array(purpose.isEncoding ? operands : operands.dropLast())
    let place = purpose.isEncoding ? "" : ", at: \(operands.last.map(text) ?? "")"
    let error =
      switch refusal {
      case .outOfRange(let allowed):
        ".outOfRange(\(text(values[0])), allowed: \(allowed.swiftLiteral)\(place))"
      case .wrongConstant:
        ".wrongConstant(\(text(values[0])), expected: \(typed(values[1]))\(place))"
      case .lengthMismatch:
        ".lengthMismatch(stated: \(text(values[0])), actual: \(text(values[1]))\(place))"
      case .unknownValue(let expected):
        ".unknownValue(\(text(values[0])), expected: \(expected.swiftLiteral)\(place))"
      case .wrongLength(let noun):
        ".wrongLength(\(text(values[0])), \"\(noun)\", \(grouped(values[1]))...\(grouped(values[2]))\(place))"
      case .missingKey(let key): ".missingKey(\(key.swiftLiteral)\(place))"
      case .missingField(let condition):
        ".missingField(\(condition.map { "if \($0)".swiftLiteral } ?? #""in \(version)""#))"
      case .unexpectedField(let condition): ".unexpectedField(unless: \(condition.swiftLiteral))"
      case .brokenRule(let rule): ".brokenRule(\(rule.swiftLiteral)\(place))"
      case .notInVersion: ".notInVersion(version\(place))"
      case .readsAsAnotherCase: ".readsAsAnotherCase()"
      case .onlyLastElement: ".onlyLastElement()"
      case .followsAbsentField: ".followsAbsentField()"
      }
    return tracksPath || statement.path.isEmpty
      ? error : "\(errorType)\(error).within(\(statement.path.swiftLiteral))"
  }
}

extension Expression {
  /// Whether Swift would infer another type for it, or none.
  fileprivate var needsType: Bool {
    switch kind {
    case .integer: sort.base != .size
    case .constant: truth == nil
    case .choose, .choice: true
    default: false
    }
  }
}

extension [Statement] {
  fileprivate var mayFail: Bool { contains { $0.canFail || $0.blocks.contains(where: \.mayFail) } }
}
