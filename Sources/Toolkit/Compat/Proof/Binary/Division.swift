import WirejigCompiler

/// Many fields in a row that both sides have in the same order, and that each tell their own end.
///
/// The proof takes them one by one, so that the offset of none is a sum over all before it.
struct FieldRun {
  /// Among each side's steps.
  let written: Range<Int>
  let read: Range<Int>
  let reader: Layout
}

/// Says which parts of a large message are proved apart from the rest.
final class Division {
  private static let shortestRun = 8
  private static let leastWeight = 64

  private unowned let prover: Prover
  private let message: (writer: ValueType, reader: ValueType)
  private var weights: [ObjectIdentifier: Int] = [:]
  private var runs: [LayoutPair: [FieldRun]] = [:]

  init(_ prover: Prover, writer: ValueType, reader: ValueType) {
    (self.prover, message) = (prover, (writer, reader))
  }

  /// How many fields it has, with those of the types inside it.
  func weight(of layout: Layout) -> Int {
    if let known = weights[ObjectIdentifier(layout)] { return known }
    // A type inside itself adds nothing more.
    weights[ObjectIdentifier(layout)] = 0
    var parts =
      layout.binaryStruct?.fields.map(\.type) ?? layout.binaryUnion?.cases.map(\.body) ?? []
    if case .binaryAlias(let type) = layout.body { parts = [type] }
    let weight = parts.reduce(0) { sum, part in
      min(
        Linear.endless,
        sum + 1 + (part.valueType.innermostReference.map { self.weight(of: $0.layout) } ?? 0))
    }
    weights[ObjectIdentifier(layout)] = weight
    return weight
  }

  /// Whether a type is large enough to be proved once for all the places where it stands.
  func standsApart(_ layout: Layout) -> Bool {
    prover.mayDivide && layout.parameters.isEmpty
      && (layout.binaryStruct != nil || layout.binaryUnion != nil)
      && weight(of: layout) >= Self.leastWeight
  }

  /// The runs of the writer's struct at a route, with what the reader has there.
  func runs(of writer: Layout, at route: PartPath) -> [FieldRun] {
    guard writer.binaryStruct?.fields.count ?? 0 >= Self.shortestRun else { return [] }
    var (own, other): (ValueType?, ValueType?) = message
    for step in route {
      let (left, right) = (own?.layout, other?.layout)
      let names = prover.pairings[left, right].readerNames
      switch step {
      case .field(let name):
        (own, other) = (
          left?.valueField(named: name)?.type, right?.valueField(named: names[name])?.type
        )
      case .choice(let name):
        (own, other) = (
          left?.valueCase(named: name)?.payload, right?.valueCase(named: names[name])?.payload
        )
      case .element: (own, other) = (own?.element, other?.element)
      }
    }
    return other?.layout.map { runs(writer, $0) } ?? []
  }

  func runs(_ writer: Layout, _ reader: Layout) -> [FieldRun] {
    guard prover.mayDivide, let own = writer.binaryStruct, let other = reader.binaryStruct,
      own.fields.count >= Self.shortestRun
    else { return [] }
    if let known = runs[LayoutPair(writer, reader)] { return known }
    let pairing = prover.pairings[writer, reader]
    let written = own.units { pairing.readerNames[$0] }
    let read = other.units { pairing.writerNames[$0] == nil ? nil : $0 }
    let positions = Dictionary(grouping: read.indices) { read[$0].form }
    var (found, start, next) = ([FieldRun](), 0, 0)
    while start < written.count {
      guard let partner = positions[written[start].form]?.first(where: { $0 >= next }) else {
        start += 1
        continue
      }
      let count =
        1
        + zip(written[(start + 1)...], read[(partner + 1)...]).prefix {
          $0.form == $1.form && $0.followsOn && $1.followsOn
        }.count
      // The first stays in view for whatever looks ahead. The last shows where optional ones end.
      if count >= Self.shortestRun {
        found.append(
          FieldRun(
            written: written[start + 1].step..<written[start + count - 2].step + 1,
            read: read[partner + 1].step..<read[partner + count - 2].step + 1, reader: reader))
        next = partner + count
      }
      start += count
    }
    runs[LayoutPair(writer, reader)] = found
    return found
  }
}

/// A field or bit group that can be part of a run.
private struct Unit {
  struct Form: Hashable {
    /// The reader's for each value, or else its size.
    var names: [String]
    var isOptional: Bool
  }

  let step: Int
  let form: Form
  /// Whether it comes right after another of its kind, at an offset that nothing counts from.
  let followsOn: Bool
}

extension BinaryStruct {
  /// - Parameter sharedName: Nil for a field that the other side lacks.
  fileprivate func units(sharedName: (String) -> String?) -> [Unit] {
    var bounds: Set<Int> = []
    for field in fields {
      bounds.formUnion(field.spans.flatMap { [$0.lowerBound, $0.upperBound] })
    }
    var units: [Unit] = []
    for (index, step) in steps.enumerated() {
      let members: [BinaryField] =
        switch step {
        case .field(let field): [field]
        case .bits(let group): group.fields
        default: []
        }
      guard let first = members.first, members.allSatisfy(\.standsAlone) else { continue }
      let names = members.map { field in
        (field.isValue ? sharedName(field.name) : nil)
          ?? "\(field.isValue) \(field.type.extent.minimum) \(field.integer.kind.bits)"
      }
      let followsOn =
        units.last?.step == index - 2 && units.last?.form.isOptional == first.isOptional
      units.append(
        Unit(
          step: index, form: .init(names: names, isOptional: first.isOptional),
          followsOn: followsOn && !bounds.contains(first.mark)))
    }
    return units
  }
}

extension BinaryField {
  fileprivate var standsAlone: Bool {
    switch role {
    case .value:
      !type.extent.runsToEnd && (!isOptional || condition == nil) && !type.isPackedOrCarried
    case .flag, .reserved: !isOptional && hasBytes && !type.isPackedOrCarried
    case .caseTag, .computed, .part, .constant, .constantBytes, .size, .count, .checksum, .echo,
      .tag, .padding:
      false
    }
  }
}

extension BinaryType {
  /// Whether it goes by where the last field ended inside a byte, or by what that left.
  fileprivate var isPackedOrCarried: Bool {
    if case .scalar(_, let storage) = self, case .packed = storage.innermost { return true }
    return carriers > 0
  }
}
