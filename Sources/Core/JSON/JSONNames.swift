/// The strings or integers that name the cases of an enum or union in JSON.
@_documentation(visibility: internal)
public final class JSONNames: Sendable {
  /// For each case, its spellings. The first is the one that is written.
  package let spellings: [[JSONValue]]
  private let strings: NameList
  let areNumbers: Bool
  private let isOpen: Bool
  private let ignoresCase: Bool

  /// - Parameter open: Whether any other name is the unknown case, whose index follows the last.
  public init(_ spellings: [[JSONValue]], open: Bool = false, ignoringCase: Bool = false) {
    self.spellings = spellings
    strings = spellings.indices.reduce(into: NameList()) { list, index in
      for case .string(let spelling) in spellings[index] { list.append(spelling, for: index) }
    }
    areNumbers = if case .number? = spellings.first?.first { true } else { false }
    isOpen = open
    ignoresCase = ignoringCase
  }

  /// The index of the case that a string names.
  public func index(of name: JSONString) throws(DecodeError) -> Int {
    guard let index = name.withUTF8(index(ofUTF8:)) ?? unknownIndex else {
      throw .unknownValue(name, expected: expected)
    }
    return index
  }

  /// Throws if a name that is marked unknown is one of the known ones.
  public func expectUnknown(_ name: String) throws(EncodeError) {
    guard name.utf8.withRawBytes(index(ofUTF8:)) == nil else { throw .readsAsAnotherCase() }
  }

  /// Reads a name, and returns the index of its case.
  func read(from input: inout JSONScanner) throws(DecodeError) -> Int {
    guard areNumbers else { return try index(of: input.stringToken()) }
    let start = input.startOfValue()
    let number = try input.integer(Int64.self)
    guard let index = spellings.firstIndex(where: { $0.contains(.integer(number)) }) ?? unknownIndex
    else { throw .unknownValue(number, expected: expected, at: start) }
    return index
  }

  private var unknownIndex: Int? { isOpen ? spellings.count : nil }

  private var expected: String { Wording.list(spellings.compactMap { $0.first?.description }) }

  func index(ofUTF8 name: UnsafeRawBufferPointer) -> Int? {
    strings.target(of: name, ignoringCase: ignoresCase)
  }
}
