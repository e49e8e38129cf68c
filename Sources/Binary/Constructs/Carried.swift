/// What one element of a list leaves for the next. A list starts afresh, unless it continues.
@_documentation(visibility: internal)
public struct Carried {
  /// How many integers it can hold.
  package static var capacity: Int { 4 }

  @usableFromInline var values: (Int64, Int64, Int64, Int64) = (0, 0, 0, 0)
  /// A bit for each of those that has been set.
  @usableFromInline var known: UInt8 = 0
  /// How many bits of a byte the elements of a packed list have taken.
  @usableFromInline package var bit: UInt8 = 0
  /// Whether the next element needs a separator before it.
  @usableFromInline var hasElement = false

  /// The elements are packed structs, so one may start where the last ended, inside a byte.
  public var isPacked = false
  /// The next list goes on from these integers, and leaves its own behind.
  public var continues = false

  @inlinable @inline(__always) package init() {}

  /// What the first element of a list finds.
  @inlinable @inline(__always)
  var forList: Self {
    var inner = Self()
    if continues { (inner.values, inner.known) = (values, known) }
    return inner
  }

  /// What is left once a list has ended with `inner`.
  @inlinable @inline(__always)
  func after(list inner: Self) -> Self {
    var outer = self
    if continues {
      (outer.values, outer.known, outer.continues) = (inner.values, inner.known, false)
    }
    return outer
  }

  /// Nil before the first element.
  @inlinable
  public subscript(index: Int) -> Int64? {
    get {
      guard known >> index & 1 == 1 else { return nil }
      return index == 0 ? values.0 : index == 1 ? values.1 : index == 2 ? values.2 : values.3
    }
    set {
      guard let newValue else { return }
      known |= 1 << index
      switch index {
      case 0: values.0 = newValue
      case 1: values.1 = newValue
      case 2: values.2 = newValue
      default: values.3 = newValue
      }
    }
  }
}
