import WirejigCore

/// From a checked raw integer to its bytes, however it is stored.
extension Planner {
  /// What stands in an integer's own place, and what must follow that place or its bit group.
  typealias Split = (raw: Expression, stored: Prefix, writeTail: (() -> Void)?)

  func put(_ raw: Expression, _ stored: Prefix, named name: String) {
    switch stored.storage {
    case .bytes, .varint, .digits, .bits:
      emit(.write(.integer(stored.integer, stored.storage)), [raw])
    case .packed(let width, let order):
      emit(.write(.bits(stored.integer, order)), [raw, self.width(width, of: stored.integer.kind)])
    case .delta(let step, let cell, .first(let first)):
      let raw = bind(raw, as: "raw \(name)")
      ifPresent(carried(in: cell)) {
        put(difference(of: raw, from: $0, step), step, named: name)
      } else: {
        check(raw, isIn: first.integer.allowed, worded: first.integer.expectation)
        put(raw, first, named: name)
      }
      emit(.carry(cell), [raw.int64])
    case .sticky(let inner, let cell, let flag):
      let raw = bind(raw, as: "raw \(name)")
      branch(on: flag.map(test) ?? .truth(true)) { put(raw, inner, named: name) }
      emit(.carry(cell), [raw.int64])
    case .longForm, .delta:
      let (first, stored, writeTail) = split(raw, stored, named: name)
      put(first, stored, named: name)
      writeTail?()
    }
  }

  func split(_ raw: Expression, _ stored: Prefix, named name: String) -> Split {
    switch stored.storage {
    case .delta(let step, let cell, .value(let start)):
      let raw = bind(raw, as: "raw \(name)")
      let difference = difference(of: raw, from: base(in: cell, orElse: start), step)
      emit(.carry(cell), [raw.int64])
      return split(difference, step, named: name)
    case .longForm(let head, let forms):
      let (raw, sort) = (bind(raw, as: "raw \(name)"), Sort.integer(head.integer.kind))
      // The shortest form that holds it is written.
      let sorted = forms.sorted {
        $0.number.storage.extent.minimum < $1.number.storage.extent.minimum
      }
      let markers = sorted.map { Expression(.integer($0.marker), [], sort) }
      let long = zip(sorted, markers).dropLast().reversed().reduce(markers[markers.count - 1]) {
        .choose(raw.isIn($1.0.values), $1.1, $0)
      }
      let first = bind(
        .choose(raw.isIn(head.shortValues(besides: forms)), raw.converted(to: sort), long),
        as: "head")
      func writeTail() {
        for form in forms {
          branch(on: first.isIn(IntegerSet(form.marker))) {
            let number = form.addend == 0 ? raw : raw.int64.exactly("-", .int64(form.addend))
            put(number.converted(to: .integer(form.number.integer.kind)), form.number, named: name)
          }
        }
      }
      return (first, head, writeTail)
    default: return (raw, stored, nil)
    }
  }

  /// Fills in an integer for which its fewest bytes were left as zeros.
  /// - Parameters:
  ///   - group: Its bit group, if it has one.
  ///   - tail: Where a long form goes, if not right after it.
  /// - Returns: How many bytes that inserted.
  func patch(
    _ raw: Expression, _ stored: Prefix, at offset: Expression, in group: BitGroup? = nil,
    tail: Expression? = nil
  ) -> Expression {
    func insert(at offset: Expression, replacing count: Int, _ write: () -> Void) -> Expression {
      let (offset, start) = (bind(offset, as: "place"), mark("end"))
      write()
      return compute(.write(.move(replacing: count)), [start, offset], as: "inserted", .size)
    }
    let (raw, stored, writeTail) = split(raw, stored, named: "length")
    let size = stored.storage.extent.minimum
    if case .digits = stored.storage {
      return insert(at: offset, replacing: size) { put(raw, stored, named: "length") }
    }
    var (how, place) = (Writing.patch(stored.integer, stored.storage, group: nil), offset)
    if let group, let bits = stored.bits, case let window = group.window(around: bits) {
      how = .patch(
        stored.integer, .bits(shift: bits.lowerBound - window.shift),
        group: .bytes(window.byteCount, group.order))
      place = offset.plus(window.offset)
    }
    let inserted = compute(.write(how), [raw, place], as: "inserted", .size)
    return writeTail.map { insert(at: tail ?? offset.plus(size), replacing: 0, $0) } ?? inserted
  }

  private func difference(of raw: Expression, from base: Expression, _ step: Prefix) -> Expression {
    let words = "a change of \(step.integer.expectation)"
    let difference = require(
      raw.checked("-", base), as: "step", or: .outOfRange(allowed: words), [raw])
    check(difference, isIn: step.integer.allowed, worded: words)
    return difference.converted(to: .integer(step.integer.kind))
  }
}

extension BinaryField {
  var stored: Prefix { Prefix(integer: integer, storage: storage) }
}
