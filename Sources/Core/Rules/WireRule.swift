/// The parts of conditions and rules that generated code calls.
public enum WireRule {
  /// Tests a value that may be absent.
  @inlinable @inline(__always)
  public static func test<Value>(_ value: Value?, ifAbsent: Bool, _ holds: (Value) -> Bool) -> Bool
  {
    value.map(holds) ?? ifAbsent
  }

  /// Tests two values that may be absent.
  @inlinable @inline(__always)
  public static func test<Left, Right>(
    _ left: Left?, _ right: Right?, ifAbsent: Bool, _ holds: (Left, Right) -> Bool
  ) -> Bool {
    guard let left, let right else { return ifAbsent }
    return holds(left, right)
  }

  /// Whether no two elements have the same key. Those whose key is nil may repeat.
  @inlinable
  public static func isUnique<List: Collection, Key: Hashable>(
    _ list: List, by key: (List.Element) -> Key?
  ) -> Bool {
    // Short lists, which are the common ones, are checked without allocating.
    guard list.count <= 16 else {
      var seen: Set<Key> = []
      return list.allSatisfy { key($0).map { seen.insert($0).inserted } ?? true }
    }
    return list.indices.allSatisfy { index in
      key(list[index]).map { own in !list[..<index].contains { key($0) == own } } ?? true
    }
  }
}
