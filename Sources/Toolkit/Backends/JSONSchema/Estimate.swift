import WirejigCompiler

/// A test that JSON Schema may be unable to state, between two that it can.
struct Estimate {
  /// It accepts all that passes the test.
  var loose: Subschema
  /// It accepts nothing that fails the test. Nil if `loose` is exact.
  private var tight: Subschema?

  static var unknown: Self { Self(.always, tight: .never) }

  init(_ loose: Subschema, tight: Subschema? = nil) { (self.loose, self.tight) = (loose, tight) }

  var isExact: Bool { tight == nil }

  var negated: Self { tight.map { Self($0.negated, tight: loose.negated) } ?? Self(loose.negated) }

  /// - Parameter transform: It may not accept less for a schema that accepts more.
  func map(_ transform: (Subschema) -> Subschema) -> Self {
    Self(transform(loose), tight: tight.map(transform))
  }

  static func joining(_ parts: [Self], _ join: ([Subschema]) -> Subschema) -> Self {
    Self(
      join(parts.map(\.loose)),
      tight: parts.allSatisfy(\.isExact) ? nil : join(parts.map { $0.tight ?? $0.loose }))
  }

  /// A string of so many UTF-8 bytes. JSON Schema counts characters, which take one to four.
  static func text(ofBytes length: ClosedRange<Int>) -> Self {
    let (least, most) = (length.lowerBound, length.upperBound)
    var loose = Subschema.type("string").counting("Length", (least + 3) / 4...most)
    guard least > 1 || (1..<Int.max).contains(most) else { return Self(loose) }
    let isASCII = Subschema.keyword("pattern", .string(RegularExpression.beyondASCII)).negated
    if least > 1 {
      loose = loose.merging(.when(isASCII, then: .keyword("minLength", .integer(least))))
    }
    let plain = Subschema.type("string").counting("Length", length)
    return Self(loose, tight: most == .max ? plain : plain.merging(isASCII))
  }
}
