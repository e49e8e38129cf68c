import WirejigCompiler

/// Writes the source file of one protocol. It has its own static copies of the imported routines
/// that it calls, so a compiler sees all that a message needs.
final class SourceWriter {
  let catalog: Catalog
  let plans: Plans
  let names: Namespace
  let tables: Tables
  private let prototypes = Code()
  private var known: Set<String> = []
  private var waiting: [(name: String, type: NamedType, purpose: Routine.Purpose, medium: Medium)] =
    []

  init(_ schema: Schema, _ catalog: Catalog, _ plans: Plans) {
    (self.catalog, self.plans, names) = (catalog, plans, catalog.names(schema))
    tables = Tables(names)
  }

  /// The functions for some of its types, and all that those need.
  func write(_ types: [NamedType]) -> String {
    let (entries, routines) = (Code(), Code())
    for type in types {
      for entry in Entry.all(of: type, catalog, plans) { write(entry, to: entries) }
    }
    var index = 0
    while index < waiting.count {
      let (name, type, purpose, medium) = waiting[index]
      write(name, type, purpose, in: medium, to: routines)
      index += 1
    }
    let code = Code()
    for part in [tables.code, prototypes, entries, routines] {
      code.gap()
      code.append(part)
    }
    return code.text
  }

  /// The name of a routine, which will be written.
  func function(_ type: NamedType, _ purpose: Routine.Purpose, in medium: Medium) -> String {
    let isPlain = type.format == .binary || type.format == nil
    let job =
      [
        .read: "read", .write: "write", .readBody: "read body", .writeBody: "write body",
        .tag: "tag", .caseOfRaw: "of number", .rawOfCase: "number",
      ][purpose] ?? ""
    let words = isPlain ? job : "\(job) \(medium)"
    let name =
      type.schema === names.schema
      ? names.name(of: type, words) : names.name("\(type.qualifiedName) \(words)")
    if known.insert(name).inserted {
      waiting.append((name, type, purpose, isPlain ? .binary : medium))
    }
    return name
  }

  /// The argument, if the callee takes one.
  func version(for callee: Callee) -> [String] {
    callee.type.routinesTakeVersion
      ? [callee.version.map(catalog.names(callee.type).name(ofVersion:)) ?? "version"] : []
  }

  private func write(
    _ name: String, _ type: NamedType, _ purpose: Routine.Purpose, in medium: Medium, to code: Code
  ) {
    let (routine, spelled) = (
      plans.routine(type, purpose), type.hasValues ? catalog.spelling(.named(type)) : ""
    )
    let printer = FunctionPrinter(self, type, in: medium, isEncoding: purpose.isEncoding)
    printer.carries = plans.needs(type, purpose).contains(.carried)
    var (parameters, slots) = ([(type: String, name: String)](), routine.parameters[...])
    var result = "bool"
    if purpose == .caseOfRaw {
      result = spelled
      printer.code.line("\(spelled) value = {0};")
      printer.target = Value("value", .named(type))
    } else {
      parameters =
        [("wj_cursor *", printer.cursor)]
        + (type.hasValues ? [("\(purpose.isEncoding ? "const " : "")\(spelled) *", "value")] : [])
      let subject = catalog.subject(at: "*value", type)
      if purpose.isEncoding {
        printer.locals[slots.removeFirst()] = subject
      } else {
        printer.target = subject
      }
    }
    if purpose == .tag || purpose == .rawOfCase {
      printer.resultKind = purpose == .tag ? type.tagKind : type.rawKind
      result = printer.resultKind.cName
    }
    if type.routinesTakeVersion {
      parameters.append((catalog.names(type).name("version") + " ", "version"))
    }
    for slot in slots {
      let own = printer.newName(slot.name)
      printer.locals[slot] = Value(own, CType(slot.sort))
      parameters.append((catalog.spelling(CType(slot.sort)) + " ", own))
    }
    if purpose.isEncoding, type.hasValues, catalog.isPointedTo(type) {
      printer.refuse(unless: Test("value", "!=", "NULL"), "WJ_MISSING_FIELD")
    }
    if !purpose.isEncoding, type.shape.fields.contains(where: \.isOptional) {
      printer.run("memset(value, 0, sizeof *value)")
    }
    printer.declareFrame(for: routine.body)
    printer.printBody(routine.body)
    printer.dropLastExit()
    if purpose == .caseOfRaw { printer.run("return value") }
    if result == "bool",
      printer.code.lines.last.map({ $0.depth > 0 || !$0.text.hasPrefix("return ") }) ?? true
    {
      printer.run("return \(printer.call("wj_ok"))")
    }
    let signature =
      "static \(result) \(name)(\(parameters.map { $0.type + $0.name }.joined(separator: ", ")))"
    prototypes.line(signature + ";")
    code.gap()
    code.block(signature) { code.append(printer.finished(parameters: parameters.map(\.name))) }
  }
}

extension NamedType {
  var routinesTakeVersion: Bool {
    schema.liveVersions.count > 1 && (parent ?? self).differsByVersion
  }
}

extension Schema {
  var liveTypes: [NamedType] { types.filter { !$0.versions.isEmpty } }

}
