import WirejigCompiler
import WirejigCore

extension StepBuilder {
  func members(
    _ arms: [Statement], _ undeclared: JSONStruct.UndeclaredKeys, forbidden: [String],
    keepingIn kept: Slot?
  ) -> Step {
    guard let structure = reference?.layout.jsonStruct else { return { _ in } }
    let spellings = arms.map { if case .arm(.keys(let keys, _)) = $0.kind { keys } else { [""] } }
    let reading = ObjectReading(
      keys: KeyTable(spellings + forbidden.map { [$0] }).build(), arms: steps(arms),
      undeclared: undeclared, structure: structure, room: demand.buildsValues ? room() : { _ in -1 }
    )
    guard style.audience != .screen else { return { _ = try reading.read($0) } }
    let slot = index(of: kept)
    return { machine in
      let others =
        try machine.observer.printer.map { try reading.print(machine, to: $0) }
        ?? reading.read(machine)
      machine.frame[slot] = .json(.object(others))
    }
  }
}

/// Goes through the members of one kind of object.
private final class ObjectReading {
  let keys: JSONKeys
  let arms: [StoredStep]
  let undeclared: JSONStruct.UndeclaredKeys
  /// For hints, and for the defaults that a printed value shows.
  let structure: JSONStruct
  let room: (Machine) -> Int

  init(
    keys: JSONKeys, arms: [StoredStep], undeclared: JSONStruct.UndeclaredKeys,
    structure: JSONStruct,
    room: @escaping (Machine) -> Int
  ) {
    (self.keys, self.arms, self.undeclared) = (keys, arms, undeclared)
    (self.structure, self.room) = (structure, room)
  }

  /// - Returns: The undeclared members that are kept.
  func read(_ machine: Machine) throws -> JSONObject {
    guard !structure.isArray else { return try readElements(machine) }
    var others = JSONObject()
    var cursor = try machine.scanner.beginObject()
    while let index = try machine.scanner.nextKey(in: keys, &cursor) {
      guard index >= 0, index < arms.count else {
        try readUndeclared(isForbidden: index >= 0, cursor, machine, into: &others)
        continue
      }
      do { try arms[index].run(machine) } catch {
        throw error.prefixed(by: FieldPath.step(key: structure.fields[index].label))
      }
    }
    return others
  }

  /// Elements stand in their declared order, so this prints them too.
  private func readElements(_ machine: Machine) throws -> JSONObject {
    var (cursor, count) = (try machine.scanner.beginElements(), 0)
    let printer = machine.observer.printer
    printer?.openObject(isSecret: machine.observer.isInSecret)
    while let index = try machine.scanner.nextElement(of: arms.count, &cursor) {
      count += 1
      guard index >= 0 else {
        if undeclared == .refused { try machine.scanner.refuseElement(cursor) }
        let start = machine.scanner.startOfValue()
        try machine.scanner.skipValue()
        machine.observer.note(
          .null, .ignored, at: start..<machine.scanner.offset,
          path: FieldPath.step(index: count - 1), content: .unknown)
        continue
      }
      do { try arms[index].run(machine) } catch {
        throw error.prefixed(by: FieldPath.step(key: structure.fields[index].label))
      }
    }
    if let printer {
      for field in structure.fields.dropFirst(count) { printDefault(of: field, to: printer) }
    }
    printer?.closeObject()
    return [:]
  }

  private func printDefault(of field: JSONField, to printer: ValuePrinter) {
    guard let value = field.defaultValue else { return }
    printer.key(field.name)
    printer.leaf(value, at: 0..<0, isSecret: false)
  }

  /// The same for an object that has no errors, with its fields in their declared order.
  func print(_ machine: Machine, to printer: ValuePrinter) throws -> JSONObject {
    guard !structure.isArray else { return try readElements(machine) }
    var starts = [JSONScanner?](repeating: nil, count: arms.count)
    var (hasOthers, again) = (false, machine.scanner)
    var cursor = try machine.scanner.beginObject()
    while let index = try machine.scanner.nextKey(in: keys, &cursor) {
      if !starts.indices.contains(index) {
        hasOthers = true
      } else if try machine.scanner.peekKind() != .null || !structure.fields[index].nullIsAbsent {
        starts[index] = machine.scanner
      }
      try machine.scanner.skipMember(cursor)
    }
    // Where a field takes the other keys, the plan has opened the object, as that field comes later.
    let (end, isWhole) = (machine.scanner, structure.others == nil)
    if isWhole { printer.openObject(isSecret: machine.observer.isInSecret) }
    for (index, field) in structure.fields.enumerated() {
      if let start = starts[index] {
        machine.scanner = start
        try arms[index].run(machine)
      } else {
        printDefault(of: field, to: printer)
      }
    }
    if hasOthers, case .kept = undeclared {
      printer.key(Shape.unknownKey)
      printer.openObject(isSecret: false)
      cursor = try again.beginObject()
      while let index = try again.nextKey(in: keys, &cursor) {
        if !starts.indices.contains(index) {
          machine.observer.print(try again.currentKey(cursor))
          machine.scanner = again
          _ = try machine.any(room: -1)
        }
        try again.skipMember(cursor)
      }
      printer.closeObject()
    }
    if isWhole { printer.closeObject() }
    machine.scanner = end
    return [:]
  }

  @inline(never)
  private func readUndeclared(
    isForbidden: Bool, _ cursor: JSONObjectCursor, _ machine: Machine, into others: inout JSONObject
  ) throws {
    guard isForbidden || structure.others == nil else {
      return try machine.scanner.skipMember(cursor)
    }
    let (key, observer) = (try machine.scanner.currentKey(cursor), machine.observer)
    observer.trace?.evidence.count(against: .undeclaredKey)
    let start = machine.scanner.startOfValue()
    switch undeclared {
    case _ where isForbidden:
      try observer.tolerate(.unwantedKey(key.string, .forbiddenKey, at: key.offset))
    case .refused: try observer.tolerate(.unwantedKey(key.string, .undeclaredKey, at: key.offset))
    case .ignored: try warn(about: key, isExpected: false, observer)
    case .kept(let isExpected):
      try warn(about: key, isExpected: isExpected, observer)
      let value: JSONValue
      do { value = try machine.any(room: room(machine)).json } catch {
        throw error.within(key: key.string)
      }
      if machine.scanner.offset <= room(machine) { others.append(key.string, value) }
      return observer.note(
        value, at: start..<machine.scanner.offset, path: FieldPath.step(key: key.string),
        content: .unknown)
    }
    try machine.scanner.skipMember(cursor)
    observer.note(
      .null, .ignored, at: start..<machine.scanner.offset, path: FieldPath.step(key: key.string),
      content: .unknown)
  }

  private func warn(about token: JSONString, isExpected: Bool, _ observer: Observer) throws {
    guard observer.heeds(.undeclaredKey) || observer.heeds(.misplacedKey) else { return }
    let key = token.string
    guard !structure.expectedKeys.contains(key) else { return }
    // One number is as near to another as any.
    let isNumber = ItemSpelling.digits(ofKey: key).flatMap { Int64($0) } != nil
    let home = structure.fields.first { field in
      guard !isNumber, case .named(let reference) = field.type,
        let inner = reference.layout.jsonStruct
      else {
        return false
      }
      return inner !== structure && inner.fields.contains { $0.keys.contains(key) }
    }
    guard home != nil || !isExpected else { return }
    let code: ErrorCode = home == nil ? .undeclaredKey : .misplacedKey
    var hint: String {
      home.map { " here; it belongs inside \(Wording.quote($0.key))" }
        ?? Suggestion.closest(to: key, among: isNumber ? [] : structure.fields.map(\.key)).map {
          "; did you mean \(Wording.quote($0))?"
        } ?? ""
    }
    try observer.warn(
      code,
      DecodeError(
        code, at: token.offset, expected: "a declared key", found: Wording.quote(key),
        message: "the key \(Wording.quote(key)) is not declared\(hint)"
      ).within(key: key))
  }
}
