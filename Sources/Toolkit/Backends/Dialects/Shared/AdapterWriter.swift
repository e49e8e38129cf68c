import WirejigCompiler

/// What a dialect adds for its adapter.
protocol AdapterDialect: Dialect {
  /// - Parameter version: Its name, as a string.
  func decoding(_ type: NamedType, _ bytes: String, version: String, _ arguments: [String])
    -> String
  func encoding(_ type: NamedType, _ value: String, version: String, _ arguments: [String])
    -> String

  /// A function of the runtime that only adapters get.
  func helper(_ name: String) -> String
}

/// Writes the functions with which a program answers the questions of `wirejig conform`.
struct AdapterWriter {
  private let dialect: any AdapterDialect
  private let code: Code
  private var numbers: [ObjectIdentifier: Int] = [:]
  private var shown: [NamedType] = []
  private let text = Sort.value(.string)

  /// - Returns: For each message, its name and the function that answers for it.
  static func write(_ schemas: [Schema], _ dialect: any AdapterDialect, to code: Code) -> [(
    message: String, function: String
  )] {
    var writer = Self(dialect: dialect, code: code)
    let answers = schemas.flatMap(\.types).filter(\.hasEntries).enumerated().map { index, type in
      (type.qualifiedName, writer.writeAnswer(for: type, named: dialect.name("answer \(index)")))
    }
    var index = 0
    while index < writer.shown.count {
      writer.writeShowing(writer.shown[index])
      index += 1
    }
    return answers
  }

  private func helper(_ name: String, _ arguments: String...) -> String {
    "\(dialect.helper(name))(\(arguments.joined(separator: ", ")))"
  }

  private mutating func writeAnswer(for type: NamedType, named name: String) -> String {
    let body = Code()
    let arguments = type.parameters.map { parameter in
      let fallback = parameter.defaultValue.map {
        if case .string(let text) = $0 { text } else { $0.description }
      }
      let given = dialect.call(
        on: "question", "argument", [parameter.name, fallback ?? ""].map(dialect.string))
      if let named = parameter.type.reference?.type {
        let cases = named.shape.cases.map(\.name)
        return helper(
          "pick", given, dialect.strings(cases),
          dialect.list(cases.map { dialect.choice($0, of: named, holding: nil) }))
      }
      guard parameter.type != .bool else {
        return dialect.equal(Term(given, text), dialect.constant("true", .string)).text
      }
      return dialect.fit(
        Term(helper("parseLong", given), .integer(.int64)), to: .value(parameter.type)
      ).text
    }
    let message = Term("message", .named(type))
    body.line(
      dialect.declaration(message.text, nil, isVariable: false)
        + dialect.decoding(type, "question.data", version: "question.version", arguments)
        + dialect.words.end)
    let again = Term(
      dialect.encoding(type, "again", version: "question.version", arguments), .value(.bytes))
    // Such a number has more digits than code is given.
    let isRaw = type.everyPart.contains { $0.shape.valueTypes.contains { $0.fineScale != nil } }
    let value = isRaw ? dialect.string("") : show(message, depth: 0)
    body.line(
      "return " + helper("accept", message.text, dialect.lambda("again", again), value)
        + dialect.words.end)
    dialect.print(
      Function(
        name: name, parameters: [("question", dialect.helper("Question"))],
        result: dialect.type(text), body: body),
      to: code)
    return name
  }

  private mutating func showing(_ type: NamedType) -> String {
    if numbers[ObjectIdentifier(type)] == nil {
      numbers[ObjectIdentifier(type)] = shown.count
      shown.append(type)
    }
    return dialect.name("show \(numbers[ObjectIdentifier(type)] ?? 0)")
  }

  /// The value as JSON, or no text if it is absent.
  private mutating func show(_ value: Term, depth: Int) -> String {
    func either(_ optional: Term, else fallback: String) -> String {
      let inner = Term(show(dialect.value(of: optional), depth: depth), text, .logic)
      return dialect.choose(dialect.hasValue(optional), inner, Term(dialect.string(fallback), text))
    }
    if value.sort.isOptional { return either(value, else: "") }
    switch value.sort.type {
    case .nullable: return either(dialect.withoutNull(value), else: "null")
    case .named(let reference): return "\(showing(reference.type))(\(value.text))"
    case .list(let element), .map(let element):
      let item = Term("item\(depth)", .value(element))
      let isList = value.sort.type == .list(element)
      return helper(
        isList ? "showList" : "showMap", value.text,
        dialect.lambda(item.text, Term(show(item, depth: depth + 1), text)))
    case .float32: return helper("showFloat", dialect.double(value).text, "32")
    case .float64: return helper("showFloat", value.text, "64")
    case .any, .object: return helper("showJson", value.text)
    default: return helper("showScalar", value.text)
    }
  }

  private mutating func writeShowing(_ type: NamedType) {
    let (body, value) = (Code(), Term("value", .named(type)))
    func give(_ text: String) { body.line("return \(text)\(dialect.words.end)") }
    if let aliased = type.aliased {
      give(show(Term(dialect.content(ofAlias: value), .value(aliased)), depth: 0))
    } else if case .structure = type.shape {
      let fields = type.storedFields.map(\.name)
      let values = fields.map { show(dialect.member($0, of: value), depth: 0) }
      give(helper("showFields", dialect.strings(fields), dialect.list(values)))
    } else {
      var arms = type.caseNames.map { name in
        let content =
          type.isEnum && name != Shape.unknownKey
          ? nil : show(dialect.payload(of: value, name, type), depth: 0)
        let result =
          content.map { [dialect, self] in helper("showCase", dialect.string(name), $0) }
          ?? dialect.string("\"\(name)\"")
        return SwitchArm(labels: dialect.label(ofCase: name, of: type).map { [$0] } ?? []) {
          [dialect] in
          body.line("return \(result)\(dialect.words.end)")
        }
      }
      if !dialect.words.hasSealedTypes, arms.last?.labels.isEmpty != true {
        let refusal = dialect.raising(dialect.call("noSuchCase")) + dialect.words.end
        arms.append(SwitchArm(labels: []) { body.line(refusal) })
      }
      dialect.print(arms, on: dialect.subject(ofMatch: value, type), to: body)
    }
    dialect.print(
      Function(
        name: showing(type), parameters: [("value", dialect.type(value.sort))],
        result: dialect.type(text), body: body),
      to: code)
  }
}
