extension Layout {
  /// For each field of a struct, the integer that it or its elements have in each branch; nil where it is none.
  package var integerForms: [String: [IntegerType?]] {
    let forms: [(String, IntegerType?)] =
      switch body {
      case .binaryStruct(let structure):
        structure.fields.filter(\.isValue).map { ($0.name, $0.type.scaledInteger) }
      case .jsonStruct(let structure): structure.allFields.map { ($0.name, $0.type.scaledInteger) }
      default: []
      }
    return Dictionary(forms.map { ($0, [$1]) }, uniquingKeysWith: +)
  }
}

extension BinaryType {
  /// The integer of a scalar, or of a list of scalars.
  fileprivate var scaledInteger: IntegerType? {
    var leaf = unframed
    if case .list(let list) = leaf { leaf = list.element.unframed }
    return if case .scalar(.integer(let integer), _) = leaf { integer } else { nil }
  }
}

extension JSONType {
  fileprivate var scaledInteger: IntegerType? {
    switch self {
    case .scalar(.integer(let integer)), .list(.scalar(.integer(let integer)), _): integer
    case .quoted(let inner), .tagged(let inner, _), .nullable(let inner): inner.scaledInteger
    default: nil
    }
  }
}
