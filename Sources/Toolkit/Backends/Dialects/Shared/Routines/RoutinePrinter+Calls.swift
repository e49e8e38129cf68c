import WirejigCompiler
import WirejigCore

/// Calls of other routines, of the cursor, and of primitives that run a block.
extension RoutinePrinter {
  func call(_ callee: Callee, _ operands: [Expression]) -> Term {
    call(callee.type, callee.purpose, operands.map(term), version: callee.version)
  }

  func call(
    _ type: NamedType, _ purpose: Routine.Purpose, _ operands: [Term], version own: Int? = nil
  ) -> Term {
    let signature = Signature(type, purpose)
    let arguments =
      (signature.cursor == nil ? [] : [cursor])
      + zip(operands, signature.parameters).map { dialect.fit($0, to: $1).text }
      + (type.schema.hasVersions ? [own.map { "\($0)" } ?? version] : [])
    let text = "\(dialect.routine(type, purpose))(\(arguments.joined(separator: ", ")))"
    let result = Term(text, signature.result ?? .bool)
    return purpose == .rawOfCase && type.isOpenEnum ? unchecked(result) : result
  }

  func method(_ name: String, _ arguments: String...) -> String {
    dialect.call(on: cursor, name, arguments)
  }

  func perform(_ name: String, _ arguments: String...) {
    line(dialect.call(on: cursor, name, arguments))
  }

  func callee(_ method: String, of receiver: String? = nil) -> String {
    (receiver ?? cursor) + dialect.words.dot + dialect.name(method)
  }

  /// - Parameters:
  ///   - cursorType: The class of the cursor that it is handed, if that is a new one.
  ///   - item: What else it is handed.
  func closure(
    _ words: String, on cursorType: String? = nil, taking item: Slot? = nil,
    giving result: Sort? = nil,
    assigning assigned: [String] = [], _ body: () -> Void
  ) -> Function {
    let outer = (code, cursor, exit, resultSort, pathVariable, isInner)
    defer { (code, cursor, exit, resultSort, pathVariable, isInner) = outer }
    (code, exit, resultSort, pathVariable, isInner) = (Code(), .closure, result, nil, true)
    var function = Function(
      name: newName(words), parameters: [], result: result.map(dialect.type), body: code,
      assigned: assigned)
    scoped {
      if let cursorType {
        cursor = newName(cursorType == "Scanner" || cursorType == "JsonWriter" ? "json" : "content")
        function.parameters.append((cursor, dialect.runtime(cursorType)))
      }
      if let item {
        locals[item] = unchecked(Term(newName(item.name), item.sort))
        function.parameters.append((locals[item]?.text ?? "", dialect.type(item.sort)))
      }
      body()
    }
    return function
  }

  /// Calls a primitive that runs the statement's first block.
  /// - Parameter isRepeated: The block yields an element of the result, and not the result.
  func run(
    _ callee: String, _ arguments: [String], _ statement: Statement, _ destination: Destination,
    on cursorType: String? = nil, isRepeated: Bool = false
  ) {
    let whole = destination.slot.map { isRepeated ? $0.sort.plain : $0.sort.optional(false) }
    var assigned: Set<String> = []
    for inner in statement.blocks[0] {
      inner.forEachWrite { if let name = locals[$0]?.text { assigned.insert(name) } }
    }
    let function = closure(
      "\(purpose.isEncoding ? "write" : "read") \(isRepeated || statement.blockParameter != nil ? "item" : "content")",
      on: cursorType, taking: statement.blockParameter,
      giving: whole.map { isRepeated ? .value($0.type.element) : $0 }, assigning: assigned.sorted()
    ) { printGivingResult(statement.blocks[0]) }
    run(callee, arguments, function, giving: whole, to: destination)
  }

  func run(
    _ callee: String, _ arguments: [String], _ function: Function, giving whole: Sort?,
    to destination: Destination
  ) {
    guard let slot = destination.slot, let whole, slot.sort.isOptional, slot.sort.isNullable else {
      return dialect.print(head(for: destination), calling: callee, arguments, function, to: code)
    }
    let value = Term(newName("found"), whole)
    dialect.print(
      dialect.declaration(value.text, whole, isVariable: false), calling: callee, arguments,
      function, to: code)
    assign(value, to: destination)
  }

  func printCheck(_ test: Term, _ statement: Statement) {
    guard test.truth != true else { return }
    let before = currentPath
    dialect.print(
      [(dialect.not(test), { self.refuse(statement, statement.operands.dropFirst()) })], else: nil,
      to: code)
    currentPath = before
  }

  func refuse(_ statement: Statement, _ operands: ArraySlice<Expression>) {
    guard let refusal = statement.refusal else { return }
    let values = operands.map { term($0).text }
    let quoted = dialect.string
    let offset = purpose.isEncoding ? [] : Array(values.suffix(1))
    let (name, arguments): (String, [String]) =
      switch refusal {
      case .outOfRange(let allowed)
      where purpose.isEncoding && dialect.isLooselyTyped
        && term(operands[operands.startIndex]).isUnchecked
        && operands[operands.startIndex].sort.range != nil:
        (
          "unfitInteger",
          [values[0], quoted(allowed)]
            + dialect.typeArguments(of: term(operands[operands.startIndex]))
        )
      case .outOfRange(let allowed): ("outOfRange", [values[0], quoted(allowed)])
      case .wrongConstant: ("wrongConstant", [values[0], values[1]])
      case .lengthMismatch: ("lengthMismatch", operands.prefix(2).map(size))
      case .unknownValue(let expected): ("unknownValue", [values[0], quoted(expected)])
      case .wrongLength(let noun):
        ("wrongLength", [values[0], quoted(noun)] + operands.dropFirst().prefix(2).map(size))
      case .missingKey(let key): ("missingKey", [quoted(key)])
      case .missingField(let condition?): ("missingField", [quoted("if"), quoted(condition)])
      case .missingField(nil): ("missingField", [quoted("in"), versionName])
      case .unexpectedField(let condition): ("unexpectedField", [quoted(condition)])
      case .brokenRule(let rule): ("brokenRule", [quoted(rule)])
      case .notInVersion: ("notInVersion", [versionName])
      case .readsAsAnotherCase: ("readsAsAnotherCase", [])
      case .onlyLastElement: ("onlyLastElement", [])
      case .followsAbsentField: ("followsAbsentField", [])
      }
    enter(statement.path)
    line(dialect.raising(dialect.call(name, (arguments + offset).joined(separator: ", "))))
  }

  private var versionName: String {
    versions.count == 1
      ? dialect.string(type.schema.versions[versions[0]])
      : dialect.call("versionName", tables.versions(of: type.schema), version)
  }

  /// One of some constants, by the version.
  func byVersion(_ constant: (Int) -> String) -> String {
    let groups = Dictionary(grouping: versions, by: constant).sorted { $0.value[0] < $1.value[0] }
    return groups.dropLast().reversed().reduce(Term(groups[groups.count - 1].key, .bool)) {
      rest, group in
      Term(
        dialect.choose(test(inVersions: group.value), Term(group.key, .bool), rest), .bool, .logic)
    }.text
  }

  /// A test for some of the versions that can reach it.
  func test(inVersions some: [Int]) -> Term {
    guard let first = versions.first, let last = versions.last else { return dialect.truth(false) }
    let runs = versions.split { !some.contains($0) }.map {
      WideInteger($0[$0.startIndex])...WideInteger($0[$0.endIndex - 1])
    }
    let index = Term(version, in: WideInteger(first)...WideInteger(last))
    return dialect.test(index, isIn: IntegerSet(runs))
  }
}
