import WirejigCompiler

/// Prints the bodies of the functions that callers use. Each dialect has its own way to offer them.
struct EntryPrinter {
  private let printer: RoutinePrinter
  private var arguments: [Term] = []
  private var type: NamedType { printer.type }
  private var dialect: any Dialect { printer.dialect }

  /// The names that the parameters of such a function must keep clear of.
  static let ownNames = "bytes data value version rounding maximumSize maximum_size self cls"
    .wordSet

  /// - Parameters:
  ///   - version: What gives the index of the version.
  ///   - parameters: The names of the type's own.
  init(
    _ type: NamedType, _ dialect: any Dialect, _ tables: Tables, version: String,
    parameters: [String]
  ) {
    printer = RoutinePrinter(type, .read, dialect, tables)
    printer.reserve(Self.ownNames.union(parameters))
    if type.schema.hasVersions {
      printer.version =
        version == "version" ? version : printer.keep(Term(version, .size), as: "index").text
    }
    for (name, parameter) in zip(parameters, type.parameters) {
      var argument = Term(name, .value(parameter.type))
      arguments.append(argument)
      guard let range = argument.sort.range else { continue }
      argument.isUnchecked = true
      let fits = dialect.test(argument, isIn: IntegerSet([range]))
      guard fits.truth != true else { continue }
      let words = [parameter.name, IntegerSet([range]).description].map(dialect.string)
      let refusal =
        dialect.raising(dialect.call("badArgument", name, words[0], words[1]))
      dialect.print(
        [(dialect.not(fits), { [printer] in printer.line(refusal) })], else: nil, to: printer.code)
    }
  }

  private func syntax(_ method: String) -> String {
    let syntax = printer.byVersion { printer.tables.syntax(type.layouts[$0]?.syntax ?? .json) }
    return printer.callee(method, of: syntax.contains(" ") ? "(\(syntax))" : syntax)
  }

  private func reading(on cursorType: String) -> Function {
    printer.closure("read", on: cursorType, giving: .named(type)) {
      printer.code.line(dialect.result(ofClosure: printer.call(type, .read, arguments)))
    }
  }

  func decode(_ bytes: String) -> Code {
    guard type.isBinary else {
      dialect.print(
        "return ", calling: syntax("decode"), [bytes], reading(on: "Scanner"), to: printer.code)
      return printer.code
    }
    printer.cursor =
      printer.keep(Term(dialect.new("Reader", [bytes]), .bool), as: dialect.words.reader).text
    dialect.print(
      trying: {
        let message = printer.keep(printer.call(type, .read, arguments), as: "message")
        printer.perform("expectEnd")
        printer.line("return \(message.text)")
      }, rethrowing: { dialect.call("decodeError", $0) }, to: printer.code)
    return printer.code
  }

  func encode(_ value: String, rounding: String) -> Code {
    let function = printer.closure("write", on: type.isBinary ? "Writer" : "JsonWriter") {
      printer.line(printer.call(type, .write, [Term(value, .named(type))] + arguments).text)
    }
    let callee = type.isBinary ? dialect.runtime("encodeWith") : syntax("encode")
    dialect.print("return ", calling: callee, [rounding], function, to: printer.code)
    return printer.code
  }

  func stream(maximumSize: String) -> Code {
    let limits = type.layouts.compactMap { $0.map { $0.sizeLimit ?? .max } }
    let arguments = [
      maximumSize, dialect.literal(limits.max() ?? .max).text,
      printer.byVersion { printer.tables.bytes(type.layouts[$0]?.syncWord ?? []) },
      printer.byVersion { printer.tables.bytes(type.layouts[$0]?.delimiter ?? []) },
    ]
    dialect.print(
      "return ", calling: dialect.runtime("streamOf"), arguments, reading(on: "Reader"),
      to: printer.code)
    return printer.code
  }
}
