/// Why bytes are not a valid message, and where.
public struct DecodeError: Error, Sendable, Equatable, CustomStringConvertible {
  @usableFromInline let fault: Fault

  /// The kind of fault.
  public var code: ErrorCode { fault.code }
  /// The byte at fault, counted from the start of the input or slice that was handed over.
  public var offset: Int { fault.offset }
  /// The field at fault, such as `inputs[2].label`. JSON is named by its keys on the wire.
  public var path: String { fault.path }
  /// What should have been there.
  public var expected: String { fault.expected }
  /// What was there.
  public var found: String { fault.found }
  /// The cause in words, without the place.
  public var message: String { fault.message }
  /// The clause of a standard that the bytes break, where there is one.
  public var rule: String? { fault.rule }

  /// Whether the input only ends early, so that more bytes may make it valid.
  public var needsMoreBytes: Bool { code == .truncated }

  /// The place, the cause, any rule and the code, on one line.
  public var description: String {
    fault.describe(place: path.isEmpty ? "offset \(offset)" : "\(path) at offset \(offset)")
  }

  init(_ fault: Fault) { self.fault = fault }

  /// Makes an error whose message, unless given, reads "expected …, found …".
  @inline(never)
  public init(
    _ code: ErrorCode, at offset: Int, path: String = "", expected: String, found: String,
    message: String? = nil, rule: String? = nil
  ) {
    fault = Fault(
      code: code, offset: offset, path: path, expected: expected, found: found, message: message,
      rule: rule)
  }

  /// The same error, as seen from the struct whose field it lies in.
  @_documentation(visibility: internal)
  @inline(never)
  public func within(_ field: StaticString) -> Self { Self(fault.prefixed(by: "\(field)")) }

  /// The same error, as seen from the object whose member it lies in.
  @_documentation(visibility: internal)
  @inline(never)
  public func within(key: String) -> Self { Self(fault.prefixed(by: FieldPath.step(key: key))) }

  /// The same error, as seen from the list whose element it lies in.
  @usableFromInline @inline(never)
  package func within(index: Int) -> Self { Self(fault.prefixed(by: FieldPath.step(index: index))) }

  package func within(path outer: String) -> Self { Self(fault.prefixed(by: outer)) }

  package func moved(to offset: Int) -> Self { Self(fault.moved(to: offset, path: path)) }
}
