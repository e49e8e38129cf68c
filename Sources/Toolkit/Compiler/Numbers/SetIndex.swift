/// Tells which of some sets of integers have a number, without looking at each.
package struct SetIndex: Sendable {
  private let ranges: [ClosedRange<WideInteger>]
  private let owners: [Int]

  /// - Precondition: No number is in two of them.
  package init(_ sets: [IntegerSet]) {
    let all = sets.indices.flatMap { owner in sets[owner].ranges.map { (range: $0, owner: owner) } }
      .sorted { $0.range.lowerBound < $1.range.lowerBound }
    (ranges, owners) = (all.map { $0.range }, all.map { $0.owner })
  }

  package func owner(of value: WideInteger) -> Int? {
    let index = ranges.firstIndex(reaching: value)
    return index < ranges.count && ranges[index].lowerBound <= value ? owners[index] : nil
  }

  package func owners(of values: IntegerSet) -> Set<Int> {
    Set(values.ranges.flatMap { owners[ranges.indices(overlapping: $0)] })
  }
}

/// Searches in ranges that are in order and do not overlap.
extension [ClosedRange<WideInteger>] {
  /// The first that does not end before a number, or else the count.
  func firstIndex(reaching value: WideInteger) -> Int {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if self[middle].upperBound < value { low = middle + 1 } else { high = middle }
    }
    return low
  }

  func indices(overlapping range: ClosedRange<WideInteger>) -> Range<Int> {
    let first = firstIndex(reaching: range.lowerBound)
    var end = first
    while end < count, self[end].lowerBound <= range.upperBound { end += 1 }
    return first..<end
  }
}
