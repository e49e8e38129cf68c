import WirejigCompiler

/// Finds those of a union's many cases that the facts leave open, without trying each.
struct CaseIndex {
  private let count: Int
  /// The variable that tells the cases apart. Nil if there is none.
  private var selector: (variable: Variable, index: SetIndex)?

  /// - Parameter whens: When each case is taken.
  init(_ whens: [Formula]) {
    count = whens.count
    var tags: [IntegerSet] = []
    var shared: Variable?
    for when in whens {
      guard when != .never else {
        tags.append(.empty)
        continue
      }
      var last = when
      if case .conjunction(let parts) = when { last = parts.last ?? when }
      guard case .literal(let variable, let set) = last, (shared ?? variable) === variable else {
        return
      }
      shared = variable
      tags.append(set)
    }
    let ranges = tags.flatMap(\.ranges).sorted { $0.lowerBound < $1.lowerBound }
    guard let shared, zip(ranges, ranges.dropFirst()).allSatisfy({ $0.upperBound < $1.lowerBound })
    else { return }
    selector = (shared, SetIndex(tags))
  }

  /// In order. It may name more than can be taken, and never fewer.
  func candidates(_ facts: Facts) -> [Int] {
    selector.map { $0.index.owners(of: facts[$0.variable]).sorted() } ?? Array(0..<count)
  }
}
