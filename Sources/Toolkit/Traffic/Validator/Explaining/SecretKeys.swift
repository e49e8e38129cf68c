import WirejigCompiler
import WirejigCore

/// The keys under which some specs keep secrets, to know them where they do not belong.
struct SecretKeys {
  /// In lower case.
  private var keys: Set<[UInt8]> = []

  init(of schemas: [Schema]) {
    let types = schemas.flatMap { [$0] + $0.everyImport }.filter(\.hasSecrets).flatMap(\.types)
    for case let layout? in types.flatMap({ [$0] + $0.caseStructs }).flatMap(\.layouts) {
      // A number or a place means something else in every other type.
      let fields = layout.jsonStruct?.fields.filter { $0.notes.isSecret && $0.label == $0.key }
      var names = fields?.flatMap(\.keys) ?? []
      if case .jsonUnion(let union) = layout.body {
        names = union.cases.filter { $0.notes.isSecret && $0.label == nil }.compactMap(
          union.wrappingKey)
      }
      keys.formUnion(names.filter { !$0.isEmpty }.map { $0.utf8.map(Self.lowered) })
    }
  }

  var isEmpty: Bool { keys.isEmpty }

  func contains(_ key: some Sequence<UInt8>) -> Bool { keys.contains(key.map(Self.lowered)) }

  /// Whether one of them stands anywhere in some bytes.
  func occur(in bytes: Slice<UnsafeRawBufferPointer>) -> Bool {
    bytes.indices.contains { start in
      keys.contains { bytes[start...].lazy.map(Self.lowered).starts(with: $0) }
    }
  }

  /// Whether it is one of the keys with more after it, as when a separator is damaged.
  func isContinued(by key: some Sequence<UInt8>) -> Bool {
    let key = key.map(Self.lowered)
    return !keys.contains(key) && keys.contains { key.starts(with: $0) }
  }

  /// Where the value starts, if text of any syntax has one of the keys before a `:` or `=`.
  func firstValue<Text: BidirectionalCollection<UInt8>>(in text: Text) -> Text.Index? {
    guard !keys.isEmpty else { return nil }
    let separator = text.indices.first { index in
      guard text[index] == .ascii(":") || text[index] == .ascii("=") else { return false }
      let before = text[..<index].reversed().drop { #""'\ "#.utf8.contains($0) }
      return keys.contains { before.lazy.map(Self.lowered).starts(with: $0.reversed()) }
    }
    return separator.map(text.index(after:))
  }

  private static func lowered(_ byte: UInt8) -> UInt8 { byte.isLetter ? byte | 0x20 : byte }
}
