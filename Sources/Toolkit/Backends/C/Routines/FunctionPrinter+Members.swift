import WirejigCompiler
import WirejigCore

/// The loop over the members of a struct in JSON, CBOR or protobuf.
extension FunctionPrinter {
  /// All versions share one table of keys. In a version that lacks a key, it counts as undeclared.
  func printMembers(
    _ statement: Statement, _ undeclared: JSONStruct.UndeclaredKeys, forbidden: [String],
    isArray: Bool
  ) {
    let arms = arms(in: statement.blocks[0])
    guard medium != .protobuf else {
      return printFields(statement, arms, isClosed: undeclared == .refused, forbidden: forbidden)
    }
    let members =
      isArray
      ? variable("wj_nest", "array", call("wj_begin_array")) : variable("wj_members", "members")
    if !isArray {
      run(
        call(
          "wj_begin_object", members.address,
          tables.names(arms.map(\.statement.keys) + forbidden.map { [$0] })))
    }
    let kept = statement.result.map { _ in variable("const wj_pile", "kept", call("wj_begin_pile"))
    }
    let keyOffset = members.member("key.offset")
    code.block("while (\(call(isArray ? "wj_next_element" : "wj_next_key", members.address)))") {
      scoped {
        var index = isArray ? "\(members.member("count")) - 1" : members.member("index")
        let partial = Dictionary(grouping: arms.indices.filter { arms[$0].isInVersion != .always })
        { arms[$0].isInVersion.yes }
        if !partial.isEmpty { index = variable("size_t", "index", index) }
        for own in partial.values.sorted(by: { $0[0] < $1[0] }) {
          let isOwn = Value.size(index).isIn(
            IntegerSet(own.map { WideInteger($0)...WideInteger($0) }))
          code.control("if (\(Test.all([arms[own[0]].isInVersion.negated, isOwn]).yes))") {
            code.line("\(index) = WJ_NONE;")
          }
        }
        code.block("switch (\(index))") {
          for (index, arm) in arms.enumerated() { printMember(arm.statement, as: "\(index)") }
          if !forbidden.isEmpty {
            printCase(forbidden.indices.map { "\(arms.count + $0)" }) {
              refuse(unless: .never, "WJ_FORBIDDEN_KEY", atOffset: keyOffset)
            }
          }
          printCase([]) {
            guard undeclared != .refused else {
              name(path: statement.path)
              return refuse(
                unless: .never, isArray ? "WJ_OUT_OF_RANGE" : "WJ_UNDECLARED_KEY",
                atOffset: isArray ? startOfValue : keyOffset)
            }
            run(
              kept.map { call(medium.primitive("keep_member"), members.address, $0) }
                ?? call("wj_skip_value"))
          }
        }
        name(path: statement.path)
      }
    }
    if let kept {
      give(Value(call(medium.primitive("end_kept"), kept), .any), to: statement.result)
    }
    leaveAfterFault()
  }

  /// The table of the version at hand says which fields there are.
  private func printFields(
    _ statement: Statement, _ arms: [Arm], isClosed: Bool, forbidden: [String]
  ) {
    let message = variable("wj_message", "message")
    run(call("wj_begin_message", message.address, "\(isClosed)", tables.fieldNumbers(forbidden)))
    code.block("while (\(call("wj_next_field", message.address)))") {
      code.block("switch (\(message.member("number")))") {
        for arm in arms {
          printMember(arm.statement, as: Self.fieldNumber(ofKey: arm.statement.keys[0]))
        }
        printCase([]) {}
      }
      name(path: statement.path)
    }
    if statement.result != nil {
      give(Value(call("wj_undeclared_fields", message.address), .any), to: statement.result)
    }
    leaveAfterFault()
  }

  static func fieldNumber(ofKey key: String) -> String {
    ItemSpelling.digits(ofKey: key) ?? "WJ_ONEOF(\((Int(key.drop { !$0.isNumber }) ?? 1) - 1))"
  }

  private func printMember(_ arm: Statement, as index: String) {
    guard case .arm(.keys(_, let label)) = arm.kind else { return }
    let outer = basePath
    basePath = Self.join(outer, FieldPath.step(key: label))
    printCase([index]) { print(arm.blocks[0]) }
    basePath = outer
  }
}

extension Statement {
  fileprivate var keys: [String] { if case .arm(.keys(let keys, _)) = kind { keys } else { [] } }
}
