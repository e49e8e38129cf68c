import WirejigCore

package struct JSONUnion: Sendable {
  package enum Selection: Sendable {
    case tagKey(String, ignoresCase: Bool)
    /// The case is the only key of an object, and its body stands under that key.
    case onlyKey(ignoresCase: Bool)
    /// The first case whose JSON type and keys fit.
    case shape
  }

  package struct Case: Sendable {
    /// ``Shape/unknownKey`` for the case that an `@open` union adds, whose body is the whole value.
    package let name: String
    /// Its tag or key, then other spellings of it. Empty where shapes select.
    package let spellings: [JSONValue]
    package let shape: JSONSelector.Shape
    package let body: JSONType
    /// Some of its values would be read as another case, so an encoder must check.
    package let mayBeMisread: Bool
    package let notes: Notes
    package let place: SpecPlace
    /// What paths call it in place of a key that is a number.
    package var label: String?
    package var protobuf: ProtobufField?
  }

  package let selection: Selection
  package let cases: [Case]
  /// Further spellings of the tag's key, which are only read.
  package var otherTagKeys: [String] = []

  package var caseSelection: CaseSelection {
    let spellings = cases.map(\.spellings).filter { !$0.isEmpty }
    let names = CaseNames(
      spellings: spellings, isOpen: spellings.count < cases.count, ignoresCase: ignoresCase)
    return switch selection {
    case .tagKey(let key, _): .tagKey(key, also: otherTagKeys, names)
    case .onlyKey: .onlyKey(names)
    case .shape: .shapes(cases.map(\.shape))
    }
  }

  package var ignoresCase: Bool {
    switch selection {
    case .tagKey(_, let ignoresCase), .onlyKey(let ignoresCase): ignoresCase
    case .shape: false
    }
  }

  /// The key that a case's body stands under, if it is not the whole value.
  package func wrappingKey(of unionCase: Case) -> String? {
    if case .onlyKey = selection, case .string(let key)? = unionCase.spellings.first {
      key
    } else {
      nil
    }
  }
}
