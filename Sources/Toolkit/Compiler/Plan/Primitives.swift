import WirejigCore

// Each primitive is one function in a language's runtime. The comments name its operands.

/// On bytes.
package enum Reading: Equatable {
  /// With no code undone.
  case integer(IntegerKind, IntegerStorage)
  /// A width. It is the next element of a packed list.
  case bits(IntegerKind, ByteOrder)
  /// The words are for a number that its kind cannot hold.
  case digits(IntegerKind, Digits, allowed: String)
  case peekByte
  case float(bits: Int, ByteOrder)
  case medicalFloat(bits: Int, ByteOrder)
  case uuid(ByteOrder)
  case address(ByteOrder)
  /// Both take all up to the limit.
  case text
  case rest
  /// A count.
  case skip
  /// The struct's start.
  case skipPadding(size: Int, isAlignment: Bool)
  case expect([UInt8])
  case separator([UInt8])
  case skipFiller(UInt8)
  /// Gives whether it was there.
  case marker(Marker)
  case expectRest(ClosedRange<Int>)
  /// A start.
  case expectSize(atMost: Int)
  /// The text, and its offset.
  case verifyText(TextPattern)
  /// The stated checksum, its offset, and the bytes that it covers in turn.
  case verifyChecksum(Checksum, IntegerStorage)
  /// Gives the index of an ordered union's case.
  case select(BinarySelector)

  /// A count, and perhaps the earlier offset that it starts from. Each `narrow` gives a limit.
  case narrow
  /// A count.
  case narrowLeaving
  case narrowBefore([UInt8], escape: UInt8?)
  case narrowUpTo([UInt8])
  case narrowTrimming(UInt8)
  /// The block steps over one element.
  case narrowToWholeElements(filler: UInt8?)
  /// A limit.
  case widen

  /// The block yields an element. A second steps over one that the first refuses.
  case list(ListBound, filler: UInt8?)
  /// Any count.
  case numbers(IntegerType, byteCount: Int, ByteOrder)
  /// The block scans all up to the limit.
  case document(TextSyntax)
  /// The block reads the content of all up to the limit.
  case coded(Coding)
}

package enum ListBound: Equatable {
  case limit
  /// The operand counts the elements.
  case count
  case sentinel(UInt8)
  case before(UInt8)
  /// The operand is the width of each packed element.
  case bits
}

/// On JSON.
package enum Scanning: Equatable {
  case bool
  case spelledBool(true: String, false: String)
  /// The words are for one that its kind cannot hold.
  case integer(IntegerKind, allowed: String?)
  case float(bits: Int)
  case string
  case token
  case base64(ClosedRange<Int>)
  case hex(ClosedRange<Int>)
  case byteString(ClosedRange<Int>)
  case dataURI(ClosedRange<Int>)
  case uuid
  case date
  case any
  case object
  case skip
  case expect(JSONValue)
  /// A start.
  case expectSize(atMost: Int)
  /// A token.
  case verifyText(TextPattern)
  /// A token. Gives the index of the case that it names.
  case index(CaseNames)
  /// Gives the index of the case of the value ahead.
  case select(CaseSelection)

  /// The block of each of these yields a value.
  case array(ClosedRange<Int>)
  case map(ClosedRange<Int>, keys: TextPattern?)
  case quoted(allowsSpace: Bool)
  case tagged(UInt64)
  /// What paths call it, if not by its key.
  case onlyMember(label: String?)
  /// The start of the object that has just been read.
  case otherMembers(besides: KeyTable, keys: TextPattern?)
  /// The block reads bytes.
  case embedded(BytesSpelling)
}

/// The first operand is what to write, unless the comment names others.
package enum Writing: Equatable {
  /// A raw integer, in its code.
  case integer(IntegerType, IntegerStorage)
  /// A raw integer and a width.
  case bits(IntegerType, ByteOrder)
  /// A raw integer for each part.
  case bitGroup(byteCount: Int, ByteOrder, [BitGroupPart])
  /// A raw integer, and the offset of the zeros that were left for it. Gives how many bytes a
  /// varint inserted. The group is the bytes that hold it, if it is some bits.
  case patch(IntegerType, IntegerStorage, group: IntegerStorage?)
  case float(bits: Int, ByteOrder)
  case medicalFloat(bits: Int, ByteOrder)
  case uuid(ByteOrder)
  case address(ByteOrder)
  case text
  case bytes
  case constant([UInt8])
  case zeros(Int)
  case separator([UInt8])
  /// A start, and the earlier offset to which all since then goes in place of so many zeros. Gives
  /// how many bytes that inserted.
  case move(replacing: Int)
  /// An offset.
  case removeByte
  /// A size and a start.
  case pad(UInt8)
  /// A start.
  case align(Int, UInt8)
  /// A start, as for the next four.
  case terminate([UInt8], escape: UInt8?)
  case expectNo([UInt8])
  case expectNoFiller(UInt8)
  case expectOther(than: Marker)
  case code(Coding)
  /// A size and a start.
  case expectSize
  /// A start, as for the next three.
  case expectSizeAtMost(Int)
  case expectSurvives(padding: UInt8)
  case expectBinaryCase(Int, BinarySelector)
  case expectJSONCase(Int, CaseSelection)
  /// A string.
  case verifyText(TextPattern)
  /// A string, which must be none of the names.
  case expectUnknown(CaseNames)
  /// The block writes the element in the slot, which may not start with the byte.
  case list(Slot, avoiding: UInt8?)
  /// The block writes JSON.
  case document(TextSyntax)

  case beginObject
  case endObject
  /// Starts a member, and writes its value too if that is constant.
  case member(String, JSONValue?)
  case unknownMembers(besides: KeyTable)
  case jsonConstant(JSONValue)
  case jsonBool
  case jsonInteger
  case jsonFloat(bits: Int)
  case jsonString
  case jsonBase64
  case jsonHex(isUpperCase: Bool)
  case jsonDataURI
  case jsonUUID(isUpperCase: Bool)
  case jsonDate
  case jsonAny
  case jsonObject
  case jsonArray(Slot)
  case jsonMap(Slot, keys: TextPattern?)
  case quoted
  case tagged(UInt64)
  case otherMembers(Slot, besides: KeyTable, keys: TextPattern?)
  /// The block writes bytes.
  case embedded(BytesSpelling)
  case beginElements
  /// Starts an element, and writes its value too if that is constant.
  case element(JSONValue?)
  case endElements
  case itemBytes
  case itemFloat(bits: Int)
}

/// Arithmetic that can fail. While decoding, an offset follows the one operand.
package enum Conversion: Equatable {
  case fromBCD
  /// From a field's raw integer to the length that it states.
  case statedLength(Measure)
  /// The way back.
  case stating(Measure)
  /// From an integer that may be absent or negative.
  case length
  /// From a value to its raw integer.
  case unscale(IntegerType)
}

package struct BitGroupPart: Equatable {
  package let integer: IntegerType
  package let shift: Int
}

/// A JSON struct's keys by index.
package struct KeyTable: Equatable {
  /// Each key with its aliases.
  package let keys: [[String]]

  package init(_ keys: [[String]]) { self.keys = keys }

  package var aliases: [(String, Int)] {
    keys.enumerated().flatMap { index, spellings in spellings.dropFirst().map { ($0, index) } }
  }

  package func build() -> JSONKeys { JSONKeys(keys.map(\.[0]), aliases: aliases) }
}

/// The spellings of each case of an enum or union in JSON.
package struct CaseNames: Equatable, Sendable {
  package let spellings: [[JSONValue]]
  package let isOpen: Bool
  package let ignoresCase: Bool

  package func build() -> JSONNames {
    JSONNames(spellings, open: isOpen, ignoringCase: ignoresCase)
  }
}

/// What tells the case of a JSON union.
package enum CaseSelection: Equatable, Sendable {
  case tagKey(String, also: [String], CaseNames)
  case onlyKey(CaseNames)
  case shapes([JSONSelector.Shape])

  package func build() -> JSONSelector {
    switch self {
    case .tagKey(let key, let others, let names):
      JSONSelector(tagKey: key, also: others, names.build())
    case .onlyKey(let names): JSONSelector(onlyKey: names.build())
    case .shapes(let shapes): JSONSelector(shapes)
    }
  }
}
