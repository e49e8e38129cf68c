/// The errors for a spec's rules, worded once for generated code and the interpreter.
@_documentation(visibility: internal)
extension EncodeError {
  /// A value that its field does not allow.
  @inline(never)
  public static func outOfRange(_ found: some CustomStringConvertible, allowed: String) -> Self {
    Self(.outOfRange(found, allowed: allowed, at: 0))
  }

  /// - Parameter noun: What is counted, in the singular.
  @inline(never)
  public static func wrongLength(_ found: Int, _ noun: String, _ allowed: ClosedRange<Int>) -> Self
  {
    Self(.wrongLength(found, noun, allowed, at: 0))
  }

  @usableFromInline @inline(never)
  package static func tooLarge(_ size: Int, limit: Int) -> Self {
    Self(.tooLarge(size, limit: limit, at: 0))
  }

  /// A field, case or type that the version lacks.
  @inline(never)
  public static func notInVersion(_ version: some CustomStringConvertible) -> Self {
    Self(.notInVersion(version, at: 0))
  }

  /// - Parameter reason: Why the field is needed, as the rest of "it is required …".
  @inline(never)
  public static func missingField(_ reason: String) -> Self {
    Self(.missingField, expected: "a value", found: "nothing", message: "it is required \(reason)")
  }

  /// - Parameter condition: The condition under which the field exists.
  @inline(never)
  public static func unexpectedField(unless condition: String) -> Self {
    Self(
      .unexpectedField, expected: "no value", found: "one",
      message: "it can have a value only if \(condition)")
  }

  /// Fields that break a rule, given in words or as the spec spells it.
  @inline(never)
  public static func brokenRule(_ rule: String) -> Self { Self(.brokenRule(rule, at: 0)) }

  /// - Parameter reason: Why the bytes would decode to another value.
  @usableFromInline @inline(never)
  package static func ambiguous(_ reason: String) -> Self {
    Self(
      .ambiguousValue, expected: "a value that decodes to itself", found: "one that would not",
      message: reason)
  }

  /// A value of one case whose bytes would be read as another, such as a known one marked unknown.
  @inline(never)
  public static func readsAsAnotherCase() -> Self {
    ambiguous("its bytes would not decode as this case")
  }

  /// An element that runs to the end, with more after it.
  @inline(never)
  public static func onlyLastElement() -> Self {
    ambiguous("an element that runs to the end must be the last")
  }

  /// Bytes after an absent field that is present if bytes remain.
  @inline(never)
  public static func followsAbsentField() -> Self {
    ambiguous("an optional field before it is absent, so its bytes would be read as that field")
  }
}
