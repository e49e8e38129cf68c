/// The parts of conditions and rules that generated code calls.
@_documentation(visibility: internal)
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
    firstRepeat(in: list, by: key) == nil
  }

  /// How many elements come before the first whose key was met already.
  @inlinable
  package static func firstRepeat<List: Collection, Key: Hashable>(
    in list: List, by key: (List.Element) -> Key?
  ) -> Int? {
    // Short lists, which are the common ones, are checked without allocating.
    guard list.count <= 16 else {
      var seen: Set<Key> = []
      return list.enumerated().first { key($0.element).map { !seen.insert($0).inserted } ?? false }?
        .offset
    }
    return withUnsafeTemporaryAllocation(of: Key.self, capacity: 16) { seen in
      var count = 0
      defer { seen[..<count].deinitialize() }
      for (offset, index) in zip(0..<16, list.indices) {
        guard let own = key(list[index]) else { continue }
        for earlier in 0..<count where seen[earlier] == own { return offset }
        seen.initializeElement(at: count, to: own)
        count += 1
      }
      return nil
    }
  }
}
