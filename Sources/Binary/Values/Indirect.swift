/// Stores a property on the heap, so that a struct can contain itself. It is still a value.
@propertyWrapper
@_documentation(visibility: internal)
public struct Indirect<Value> {
  private var box: [Value]

  /// Moves a value to the heap.
  public init(wrappedValue: Value) { box = [wrappedValue] }

  /// The stored value.
  public var wrappedValue: Value {
    get { box[0] }
    set { box[0] = newValue }
  }
}

extension Indirect: Sendable where Value: Sendable {}
extension Indirect: Equatable where Value: Equatable {}
extension Indirect: Hashable where Value: Hashable {}
