/// Stores a property on the heap, so that a struct can contain itself. It is still a value.
@propertyWrapper
public struct Indirect<Value> {
  private var box: [Value]

  public init(wrappedValue: Value) { box = [wrappedValue] }

  public var wrappedValue: Value {
    get { box[0] }
    set { box[0] = newValue }
  }
}

extension Indirect: Sendable where Value: Sendable {}
extension Indirect: Equatable where Value: Equatable {}
extension Indirect: Hashable where Value: Hashable {}
