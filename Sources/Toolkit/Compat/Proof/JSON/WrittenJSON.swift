import WirejigCompiler
import WirejigCore
import WirejigEngine

/// All that a writer may put in one place of a JSON message. Its parts unfold as they are asked for,
/// so a type may contain itself.
final class WrittenJSON {
  /// With aliases looked through.
  let type: JSONType
  let declared: JSONType
  let route: PartPath
  /// The tightest size limit of it and all that encloses it.
  let ceiling: Int?
  /// Set if it is always this JSON.
  let constant: JSONValue?
  /// It is part of an `any` or an `object`.
  let isFree: Bool
  let anchor: Variable
  private var parts: [String: WrittenJSON] = [:]
  /// The indices of a struct's fields, by their keys in lower case.
  private(set) lazy var keyIndex: [String: [Int]] = {
    let fields = type.structure?.fields ?? []
    return Dictionary(grouping: fields.indices) { fields[$0].key.lowercased() }
  }()

  init(
    _ type: JSONType, at route: PartPath, in root: Variable, ceiling: Int? = nil,
    constant: JSONValue? = nil, isFree: Bool = false
  ) {
    let (resolved, limit) = type.resolved
    (self.type, self.route, self.constant, self.isFree) = (resolved, route, constant, isFree)
    declared = type
    self.ceiling = [ceiling, limit].compactMap { $0 }.min()
    anchor = root.fresh(.other(""), of: route)
  }

  private func part(
    _ name: String, _ type: JSONType, _ step: Step? = nil, constant: JSONValue? = nil
  ) -> WrittenJSON {
    if let known = parts[name] { return known }
    let part = WrittenJSON(
      type, at: route + (step.map { [$0] } ?? []), in: anchor, ceiling: ceiling, constant: constant,
      isFree: isFree || self.type.isOpaque)
    parts[name] = part
    return part
  }

  var holdsParts: Bool { isKind(.array) == .always || isKind(.object) == .always }

  var isNull: Formula { anchor.aspect(.isNull).isSet }

  /// What a nullable or quoted type wraps, or a list's or map's element.
  var inner: WrittenJSON {
    switch type {
    case .nullable(let inner), .quoted(let inner), .tagged(let inner, _): part("inner", inner)
    case .list(let element, _), .map(let element, _, _): part("inner", element, .element)
    default: part("inner", .any, .element)
    }
  }

  func member(_ field: JSONField) -> (presence: Formula, value: WrittenJSON) {
    let value = part("." + field.key, field.type, .field(field.name), constant: field.constant)
    return (field.isRequired ? .always : value.anchor.aspect(.presence).isSet, value)
  }

  /// The cases of a union, without the one that it never writes.
  var cases: [(item: JSONUnion.Case, when: Formula, body: WrittenJSON)] {
    let known = type.union?.cases.filter { $0.name != Shape.unknownKey } ?? []
    return known.enumerated().map { index, item in
      (item, choice(index, of: known.count), part("|" + item.name, item.body, .choice(item.name)))
    }
  }

  private func choice(_ index: Int, of count: Int) -> Formula {
    .member(anchor.aspect(.choice, in: IntegerSet(0...count - 1)), IntegerSet(WideInteger(index)))
  }

  /// What `any` stands for, by JSON type.
  var freeForms: [(when: Formula, value: WrittenJSON)] {
    JSONKind.allCases.enumerated().map { index, kind in
      let variable = anchor.aspect(.kind, in: IntegerSet(0...JSONKind.allCases.count - 1))
      return (
        .member(variable, IntegerSet(WideInteger(index))),
        part("~\(index)", kind.freeType, constant: kind == .null ? .null : nil)
      )
    }
  }

  /// The raw integer of a scalar, or the rank of a float.
  var number: Variable {
    switch type {
    case .scalar(let scalar): anchor.aspect(.value, in: scalar.written)
    case .float(let float):
      anchor.aspect(.value, in: FloatRank.allowed(by: float, hasSpecials: float.isItem))
    default: anchor.aspect(.value)
    }
  }

  var run: Entry.Run? {
    func length(_ range: ClosedRange<Int>) -> Variable {
      anchor.aspect(
        .length, in: IntegerSet(length: range).intersection(IntegerSet(0...(ceiling ?? .max))))
    }
    switch type {
    case .string(let text): return Entry.Run(length: length(text.length), text: text)
    case .base64(let range), .hex(let range, _), .dataURI(let range), .byteString(let range):
      return Entry.Run(length: length(range))
    case .list(let element, let range), .map(let element, let range, _):
      return Entry.Run(length: length(range), elements: (element.valueType, element.valueType))
    case .object: return Entry.Run(length: length(anyLength))
    default: return nil
    }
  }

  /// Each value with its JSON, if there are so few that they can be tried in turn.
  var spellings: [(when: Formula, value: JSONValue, json: JSONValue)]? {
    if let constant { return [(.always, constant, constant)] }
    switch type {
    case .scalar(.bool): return [(!number.isSet, false, false), (number.isSet, true, true)]
    case .spelledBool(let yes, let no):
      return [(!number.isSet, false, .string(no)), (number.isSet, true, .string(yes))]
    case .scalar(let scalar):
      return scalar.enumeration?.cases.map {
        (.member(number, IntegerSet($0.raw)), .string($0.name), $0.raw.json)
      }
    case .named(let reference):
      guard let cases = reference.layout.enumeration?.cases else { return nil }
      return cases.enumerated().map {
        (choice($0, of: cases.count), .string($1.name), $1.spellings[0])
      }
    default: return nil
    }
  }
}

extension JSONField {
  var constant: JSONValue? {
    switch presence {
    case .constant(let value), .tag(let value): value
    default: nil
    }
  }
}

extension JSONKind {
  /// The type that holds every value of this kind.
  var freeType: JSONType {
    switch self {
    case .null: .nullable(.scalar(.bool))
    case .bool: .scalar(.bool)
    case .number: .float(FloatType(bits: 64))
    case .string: .string(TextType())
    case .array: .list(.any, length: anyLength)
    case .object: .object
    }
  }
}

extension JSONType {
  /// Without aliases, and the tightest size limit met on the way.
  var resolved: (type: JSONType, sizeLimit: Int?) {
    guard case .named(let reference) = self else { return (self, nil) }
    guard case .jsonAlias(let inner) = reference.layout.body else {
      return (self, reference.layout.sizeLimit)
    }
    return (
      inner.resolved.type,
      [inner.resolved.sizeLimit, reference.layout.sizeLimit].compactMap { $0 }.min()
    )
  }

  var reference: TypeReference? { if case .named(let reference) = self { reference } else { nil } }

  var union: JSONUnion? {
    if case .jsonUnion(let union)? = reference?.layout.body { union } else { nil }
  }

  var structure: JSONStruct? { reference?.layout.jsonStruct }

  var isAny: Bool { if case .any = self { true } else { false } }

  var isOpaque: Bool { if case .object = self { true } else { isAny } }

  /// Nil if the type refuses it.
  func decode(_ json: JSONValue) -> JSONValue? {
    BinaryType.json(self, .json).decode(Array(json.description.utf8))
  }
}
