import WirejigCompiler

extension ValueType {
  /// Without null, and with aliases looked through.
  var resolved: ValueType {
    if case .alias(let inner)? = withoutNull.reference?.layout.shape {
      inner.resolved
    } else {
      withoutNull
    }
  }

  /// The unit that an alias gives it.
  var aliasUnit: String? {
    guard let layout = withoutNull.reference?.layout, case .alias(let inner) = layout.shape else {
      return nil
    }
    return inner.aliasUnit ?? layout.unit
  }

  /// Nil unless it is a struct, a union or an enum.
  var layout: Layout? { resolved.reference?.layout }

  /// Nil unless it is a struct.
  var fields: [ValueField]? {
    if case .structure(let fields, _)? = resolved.reference?.layout.shape { fields } else { nil }
  }

  /// Nil unless it is a union or an enum.
  var cases: [ValueCase]? {
    resolved.reference.map(\.layout.shape.cases).flatMap { $0.isEmpty ? nil : $0 }
  }

  var isUnion: Bool { cases?.first?.payload != nil }

  /// What a list or a map holds.
  var element: ValueType? {
    switch resolved {
    case .list(let element), .map(let element): element
    default: nil
    }
  }
}
