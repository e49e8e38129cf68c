/// Tells which case of a JSON union the value ahead is. It looks ahead, and never backtracks.
@_documentation(visibility: internal)
public final class JSONSelector: Sendable {
  /// What a value must be to count as one case: one of some JSON types, and if it is an object,
  /// one with all of some keys; if an array, one with some constants.
  public struct Shape: Equatable, Sendable {
    package let kinds: [JSONKind]
    package let keys: [String]

    /// By their places.
    package let constants: [Int: JSONValue]

    /// Takes the JSON types that fit, the keys that an object needs, and the elements that an array does.
    public init(_ kinds: [JSONKind], keys: [String] = [], constants: [Int: JSONValue] = [:]) {
      self.constants = constants
      self.kinds = kinds
      self.keys = keys
    }
  }

  private enum Method { case tag, onlyKey, shapes }

  // An enum with these as payloads would retain them on each use.
  private let method: Method
  private let keys: JSONKeys
  private let tagKey: JSONKeys.Pattern
  private let names: JSONNames
  private let shapes: [Shape]
  /// For each shape, a bit for each of its kinds and for each of the keys that it needs.
  private let masks: [(kinds: UInt8, keys: UInt64)]

  private init(_ method: Method, keys: [String], _ names: JSONNames, _ shapes: [Shape] = []) {
    (self.method, self.keys, self.names, self.shapes) = (method, JSONKeys(keys), names, shapes)
    tagKey =
      method == .tag && keys.count == 1 && !names.areNumbers ? .init(keys[0], target: 0) : .init()
    masks = shapes.map { shape in
      (
        shape.kinds.reduce(0) { $0 | $1.bit },
        shape.keys.reduce(0) { $0 | 1 << (keys.firstIndex(of: $1) ?? 0) }
      )
    }
  }

  /// Cases are named by the value under one key, which may have other spellings.
  public convenience init(tagKey: String, also others: [String] = [], _ names: JSONNames) {
    self.init(.tag, keys: [tagKey] + others, names)
  }

  /// Cases are named by the only key of an object.
  public convenience init(onlyKey names: JSONNames) { self.init(.onlyKey, keys: [], names) }

  /// The first shape that fits is the case. Together they may name up to 64 keys.
  public convenience init(_ shapes: [Shape]) {
    var keys: [String] = []
    for key in shapes.flatMap({ $0.keys }) where !keys.contains(key) { keys.append(key) }
    self.init(.shapes, keys: keys, JSONNames([]), shapes)
  }

  /// The index of the case, without moving the scanner.
  public func select(_ input: JSONScanner) throws(DecodeError) -> Int {
    if tagKey.length > 0, let tag = input.peekPlainTag(under: tagKey),
      let index = names.index(ofUTF8: tag)
    {
      return index
    }
    return try selectInGeneral(input)
  }

  @inline(never)
  private func selectInGeneral(_ input: JSONScanner) throws(DecodeError) -> Int {
    var input = input
    let start = input.startOfValue()
    switch method {
    case .tag:
      guard var tag = try input.peekMember(keys) else { throw .missingKey(keys[0], at: start) }
      do { return try names.read(from: &tag) } catch { throw error.within(key: keys[0]) }
    case .onlyKey:
      var whole = input
      _ = try input.beginObject()
      guard try input.hasMore(before: .ascii("}"), isFirst: true) else {
        guard input.source == .protobuf else { throw .wrongLength(0, "key", 1...1, at: start) }
        throw DecodeError(.missingField, at: start, expected: "one of its cases", found: "none")
      }
      let index = try names.index(of: input.key())
      // An unknown case is read as any value, which would let a second key pass.
      if index == names.spellings.count {
        try whole.onlyMember { value throws(DecodeError) in try value.skipValue() }
      }
      return index
    case .shapes:
      let kind = try input.peekKind()
      // Once the first shape of this kind has its keys, no later key can change the case.
      let enough = kind == .object ? masks.first { $0.kinds & kind.bit != 0 }?.keys ?? 0 : 0
      let present = enough == 0 || input.isAtItem ? 0 : try input.peekKeys(keys, until: enough)
      for index in masks.indices where masks[index].kinds & kind.bit != 0 {
        if kind == .object, masks[index].keys & ~present != 0 { continue }
        if kind == .array, try !input.hasElements(shapes[index].constants) { continue }
        return index
      }
      throw Self.noCase(among: shapes, kind: kind, input)
    }
  }

  /// Throws unless what was written since `start` would be read as the case at `index`.
  public func verify(_ index: Int, in output: borrowing ByteWriter, since start: Int)
    throws(EncodeError)
  {
    let written = JSONScanner(output.bytes(from: start, to: output.offset), keepsValues: false)
    guard (try? select(written)) == index else { throw .readsAsAnotherCase() }
  }

  private static func noCase(among shapes: [Shape], kind: JSONKind, _ input: JSONScanner)
    -> DecodeError
  {
    if kind == .array, shapes.contains(where: { !$0.constants.isEmpty }) {
      return DecodeError(
        .unknownValue, at: input.offset, expected: "an array with the constants of a case",
        found: "another")
    }
    guard kind == .object, shapes.contains(where: { !$0.keys.isEmpty }) else {
      let kinds = JSONKind.allCases.filter { kind in shapes.contains { $0.kinds.contains(kind) } }
      return input.wrongType(expected: Wording.list(kinds.map { $0.phrase }))
    }
    let choices = shapes.filter { !$0.keys.isEmpty }
      .map { Wording.list($0.keys.map(Wording.quote), "and") }
    return DecodeError(
      .unknownValue, at: input.offset, expected: "an object with \(Wording.list(choices))",
      found: "one without")
  }
}

extension JSONScanner {
  /// Whether the array ahead has these values in these places.
  fileprivate func hasElements(_ constants: [Int: JSONValue]) throws(DecodeError) -> Bool {
    guard let last = constants.keys.max() else { return true }
    var ahead = self
    _ = try ahead.beginElements()
    for place in 0...last {
      guard try ahead.hasMore(before: .ascii("]"), isFirst: place == 0) else { return false }
      guard let constant = constants[place] else {
        try ahead.skipValue()
        continue
      }
      guard (try? ahead.expect(constant)) != nil else {
        return false
      }
    }
    return true
  }
}

extension JSONKind {
  fileprivate var bit: UInt8 {
    switch self {
    case .null: 1
    case .bool: 2
    case .number: 4
    case .string: 8
    case .array: 16
    case .object: 32
    }
  }

  package var phrase: String {
    switch self {
    case .null: "null"
    case .bool: "a boolean"
    case .number: "a number"
    case .string: "a string"
    case .array: "an array"
    case .object: "an object"
    }
  }
}
