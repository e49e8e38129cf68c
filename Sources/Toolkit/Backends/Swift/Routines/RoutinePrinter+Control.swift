import WirejigCompiler

extension RoutinePrinter {
  typealias Run = ([Statement]) -> Void

  /// - Parameter keyword: What opens the line.
  func printBranch(_ statement: Statement, keyword: String = "if", run: Run) {
    var (then, otherwise) = (statement.blocks[0], statement.blocks[1])
    var (thenVersions, otherVersions) = (versions, versions)
    let mark = locals.mark
    let test: String
    switch statement.kind {
    case .unlessNull: test = "try !input.skipNull()"
    case .ifPresent:
      let (value, name) = (
        text(statement.operands[0]), locals.newName(statement.result?.name ?? "")
      )
      if let slot = statement.result { locals[slot] = name }
      test = "let \(name) = \(value)"
    default:
      var condition = statement.operands[0]
      if then.isEmpty { (condition, then, otherwise) = (condition.negated, otherwise, then) }
      test = text(condition)
      if case .inVersions(let some) = condition.kind {
        (thenVersions, otherVersions) = (some, versions.filter { !some.contains($0) })
      }
    }
    let reaching = versions
    defer { versions = reaching }
    code.line("\(keyword) \(test) {")
    versions = thenVersions
    code.indented { run(then) }
    locals.undo(to: mark)
    versions = otherVersions
    if otherwise.count == 1, [.branch, .ifPresent].contains(otherwise[0].kind) {
      return printBranch(otherwise[0], keyword: "} else if", run: run)
    }
    if !otherwise.isEmpty { code.line("} else {") }
    code.indented { run(otherwise) }
    code.line("}")
  }

  /// The arms of a statement, each with the versions that have it.
  func arms(in block: [Statement], of versions: [Int]) -> [(arm: Statement, versions: [Int])] {
    block.flatMap { statement -> [(arm: Statement, versions: [Int])] in
      guard case .inVersions(let some)? = statement.operands.first?.kind else {
        return [(statement, versions)]
      }
      return arms(in: statement.blocks[0], of: some)
        + arms(in: statement.blocks[1], of: versions.filter { !some.contains($0) })
    }
  }

  /// Prints an arm under its label.
  func print(_ arm: Statement, of own: [Int], as label: String, run: Run) {
    let reaching = versions
    code.line(label)
    versions = own
    code.indented {
      run(arm.blocks[0])
      if arm.blocks[0].isEmpty { code.line("break") }
    }
    versions = reaching
  }

  func printSelect(_ statement: Statement, run: Run) {
    let arms = arms(in: statement.blocks[0], of: versions)
    code.line("switch \(text(statement.operands[0])) {")
    for (index, (arm, own)) in arms.enumerated() {
      var patterns = ["_"]
      if case .arm(.integers(let set)) = arm.kind { patterns = set.swiftPatterns }
      let condition = own.count == versions.count ? "" : " where \(text(inVersions: own))"
      let label = "case \(patterns.map { $0 + condition }.joined(separator: ", ")):"
      // Some arm takes each value, so the last can take all that the others do not.
      print(arm, of: own, as: index == arms.count - 1 ? "default:" : label, run: run)
    }
    code.line("}")
  }

  func printMatch(_ statement: Statement, run: Run) {
    code.line("switch self {")
    for arm in statement.blocks[0] {
      guard case .arm(.name(let name)) = arm.kind else { continue }
      let mark = locals.mark
      var binding = ""
      arm.forEachRead { slot in
        guard slot == arm.result, binding.isEmpty else { return }
        locals[slot] = locals.newName(slot.name)
        binding = "(let \(locals[slot] ?? ""))"
      }
      print(arm, of: versions, as: "case .\(names.member(name, of: type))\(binding):", run: run)
      locals.undo(to: mark)
    }
    code.line("}")
  }

  /// All versions share one table of keys. In a version that lacks a key, it counts as undeclared.
  func printMembers(
    _ block: [Statement], _ undeclared: JSONStruct.UndeclaredKeys, forbidden: [String],
    isArray: Bool,
    keepingIn destination: Destination
  ) {
    let arms = arms(in: block, of: versions)
    let spellings = arms.map {
      if case .arm(.keys(let keys, _)) = $0.arm.kind { keys } else { [""] }
    }
    let labels = arms.map { if case .arm(.keys(_, let label)) = $0.arm.kind { label } else { "" } }
    var keys: String { tables.keys(KeyTable(spellings + forbidden.map { [$0] }), of: type) }
    var spot: String {
      tables.spotter(spellings.map(\.[0]), of: type).map { ", spot: \($0)" } ?? ""
    }
    if destination.slot != nil {
      code.line(head(for: destination, isTyped: false) + "JSONObject()")
    }
    func printUndeclared() {
      guard undeclared != .refused else {
        return code.line(
          isArray
            ? "try input.refuseElement(cursor)"
            : "try input.refuseMember(cursor, as: .undeclaredKey)")
      }
      let kept = destination.slot.flatMap { locals[$0] }
      code.line(
        kept.map { "try input.keepMember(cursor, in: &\($0))" }
          ?? (isArray ? "try input.skipElement()" : "try input.skipMember(cursor)"))
      if !arms.isEmpty { code.line("continue") }
    }
    let next =
      isArray
      ? "try input.nextElement(of: \(arms.count), &cursor)"
      : "try input.nextKey(in: \(keys)\(spot), &cursor)"
    code.line("var cursor = try input.\(isArray ? "beginElements" : "beginObject")()")
    code.block(
      arms.isEmpty && forbidden.isEmpty ? "while \(next) != nil" : "while let index = \(next)"
    ) {
      if !forbidden.isEmpty {
        code.line("if index >= \(arms.count) { try input.refuseMember(cursor, as: .forbiddenKey) }")
      }
      guard !arms.isEmpty else { return printUndeclared() }
      let partial = arms.indices.filter { arms[$0].versions.count < versions.count }
      let conditions = Dictionary(grouping: partial) { arms[$0].versions }.sorted {
        $0.value[0] < $1.value[0]
      }
      .map { own, indices in
        let set = IntegerSet(indices.map { WideInteger($0)...WideInteger($0) })
        return "\(text(inVersions: own)) || \(text("index", isOutside: set))"
      }
      code.block(
        "guard \((["index >= 0"] + conditions).joined(separator: ", ")) else", printUndeclared)
      code.block("do throws(DecodeError)", closing: "} catch {") {
        guard arms.count > 1 else { return printMember(arms[0].arm.blocks[0]) }
        code.line("switch index {")
        for (index, (arm, own)) in arms.enumerated() {
          print(
            arm, of: own, as: index == arms.count - 1 ? "default:" : "case \(index):",
            run: printMember)
        }
        code.line("}")
      }
      let names = labels == spellings.map(\.[0]) ? keys : tables.labels(labels, of: type)
      code.indented { code.line("throw error.within(key: \(names)[index])") }
      code.line("}")
    }
  }

  private func printMember(_ block: [Statement]) {
    guard block.count == 1, block[0].kind == .unlessNull, block[0].blocks[1].isEmpty else {
      return print(block)
    }
    code.line("if try input.skipNull() { continue }")
    print(block[0].blocks[0])
  }

  /// A test for some of the versions that can reach it.
  func text(inVersions some: [Int]) -> String {
    let members = SwiftNames.versions(of: type.schema)
    let others = versions.filter { !some.contains($0) }
    if some.count > 1, others.count == 1, others[0] > some[0] {
      return "version != .\(members[others[0]])"
    }
    return versions.split { !some.contains($0) }.map { run in
      let (first, last) = (members[run[run.startIndex]], members[run[run.endIndex - 1]])
      if run.count == 1 { return "version == .\(first)" }
      let bounds = [
        run.startIndex > 0 ? "version >= .\(first)" : nil,
        run.endIndex < versions.count ? "version <= .\(last)" : nil,
      ]
      return bounds.compactMap { $0 }.joined(separator: " && ")
    }.joined(separator: " || ")
  }
}
