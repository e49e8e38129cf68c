import WirejigCompiler
import WirejigCore

/// Loops over the elements of lists and maps, in any format.
extension FunctionPrinter {
  /// Fills a list while a test holds.
  /// - Parameters:
  ///   - element: Reads one into a place. The list's count is that of the elements before it.
  ///   - attempt: Is given what adds an element, and may take that back.
  func fill(
    _ list: Value, while test: String, attempt: (() -> Void) -> Void = { $0() },
    after: () -> Void = {}, _ element: @escaping (Value) -> Void
  ) {
    let pile = list.capacity == nil ? variable("const wj_pile", "pile", call("wj_begin_pile")) : nil
    code.line("\(list.count) = 0;")
    code.block("while (\(test))") {
      namedPath = nil
      scoped {
        attempt {
          let item = newName("item")
          // An element too many takes the last place, and the count is refused after the list.
          let place =
            list.capacity.map { "&\(list.text)[wj_at_most(\(list.count), \($0 - 1))]" }
            ?? call("wj_push", "sizeof *\(item)")
          code.line("\(catalog.spelling(list.element)) *\(item) = \(place);")
          if pile != nil { leave(ifNull: item) }
          element(Value(at: "*\(item)", list.element))
          code.line("\(list.count)++;")
        }
        after()
      }
    }
    namedPath = nil
    if let pile { code.line("\(list.text) = \(call("wj_end_pile", pile));") }
  }

  func endList(_ list: Value) {
    leaveAfterFault()
    markPresent(list)
  }

  func printList(_ statement: Statement, until bound: ListBound, filler: UInt8?) {
    guard let list = place(of: statement) else { return }
    func skipFiller() { filler.map { run(call("wj_skip_filler", $0.hex)) } }
    let test: String
    switch bound {
    case .limit: test = "\(call("wj_remaining")) > 0"
    case .count:
      test =
        Test.all([
          Value.size(list.count).compared(.less, .size(size(statement.operands[0]))),
          Test(call("wj_ok")),
        ]).yes
    case .sentinel(let byte), .before(let byte): test = Test(call("wj_is_before", byte.hex)).no
    case .bits: test = call("wj_has_bits", size(statement.operands[0]))
    }
    skipFiller()
    if carries { run(call("wj_begin_list", variable("wj_carried", "carried").address)) }
    func attempt(_ add: () -> Void) {
      guard statement.blocks.count > 1 else { return add() }
      let before = variable("const wj_attempt", "before", call("wj_begin_attempt"))
      let count = variable("const size_t", "count", list.count)
      catching(add)
      code.block("if (!\(call("wj_ok")))") {
        leave(unless: call("wj_undo", before.address))
        code.line("\(list.count) = \(count);")
        print(statement.blocks[1], yieldingTo: nil, under: statement.path)
      }
    }
    if statement.operands.first?.integer == 0, bound == .count {
      assign(constant([], as: list.type), to: list)
    } else {
      fill(list, while: test, attempt: attempt, after: skipFiller) { [self] item in
        print(statement.blocks[0], yieldingTo: item, under: statement.path)
      }
    }
    if carries { run(call("wj_end_reading_list")) }
    if case .sentinel = bound { run(call("wj_skip", "1")) }
    endList(list)
  }

  func printNumbers(
    _ statement: Statement, _ integer: IntegerType, byteCount: Int, _ order: ByteOrder
  ) {
    guard let list = place(of: statement) else { return }
    let count = statement.operands.first
    guard count?.integer != 0 else { return assign(constant([], as: list.type), to: list) }
    let test =
      count.map { "\(list.count) < \(size($0)) && \(call("wj_ok"))" }
      ?? "\(call("wj_remaining")) > 0"
    fill(list, while: test) { [self] item in
      var raw =
        integer.kind.isSigned
        ? word(byteCount, order).signed(width: 8 * byteCount) : word(byteCount, order)
      if integer.scale != nil, let kind = raw.type.integerKind {
        raw.text = variable("const \(kind.cName)", "raw", raw.text)
      }
      assign(scaled(raw, integer), to: item)
    }
    endList(list)
  }

  /// Steps through a list by the sizes of its elements, to find the last if the limit cuts that short.
  func sizeOfCutElement(_ statement: Statement, filler: UInt8?) -> String {
    let (ahead, rest) = (
      variable("wj_cursor", "ahead", cursor.pointee).address, variable("size_t", "rest", "0")
    )
    code.block("while (wj_remaining(\(ahead)) > 0)") {
      code.line("\(rest) = wj_remaining(\(ahead));")
      catching(on: ahead) { print(statement.blocks[0], yieldingTo: nil, under: statement.path) }
      if let filler {
        run("wj_skip_filler(\(ahead), \(filler.hex))")
      } else if code.lines.last?.text.hasSuffix(":") == true {
        code.line(";")
      }
    }
    namedPath = nil
    return "wj_is_cut(\(ahead)) ? \(rest) : 0"
  }

  /// Has `body` write each element.
  func forEach(in list: Value, _ body: (Value) -> Void) {
    guard list.count != "0" else { return }
    code.scoped {
      let index = newName("index")
      code.block(
        "for (size_t \(index) = 0; \(index) < \(list.safeCount.grouped()) && \(call("wj_ok")); \(index)++)"
      ) {
        namedPath = nil
        body(Value(at: "\(list.text.grouped(above: .primary))[\(index)]", list.element))
      }
    }
    namedPath = nil
  }

  /// Prints the block of a statement that writes a list, for one element.
  func print(_ statement: Statement, for item: Value) {
    scoped {
      if let slot = statement.blockParameter { locals[slot] = item }
      print(statement.blocks[0], yieldingTo: nil, under: statement.path)
    }
  }

  func contains(_ list: Value, _ cases: [String], beforeLast: Bool) -> Test {
    let item = Value(at: "items[index]", list.element)
    let (test, body) = (Test.all([item.isThere, catalog.isCase(item, cases)]), Code())
    guard test != .never else { return .never }
    body.block("for (size_t index = 0; index\(beforeLast ? " + 1" : "") < count; index++)") {
      body.control("if (\(test.yes))") { body.line("return true;") }
    }
    body.line("return false;")
    let function = tables.function(
      "bool", "contains", "const \(catalog.spelling(list.element)) *items, size_t count", body)
    return Test("\(function)(\(list.text), \(list.safeCount))")
  }

  func isUnique(_ list: Value, _ cases: [String], _ field: String?) -> Test {
    let (item, body) = (Value(at: "*item", list.element), Code())
    func key(of holder: Value, if test: Test) {
      let value = field.map { catalog.member($0, of: holder) } ?? holder
      let made: String
      switch value.type {
      case .runtime("wj_text"), .runtime("wj_bytes"):
        made = "wj_bytes_key(key, \(value.text.member("data")), \(value.text.member("size")))"
      case .runtime:
        made =
          "wj_bytes_key(key, \(value.text.member("bytes")), sizeof \(value.text.member("bytes")))"
      case .named(let named) where named.isOpenEnum && field != nil:
        let unknown = catalog.payload(Shape.unknownKey, of: value)
        let own =
          unknown.type.integerKind == nil
          ? "wj_bytes_key(key, \(unknown.text).data, \(unknown.text).size)"
          : "wj_integer_key(key, \(unknown.forced(to: .uint64)))"
        made = catalog.isCase(value, [Shape.unknownKey]).choosing(
          own, "wj_case_key(key, (size_t)\(catalog.kind(of: value)))")
      case .named: made = "wj_case_key(key, (size_t)\(catalog.kind(of: value).grouped()))"
      default: made = "wj_integer_key(key, \(value.forced(to: .uint64)))"
      }
      let isKeyed = Test.all([item.isThere, test, value.isThere])
      if isKeyed == .always { return body.line("return \(made);") }
      body.control("if (\(isKeyed.yes))") { body.line("return \(made);") }
    }
    let element = catalog.spelling(list.element)
    body.line("const \(element) *item = (const \(element) *)items + index;")
    if let named = item.type.namedType, !named.caseNames.isEmpty {
      guard case let known = cases.filter(named.caseNames.contains), !known.isEmpty else {
        return .always
      }
      if field == nil { key(of: item, if: catalog.isCase(item, known)) }
      for name in known where field != nil {
        key(of: catalog.payload(name, of: item), if: catalog.isCase(item, [name]))
      }
    } else {
      key(of: item, if: .always)
    }
    if body.lines.last?.text.hasPrefix("return") == false { body.line("return false;") }
    let function = tables.function(
      "bool", "key", "const void *items, size_t index, wj_token *key", body)
    return Test(
      "wj_is_unique(\(function), \(list.text), \(list.safeCount), \(call(isEncoding ? "wj_free_buffer" : "wj_free_storage")))"
    )
  }
}
