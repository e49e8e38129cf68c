import WirejigCompiler
import WirejigCore

/// The reader's fields that have no bytes, and the parts that they are made of.
extension StructProof {
  /// Values do not name parts, so they pair up by their order.
  func partner(ofPart field: BinaryField) -> BinaryField? {
    structure.parts.firstIndex { $0.id == field.id }.flatMap {
      written?.binaryStruct?.parts.dropFirst($0).first
    }
  }

  /// Reads a part as if it were a value. Any harm then shows in the struct's values.
  func aboutPart(_ own: Context, _ cursor: Cursor, _ read: () -> [Cursor]) -> [Cursor] {
    guard own.partner.route != nil else { return proof.fail(cursor, formulaDoubt(context.site)) }
    return prover.moving(doubtsTo: context.site.route, read)
  }

  func compute(_ field: BinaryField, _ composition: Composition, _ own: Context, _ cursor: Cursor)
    -> [Cursor]
  {
    let formula = structure.formula(of: composition)
    let partner = written?.binaryStruct.flatMap { writer in
      writer.fields.first {
        guard case .computed(let other) = $0.role, writer.formula(of: other) == formula else {
          return false
        }
        return true
      }
    }
    guard let partner, let route = context.partner.route.map({ $0 + [.field(partner.name)] }),
      let cell = proof.writer.namedCells[route], own.partner.route ?? route == route
    else {
      return proof.fail(cursor, formulaDoubt(own.partner.route == nil ? context.site : own.site))
    }
    // Where missing parts make a null, its raw integer is each side's own affair.
    var integer = field.integer
    if let missing = integer.missing, !composition.range.contains(missing) {
      integer.missing = partner.integer.missing
    }
    return proof.take(.cell(cell, agreeing: .everything), as: .integer(integer), own, cursor)
  }

  /// The writer's flag holds just if the same test of the same lengths does.
  func testLength(_ flag: BinaryField, _ own: Context, _ cursor: Cursor) -> [Cursor] {
    func cell(_ name: String) -> Cell? {
      context.partner.route.flatMap { proof.writer.namedCells[$0 + [.field(name)]] }
    }
    let isSame = flag.lengthTest?.paths.allSatisfy { path in
      guard let length = structure.fields(named: path.root).first, !length.isValue,
        length.type.valueType != .bool
      else {
        let route = (context.partner.route ?? []) + path.names.map(Step.field)
        return proof.writer.valueSources[route].hasSources(of: context.scope.lookUp(path.names))
      }
      return readings.lookUp(length.id, cursor).allSatisfy { $1?.cells.first === cell(path.root) }
    }
    guard isSame == true, let written = cell(flag.name),
      self.written?.binaryStruct?.fields(named: flag.name).first?.lengthTest == flag.lengthTest
    else {
      let cause = "only \(proof.exchange.reader.label) has fields that are there if \(flag.name)"
      return proof.fail(cursor, Doubt(.presenceChanged, context.site, cause, evidence: .anywhere))
    }
    proof.valueSources.add(.integer(written.variable, .bool), at: own.route, when: cursor.when)
    return [cursor]
  }

  private func formulaDoubt(_ site: Site) -> Doubt {
    let labels = "\(proof.exchange.old.label) and \(proof.exchange.new.label)"
    return Doubt(
      .encodingChanged, site, "\(labels) compute \(site.name) differently", evidence: .anywhere)
  }
}

extension BinaryStruct {
  fileprivate var parts: [BinaryField] {
    fields.filter { if case .part = $0.role { true } else { false } }
  }

  /// All numbers that make up a formula, with each part by its place among them.
  fileprivate func formula(of composition: Composition) -> [Int64?] {
    let ids = parts.map(\.id)
    func place(_ id: Int) -> Int64? { ids.firstIndex(of: id).map(Int64.init) }
    return composition.digits.flatMap { [place($0.field), $0.divisor, $0.modulus, $0.weight] }
      + [
        composition.sign.flatMap { place($0.field) }, composition.sign?.state == true ? 1 : 0,
        composition.addend,
      ]
  }
}
