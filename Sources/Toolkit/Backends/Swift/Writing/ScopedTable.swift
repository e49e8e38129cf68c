/// Values by name, whose changes can be taken back at the end of a block without a copy of them all.
struct ScopedTable<Value> {
  private var values: [String: Value] = [:]
  private var changes: [(name: String, before: Value?)] = []

  subscript(name: String) -> Value? {
    get { values[name] }
    set {
      changes.append((name, values[name]))
      values[name] = newValue
    }
  }

  var mark: Int { changes.count }

  mutating func undo(to mark: Int) {
    while changes.count > mark, let (name, before) = changes.popLast() { values[name] = before }
  }
}
