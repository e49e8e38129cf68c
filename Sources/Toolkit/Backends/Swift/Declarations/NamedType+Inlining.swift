import WirejigCompiler

extension NamedType {
  /// Whether its view's parser, with all that it calls, is small enough to be inlined always.
  /// That keeps the view in registers, which for a message of a few bytes is most of the cost.
  var hasShortParser: Bool {
    layouts.compactMap { $0 }.allSatisfy { layout in
      var budget = 16
      return layout.fits(&budget)
    }
  }
}

extension Layout {
  fileprivate func fits(_ budget: inout Int) -> Bool {
    switch body {
    case .binaryStruct(let structure): structure.fields.allSatisfy { $0.type.fits(&budget) }
    case .binaryUnion(let union): union.cases.allSatisfy { $0.body.fits(&budget) }
    case .binaryAlias(let type): type.fits(&budget)
    default: true
    }
  }
}

extension BinaryType {
  /// Takes one from the budget for each part, which also ends the walk through a recursive type.
  fileprivate func fits(_ budget: inout Int) -> Bool {
    budget -= 1
    guard budget >= 0 else { return false }
    return switch self {
    case .list(let list): list.element.fits(&budget)
    case .framed(_, let inner): inner.fits(&budget)
    case .named(let reference, _): reference.layout.fits(&budget)
    case .json: false
    default: true
    }
  }
}
