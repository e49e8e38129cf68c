/// A dictionary whose changes can be taken back at the end of a block, without a copy of it all.
package struct ScopedTable<Key: Hashable, Value> {
  private var values: [Key: Value] = [:]
  private var changes: [(key: Key, before: Value?)] = []

  package init() {}

  package subscript(key: Key) -> Value? {
    get { values[key] }
    set {
      changes.append((key, values[key]))
      values[key] = newValue
    }
  }

  package var mark: Int { changes.count }

  package mutating func undo(to mark: Int) {
    while changes.count > mark, let (key, before) = changes.popLast() { values[key] = before }
  }
}
