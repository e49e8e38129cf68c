import WirejigCore

/// The attributes of one thing. Each rule takes those that it knows; any left over are misplaced.
final class Attributes {
  /// Each attribute, with what it is for.
  static let purposes: [String: String] = {
    let groups = [
      "since removed convention": "types, fields, cases, conversations and their rules",
      "was secret": "types, fields and cases", "from to": "types",
      "breaks": "the protocol, types, fields and cases",
      "swiftName conforms": "the protocol", "maxSize": "structs, unions and aliases",
      "open": "structs, unions and enums", "closed forbid expect": "JSON structs",
      "when": "JSON structs, and cases of an @ordered union", "ordered": "unions with no tag",
      "tagKey keyed": "JSON unions", "bodySize": "binary unions with a tag",
      "ignoreCase": "string enums, and JSON unions with @tagKey or @keyed",
      "also": "JSON fields, and cases named by strings", "key": "JSON fields", "default": "fields",
      "array": "JSON and CBOR structs", "otherKeys": "a map in a JSON or CBOR struct",
      "fixed zigzag": "integers in protobuf", "unpacked": "lists of numbers in protobuf",
      "tag": "types in CBOR",
      "firstLine body": "fields of an envelope", "inString": "JSON types, and numbers in binary",
      "nullable": "JSON types",
      "bigEndian littleEndian": "binary numbers, UUIDs, addresses, structs and unions",
      "lsbFirst msbFirst":
        "bit groups, packed lists and structs, and unions whose tag is part of a byte",
      "scale offset showHex": "integers", "missing": "integers, and binary types",
      "digits longForm": "binary integers", "delta sticky": "integers in the elements of a list",
      "width": "the elements of a packed list",
      "stuffing base64 trimZeros shuffle prefix until filler": "binary types",
      "separator": "binary structs, cases and lists",
      "spelled": "bools in binary", "salt": "the cases of a binary union",
      "range": "numbers and integer enums", "unit": "numbers",
      "varint bcd signMagnitude": "binary integers", "length": "strings, bytes, lists and maps",
      "pattern": "strings, and the keys of maps", "hex": "bytes in JSON, and binary types",
      "upperCase": "UUIDs in JSON, and bytes with @hex",
      "size sizePrefix terminator": "binary types", "countPrefix continued": "binary lists",
      "lenient mayBeCut": "binary lists whose elements have @sizePrefix",
      "pad": "what has @size, @padTo or @align", "padTo align": "a binary field of type bytes",
    ]
    return Dictionary(
      uniqueKeysWithValues: groups.flatMap { names, purpose in
        names.split(separator: " ").map { (String($0), purpose) }
      })
  }()

  private static let byteOrders = ["bigEndian", "littleEndian"]

  private let checker: Checker
  private var pending: [AttributeSyntax] = []
  /// The byte order that an attribute has set, for every number in the type.
  var byteOrder: ByteOrder?
  var unit: String?
  /// How the keys of a protobuf map are coded, unless they are strings.
  var mapKey: ProtobufField.Kind?
  /// Set by `@secret`, here or on the type in use.
  var isSecret = false
  var isShownInHex = false

  init(_ attributes: [AttributeSyntax], _ checker: Checker) {
    self.checker = checker
    add(attributes)
  }

  /// Adds those of a list's element or of an alias.
  func add(_ attributes: [AttributeSyntax], unlessGiven: Bool = false) {
    var given = unlessGiven ? pending.map(\.name.text) : []
    if given.contains(where: Self.byteOrders.contains) { given += Self.byteOrders }
    for attribute in attributes where !given.contains(attribute.name.text) {
      let name = attribute.name.text
      if Self.purposes[name] == nil {
        let match = Suggestion.closest(to: name, among: Self.purposes.keys)
        checker.report(
          Diagnostic(
            .unknownAttribute, at: attribute.name.place, "no attribute named '@\(name)'",
            suggestion: match.map { "did you mean '@\($0)'?" }
              ?? "the language reference lists them all"))
      } else if has(name) {
        checker.report(
          Diagnostic(
            .duplicateName, at: attribute.place, "'@\(name)' is given twice", suggestion: "keep one"
          ))
      } else {
        pending.append(attribute)
      }
    }
  }

  func has(_ name: String) -> Bool { self[name] != nil }

  subscript(name: String) -> AttributeSyntax? { pending.first { $0.name.text == name } }

  func take(_ name: String) -> AttributeSyntax? {
    pending.firstIndex { $0.name.text == name }.map { pending.remove(at: $0) }
  }

  /// Takes whichever of some attributes is there. They exclude one another.
  func take(oneOf names: String...) throws -> AttributeSyntax? {
    let found = names.compactMap(take)
    guard found.count < 2 else {
      throw Diagnostic(
        .misplacedAttribute, at: found[1].place,
        "'@\(found[0].name.text)' and '@\(found[1].name.text)' exclude each other",
        suggestion: "keep one")
    }
    return found.first
  }

  func takeAll() -> [AttributeSyntax] {
    defer { pending = [] }
    return pending
  }

  func flag(_ name: String) throws -> Bool { try take(name)?.bare() != nil }

  /// Throws if any attribute is left.
  func finish(on subject: String) throws {
    for attribute in pending {
      checker.report(
        Diagnostic(
          .misplacedAttribute, at: attribute.place,
          "'@\(attribute.name.text)' does not apply to \(subject)",
          suggestion: "it is for \(Self.purposes[attribute.name.text] ?? "")"))
    }
    if !pending.isEmpty { throw AlreadyReported() }
  }

  /// Takes `@since` and `@removed`. One that has a fault counts as not given.
  func versions() -> Range<Int> {
    let (schema, since, removed) = (checker.schema, take("since"), take("removed"))
    let first = since.flatMap { since in checker.attempt { try schema.version(since.word()) } } ?? 0
    guard let removed, let end = checker.attempt({ try schema.version(removed.word()) }) else {
      return first..<schema.versions.count
    }
    guard first < end else {
      checker.report(
        Diagnostic(
          .notInVersion, at: removed.place, "this leaves it in no version",
          suggestion: "@removed names the first version that lacks it"))
      return first..<schema.versions.count
    }
    return first..<end
  }

  func notes(documentation: String) throws -> Notes {
    Notes(
      documentation: documentation, isConvention: try flag("convention"),
      isSecret: try takeSecrecy(),
      formerNames: try take("was")?.words().map(\.text) ?? [], breaks: try takeBreaks())
  }

  /// Adds what only lowering the type brings to light.
  func complete(_ notes: inout Notes) throws {
    (notes.unit, notes.isShownInHex) = (unit, isShownInHex)
    if try takeSecrecy() { notes.isSecret = true }
  }

  private func takeSecrecy() throws -> Bool {
    if try flag("secret") { (isSecret, checker.schema.marksSecrets) = (true, true) }
    return isSecret
  }

  func takeBreaks() throws -> [DeliberateBreak] {
    guard let attribute = take("breaks") else { return [] }
    let misuse = attribute.misuse(#"(v2: "the reason"), or @breaks("the reason")"#)
    guard !attribute.arguments.isEmpty else { throw misuse }
    let breaks = try attribute.arguments.map { argument in
      guard let reason = argument.value.string, !reason.allSatisfy(\.isWhitespace) else {
        throw misuse
      }
      if let label = argument.label { _ = try checker.schema.version(label) }
      return DeliberateBreak(version: argument.label?.text, reason: reason)
    }
    checker.schema.everyBreak.formUnion(breaks)
    return breaks
  }

  /// Takes `@bigEndian` or `@littleEndian`, and remembers it for the rest of the type.
  @discardableResult
  func takeByteOrder() throws -> ByteOrder? {
    if let given = try take(oneOf: "bigEndian", "littleEndian")?.bare() {
      byteOrder = given == "bigEndian" ? .big : .little
    }
    return byteOrder
  }

  func takeUnit() throws { if let text = try take("unit")?.string() { unit = text } }
}
