import WirejigCompiler
import WirejigCore

/// Writes the table through which the runtime's adapter reaches each message.
struct AdapterWriter {
  let catalog: Catalog
  let plans: Plans
  private let code = Code()

  init(_ catalog: Catalog, _ plans: Plans) { (self.catalog, self.plans) = (catalog, plans) }

  /// All but its first comment and its includes.
  func write(_ schemas: [Schema]) -> String {
    let messages = schemas.flatMap(\.liveTypes)
    func parts(_ types: [NamedType]) -> [NamedType] {
      NamedType.reachable(from: types) {
        $0.memberTypes.compactMap(\.type.innermostReference?.type)
      }
    }
    // Such a number has more digits than the adapter can work out.
    let isShown = messages.map {
      !parts([$0]).contains { $0.memberTypes.contains(where: \.type.hasFineSteps) }
    }
    let shown = parts(zip(messages, isShown).filter(\.1).map(\.0))
    for type in shown { code.line(signature(of: type) + ";") }
    for type in shown {
      code.gap()
      code.block(signature(of: type)) { writeValue(of: type) }
    }

    let rows = zip(messages, isShown).map { type, isShown in
      let versions = type.schema.liveVersions.map { type.schema.versions[$0].cLiteral }.joined(
        separator: " WJ_NEXT ")
      let most = SizeBounds.most(of: type)?.description ?? "UINT32_MAX"
      return
        "{\(type.qualifiedName.cLiteral), \(versions) WJ_END, sizeof(\(catalog.spelling(.named(type)))), \(most), \(writeSteps(of: type, isShown: isShown))},"
    }
    code.gap()
    code.block("const wj_answerer wj_answerers[] =", closing: "};") {
      for row in rows + ["{NULL, NULL, 0, 0, NULL},"] { code.line(row) }
    }
    // Only `conform --as` takes such a type for a message, so its functions are in no header.
    let others = schemas.map {
      SourceWriter($0, catalog, plans).write($0.liveTypes.filter { !$0.canBeWholeMessage })
    }
    return (others.filter { !$0.isEmpty } + [code.text]).joined(separator: "\n")
  }

  private func signature(of type: NamedType) -> String {
    let name = catalog.spelling(.named(type))
    return "static void wj_show_\(name)(wj_cursor *out, const \(name) *value)"
  }

  /// Returns the name of the function.
  private func writeSteps(of type: NamedType, isShown: Bool) -> String {
    let (spelled, names) = (catalog.spelling(.named(type)), catalog.names(type))
    let entries = Entry.all(of: type, catalog, plans)
    code.gap()
    code.block("static wj_code wj_step_\(spelled)(wj_step step, wj_question *question)") {
      var arguments =
        type.schema.liveVersions.count > 1 ? ["(\(names.name("version")))question->version"] : []
      arguments += type.parameters.map(argument)
      func call(_ entry: Entry, _ leading: String...) -> String {
        let storage =
          entry.needs.contains(.storage) ? ["question->memory", "question->memory_size"] : []
        return
          "return \(entry.name)(\((["question->value"] + leading + arguments + storage + ["&question->report"]).joined(separator: ", ")));"
      }
      code.control("if (step == WJ_DECODE)") {
        code.line(call(entries[0], "question->bytes.data", "question->bytes.size"))
      }
      code.control("if (step == WJ_ENCODE)") {
        code.line(call(entries[1], "question->memory", "question->memory_size"))
      }
      if isShown { code.line("wj_show_\(spelled)(question->out, question->value);") }
      code.line("return WJ_OK;")
    }
    return "wj_step_\(spelled)"
  }

  private func argument(for parameter: Parameter) -> String {
    let (type, name) = (CType(plain: parameter.type), parameter.name.cLiteral)
    let fallback =
      parameter.defaultValue.map { value in value.description.filter { $0 != "\"" }.cLiteral }
      ?? "NULL"
    guard let named = type.namedType else {
      return "(\(catalog.spelling(type)))wj_argument(question, \(name), \(fallback), NULL)"
    }
    let cases = named.shape.cases.map(\.name).filter { $0 != Shape.unknownKey }
    let values = cases.map { catalog.names(named).name(ofCase: $0, in: named) }.map {
      named.isOpenEnum ? "{.kind = \($0)}" : $0
    }
    let index =
      "wj_argument(question, \(name), \(fallback), \(cases.map(\.cLiteral).joined(separator: " WJ_NEXT ")) WJ_END)"
    return "(const \(catalog.spelling(type))[]){\(values.joined(separator: ", "))}[\(index)]"
  }

  private func put(_ text: String) { code.line("wj_show(out, \(text.cLiteral));") }

  private func writeValue(of type: NamedType) {
    let subject = catalog.subject(at: "*value", type)
    switch type.shape {
    case .alias: show(subject)
    case .structure(let fields, let keepsUnknownKeys):
      if fields.isEmpty, !keepsUnknownKeys { code.line("(void)value;") }
      put("{")
      for name in fields.map(\.name) + (keepsUnknownKeys ? [Shape.unknownKey] : []) {
        let member = catalog.member(name, of: subject)
        let isShown =
          name == Shape.unknownKey ? Test(member.text.member("size"), ">", "0") : member.isPresent
        func write() {
          code.line("wj_json_member(out, WJ_BYTES(\("\(JSONValue.string(name)):".cLiteral)));")
          show(member)
        }
        isShown == .always ? write() : code.block("if (\(isShown.yes))", write)
      }
      put("}")
    case .enumeration, .union:
      for name in type.caseNames {
        code.control("if (\(catalog.isCase(subject, [name]).yes))") {
          guard !type.isEnum || name == Shape.unknownKey else {
            return put(JSONValue.string(name).description)
          }
          put("{\(JSONValue.string(name)):")
          type.isEnum || type.valueCase(named: name)?.heldValue != nil
            ? show(catalog.payload(name, of: subject)) : put("{}")
          put("}")
        }
      }
    }
  }

  private func show(_ value: Value, depth: Int = 0) {
    guard value.isNull == .never else {
      var present = value
      present.isNull = .never
      code.line("if (\(value.isNull.yes)) wj_show(out, \"null\");")
      return code.control("if (\(value.isNull.no))") { show(present, depth: depth) }
    }
    switch value.type {
    case .bool: code.line("wj_json_put_bool(out, \(value.text));")
    case .scaled(_, let scale):
      let (multiplier, addend, divisor) = scale.terms ?? (1, 0, 1)
      code.line(
        "wj_show_steps(out, \(value.cast(to: .int64)), \(multiplier), \(addend), \(divisor));")
    case .float(let bits): code.line("wj_show_float(out, \(value.floatBits.text), \(bits));")
    case .runtime(let name):
      code.line(
        "\(name == "wj_text" ? "wj_json_put_text" : "wj_show_\(name.dropFirst(3))")(out, \(value.text));"
      )
    case .named: code.line("wj_show_\(catalog.spelling(value.type))(out, \(value.text.address));")
    case .entry(let inner):
      code.line("wj_json_put_key(out, \(value.text.member("key")));")
      show(Value(at: value.text.member("value"), inner), depth: depth)
    case .list(let element, _):
      let index = "index\(depth + 1)"
      let isMap = if case .entry? = element.inner { true } else { false }
      put(isMap ? "{" : "[")
      code.block("for (size_t \(index) = 0; \(index) < \(value.count); \(index)++)") {
        if !isMap { code.line("wj_json_separate(out);") }
        show(Value(at: "\(value.text)[\(index)]", element), depth: depth + 1)
      }
      put(isMap ? "}" : "]")
    default: code.line("wj_json_put_whole(out, \(value.asWhole));")
    }
  }
}

extension ValueType {
  fileprivate var hasFineSteps: Bool {
    switch self {
    case .steps: true
    case .list(let inner), .map(let inner), .nullable(let inner): inner.hasFineSteps
    default: false
    }
  }
}
