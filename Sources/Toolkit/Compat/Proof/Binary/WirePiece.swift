import WirejigCompiler
import WirejigCore

/// One piece of what a binary writer writes. Structs leave no trace: only bytes and choices do.
final class WirePiece {
  enum Kind {
    /// Eight bits, the lowest first.
    case byte([Bit])
    /// Reserved bytes or padding. `alignment` is set if their number fills up to a multiple.
    case fill(UInt8, alignment: (size: Int, since: Linear)? = nil)
    case varint(Cell, Varint)
    /// An integer in any other storage. In a bit group, `head` is what stood among the bits.
    case number(Cell, IntegerStorage, inputs: [[Entry]], head: Cell?)
    /// Something whose bytes only a reader with the same framing can make out. Some framings add
    /// only bytes of their own before their content, and enclose nothing.
    case enclosed(Framing, Branch?)
    /// A float, a UUID or an address, with a float's rank.
    case atom(BinaryType, Variable)
    /// With the byte that pads it, if a reader must trim that.
    case text(Entry.Run, pad: UInt8?)
    case bytes(Entry.Run)
    case document(WrittenJSON, TextSyntax, pad: UInt8?)
    case list(WrittenList)
    /// Exactly one of them is written. Its size is a variable of its own.
    case choice(Branches)
    /// The fields of a ``FieldRun`` with this reader, each written apart.
    case fields([Branch], reader: Layout)
    /// Bytes of which nothing is known.
    case unknown
  }

  let kind: Kind
  let start: Linear
  let size: Linear
  /// The value that it holds or is part of.
  let origin: Origin?
  /// If it starts a terminator: all of that, and where the content began that cannot contain it.
  var terminator: (bytes: [UInt8], since: Linear)?

  init(_ kind: Kind, start: Linear, size: Linear, origin: Origin? = nil) {
    (self.kind, self.start, self.size, self.origin) = (kind, start, size, origin)
  }

  var isNumber: Bool { if case .number = kind { true } else { false } }

  /// The values that have a share in it.
  var origins: [Origin] {
    switch kind {
    case .byte(let bits): bits.compactMap { $0.cell?.origin }
    case .choice(let branches) where branches.deferred == nil:
      branches.all.flatMap(\.pieces).flatMap(\.origins)
    case .enclosed(_, let content): content?.pieces.flatMap(\.origins) ?? []
    case .fields(let parts, _): parts.flatMap(\.pieces).flatMap(\.origins)
    default: origin.map { [$0] } ?? []
    }
  }
}

/// The field or case that a piece comes from.
struct Origin {
  var route: PartPath
  var unit: String?
  var place: SpecPlace
}

enum Bit {
  case fixed(Bool)
  /// The bit of a cell with this index, from the lowest.
  case of(Cell, Int)

  var cell: Cell? { if case .of(let cell, _) = self { cell } else { nil } }
}

/// An integer that the writer chooses or derives.
final class Cell {
  enum Role {
    case value(Scalar)
    /// A flag, a tag, a constant, a size or a count.
    case plain
    case checksum(Checksum, [Cover])
    /// It repeats the raw integer at a route.
    case echo(PartPath, factor: Int64, addend: Int64)
  }

  enum Cover {
    case span(from: Linear, to: Linear)
    case bytes([UInt8])
    case salt(BinaryUnion, tag: Variable)
  }

  let variable: Variable
  let integer: IntegerType
  /// The bits that it takes.
  let width: Int
  /// Nil if it is no part of the value.
  var origin: Origin?
  /// A checksum learns its role once what it covers is known.
  var role = Role.plain

  init(
    _ variable: Variable, _ integer: IntegerType, _ storage: IntegerStorage, origin: Origin? = nil
  ) {
    (self.variable, self.integer, self.origin) = (variable, integer, origin)
    width = if case .bytes(let count, _) = storage { 8 * count } else { integer.kind.bits }
  }

  var scalar: Scalar? { if case .value(let scalar) = role { scalar } else { nil } }
}

/// Some pieces in a row, and what holds wherever they are written.
struct Branch {
  var when = Formula.always
  var pieces: [WirePiece] = []
  var end: Linear
  var facts: [Formula] = []
  /// Each is zero.
  var equations: [Linear] = []
  /// None is negative.
  var slacks: [Linear] = []

  var start: Linear { pieces.first?.start ?? end }
}

/// What a choice chooses from.
final class Branches {
  /// Set if there is just one: a large type, which is written only once something looks inside.
  let deferred: Layout?
  /// Set for a type inside itself: what it is given for its parameters, by their names, and as its tag.
  var nesting: (arguments: [String: [Entry]], tag: Variable?)?
  private var write: (() -> Branch)?
  private var written: [Branch] = []
  private lazy var index = CaseIndex(all.map(\.when))

  init(_ branches: [Branch]) { (deferred, written) = (nil, branches) }

  init(deferring layout: Layout, _ write: @escaping () -> Branch) {
    (deferred, self.write) = (layout, write)
  }

  var all: [Branch] {
    if let write {
      // The type's own conditions look inside it while it is written.
      self.write = nil
      written = [write()]
    }
    return written
  }

  func candidates(_ facts: Facts) -> [Branch] { index.candidates(facts).map { all[$0] } }
}

struct WrittenList {
  var run: Entry.Run
  var count: Linear
  /// One element, and then whatever follows it.
  var element: Branch
  var elementEnd: Linear
  /// A byte with which no element starts.
  var avoided: UInt8?
  /// A reader who goes by the end of its bytes could miscount the elements.
  var needsItsCount = false
  var isContinued = false
}
