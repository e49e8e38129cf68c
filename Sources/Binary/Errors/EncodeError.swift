/// Why a value cannot be written.
public struct EncodeError: Error, Sendable, Equatable, CustomStringConvertible {
  @usableFromInline let fault: Fault

  /// The kind of fault.
  public var code: ErrorCode { fault.code }
  /// The field at fault, by its names in the value, such as `inputs[2].label`.
  public var path: String { fault.path }
  /// What the format allows.
  public var expected: String { fault.expected }
  /// What the value holds.
  public var found: String { fault.found }
  /// The cause in words, without the place.
  public var message: String { fault.message }
  /// The clause of a standard that the value breaks, where there is one.
  public var rule: String? { fault.rule }

  /// The path, the cause, any rule and the code, on one line.
  public var description: String { fault.describe(place: path) }

  init(_ fault: Fault) { self.fault = fault }

  /// Makes an error whose message, unless given, reads "expected …, found …".
  @inline(never)
  public init(
    _ code: ErrorCode, path: String = "", expected: String, found: String, message: String? = nil,
    rule: String? = nil
  ) {
    fault = Fault(
      code: code, offset: 0, path: path, expected: expected, found: found, message: message,
      rule: rule)
  }

  /// Refuses a value for the reason that decoding would refuse its bytes.
  @usableFromInline @inline(never)
  package init(_ error: DecodeError) { fault = error.fault.moved(to: 0, path: error.path) }

  /// The same error, as seen from the struct whose field it lies in.
  @_documentation(visibility: internal)
  @inline(never)
  public func within(_ field: StaticString) -> Self { Self(fault.prefixed(by: "\(field)")) }

  /// The same error, as seen from the map whose entry it lies in.
  @usableFromInline @inline(never)
  package func within(key: String) -> Self { Self(fault.prefixed(by: FieldPath.step(key: key))) }

  /// The same error, as seen from the list whose element it lies in.
  @usableFromInline @inline(never)
  package func within(index: Int) -> Self { Self(fault.prefixed(by: FieldPath.step(index: index))) }

  package func within(path outer: String) -> Self { Self(fault.prefixed(by: outer)) }
}
