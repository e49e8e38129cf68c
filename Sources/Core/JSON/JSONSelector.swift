/// Tells which case of a JSON union the value ahead is. It looks ahead, and never backtracks.
public final class JSONSelector: Sendable {
  /// What a value must be to count as one case: one of some JSON types, and if it is an object,
  /// one with all of some keys.
  public struct Shape: Sendable {
    package let kinds: [JSONKind]
    package let keys: [String]

    public init(_ kinds: [JSONKind], keys: [String] = []) {
      self.kinds = kinds
      self.keys = keys
    }
  }

  private enum Method {
    case tag(JSONKeys, JSONNames)
    case onlyKey(JSONNames)
    /// Each mask has a bit for each of the keys that its shape needs.
    case shapes([Shape], JSONKeys, masks: [UInt64])
  }

  private let method: Method

  /// Cases are named by the value under one key.
  public init(tagKey: String, _ names: JSONNames) { method = .tag([tagKey], names) }

  /// Cases are named by the only key of an object.
  public init(onlyKey names: JSONNames) { method = .onlyKey(names) }

  /// The first shape that fits is the case. Together they may name up to 64 keys.
  public init(_ shapes: [Shape]) {
    var keys: [String] = []
    let masks = shapes.map { shape in
      shape.keys.reduce(UInt64(0)) { mask, key in
        if !keys.contains(key) { keys.append(key) }
        return mask | 1 << (keys.firstIndex(of: key) ?? 0)
      }
    }
    method = .shapes(shapes, JSONKeys(keys), masks: masks)
  }

  /// The index of the case, without moving the scanner.
  public func select(_ input: JSONScanner) throws(DecodeError) -> Int {
    var input = input
    let start = input.startOfValue()
    switch method {
    case .tag(let key, let names):
      guard var tag = try input.peekMember(key) else { throw .missingKey(key[0], at: start) }
      do { return try names.read(from: &tag) } catch { throw error.within(key: key[0]) }
    case .onlyKey(let names):
      _ = try input.beginObject()
      guard try input.hasMore(before: .ascii("}"), isFirst: true) else {
        throw .wrongLength(0, "key", 1...1, at: start)
      }
      return try names.index(of: input.key())
    case .shapes(let shapes, let keys, let masks):
      let kind = try input.peekKind()
      let present = kind == .object && !keys.names.isEmpty ? try input.peekKeys(keys) : 0
      for index in shapes.indices where shapes[index].kinds.contains(kind) {
        if kind != .object || masks[index] & ~present == 0 { return index }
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

extension JSONKind {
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
