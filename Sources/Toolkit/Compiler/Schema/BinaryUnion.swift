import WirejigCore

package struct BinaryUnion: Sendable {
  package enum Selection: Sendable {
    /// A tag comes first, unless an earlier field of the enclosing struct holds it.
    case tag(Prefix)
    /// The tag is some bits of the first byte. Each case's struct reads that byte again.
    case sharedByte(IntegerKind, shift: Int)
    case ordered(BinarySelector)
  }

  package struct Case: Sendable {
    /// ``Shape/unknownKey`` for the case that an `@open` union adds.
    package let name: String
    /// Empty in an ordered union. If there are several, the body has a field `tag`.
    package let tags: IntegerSet
    package let body: BinaryType
    package let notes: Notes
    package let place: SpecPlace
    /// Bytes that are not sent, but that a checksum may cover.
    package var salt: [UInt8]?
  }

  package let selection: Selection
  package let cases: [Case]
  private let tags: SetIndex

  init(selection: Selection, cases: [Case]) {
    (self.selection, self.cases, tags) = (selection, cases, SetIndex(cases.map(\.tags)))
  }

  /// Nil unless a tag comes first.
  package var tag: Prefix? { if case .tag(let prefix) = selection { prefix } else { nil } }

  package func index(ofTag tag: WideInteger) -> Int? { tags.owner(of: tag) }

  /// The tags as an error lists them: `0 (test) or 1 (reset)`.
  package var expectation: String { Wording.choices(cases) { "\($0.tags) (\($0.name))" } }

  /// The size of what follows the tag.
  var bodyExtent: Extent {
    cases.dropFirst().reduce(cases.first?.body.extent ?? .fixed(0)) { $0.or($1.body.extent) }
  }
}

extension Layout {
  package var binaryUnion: BinaryUnion? {
    if case .binaryUnion(let union) = body { union } else { nil }
  }
  package var binaryStruct: BinaryStruct? {
    if case .binaryStruct(let structure) = body { structure } else { nil }
  }
}
