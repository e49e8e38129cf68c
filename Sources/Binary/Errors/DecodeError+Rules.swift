/// The errors for a spec's rules, worded once for generated code and the interpreter.
@_documentation(visibility: internal)
extension DecodeError {
  /// A value that its field does not allow.
  @inline(never)
  public static func outOfRange(
    _ found: some CustomStringConvertible, allowed: String, at offset: Int
  ) -> Self {
    Self(.outOfRange, at: offset, expected: allowed, found: found.description)
  }

  /// A field that always holds one integer holds another.
  @inline(never)
  public static func wrongConstant(
    _ found: some BinaryInteger, expected: some BinaryInteger, at offset: Int
  ) -> Self {
    Self(.wrongConstant, at: offset, expected: Wording.hex(expected), found: Wording.hex(found))
  }

  @inline(never)
  @usableFromInline static func badChecksum(_ found: UInt64, expected: UInt64, at offset: Int)
    -> Self
  {
    Self(
      .badChecksum, at: offset, expected: Wording.hex(expected), found: Wording.hex(found),
      message: "the bytes give \(Wording.hex(expected)), but it holds \(Wording.hex(found))")
  }

  /// A length or count that states another number than was measured.
  @inline(never)
  public static func lengthMismatch(stated: Int, actual: Int, at offset: Int) -> Self {
    Self(
      .lengthMismatch, at: offset, expected: "\(actual)", found: "\(stated)",
      message: "it states a length of \(stated), but the length is \(actual)")
  }

  /// An integer that names no case.
  @inline(never)
  public static func unknownValue(_ found: some BinaryInteger, expected: String, at offset: Int)
    -> Self
  {
    Self(.unknownValue, at: offset, expected: expected, found: "\(found)")
  }

  /// A required key that the object at `offset` lacks.
  @inline(never)
  public static func missingKey(_ key: String, at offset: Int) -> Self {
    Self(
      .missingField, at: offset, expected: "the key \(Wording.quote(key))", found: "nothing",
      message: "the required key \(Wording.quote(key)) is missing"
    ).within(key: key)
  }

  /// - Parameter rule: The rule in words, or as the spec spells it.
  @inline(never)
  public static func brokenRule(_ rule: String, at offset: Int) -> Self {
    Self(
      .brokenRule, at: offset, expected: rule, found: "fields that break it",
      message: "breaks the rule: \(rule)")
  }

  @inline(never)
  package static func unwantedKey(_ key: String, _ code: ErrorCode, at offset: Int) -> Self {
    let verdict = code == .forbiddenKey ? "is not allowed here" : "is not declared"
    return Self(
      code, at: offset, expected: "a declared key", found: Wording.quote(key),
      message: "the key \(Wording.quote(key)) \(verdict)"
    ).within(key: key)
  }

  /// - Parameter noun: What is counted, in the singular.
  @inline(never)
  public static func wrongLength(
    _ found: Int, _ noun: String, _ allowed: ClosedRange<Int>, at offset: Int
  ) -> Self {
    let (least, most) = (allowed.lowerBound, allowed.upperBound)
    let expected =
      switch (least, most) {
      case (_, least): Wording.count(least, noun)
      case (_, .max): "at least \(Wording.count(least, noun))"
      case (0, _): "at most \(Wording.count(most, noun))"
      default: "\(least) to \(Wording.count(most, noun))"
      }
    return Self(.outOfRange, at: offset, expected: expected, found: "\(found)")
  }

  @usableFromInline @inline(never)
  package static func tooLarge(_ size: Int, limit: Int, at offset: Int) -> Self {
    Self(
      .tooLarge, at: offset, expected: "at most \(Wording.count(limit, "byte"))", found: "\(size)")
  }

  /// A type that the version lacks.
  @inline(never)
  public static func notInVersion(_ version: some CustomStringConvertible, at offset: Int) -> Self {
    Self(
      .notInVersion, at: offset, expected: "a version that has it", found: version.description,
      message: "it does not exist in \(version.description)")
  }
}
