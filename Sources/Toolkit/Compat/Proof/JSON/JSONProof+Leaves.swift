import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Numbers and strings.
extension JSONProof {
  func compareLeaves(_ written: WrittenJSON, _ read: JSONType, _ site: Site, _ facts: Facts) {
    switch (written.type, read) {
    case (_, .any) where !site.isShared: return
    case (.scalar(let own), .scalar(let other)) where other.valueType != .bool:
      return prover.check(written.number, written: own, read: other, site, facts)
    case (.float(let float), .any) where float.isItem:
      prover.raise(facts, typeDoubt(written, read, site).trying(["NaN"]))
    case (.scalar(let own), .any):
      var plain = IntegerType(own.integer.kind)
      plain.allowed = .everything
      return prover.check(written.number, written: own, read: .integer(plain), site, facts)
    case (.scalar(let own), .float(let float)): return compare(written, own, float, site, facts)
    case (.float(let own), .float(let other)): return compare(written, own, other, site, facts)
    case (.float, .scalar):
      prover.raise(facts, typeDoubt(written, read, site).trying([0.5, -0.5, 1e30]))
    case (.string, .string(let text)):
      if let run = written.run { prover.checkText(run, text, site, facts) }
    case (.base64, .base64(let length)), (.hex, .hex(let length, _)),
      (.dataURI, .dataURI(let length)), (.byteString, .byteString(let length)):
      if let run = written.run { prover.checkLength(run, length, site, facts) }
    case (.string(let text), .named(let reference)) where reference.layout.enumeration != nil:
      compare(written, text, read, site, facts)
    case (.uuid, .string(let text)) where text.pattern == nil && text.length.contains(36): break
    case (.date, .string(let text)) where text.pattern == nil && text.length == anyLength: break
    case (.uuid, .uuid), (.date, .date), (.uuid, .any), (.date, .any), (.float, .any),
      (.string, .any):
      break
    case (_, .string(let text))
    where !site.isShared && text.pattern == nil && text.length == anyLength
      && written.isKind(.string) == .always:
      break
    default: prover.raise(facts, typeDoubt(written, read, site))
    }
  }

  /// A float holds the integers up to its precision exactly.
  private func compare(
    _ written: WrittenJSON, _ own: Scalar, _ float: FloatType, _ site: Site, _ facts: Facts
  ) {
    let exact = 1 << (float.bits == 32 ? 24 : 53)
    var integer = IntegerType(own.integer.kind)
    let ranges = (float.allowed ?? [-Double.infinity ... .infinity]).compactMap {
      range -> ClosedRange<WideInteger>? in
      let (low, high) = (
        max(range.lowerBound.rounded(.up), Double(-exact)),
        min(range.upperBound.rounded(.down), Double(exact))
      )
      return low <= high ? WideInteger(Int(low))...WideInteger(Int(high)) : nil
    }
    integer.allowed = site.isShared || float.allowed != nil ? IntegerSet(ranges) : .everything
    prover.check(written.number, written: own, read: .integer(integer), site, facts)
  }

  private func compare(
    _ written: WrittenJSON, _ own: FloatType, _ other: FloatType, _ site: Site, _ facts: Facts
  ) {
    if written.isFree || own.bits > other.bits {
      let unheld: [JSONValue] =
        [0.123456789012, 1e300]
        + [JSONNumber(literal: "1e999")].compactMap { $0.map(JSONValue.number) }
      let inside = (own.allowed ?? []).map {
        JSONValue(float: $0.lowerBound * 0.876543210988 + $0.upperBound * 0.123456789012, bits: 64)
      }
      prover.raise(facts, typeDoubt(written, .float(other), site).trying(unheld + inside))
    }
    var other = other
    if own.bits < other.bits, !own.isItem {
      // The reader sees the shortest digits of an f32, which order as the f32s themselves do.
      other.allowed = other.allowed?.compactMap { range in
        var (low, high) = (Float(range.lowerBound), Float(range.upperBound))
        if Double("\(low)") ?? 0 < range.lowerBound { low = low.nextUp }
        if Double("\(high)") ?? 0 > range.upperBound { high = high.nextDown }
        return low <= high ? Double(low)...Double(high) : nil
      }
    }
    prover.checkRange(written.number, own, other, site, facts)
  }

  /// An enum that reads free text must be open, and name each case as it is spelled.
  private func compare(
    _ written: WrittenJSON, _ text: TextType, _ read: JSONType, _ site: Site, _ facts: Facts
  ) {
    guard let enumeration = read.reference?.layout.enumeration else { return }
    let renamed = enumeration.cases.flatMap { item in
      item.spellings.filter { $0 != .string(item.name) }
    }
    guard !enumeration.isOpen || site.isShared && (enumeration.ignoresCase || !renamed.isEmpty)
    else { return }
    prover.raise(
      facts,
      typeDoubt(written, read, site).trying(
        renamed + enumeration.cases.map { Spelling.otherCase.cased($0.spellings[0]) }))
  }
}
