import WirejigCompiler
import WirejigCore

/// The schema of one message, with a definition for each named type in it.
final class SchemaWriter {
  private let root: TypeReference
  private var definitions: [(reference: TypeReference, name: String)] = []
  private var names: [TypeReference: String] = [:]
  private var takenNames: Set<String> = []

  init(_ root: TypeReference) { self.root = root }

  func whole() -> Subschema {
    let schema = definition(of: root)
    var table: [(key: String, schema: Subschema)] = []
    while table.count < definitions.count {
      let (reference, name) = definitions[table.count]
      table.append((name, definition(of: reference)))
    }
    return table.isEmpty ? schema : schema.with("$defs", .table(table))
  }

  func schema(for type: JSONType) -> Subschema {
    switch type {
    case .scalar(let scalar): schema(for: scalar)
    case .spelledBool(let yes, let no):
      .among([.string(yes), .string(no)]).described(["The first means true, the second false."])
    case .float(let float):
      .floats(float.allowed ?? [-.infinity ... .infinity], bits: float.bits)
        .described([float.bits == 32 ? float.roundedWords : ""])
    case .string(let text): schema(for: text)
    case .base64(let length):
      .base64(length: length).with("contentEncoding", value: "base64")
        .described([length.counting("byte").map { "It holds \($0)." } ?? ""])
    case .hex(let length, _):
      .hex(length: length).with("contentEncoding", value: "base16")
        .described([length.counting("byte").map { "It holds \($0)." } ?? ""])
    // Only CBOR and protobuf have these, and they get no schema.
    case .tagged, .byteString, .embedded(_, .byteString): .never
    case .embedded(let reference, let spelling):
      schema(
        for: spelling == .base64
          ? .base64(length: anyLength) : .hex(length: anyLength, isUpperCase: false)
      )
      .lacking(nil, "The bytes are one \(reference.type.qualifiedName).")
    case .dataURI(let length):
      .dataURI(length: length)
        .described(["A data URI in base64\(length.counting("byte").map { ", of \($0)" } ?? "")."])
    case .uuid: .text(matching: RegularExpression.uuid).with("format", value: "uuid")
    case .date:
      .text(matching: RegularExpression.date).with("format", value: "date-time")
        .lacking(.invalidFormat, "In UTC, the date lies in the years 0 to 9999.")
    case .any: .always
    case .object: .type("object")
    case .list(let element, let length):
      .type("array").with("items", .schema(schema(for: element))).counting("Items", length)
    case .map(let value, let length, let keys):
      .type("object")
        .merging(
          keys.map {
            .always.with("propertyNames", .schema(.text(matching: $0)))
          } ?? .always
        )
        .with("additionalProperties", .schema(schema(for: value))).counting("Properties", length)
    case .nullable(let inner): schema(for: inner).orNull
    case .quoted(let inner): schema(forQuoted: inner)
    case .named(let reference): .keyword("$ref", .string(pointer(to: reference)))
    }
  }

  private func pointer(to reference: TypeReference) -> String {
    guard reference != root else { return "#" }
    if names[reference] == nil {
      // Imports can bring in one type in two versions, or two protocols of one name.
      var fresh = reference.type.qualifiedName
      while !takenNames.insert(fresh).inserted {
        fresh += "@\(reference.versionName)"
      }
      definitions.append((reference, fresh))
      names[reference] = fresh
    }
    return "#/$defs/\(Subschema.step(names[reference] ?? ""))"
  }

  private func definition(of reference: TypeReference) -> Subschema {
    let layout = reference.layout
    var schema: Subschema =
      switch layout.body {
      case .jsonStruct(let structure): schema(for: structure, of: reference)
      case .jsonUnion(let union): schema(for: union)
      case .jsonAlias(let type): schema(for: type)
      case .enumeration(let enumeration): schema(for: enumeration)
      case .binaryStruct, .binaryUnion, .binaryAlias: .never
      }
    if let limit = layout.sizeLimit {
      schema = schema.lacking(
        .tooLarge, "Its JSON text takes at most \(Wording.count(limit, "byte")).")
    }
    return schema.described(reference.type.notes.sentences)
  }

  private func schema(for scalar: Scalar) -> Subschema {
    switch scalar {
    case .bool: return .type("boolean")
    case .integer(let integer):
      return .integers(scalar.accepted).described([
        integer.formula.map { "The number is raw: \($0)." } ?? "",
        integer.missing.map { "\($0) means that there is no value." } ?? "",
      ])
    case .enumeration(let reference, _):
      let enumeration = reference.layout.enumeration
      let accepted = scalar.accepted
      let cases = enumeration?.cases.filter { accepted.contains($0.raw) } ?? []
      let isOpen = enumeration?.isOpen == true
      let meanings =
        cases.map { "\($0.raw): \($0.name)" } + (isOpen ? ["others are tolerated"] : [])
      return
        (isOpen
        ? Subschema.integers(scalar.accepted)
        : .type("integer").merging(.among(cases.map(\.raw.json))))
        .described(reference.type.notes.sentences + [meanings.joined(separator: ", ") + "."])
    }
  }

  private func schema(for enumeration: Enumeration) -> Subschema {
    let spellings = enumeration.cases.flatMap(\.spellings)
    let known =
      Wording.list(spellings.map(\.description))
      + (enumeration.ignoresCase ? ", in any letter case" : "")
    guard !enumeration.isOpen else {
      return .type("string").described(["Known are \(known). Others are tolerated."])
    }
    return .type("string").merging(.names(spellings, ignoringCase: enumeration.ignoresCase))
      .described(enumeration.ignoresCase ? ["\(known)."] : [])
  }

  private func schema(for text: TextType) -> Subschema {
    let pattern = text.pattern.map { Subschema.text(matching: $0) } ?? .always
    guard !text.isASCII else {
      return pattern.counting("Length", text.length)
    }
    let length = Estimate.text(ofBytes: text.length)
    let schema = length.loose.merging(pattern)
    guard !length.isExact, let words = text.length.counting("byte") else { return schema }
    return schema.lacking(.outOfRange, "The string has \(words) in UTF-8, not characters.")
  }

  private func schema(forQuoted inner: JSONType) -> Subschema {
    let text: Subschema =
      switch inner {
      case .scalar(.bool): .type("string").merging(.among(["true", "false"]))
      case .scalar(let scalar):
        Estimate.quoted(scalar.accepted).loose
          .lacking(nil, "If the number in the string has an exponent, it still fits contentSchema.")
      case .float:
        .text(matching: RegularExpression.number)
          .lacking(.outOfRange, "The number in the string fits contentSchema.")
      default: .type("string").lacking(nil, "The string holds JSON that fits contentSchema.")
      }
    return text.with("contentMediaType", value: "application/json")
      .with("contentSchema", .schema(schema(for: inner)))
  }
}

extension Estimate {
  /// A string that holds one of these integers.
  static func quoted(_ integers: IntegerSet) -> Self {
    let plain = RegularExpression.integers(integers)
    return Self(
      .text(matching: RegularExpression.choice([plain, RegularExpression.numberWithExponent])),
      tight: .text(matching: plain))
  }
}

extension Notes {
  /// What a description says of them.
  var sentences: [String] {
    [
      documentation.oneLine, unit.map { "Unit: \($0)." } ?? "",
      isConvention ? "Convention: no vendor documents this." : "",
      isSecret ? "Secret: keep it out of logs." : "",
    ]
  }
}

extension FloatType {
  fileprivate var roundedWords: String {
    "It is rounded to a 32-bit float\(rangeWords.map { ", which is \($0)" } ?? "")."
  }
}

extension TextType {
  var isASCII: Bool { pattern?.tree.mayHave(128) == false }
}
