/// What points into a message's bytes.
@_documentation(visibility: internal)
@_marker public protocol Borrowing {}

extension UnsafeRawBufferPointer: Borrowing {}
extension WireText: Borrowing {}
extension WireList: Borrowing {}
extension WireNumbers: Borrowing {}
extension Array: Borrowing where Element: Borrowing {}
extension Optional: Borrowing where Wrapped: Borrowing {}
extension Slice: Borrowing where Base: Borrowing {}

// In Swift 5 mode, a result that is not `Sendable` only draws a warning. So there, a closure that
// returns part of a view fits two of these equally well, which is an error.
#if !hasFeature(Embedded)
  @_documentation(visibility: internal)
  extension BinaryMessage {
    /// Cannot be called. Copy what you need inside the closure.
    @available(swift, obsoleted: 6)
    public static func withView<Value: Borrowing>(
      of bytes: some Collection<UInt8>, viewMustNotEscape: Void = (), _ body: (View) throws -> Value
    ) throws -> Value { preconditionFailure("a view must not outlive its bytes") }

    /// Cannot be called. Copy what you need inside the closure.
    @available(swift, obsoleted: 6)
    public static func withView<Value: Borrowing>(
      of bytes: some Collection<UInt8>, copyInsideTheClosure: Void = (),
      _ body: (View) throws -> Value
    ) throws -> Value { preconditionFailure("a view must not outlive its bytes") }

    /// Cannot be called. Copy what you need inside the closure.
    @available(swift, obsoleted: 6)
    public static func withView<Value: Borrowing>(
      of bytes: some Collection<UInt8>, version: Version, viewMustNotEscape: Void = (),
      _ body: (View) throws -> Value
    ) throws -> Value { preconditionFailure("a view must not outlive its bytes") }

    /// Cannot be called. Copy what you need inside the closure.
    @available(swift, obsoleted: 6)
    public static func withView<Value: Borrowing>(
      of bytes: some Collection<UInt8>, version: Version, copyInsideTheClosure: Void = (),
      _ body: (View) throws -> Value
    ) throws -> Value { preconditionFailure("a view must not outlive its bytes") }
  }
#endif
