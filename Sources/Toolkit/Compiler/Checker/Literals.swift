import WirejigCore

extension Name {
  func oneOf(_ choices: [String], _ code: Diagnostic.Code, _ noun: String? = nil) throws -> String {
    guard choices.contains(text) else {
      throw Diagnostic(
        code, at: place,
        noun.map { "no \($0) named '\(text)'" }
          ?? "expected \(Wording.list(choices)), found '\(text)'",
        suggestion: Suggestion.text(for: text, among: choices, ifNone: "declare it first"))
    }
    return text
  }
}

extension Set<String> {
  mutating func insert(unique name: Name, _ noun: String) throws {
    guard insert(name.text).inserted else {
      throw Diagnostic(
        .duplicateName, at: name.place, "the \(noun) '\(name.text)' is there twice",
        suggestion: "rename or remove one, or keep them apart with @since and @removed")
    }
  }
}

extension AttributeSyntax {
  func misuse(_ example: String) -> Diagnostic {
    Diagnostic(
      .badArgument, at: place, "'@\(name.text)' has the wrong arguments",
      suggestion: "write it like @\(name.text)\(example)")
  }

  /// Its name, if it has no arguments.
  @discardableResult
  func bare() throws -> String {
    guard arguments.isEmpty else { throw misuse("") }
    return name.text
  }

  func values(_ example: String) throws -> [ExpressionSyntax] {
    guard !arguments.isEmpty, arguments.allSatisfy({ $0.label == nil }) else {
      throw misuse(example)
    }
    return arguments.map(\.value)
  }

  func value(_ example: String) throws -> ExpressionSyntax {
    guard arguments.count == 1 else { throw misuse(example) }
    return try values(example)[0]
  }

  func words() throws -> [Name] {
    try values("(name)").map { value in
      guard let name = value.name else { throw misuse("(name)") }
      return name
    }
  }

  func word() throws -> Name {
    _ = try value("(name)")
    return try words()[0]
  }

  func strings() throws -> [String] {
    try values(#"("text")"#).map { value in
      guard let text = value.string else { throw misuse(#"("text")"#) }
      return text
    }
  }

  func string() throws -> String {
    _ = try value(#"("text")"#)
    return try strings()[0]
  }

  /// Some bytes, or one as a number.
  func bytes() throws -> [UInt8] {
    let value = try value(#"(0), ("\n") or (hex("0d 0a"))"#)
    let bytes = value.constant == nil ? try value.bytes() : [try byte()]
    guard !bytes.isEmpty else {
      throw value.fault("a \(name.text) cannot be empty", "give it a byte")
    }
    return bytes
  }

  /// Its arguments by their labels.
  func labelled(_ labels: [String], _ example: String) throws -> [String: ExpressionSyntax] {
    var values: [String: ExpressionSyntax] = [:]
    for argument in arguments {
      guard let label = argument.label?.text, labels.contains(label),
        values.updateValue(argument.value, forKey: label) == nil
      else { throw misuse(example) }
    }
    return values
  }

  func misplaced(_ message: String, _ suggestion: String) -> Diagnostic {
    Diagnostic(.misplacedAttribute, at: place, message, suggestion: suggestion)
  }

  func size() throws -> Int { try value("(20)").integer(in: 1...1 << 24).exactly(Int.self) ?? 1 }

  func byte() throws -> UInt8 { try value("(0)").integer(in: 0...255).exactly(UInt8.self) ?? 0 }
}

extension ExpressionSyntax {
  func fault(_ message: String, _ suggestion: String, _ code: Diagnostic.Code = .badValue)
    -> Diagnostic
  {
    Diagnostic(code, at: place, message, suggestion: suggestion)
  }

  /// The value of arithmetic on numbers alone, such as `1/1024`.
  var constant: Rational? {
    switch kind {
    case .number(let value): return value
    case .negation(let inner): return inner.constant.map { -$0 }
    case .binary(let left, let symbol, let right):
      guard let left = left.constant, let right = right.constant,
        [left, right].allSatisfy({ $0.numerator.bitCount + $0.denominator.bitCount < 1400 })
      else { return nil }
      switch symbol {
      case "+": return left + right
      case "-": return left - right
      case "*": return left * right
      case "/" where right != 0: return left / right
      default: return nil
      }
    default: return nil
    }
  }

  /// The plain names in it, outside the labels and names of functions.
  var names: [Name] {
    switch kind {
    case .number, .string: []
    case .path(let path): [path[0]]
    case .call(_, let arguments): arguments.flatMap(\.value.names)
    case .not(let inner), .negation(let inner), .complement(let inner): inner.names
    case .binary(let left, _, let right): left.names + right.names
    case .range(let lower, let upper): (lower?.names ?? []) + (upper?.names ?? [])
    case .list(let parts): parts.flatMap(\.names)
    }
  }

  func truth() throws -> Bool {
    try (name ?? Name(text: place.text, place: place)).oneOf(["true", "false"], .badArgument)
      == "true"
  }

  func number() throws -> Rational {
    guard let constant else { throw fault("expected a number", "such as 100, -0.5 or 1/1024") }
    return constant
  }

  /// A whole number, or one ASCII character in quotes.
  func integer(in range: ClosedRange<Int>) throws -> WideInteger {
    try integer(in: IntegerSet([WideInteger(range.lowerBound)...WideInteger(range.upperBound)]))
  }

  func integer(in allowed: IntegerSet) throws -> WideInteger {
    let character = string.flatMap { $0.utf8.count == 1 ? $0.utf8.first : nil }
    guard let value = try character.map({ WideInteger($0) }) ?? number().integer,
      allowed.contains(value)
    else { throw fault("\(place.text) does not fit here", "use a whole number in \(allowed)") }
    return value
  }

  /// A number, or a range of which either end may be left out.
  func bounds() throws -> (lower: Rational?, upper: Rational?) {
    guard case .range(let lower, let upper) = kind else { return (try number(), try number()) }
    let bounds = (try lower?.number(), try upper?.number())
    if case (let lower?, let upper?) = bounds, lower > upper {
      throw fault("this range is empty", "put the smaller number first")
    }
    return bounds
  }

  func integers(in allowed: IntegerSet) throws -> IntegerSet {
    if case .list(let parts) = kind, !parts.isEmpty {
      return IntegerSet(try parts.flatMap { try $0.integers(in: allowed).ranges })
    }
    guard case .range(let lower, let upper) = kind, let all = allowed.bounds else {
      return IntegerSet(try integer(in: allowed))
    }
    let first = try lower?.integer(in: allowed) ?? all.lowerBound
    let last = try upper?.integer(in: allowed) ?? all.upperBound
    guard first <= last else { throw fault("this range is empty", "put the smaller number first") }
    return IntegerSet([first...last]).intersection(allowed)
  }

  /// `hex("0d 0a")`, `text("…")` or a string.
  func bytes() throws -> [UInt8] {
    if let string { return Array(string.utf8) }
    guard case .call(let function, let arguments) = kind, arguments.count == 1,
      let text = arguments[0].value.string
    else { throw fault("expected bytes", #"write hex("01 02") or text("…")"#) }
    if try function.oneOf(["hex", "text"], .unknownFunction, "function") == "text" {
      return Array(text.utf8)
    }
    guard let bytes = Hex.bytes(text) else {
      throw arguments[0].value.fault(
        "this is not hex", "write pairs of hex digits, with or without spaces, and no 0x")
    }
    return bytes
  }

  func pattern(in checker: Checker) throws -> TextPattern {
    let key = Array((string ?? "").utf8)
    if string != nil, let known = checker.patterns[key] { return known }
    let pattern = try pattern()
    checker.patterns[key] = pattern
    return pattern
  }

  func pattern() throws -> TextPattern {
    guard let string else {
      throw fault("expected a pattern", ##"write it like #"[a-z]+"#"##, .badPattern)
    }
    do { return try PatternCompiler.compile(string) } catch {
      throw fault(error.message, "the language reference lists what patterns may use", .badPattern)
    }
  }

  /// A type's name where an attribute's argument stands.
  func typeName() throws -> TypeSyntax {
    guard case .path(let path) = kind else {
      throw fault("expected a type", "such as u8", .badArgument)
    }
    return TypeSyntax(kind: .named(path, arguments: []), place: place)
  }
}
