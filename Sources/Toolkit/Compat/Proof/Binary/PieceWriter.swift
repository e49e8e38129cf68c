import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Turns a binary type into the pieces of all that it may write.
final class PieceWriter {
  /// Where in the value a part is written, and under which condition.
  struct Context {
    var origin: Origin
    var when = Formula.always
    var scope: Translator
    /// The tag of the union here, if an earlier field holds it, or of the union whose case this is.
    var tag: Variable?
    var pad: UInt8?

    var route: PartPath { origin.route }

    func entering(_ step: Step, unit: String?, _ place: SpecPlace) -> Self {
      Context(
        origin: Origin(route: route + [step], unit: unit, place: place), when: when, scope: scope)
    }
  }

  let prover: Prover
  let division: Division
  let valueSources = ValueSources()
  /// The piece that each choice's size variable belongs to.
  private(set) var choices: [Variable: WirePiece] = [:]

  /// The length that each size or count field states, by its variable.
  var measures: [Variable: (Linear, Measure)] = [:]

  private(set) var orderedCases:
    [(when: Formula, start: Linear, end: Linear, earlierSigns: [BinarySelector.Sign])] = []

  /// By route: each computed value, and each size, count or flag that no value holds.
  var namedCells: [PartPath: Cell] = [:]
  /// The integers that go by the last element, until the reader has met them.
  var unreadCarriers: Set<Variable> = []

  /// A condition that looks into a type inside itself has that written too, and so on.
  private var nestedLevels = 0
  private static let mostNestedLevels = 4

  init(_ prover: Prover, _ division: Division) { (self.prover, self.division) = (prover, division) }

  func variable(_ aspect: Variable.Aspect, _ context: Context, in domain: IntegerSet = .bool)
    -> Variable
  {
    prover.root.fresh(aspect, of: context.route, in: domain)
  }

  /// - Returns: A list's count, for a field that states it.
  @discardableResult
  func write(_ type: BinaryType, _ context: Context, to branch: inout Branch) -> Linear? {
    guard prover.step(weight: 5) else { return nil }
    func add(_ kind: WirePiece.Kind, size: Linear, _ source: Entry.Source) {
      branch.add(kind, size: size, origin: context.origin)
      valueSources.add(source, at: context.route, when: context.when)
    }
    switch type {
    case .scalar(let scalar, let storage):
      write(cell(for: scalar, storage, context), storage, context, to: &branch)
    case .float(let float, _):
      let rank = variable(.value, context, in: FloatRank.allowed(by: float, hasSpecials: true))
      add(.atom(type, rank), size: Linear(type.extent.minimum), .float(rank))
    case .medicalFloat, .uuid, .address:
      add(.atom(type, prover.root), size: Linear(type.extent.minimum), .present)
    case .text(let text):
      let run = Entry.Run(
        length: variable(.length, context, in: IntegerSet(length: text.length)), text: text)
      add(.text(run, pad: context.pad), size: Linear(run.length), .run(run))
    case .bytes(let length):
      let run = Entry.Run(length: variable(.length, context, in: IntegerSet(length: length)))
      add(.bytes(run), size: Linear(run.length), .run(run))
    case .json(let type, let syntax):
      let document = WrittenJSON(type, at: context.route, in: prover.root)
      let most = syntax == .json ? type.largestSize : Linear.endless
      let size = variable(
        .size, context, in: IntegerSet(BinaryType.json(type, syntax).extent.minimum...max(1, most)))
      branch.add(
        .document(document, syntax, pad: context.pad), size: Linear(size), origin: context.origin)
      valueSources.add(document, as: type, at: context.route, when: context.when)
    case .list(let list): return write(list, context, to: &branch)
    case .framed(.nested(let extent, _), .named(let reference, let arguments)):
      let given = context.scope.entries(for: arguments, reference.layout.parameters)
      deferWriting(reference.layout, extent, given, context, isNested: true, to: &branch).nesting =
        (given, context.tag)
    case .framed(let framing, let inner): return write(inner, in: framing, context, to: &branch)
    case .named(let reference, let arguments):
      let layout = reference.layout
      guard context.tag == nil, !context.route.isEmpty, type.carriers == 0,
        division.standsApart(layout)
      else {
        return write(
          layout, context.scope.entries(for: arguments, layout.parameters), context, to: &branch)
      }
      deferWriting(layout, layout.extent, [:], context, to: &branch)
    }
    return nil
  }

  private func write(
    _ layout: Layout, _ parameters: [String: [Entry]], _ context: Context, to branch: inout Branch
  )
    -> Linear?
  {
    var (inner, count) = (context, Linear?.none)
    let start = branch.end
    inner.scope = valueSources.scope(at: context.route, parameters: parameters, root: prover.root)
    inner.origin.unit = layout.unit ?? inner.origin.unit
    switch layout.body {
    case .binaryStruct: write(structure: layout, inner, to: &branch)
    case .binaryUnion(let union): write(union, inner, to: &branch)
    case .binaryAlias(let type): count = write(type, inner, to: &branch)
    default: break
    }
    if let limit = layout.sizeLimit { branch.limit(branch.end - start, to: IntegerSet(0...limit)) }
    return count
  }

  @discardableResult
  private func deferWriting(
    _ layout: Layout, _ extent: Extent, _ parameters: [String: [Entry]], _ context: Context,
    isNested: Bool = false, to branch: inout Branch
  ) -> Branches {
    let (origin, when, start) = (context.origin, context.when, branch.end)
    let branches = Branches(deferring: layout) { [unowned self] in
      var own = Branch(end: start)
      let level = nestedLevels
      defer { nestedLevels = level }
      if isNested { nestedLevels += 1 }
      guard nestedLevels <= Self.mostNestedLevels else {
        own.add(.unknown, size: size(extent, context))
        return own
      }
      let scope = Translator(lookUp: { _ in [] }, root: prover.root)
      _ = write(
        layout, parameters, Context(origin: origin, when: when, scope: scope, tag: context.tag),
        to: &own)
      return own
    }
    let most = extent.isFixed ? extent.minimum : Linear.endless
    let whole = prover.root.fresh(.other("choice"), of: [], in: IntegerSet(extent.minimum...most))
    choices[whole] = branch.add(.choice(branches), size: Linear(whole), origin: origin)
    valueSources.add(branches, at: origin.route)
    return branches
  }

  func cell(for scalar: Scalar, _ storage: IntegerStorage, _ context: Context) -> Cell {
    let cell = Cell(
      variable(.value, context, in: scalar.written), scalar.integer, storage, origin: context.origin
    )
    cell.role = .value(scalar)
    valueSources.add(.integer(cell.variable, scalar), at: context.route, when: context.when)
    return cell
  }

  /// A cell that is no part of the value.
  func cell(
    derived integer: IntegerType, _ storage: IntegerStorage, _ context: Context,
    in domain: IntegerSet? = nil
  ) -> Cell {
    Cell(variable(.other("derived"), context, in: domain ?? integer.allowed), integer, storage)
  }

  /// The size of a piece of which nothing more is known.
  func size(_ extent: Extent, _ context: Context) -> Linear {
    extent.isFixed
      ? Linear(extent.minimum)
      : Linear(variable(.other("size"), context, in: IntegerSet(length: extent.minimum...Int.max)))
  }

  /// - Parameter head: What stood for it in its bit group.
  func write(
    _ cell: Cell, _ storage: IntegerStorage, head: Cell? = nil, _ context: Context,
    to branch: inout Branch
  ) {
    switch storage {
    case .bytes(_, let order): branch.add((0..<cell.width).map { .of(cell, $0) }, order)
    case .varint(let format):
      let size = cell.variable.aspect(.size, in: IntegerSet(1...format.mostBytes))
      branch.add(.varint(cell, format), size: Linear(size), origin: cell.origin)
    case .bits: break
    case .packed, .digits, .longForm, .delta, .sticky:
      if storage.cell != nil { unreadCarriers.insert(cell.variable) }
      let inputs = storage.paths.map { context.scope.lookUp($0.names) }
      branch.add(
        .number(cell, storage, inputs: inputs, head: head), size: size(storage.extent, context),
        origin: cell.origin)
    }
  }

  /// Adds a piece that stands for any one of some branches.
  func choose(among options: [Branch], _ context: Context, to branch: inout Branch) {
    let options = options.filter { $0.when != .never }
    let sizes = options.map { ($0.end - branch.end).bounds(Facts()) }
    let (least, most) = (sizes.map(\.lowerBound).min() ?? 0, sizes.map(\.upperBound).max() ?? 0)
    let size = variable(.other("choice"), context, in: IntegerSet(lengths: least...most))
    choices[size] = branch.add(
      .choice(Branches(options)), size: Linear(size), origin: context.origin)
  }

  private func write(_ union: BinaryUnion, _ context: Context, to branch: inout Branch) {
    let tag = context.tag ?? variable(.choice, context, in: union.writtenTags)
    if case .tag(let prefix) = union.selection, context.tag == nil {
      write(
        Cell(tag, prefix.integer, prefix.storage, origin: context.origin), prefix.storage, context,
        to: &branch)
    }
    let options = union.cases.indices.filter { union.cases[$0].name != Shape.unknownKey }.map {
      index in
      let item = union.cases[index]
      var option = Branch(when: .member(tag, union.tags(at: index)), end: branch.end)
      var inner = context.entering(
        .choice(item.name), unit: item.notes.unit ?? context.origin.unit, item.place)
      (inner.when, inner.tag) = (context.when && option.when, item.body.isCaseStruct ? tag : nil)
      valueSources.add(
        .constant(JSONValue(case: item.name, [:])), at: context.route, when: inner.when)
      write(item.body, inner, to: &option)
      if case .ordered(let selector) = union.selection {
        orderedCases.append((inner.when, branch.end, option.end, Array(selector.signs[..<index])))
        for case .size(let size) in selector.signs[..<index] {
          option.facts += [(option.end - branch.end).isMember(of: IntegerSet(WideInteger(size)))]
            .compactMap { $0.map(!) }
        }
      }
      return option
    }
    choose(among: options, context, to: &branch)
  }
}

extension BinaryUnion {
  /// An ordered union has none, so its cases go by their index.
  func tags(at index: Int) -> IntegerSet {
    cases[index].tags.isEmpty ? IntegerSet(WideInteger(index)) : cases[index].tags
  }

  var writtenTags: IntegerSet {
    IntegerSet(
      cases.indices.filter { cases[$0].name != Shape.unknownKey }.flatMap { tags(at: $0).ranges })
  }
}

extension Varint {
  var mostBytes: Int { (bits + 6) / 7 }
}

extension Branch {
  @discardableResult
  mutating func add(_ kind: WirePiece.Kind, size: Linear, origin: Origin? = nil) -> WirePiece {
    let piece = WirePiece(kind, start: end, size: size, origin: origin)
    if size != 0 || origin != nil || piece.isNumber { pieces.append(piece) }
    end = end + size
    return piece
  }

  /// Adds the bytes of an integer whose bits are given from the lowest.
  mutating func add(_ bits: [Bit], _ order: ByteOrder) {
    let bytes = stride(from: 0, to: bits.count, by: 8).map { Array(bits[$0..<$0 + 8]) }
    for byte in order == .little ? bytes : bytes.reversed() { add(.byte(byte), size: 1) }
  }

  mutating func add(constant bytes: [UInt8]) {
    for byte in bytes { add(Bit.bits(of: UInt64(byte), count: 8), .little) }
  }

  /// Notes that an encoder refuses a value unless a size or count lies in a set.
  mutating func limit(_ length: Linear, to set: IntegerSet) {
    if let exact = length.isMember(of: set) { return facts.append(exact) }
    guard let most = set.bounds?.upperBound.clamped, most < Linear.endless else { return }
    slacks.append(Linear(most) - length)
    for variable in length.variables where length.terms.values.allSatisfy({ $0 > 0 }) {
      let own = Linear(variable) * length.terms[variable, default: 0]
      guard let room = Int(exactly: Double(most) - (length - own).bounds(Facts()).lowerBound),
        room < Linear.endless
      else { continue }
      facts += [own.isMember(of: IntegerSet(through: WideInteger(room)))].compactMap { $0 }
    }
  }
}

extension Bit {
  static func bits(of word: UInt64, count: Int) -> [Bit] {
    (0..<count).map { .fixed(word >> $0 & 1 == 1) }
  }
}
