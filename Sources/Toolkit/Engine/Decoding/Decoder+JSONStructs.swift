import WirejigCompiler
import WirejigCore

extension Decoder {
  mutating func read(_ structure: JSONStruct, from input: inout JSONScanner) throws(DecodeError)
    -> JSONValue
  {
    let (fields, errorCount) = (structure.fields, result.errors.count)
    let keepsValues = input.keepsValues
    let needsValues = keepsValues || !structure.rules.isEmpty
    var values = [JSONValue?](
      repeating: nil, count: needsValues || fields.count > 64 ? fields.count : 0)
    var present: UInt64 = 0
    var unknown = JSONObject()
    var cursor = try input.beginObject()
    while let index = try input.nextKey(in: structure.keys, &cursor) {
      guard fields.indices.contains(index) else {
        try readUndeclared(
          isForbidden: index >= 0, of: structure, cursor, from: &input, into: &unknown)
        continue
      }
      let field = fields[index]
      input.keepsValues = keepsValues || needsValues && structure.fieldsInRules.contains(field.name)
      let outer = inspect(field.name, by: structure.inspections)
      defer { (input.keepsValues, inspection) = (keepsValues, outer) }
      do {
        guard let value = try read(field, from: &input) else { continue }
        present |= 1 << index
        trace?.meet(field.name)
        trace?.evidence.add(field.isRequired ? 10 : 8, for: .key)
        if !values.isEmpty { values[index] = value }
      } catch {
        throw error.within(key: field.key)
      }
    }
    for index in fields.indices
    where (values.isEmpty ? present >> index & 1 == 0 : values[index] == nil)
      && fields[index].isRequired
    {
      try tolerate(.missingKey(fields[index].key, at: cursor.start))
    }
    // Of two structs that have the keys, the one with fewer others is the likelier.
    trace?.evidence.add(-Double(max(0, min(fields.count, 64) - present.nonzeroBitCount)) / 2)
    guard needsValues, result.errors.count == errorCount else { return .null }
    var object = JSONObject()
    for (field, value) in zip(fields, values) where field.isValue {
      if let value = value ?? field.defaultValue { object.append(field.name, value) }
    }
    try check(structure, object, at: cursor.start)
    guard keepsWhole(upTo: input.offset - cursor.start) else { return .object([:]) }
    if !unknown.members.isEmpty { object.append(Shape.unknownKey, .object(unknown)) }
    return .object(object)
  }

  /// Prints a struct that has no errors, with its fields in their declared order.
  mutating func print(_ structure: JSONStruct, from input: inout JSONScanner) throws(DecodeError)
    -> JSONValue
  {
    var again = input
    var starts = [JSONScanner?](repeating: nil, count: structure.fields.count)
    var hasOthers = false
    var cursor = try input.beginObject()
    while let index = try input.nextKey(in: structure.keys, &cursor) {
      if !starts.indices.contains(index) {
        hasOthers = true
      } else if try input.peekKind() != .null || !structure.fields[index].nullIsAbsent {
        starts[index] = input
      }
      try input.skipMember(cursor)
    }
    printer?.openObject(isSecret: isInSecret)
    for (field, start) in zip(structure.fields, starts) where field.isValue {
      if var start {
        printer?.key(field.name)
        _ = try part(field.type, "", notes: field.notes, from: &start)
      } else if let value = field.defaultValue {
        printer?.key(field.name)
        printer?.leaf(value, at: 0..<0, isSecret: false)
      }
    }
    if hasOthers, case .kept = structure.undeclaredKeys {
      printer?.key(Shape.unknownKey)
      printer?.openObject(isSecret: false)
      again.keepsValues = false
      cursor = try again.beginObject()
      while let index = try again.nextKey(in: structure.keys, &cursor) {
        guard !starts.indices.contains(index) else {
          try again.skipMember(cursor)
          continue
        }
        print(try again.currentKey(cursor))
        _ = try any(from: &again)
      }
      printer?.closeObject()
    }
    printer?.closeObject()
    return .null
  }

  /// - Returns: Nil for a `null` that counts as absent.
  @inline(__always)
  private mutating func read(_ field: JSONField, from input: inout JSONScanner) throws(DecodeError)
    -> JSONValue?
  {
    let start = input.startOfValue()
    switch field.presence {
    case .tag(let value):
      try input.skipValue()
      note(value, .derived, at: start..<input.offset, path: FieldPath.step(key: field.key))
    case .constant(let value):
      var ahead = input
      // A secret that is constant is still a secret.
      let (before, secret) = (checkpoint, enterSecret(if: field.notes))
      defer {
        leaveSecret(secret, from: start, to: input.offset)
        if result.stretches.count > before.stretches {
          result.stretches[result.stretches.count - 1].path = FieldPath.step(key: field.key)
        }
      }
      do {
        try input.expect(value)
        trace?.evidence.add(8, for: .constant)
        note(value, .derived, at: start..<input.offset, path: FieldPath.step(key: field.key))
      } catch {
        markRefused(field.type, at: ahead)
        guard recovers, !error.endsScanning else { throw error }
        result.errors.append(error.within(key: field.key))
        try ahead.skipValue()
        input = ahead
      }
    case .required, .optional, .defaulted:
      if try input.peekKind() == .null, field.nullIsAbsent, try input.skipNull() {
        warn(
          DecodeError(
            .nullValue, at: start, expected: field.type.valueType.phrase, found: "null",
            message: "null is taken for an absent key"
          )
          .within(key: field.key))
        return nil
      }
      return try part(field.type, FieldPath.step(key: field.key), notes: field.notes, from: &input)
        ?? .null
    }
    return .null
  }

  private mutating func check(_ structure: JSONStruct, _ object: JSONObject, at offset: Int)
    throws(DecodeError)
  {
    guard !structure.rules.isEmpty else { return }
    let scope = Scope(Dictionary(uniqueKeysWithValues: object.members.map { ($0.key, $0.value) }))
    for rule in structure.rules where !scope.holds(rule.condition) {
      try tolerate(
        DecodeError.brokenRule(rule.text, at: offset).within(key: structure.key(for: rule)))
    }
  }

  private mutating func readUndeclared(
    isForbidden: Bool, of structure: JSONStruct, _ cursor: JSONObjectCursor,
    from input: inout JSONScanner, into unknown: inout JSONObject
  ) throws(DecodeError) {
    let key = try input.currentKey(cursor)
    trace?.evidence.count(against: .undeclaredKey)
    switch structure.undeclaredKeys {
    case _ where isForbidden: try tolerate(.unwantedKey(key.string, .forbiddenKey, at: key.offset))
    case .refused: try tolerate(.unwantedKey(key.string, .undeclaredKey, at: key.offset))
    case .ignored: warn(about: key, in: structure, isExpected: false)
    case .kept(let isExpected):
      warn(about: key, in: structure, isExpected: isExpected)
      let start = input.startOfValue()
      let value: JSONValue
      do { value = try any(from: &input) } catch { throw error.within(key: key.string) }
      if input.keepsValues, keepsWhole(upTo: input.offset) { unknown.append(key.string, value) }
      return note(
        value, at: start..<input.offset, path: FieldPath.step(key: key.string), content: .unknown)
    }
    let start = input.startOfValue()
    try input.skipMember(cursor)
    note(
      .null, .ignored, at: start..<input.offset, path: FieldPath.step(key: key.string),
      content: .unknown)
  }

  private mutating func warn(about token: JSONString, in structure: JSONStruct, isExpected: Bool) {
    guard heeds(.undeclaredKey) || heeds(.misplacedKey) else { return }
    let key = token.string
    guard !structure.expectedKeys.contains(key) else { return }
    let home = structure.fields.first { field in
      guard case .named(let reference) = field.type, let inner = reference.layout.jsonStruct else {
        return false
      }
      return inner !== structure && inner.fields.contains { $0.keys.contains(key) }
    }
    guard home != nil || !isExpected && heeds(.undeclaredKey) else { return }
    let hint =
      home.map { "; it belongs inside \(Wording.quote($0.key))" }
      ?? Suggestion.closest(to: key, among: structure.fields.map(\.key)).map {
        "; did you mean \(Wording.quote($0))?"
      } ?? ""
    warn(
      DecodeError(
        home == nil ? .undeclaredKey : .misplacedKey, at: token.offset, expected: "a declared key",
        found: Wording.quote(key),
        message: "the key \(Wording.quote(key)) is not declared\(home == nil ? "" : " here")\(hint)"
      ).within(key: key))
  }
}
