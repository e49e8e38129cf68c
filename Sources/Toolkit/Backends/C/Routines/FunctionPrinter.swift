import WirejigCompiler

/// Prints statements as the body of one function. Each family of statements has an extension of its own.
final class FunctionPrinter {
  /// How the statements at hand get out after a fault.
  enum Exit {
    case returning
    case jumping(to: String)
    /// Nothing follows that could do harm.
    case none
  }

  let source: SourceWriter
  let type: NamedType
  let isEncoding: Bool
  let code = Code()
  var medium: Medium
  /// The pointer to the reader or writer.
  var cursor: String
  var exit = Exit.returning
  /// Where the block at hand yields to. Nil while encoding, and for a case that holds nothing.
  var target: Value?
  var resultKind = IntegerKind.int64
  var locals = ScopedTable<Slot, Value>()
  /// Whether lists keep what one element leaves for the next.
  var carries = false
  /// The object or array that is being written in CBOR or protobuf.
  var frame = ""
  /// What paths are relative to, and the last one that was named.
  var basePath: String
  var namedPath: String?
  private var labels: Set<String> = []
  /// By the line that declares each.
  private var variables: [String: String] = [:]
  /// What each slot is first set to.
  private(set) var origins: [Slot: Expression] = [:]

  var catalog: Catalog { source.catalog }
  var tables: Tables { source.tables }

  init(_ source: SourceWriter, _ type: NamedType, in medium: Medium, isEncoding: Bool) {
    (self.source, self.type, self.medium, self.isEncoding) = (source, type, medium, isEncoding)
    cursor = isEncoding ? "out" : "in"
    basePath = [type.parent?.name, type.name].compactMap { $0 }.joined(separator: ".")
    for name in ["in", "out", "value", "version"] { code.names[name] = 1 }
  }

  func reserve(_ name: String) { code.names[name] = 1 }

  func newName(_ hint: String) -> String {
    var stem = Identifiers.variable(hint)
    // Every name outside functions starts with a prefix.
    while source.names.visiblePrefixes.contains(where: stem.hasPrefix),
      let underscore = stem.firstIndex(of: "_")
    {
      stem.remove(at: underscore)
    }
    var (name, number) = (stem, code.names[stem] ?? 1)
    while code.names[name] != nil || Identifiers.isReserved(name) {
      (name, number) = ("\(stem)\(number + 1)", number + 1)
    }
    code.names[name] = 1
    code.names[stem] = number
    return name
  }

  /// Declares a variable, and returns its name.
  func variable(_ type: String, _ hint: String, _ value: String? = nil) -> String {
    let name = newName(hint)
    let line = "\(type)\(type.hasSuffix("*") ? "" : " ")\(name)\(value.map { " = \($0)" } ?? "");"
    variables[line] = name
    code.line(line)
    return name
  }

  func scoped(_ body: () -> Void) {
    let mark = locals.mark
    body()
    locals.undo(to: mark)
  }

  /// The text of a call on the cursor.
  func call(_ primitive: String, _ arguments: String...) -> String {
    "\(primitive)(\(([cursor] + arguments).joined(separator: ", ")))"
  }

  func run(_ call: String) { code.line(call + ";") }

  func printBody(_ body: [Statement]) {
    for statement in body {
      statement.visit {
        guard let slot = $0.result, $0.kind == .set || $0.kind == .ifPresent || $0.refusal != nil,
          origins[slot] == nil
        else { return }
        origins[slot] = $0.operands[0]
      }
    }
    findHomes(in: body)
    print(body)
  }

  /// The body, with a cast to void for each variable that nothing reads.
  func finished(parameters: [String]) -> Code {
    let reads = code.lines.map { line in
      Set(
        line.text.mentions.filter { !$0.isAssigned && $0.name != variables[line.text] }.map(\.name))
    }
    let body = Code()
    for name in parameters where !reads.contains(where: { $0.contains(name) }) {
      body.line("(void)\(name);")
    }
    for (index, line) in code.lines.enumerated() {
      body.lines.append(line)
      guard let name = variables[line.text] else { continue }
      let scope = code.lines.indices[index...].lazy.prefix {
        self.code.lines[$0].depth >= line.depth
      }
      if !scope.contains(where: { reads[$0].contains(name) }) {
        body.lines.append((line.depth, "(void)\(name);"))
      }
    }
    return body
  }

  func print(_ block: [Statement]) {
    scoped {
      let uses = SlotUses(block) { locals[$0] != nil }
      var index = 0
      while index < block.count {
        let statement = block[index]
        for slot in uses.toDeclare(before: index) { declare(slot) }
        if let slot = statement.result, !statement.bindsResult, locals[slot] == nil,
          uses.isReassigned(slot)
        {
          declare(slot)
        }
        if statement.canFail { name(path: statement.path) }
        let fused = printTogether(block[index...])
        if fused == 0 { print(statement) }
        index += max(1, fused)
      }
    }
  }

  private func print(_ statement: Statement) {
    let operands = statement.operands
    switch statement.kind {
    case .set: if let slot = statement.result { set(slot, to: operands[0]) }
    case .yield:
      if isEncoding { return code.line("return \(value(operands[0]).cast(to: resultKind));") }
      if let target { assign(operands[0], to: target) }
    case .branch, .ifPresent, .unlessNull: printBranch(statement)
    case .fail(let refusal): refuse(unless: .never, refusal.cCode, at: operands.first)
    case .check(let refusal): printCheck(operands[0], refusal.cCode, at: operands.dropFirst().first)
    case .require(let refusal):
      let optional = settled(value(operands[0]), as: statement.result?.name ?? "")
      refuse(unless: optional.isPresent, refusal.cCode, at: operands.dropFirst().first)
      give(optional.unwrapped, to: statement.result)
    case .select: printSelect(statement)
    case .match: printMatch(statement)
    case .members(let undeclared, let forbidden, let isArray):
      printMembers(statement, undeclared, forbidden: forbidden, isArray: isArray)
    case .call(let callee): printCall(callee, statement)
    case .carry(let cell): run(call("wj_carry", "\(cell)", value(operands[0]).cast(to: .int64)))
    case .isPacked: run(call("wj_mark_packed"))
    case .continues: run(call("wj_mark_continued"))
    case .endBits: run(call(isEncoding ? "wj_end_writing_bits" : "wj_end_reading_bits"))
    case .descend: leave(unless: call("wj_descend"))
    case .ascend: run(call("wj_ascend"))
    case .inspect:
      print(statement.blocks[0], yieldingTo: place(of: statement), under: statement.path)
    case .read(let reading): print(reading, statement)
    case .scan(let scanning): print(scanning, statement)
    case .write(let writing): print(writing, statement)
    case .convert(let conversion): print(conversion, statement)
    case .arm, .path, .note: preconditionFailure("a codec's routine has none of these in a block")
    }
  }

  /// Prints the block of a primitive.
  func print(
    _ block: [Statement], yieldingTo place: Value?, under path: String, in medium: Medium? = nil
  ) {
    let outer = (target, basePath, self.medium)
    (target, basePath, self.medium) = (place, Self.join(basePath, path), medium ?? self.medium)
    scoped {
      findHomes(in: block)
      print(block)
    }
    (target, basePath, self.medium) = outer
  }

  static func join(_ path: String, _ step: String) -> String {
    step.isEmpty || step.hasPrefix("[") ? path + step : "\(path).\(step)"
  }

  /// Says which field any fault from here on lies in.
  func name(path: String) {
    let whole = Self.join(basePath, path)
    guard whole != namedPath else { return }
    run(call("WJ_FIELD", String(whole.unicodeScalars.prefix(200)).cLiteral))
    namedPath = whole
  }

  /// Has faults in what `body` prints go on after it, and not leave the function.
  func catching(on inner: String? = nil, _ body: () -> Void) {
    let (outerCursor, outerExit) = (cursor, exit)
    let label = Identifiers.free("done", isTaken: labels.contains)
    labels.insert(label)
    (cursor, exit) = (inner ?? cursor, .jumping(to: label))
    let start = code.lines.count
    // Braces keep its variables apart from the statements after the label.
    code.line("{")
    code.indented { scoped(body) }
    dropLastExit()
    code.line("}")
    let jumps = code.lines[start...].contains { $0.text.hasSuffix("goto \(label);") }
    if jumps { code.line("\(label):") }
    if !code.lines[start...].contains(where: {
      $0.depth == code.depth + 1 && $0.text.declaresVariable
    }) {
      let inside = code.lines[(start + 1)...].dropLast(jumps ? 2 : 1).map {
        ($0.depth - 1, $0.text)
      }
      code.lines[start...] = ArraySlice(inside + code.lines.suffix(jumps ? 1 : 0))
    }
    (cursor, exit) = (outerCursor, outerExit)
  }

  private var exitText: String? {
    switch exit {
    case .returning: "return false;"
    case .jumping(let label): "goto \(label);"
    case .none: nil
    }
  }

  /// The last test of a block leads where the block does.
  func dropLastExit() {
    guard let exitText, let last = code.lines.last, last.text.hasPrefix("if (!"),
      last.text.hasSuffix(") \(exitText)"),
      last.depth == code.depth + (exitText.hasPrefix("goto") ? 1 : 0)
    else { return }
    let step = String(last.text.dropFirst(5).dropLast(exitText.count + 2))
    guard step.looseness == .primary, step.hasSuffix(")") else { return }
    code.lines.removeLast()
    if step != call("wj_ok") { code.lines.append((last.depth, step + ";")) }
  }

  /// - Parameter step: A call that gives false after a fault.
  func leave(unless step: String) {
    guard let exitText else { return step == call("wj_ok") ? () : run(step) }
    code.line("if (\(Test(step).no)) \(exitText)")
  }

  func leaveAfterFault() { leave(unless: call("wj_ok")) }

  /// Gets out if a pointer that the runtime gave is null, which it is only after a fault.
  func leave(ifNull pointer: String) { exitText.map { code.line("if (\(pointer) == NULL) \($0)") } }

  func refuse(unless test: Test, _ error: String, at offset: Expression?) {
    guard case .offset(let back)? = offset?.kind, back <= 512 else {
      return refuse(unless: test, error, atOffset: offset.map { value($0).text })
    }
    refuse(
      unless: test, with: back == 0 ? call("wj_fail", error) : call("wj_refuse", error, "\(back)"))
  }

  func refuse(unless test: Test, _ error: String, atOffset offset: String? = nil) {
    refuse(
      unless: test, with: offset.map { call("wj_fail_at", error, $0) } ?? call("wj_fail", error))
  }

  private func refuse(unless test: Test, with failure: String) {
    func fail() {
      if case .returning = exit { return code.line("return \(failure);") }
      run(failure)
      exitText.map(code.line)
    }
    guard test != .always else { return }
    test == .never ? fail() : code.control("if (\(test.no))", fail)
  }

  private func printCheck(_ test: Expression, _ error: String, at offset: Expression?) {
    refuse(unless: self.test(test), error, at: offset)
    // What is known of an integer decides how wide the arithmetic on it must be.
    guard case .within(let set) = test.kind, let slot = test.operands[0].slot,
      let known = locals[slot], !known.isVariable, let bounds = set.bounds
    else { return }
    locals[slot] = known.narrowed(to: bounds)
  }

  private func printCall(_ callee: Callee, _ statement: Statement) {
    var operands = statement.operands[...]
    var arguments = [cursor]
    var place: Value?
    if callee.purpose.isEncoding {
      let subject = operands.removeFirst()
      if callee.purpose == .rawOfCase, giveNumber(of: subject, callee, to: statement.result) {
        return
      }
      if callee.type.hasValues {
        arguments.append(addressable(value(subject), as: callee.type).address)
      }
    } else if callee.type.hasValues {
      place = self.place(of: statement)
      arguments.append(place.map { room(for: $0, callee.type) } ?? "")
    }
    let kinds = source.plans.routine(callee.type, callee.purpose).parameters.suffix(operands.count)
    arguments +=
      source.version(for: callee)
      + zip(operands, kinds).map { self.text(value($0), as: CType($1.sort)) }
    let text =
      "\(source.function(callee.type, callee.purpose, in: medium))(\(arguments.joined(separator: ", ")))"
    namedPath = nil
    guard callee.purpose == .tag || callee.purpose == .rawOfCase else {
      leave(unless: text)
      return place.map(markPresent) ?? ()
    }
    give(
      Value(text, .integer(callee.purpose == .tag ? callee.type.tagKind : callee.type.rawKind)),
      to: statement.result)
  }

  private func addressable(_ subject: Value, as type: NamedType) -> String {
    guard !subject.text.isPlace || subject.constant != nil else { return subject.text }
    return variable(
      "const " + catalog.spelling(.named(type)), type.name, text(subject, as: .named(type)))
  }

  /// The address to read a value into.
  private func room(for place: Value, _ type: NamedType) -> String {
    guard let pointer = place.pointer else { return place.text.address }
    let name = newName("inner")
    code.line(
      "\(catalog.spelling(.named(type))) *\(name) = \(call("wj_allocate", "sizeof *\(name)"));")
    leave(ifNull: name)
    code.line("\(pointer) = \(name);")
    return name
  }

  /// An enum whose cases are their own numbers in every version needs no function.
  private func giveNumber(of subject: Expression, _ callee: Callee, to result: Slot?) -> Bool {
    let sets = callee.type.layouts.compactMap { $0?.enumeration?.raws }
    guard catalog.wireNumbers(of: callee.type) != nil, sets.allSatisfy({ $0 == sets[0] }),
      let bounds = sets[0].bounds
    else { return false }
    let number = Value(
      variable("int32_t", result?.name ?? "number", "(int32_t)\(value(subject).text.grouped())"),
      .integer(.int32))
    refuse(unless: number.isIn(sets[0]), "WJ_UNKNOWN_VALUE")
    if result != nil { give(number.narrowed(to: bounds), to: result) }
    return true
  }
}

extension CType {
  init(_ sort: Sort) {
    switch sort.base {
    case .value(let type): self.init(plain: type)
    case .size: self = .size
    case .limit: self = .runtime("wj_limit")
    case .token: self = .runtime("wj_token")
    }
  }
}
