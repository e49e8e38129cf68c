import WirejigCompiler
import WirejigCore

/// Strings of some form, said so that ECMAScript, Python and RE2 agree.
extension Subschema {
  /// RE2 has no room for a pattern that counts further.
  private static let mostCountedBytes = 8192

  /// JSON Schema searches for a match, and Python's `$` also matches before a last line end.
  /// - Parameter endingLines: Those of the expression's texts that end in a line end, if any do.
  static func text(matching expression: String, endingLines: String? = nil) -> Self {
    var stray = type("string").with("pattern", value: #"\n$"#)
    if let endingLines {
      stray = stray.with("not", .schema(keyword("pattern", .string("^\(endingLines)$"))))
    }
    return type("string").with("pattern", value: .string("^\(expression)$")).with(
      "not", .schema(stray))
  }

  static func text(matching pattern: TextPattern) -> Self {
    let tree = pattern.tree
    let expression = RegularExpression.text(tree)
    if tree.takesAnyLineEnds {
      return type("string").with("pattern", value: .string("^\(expression)$"))
    }
    guard let lines = tree.endingInLineEnd else { return text(matching: expression) }
    // Python lets a second line end follow the first, unless the length forbids it.
    return text(matching: expression, endingLines: RegularExpression.text(lines))
      .and(tree.longest.map { [keyword("maxLength", .integer($0))] } ?? [])
  }

  static func hex(length: ClosedRange<Int>) -> Self {
    text(matching: "(?:[0-9A-Fa-f]{2})*").counting("Length", scaled(length, by: 2))
  }

  static func base64(length: ClosedRange<Int>) -> Self {
    let whole = text(matching: RegularExpression.base64(length: anyLength))
    guard length != anyLength else { return whole }
    let options = RegularExpression.base64Groups(length: length).map { groups, extra in
      keyword("pattern", .string(["^$|[^=]$", "==$", "[^=]=$"][extra]))
        .counting("Length", scaled(groups, by: 4, plus: extra == 0 ? 0 : 4))
    }
    return whole.and([any(options)])
  }

  /// Its head has any length, so only the pattern can count the data.
  static func dataURI(length: ClosedRange<Int>) -> Self {
    let counted =
      min(
        length.lowerBound, mostCountedBytes)...(length.upperBound > mostCountedBytes
      ? .max : length.upperBound)
    let schema = text(
      matching: RegularExpression.dataURIHead + RegularExpression.base64(length: counted))
    guard counted != length, let words = length.counting("byte") else { return schema }
    return schema.lacking(.outOfRange, "The data has \(words).")
  }

  private static func scaled(_ range: ClosedRange<Int>, by factor: Int, plus extra: Int = 0)
    -> ClosedRange<Int>
  {
    func scale(_ bound: Int) -> Int {
      bound > (.max - extra) / factor ? .max : bound * factor + extra
    }
    return scale(range.lowerBound)...scale(range.upperBound)
  }
}

extension PatternNode {
  /// Symbol 128 stands for all characters beyond ASCII.
  func mayHave(_ symbol: UInt8) -> Bool {
    switch self {
    case .symbols(let symbols): symbols.contains(symbol)
    case .sequence(let parts), .choice(let parts): parts.contains { $0.mayHave(symbol) }
    case .repetition(let inner, _, _): inner.mayHave(symbol)
    }
  }

  /// Whether each text that fits plainly still does with a line end after it.
  fileprivate var takesAnyLineEnds: Bool {
    switch self {
    case .repetition(.symbols(let symbols), _, nil): symbols.contains(0x0A)
    case .sequence(let parts): parts.last?.takesAnyLineEnds ?? false
    case .choice(let options): options.allSatisfy(\.takesAnyLineEnds)
    default: false
    }
  }

  /// Its texts that end in a line end. Nil if there are none.
  fileprivate var endingInLineEnd: Self? {
    var options: [Self] = []
    switch self {
    case .symbols(let symbols): return symbols.contains(0x0A) ? .symbols([0x0A]) : nil
    case .choice(let parts): options = parts.compactMap(\.endingInLineEnd)
    case .repetition(let inner, let least, let most):
      guard most != 0, let last = inner.endingInLineEnd else { return nil }
      return .sequence([
        .repetition(inner, least: max(0, least - 1), most: most.map { $0 - 1 }), last,
      ])
    case .sequence(let parts):
      for (index, part) in parts.enumerated().reversed() {
        if let last = part.endingInLineEnd { options.append(.sequence(parts[..<index] + [last])) }
        guard part.mayBeEmpty else { break }
      }
    }
    return options.isEmpty ? nil : .choice(options)
  }

  private var mayBeEmpty: Bool {
    switch self {
    case .symbols: false
    case .sequence(let parts): parts.allSatisfy(\.mayBeEmpty)
    case .choice(let options): options.contains(where: \.mayBeEmpty)
    case .repetition(let inner, let least, _): least == 0 || inner.mayBeEmpty
    }
  }

  /// In characters. Nil if there is no bound.
  fileprivate var longest: Int? {
    switch self {
    case .symbols: return 1
    case .sequence(let parts), .choice(let parts):
      let lengths = parts.compactMap(\.longest)
      guard lengths.count == parts.count else { return nil }
      return if case .choice = self { lengths.max() } else { lengths.reduce(0, +) }
    case .repetition(let inner, _, let most):
      guard let most, let each = inner.longest, each <= Int(Int32.max) else { return nil }
      return most * each
    }
  }
}
