import WirejigCore

/// A type's form on the wire in one version.
package final class Layout: @unchecked Sendable {
  package enum Body: Sendable {
    case enumeration(Enumeration)
    case binaryStruct(BinaryStruct)
    case binaryUnion(BinaryUnion)
    case binaryAlias(BinaryType)
    case jsonStruct(JSONStruct)
    case jsonUnion(JSONUnion)
    case jsonAlias(JSONType)
  }

  package let body: Body
  /// Its values in this version alone.
  package let shape: Shape
  package let parameters: [Parameter]
  package let sizeLimit: Int?
  /// Its size, where it stands in binary.
  package let extent: Extent
  /// How a whole message of a JSON type is spelled. The checker sets that of protobuf last.
  package internal(set) var syntax: TextSyntax
  /// An alias's unit.
  package let unit: String?
  /// How many things in it carry something to the next element of a list around it.
  package let carriers: Int
  let textuality: Textuality
  private let positions: [String: Int]

  init(
    _ body: Body, shape: Shape, parameters: [Parameter] = [], sizeLimit: Int? = nil,
    extent: Extent = .rest(atLeast: 1), syntax: TextSyntax = .json, unit: String? = nil
  ) {
    self.body = body
    self.shape = shape
    self.parameters = parameters
    self.sizeLimit = sizeLimit
    self.extent = extent
    self.syntax = syntax
    self.unit = unit
    positions = shape.positions
    switch body {
    case .binaryStruct(let structure):
      let own = structure.fields.contains { $0.type.isScalar && $0.type.carriers > 0 }
      carriers = structure.fields.filter { !$0.type.isScalar }.reduce(own ? 1 : 0) {
        $0 + $1.type.carriers
      }
      textuality = Textuality(structure.fields.map(\.textuality))
    case .binaryUnion(let union):
      carriers = union.cases.reduce(0) { $0 + $1.body.carriers }
      textuality = Textuality([union.textuality] + union.cases.map(\.body.textuality))
    case .binaryAlias(let type): (carriers, textuality) = (type.carriers, type.textuality)
    case .enumeration, .jsonStruct, .jsonUnion, .jsonAlias: (carriers, textuality) = (0, .possible)
    }
  }

  /// Where a field or case stands in ``shape``. A case has the same index in ``body``.
  package func index(of name: String) -> Int? { positions[name] }

  package func valueField(named name: String?) -> ValueField? {
    guard case .structure(let fields, _) = shape else { return nil }
    return name.flatMap(index).map { fields[$0] }
  }

  package func valueCase(named name: String?) -> ValueCase? {
    shape.cases.isEmpty ? nil : name.flatMap(index).map { shape.cases[$0] }
  }

  package var enumeration: Enumeration? {
    if case .enumeration(let enumeration) = body { enumeration } else { nil }
  }
}

/// A value that a binary type is given from outside.
package struct Parameter: Equatable, Sendable {
  package let name: String
  package let type: ValueType
  package let defaultValue: JSONValue?
}

package struct Enumeration: Sendable {
  package struct Case: Sendable {
    package let name: String
    /// A number, or one or more strings of which the first is written.
    package let spellings: [JSONValue]
    package let raw: WideInteger
    package let notes: Notes
    package let place: SpecPlace
  }

  /// Nil for an enum of strings.
  package let integer: IntegerKind?
  package let byteOrder: ByteOrder?
  package let cases: [Case]
  package let isOpen: Bool
  /// An unknown value is no cause for a warning.
  package let isQuiet: Bool
  package let ignoresCase: Bool
  /// The numbers of all cases.
  package let raws: IntegerSet
  private let index: SetIndex

  init(
    integer: IntegerKind?, byteOrder: ByteOrder?, cases: [Case], isOpen: Bool, isQuiet: Bool,
    ignoresCase: Bool
  ) {
    (self.integer, self.byteOrder, self.cases) = (integer, byteOrder, cases)
    (self.isOpen, self.isQuiet, self.ignoresCase) = (isOpen, isQuiet, ignoresCase)
    let numbers = integer == nil ? [] : cases.map { IntegerSet($0.raw) }
    (raws, index) = (IntegerSet(numbers.flatMap(\.ranges)), SetIndex(numbers))
  }

  package var names: CaseNames {
    CaseNames(spellings: cases.map(\.spellings), isOpen: isOpen, ignoresCase: ignoresCase)
  }

  package func member(numbered raw: WideInteger) -> Case? { index.owner(of: raw).map { cases[$0] } }

  /// The cases as an error lists them: `0 (idle) or 1 (running)`.
  package var expectation: String { Wording.choices(cases) { "\($0.raw) (\($0.name))" } }
}

extension Wording {
  /// Lists what is allowed, unless that would be too long to read.
  static func choices<Item>(_ items: [Item], _ spell: (Item) -> String) -> String {
    items.count > 12 ? "one of \(items.count) known values" : list(items.map(spell))
  }
}
