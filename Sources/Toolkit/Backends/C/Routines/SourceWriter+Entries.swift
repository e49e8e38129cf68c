import WirejigCompiler
import WirejigCore

extension SourceWriter {
  func write(_ entry: Entry, to code: Code) {
    let printer = FunctionPrinter(self, entry.type, in: .binary, isEncoding: entry.job == .encode)
    let cursor = printer.cursor
    (printer.cursor, printer.exit) = (cursor.address, .none)
    for name in entry.arguments + [
      "bytes", "size", "buffer", "capacity", "stream", "storage", "report",
    ] { printer.reserve(name) }
    let isSmall =
      entry.job != .next && plans.isSmall(entry.type, entry.job == .encode ? .write : .read)
    let sizes = Set(entry.type.versions.map { TypeReference(entry.type, version: $0).fixedSize })
    func printCall(on bytes: String, _ size: String) {
      printer.run(printer.call("wj_open", bytes, size, "report"))
      printer.printMessage(entry)
      printer.run(
        "return wj_finish(\(entry.job == .encode ? "WJ_OK" : "WJ_TRAILING_BYTES"), \(printer.cursor))"
      )
    }
    if entry.job != .next { printer.code.line("wj_cursor \(cursor);") }
    switch entry.job {
    case .decode:
      // With the size a constant, a compiler drops every test of it.
      if isSmall, sizes.count == 1, case let size?? = sizes.first {
        printer.code.block("if (WJ_IS_FAST && size == \(size))") {
          printCall(on: "bytes", "\(size)")
        }
        printer.namedPath = nil
      }
      printCall(on: "bytes", "size")
    case .encode: printCall(on: "buffer", "capacity")
    case .next: printer.printCutting(entry)
    }
    code.gap()
    code.block((isSmall ? "WJ_WHOLE " : "") + entry.signature) {
      code.append(printer.finished(parameters: []))
    }
  }
}

extension FunctionPrinter {
  /// The versions that have the type, in groups that agree on something.
  private func groups(by fact: (Layout) -> String) -> [(layout: Layout, test: Test)] {
    let groups = Dictionary(grouping: type.versions) {
      fact(TypeReference(type, version: $0).layout)
    }.values.sorted { $0[0] < $1[0] }
    return groups.map {
      (
        TypeReference(type, version: $0[0]).layout,
        $0 == groups.last ? .always : test(inVersions: $0)
      )
    }
  }

  /// What ends a frame, and stands nowhere inside one.
  private var delimiter: String {
    func text(_ layout: Layout) -> String {
      // A frame may start with the byte that ends the last, so a sync word is the better guide.
      tables.bytes(
        !layout.syncWord.isEmpty
          ? [] : layout.delimiter.isEmpty ? layout.lineEnd ?? [] : layout.delimiter)
    }
    return groups(by: text).reversed().reduce("") { $1.test.choosing(text($1.layout), $0) }
  }

  fileprivate func printCutting(_ entry: Entry) {
    let (cut, more) = (variable("wj_cut", "cut"), newName("more"))
    let version = type.schema.liveVersions.count > 1 ? ["version"] : []
    let storage = entry.needs.contains(.storage) ? ["storage", "storage_size"] : []
    let arguments =
      ["value", "\(cut).bytes.data", "\(cut).bytes.size"] + version + entry.arguments + storage + [
        "&\(cut).report"
      ]
    code.block("for (bool \(more) = wj_begin_cut(&\(cut), stream, \(delimiter)); \(more);)") {
      let decoding =
        "\(catalog.names(type).name(of: type, "decode"))(\(arguments.joined(separator: ", ")))"
      run("\(more) = wj_go_on_cutting(&\(cut), \(variable("const wj_code", "code", decoding)))")
    }
    run("return wj_end_cut(&\(cut), report)")
  }

  fileprivate func printMessage(_ entry: Entry) {
    if !entry.needs.isDisjoint(with: [.storage, .room]) {
      let lent = entry.needs.contains(.storage) ? "storage, storage_size" : "NULL, 0"
      run(call("wj_lend", variable("wj_storage", "lent").address, lent))
    }
    if entry.needs.contains(.carried) {
      run(call("wj_begin_carrying", variable("wj_carried", "carried").address))
    }
    name(path: "")
    if type.schema.liveVersions.count > 1 {
      refuse(
        unless: Test("(unsigned)version", "<", "\(type.schema.liveVersions.count)"),
        "WJ_NOT_IN_VERSION")
    }
    for (parameter, name) in zip(type.parameters, entry.arguments) {
      let valid: Test
      let given = Value(name, CType(plain: parameter.type))
      switch parameter.type {
      case .integer(let range): valid = given.isIn(IntegerSet([range]))
      case .named(let reference): valid = catalog.isCase(given, reference.type.caseNames)
      default: valid = .always
      }
      refuse(unless: valid, "WJ_OUT_OF_RANGE")
    }
    func callRoutine() {
      let arguments =
        [cursor, "value"] + (type.routinesTakeVersion ? ["version"] : []) + entry.arguments
      run(
        "\(source.function(type, isEncoding ? .write : .read, in: medium))(\(arguments.joined(separator: ", ")))"
      )
    }
    guard type.format != .binary, type.format != nil else { return callRoutine() }
    let syntaxes = groups { layout -> String in
      guard case .protobuf(let table, let message) = layout.syntax.kind else {
        return "\(layout.syntax.kind)"
      }
      return tables.fields(of: message, in: table)
    }
    func printDocument(_ syntax: TextSyntax) {
      isEncoding ? writeDocument(syntax, callRoutine) : readDocument(syntax, callRoutine)
    }
    guard syntaxes.count > 1 else { return printDocument(syntaxes[0].layout.syntax) }
    printChain(syntaxes.map { own in (own.test, { printDocument(own.layout.syntax) }) })
  }
}

extension TypeReference {
  fileprivate var fixedSize: Int? {
    guard case .binary(let root) = root, root.extent.isFixed, root.extent.minimum < 1 << 15 else {
      return nil
    }
    return root.extent.minimum
  }
}
