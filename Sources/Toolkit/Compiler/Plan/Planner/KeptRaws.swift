/// The raw integers that later fields of a struct go by.
struct KeptRaws {
  private let wanted: Set<Int>
  private var kept: [Int: Expression] = [:]

  init(_ structure: BinaryStruct) {
    wanted = Set(
      structure.fields.flatMap { field -> [Int] in
        if case .echo(let id, _, _) = field.role { return [id] }
        guard case .checksum(let covered, _) = field.role else { return [] }
        return covered.compactMap {
          if case .salt(let id) = $0 { structure.fields[id].tagField } else { nil }
        }
      })
  }

  /// - Returns: The same integer, which is now safe to use twice.
  @discardableResult
  mutating func keep(_ raw: Expression, of field: BinaryField, _ planner: Planner) -> Expression {
    guard wanted.contains(field.id) else { return raw }
    let raw = planner.bind(raw, as: "raw \(field.name)")
    kept[field.id] = raw
    guard field.condition != nil else { return raw }
    let home = planner.slot("kept \(field.name)", raw.sort.optional())
    planner.set(home, raw)
    kept[field.id] = Expression(home).orElse(Expression(.integer(0), [], raw.sort))
    return raw
  }

  /// What a field that repeats another must hold, as an integer that fits it.
  func echo(_ id: Int, factor: Int64, addend: Int64) -> Expression {
    let source = kept[id] ?? .int64(0)
    guard factor != 1 || addend != 0 else { return source }
    return Expression.int64(addend).exactly(
      factor < 0 ? "-" : "+", source.int64.exactly("*", .int64(abs(factor))))
  }

  /// The runs of bytes that a checksum takes in.
  func bytes(
    of covered: [Covered], in structure: BinaryStruct, _ planner: Planner, at: (Int) -> Expression
  ) -> [Expression] {
    covered.map { piece in
      switch piece {
      case .span(let span):
        return Expression(
          .stretch, [at(span.lowerBound), at(span.upperBound)], .value(.bytes, .borrowed))
      case .bytes(let bytes): return .bytes(bytes)
      case .salt(let id):
        let (body, salt) = (structure.fields[id], planner.slot("salt", .value(.bytes)))
        let arms = (body.type.valueType.reference?.layout.binaryUnion?.cases ?? []).map { own in
          planner.arm(.integers(own.tags)) { planner.set(salt, .bytes(own.salt ?? [])) }
        }
        planner.emit(.select, [body.tagField.flatMap { kept[$0] } ?? .int64(0)], blocks: [arms])
        return Expression(salt)
      }
    }
  }
}
