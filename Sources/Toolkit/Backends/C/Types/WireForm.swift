import WirejigCompiler
import WirejigCore

/// What one version or branch says of a value that bears on how C holds it.
indirect enum WireForm {
  case leaf(IntegerType?)
  /// A map too. Only a list that is stated to end has a most.
  case list(WireForm, most: Int?)

  init(_ type: BinaryType, in structure: BinaryStruct? = nil) {
    switch type.unframed {
    case .scalar(.integer(let integer), _): self = .leaf(integer)
    case .list(let list):
      // In an array, an element that is left out might take the place of the last good one.
      self = .list(
        Self(list.element),
        most: list.tolerance == .lenient ? nil : list.mostElements(in: structure))
    case .json(let inner, _): self.init(inner)
    default: self = .leaf(nil)
    }
  }

  init(_ type: JSONType) {
    switch type {
    case .scalar(.integer(let integer)): self = .leaf(integer)
    case .list(let element, let length): self = .list(Self(element), most: length.most)
    case .map(let value, let length, _): self = .list(Self(value), most: length.most)
    case .nullable(let inner), .quoted(let inner), .tagged(let inner, _): self.init(inner)
    default: self = .leaf(nil)
    }
  }

  var element: Self { if case .list(let element, _) = self { element } else { self } }
  var most: Int? { if case .list(_, let most) = self { most } else { nil } }
  var integer: IntegerType? { if case .leaf(let integer) = self { integer } else { nil } }
}

extension Layout {
  /// Those of each field or case. That of an alias goes by no name.
  var wireForms: [(name: String, form: WireForm)] {
    switch body {
    case .binaryStruct(let structure):
      structure.fields.filter(\.isValue).map { ($0.name, WireForm($0.type, in: structure)) }
    case .binaryUnion(let union): union.cases.map { ($0.name, WireForm($0.body)) }
    case .binaryAlias(let type): [("", WireForm(type))]
    case .jsonStruct(let structure): structure.allFields.map { ($0.name, WireForm($0.type)) }
    case .jsonUnion(let union): union.cases.map { ($0.name, WireForm($0.body)) }
    case .jsonAlias(let type): [("", WireForm(type))]
    case .enumeration: []
    }
  }
}

extension ClosedRange<Int> {
  /// Nil if it has no end to speak of.
  var most: Int? { upperBound < Extent.largest ? upperBound : nil }
}

extension BinaryList {
  func mostElements(in structure: BinaryStruct?) -> Int? {
    var stated: Int?
    switch end {
    case .counted(let count): stated = count.most(in: structure)
    case .prefixed(let prefix): stated = prefix.measure.most(statedBy: prefix.integer)
    case .field(let id):
      if let field = structure?.fields[id], case .count(_, let measure) = field.role {
        stated = measure.most(statedBy: field.integer)
      }
    case .limit, .sentinel, .before: break
    }
    return [stated, length.most].compactMap { $0 }.min()
  }
}

extension Operand {
  /// The most that a size or count can come to.
  func most(in structure: BinaryStruct?) -> Int? {
    guard case .field(let path) = self, case .integer(let range) = path.type else {
      return constant
    }
    let twins = path.names.count == 1 ? structure?.fields(named: path.root) ?? [] : []
    let isPlain = !twins.isEmpty && twins.allSatisfy { $0.type.isScalar && $0.integer.scale == nil }
    let most =
      isPlain ? twins.compactMap(\.integer.allowed.bounds?.upperBound).max() : range.upperBound
    return most?.exactly(Int.self).flatMap { (0...max(0, $0)).most }
  }
}

extension Measure {
  /// From a length to the integer that states it.
  var map: LinearMap {
    let whole = Rational(WideInteger(divisor))
    return LinearMap(
      factor: Rational(WideInteger(multiplier)) / whole,
      offset: Rational(WideInteger(addend)) / whole)
  }

  func most(statedBy integer: IntegerType) -> Int? {
    let ends = integer.allowed.bounds.map { [$0.lowerBound, $0.upperBound] } ?? []
    let most = ends.map { map.invert(Rational($0)).floor }.max()
    return most?.integer?.exactly(Int.self).flatMap { (0...max(0, $0)).most }
  }
}
