/// A set of integers, as ranges in order that neither touch nor overlap.
package struct IntegerSet: Equatable, Sendable, CustomStringConvertible {
  package private(set) var ranges: [ClosedRange<WideInteger>] = []

  package init(_ ranges: [ClosedRange<WideInteger>]) {
    for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
      if let last = self.ranges.last,
        range.lowerBound <= last.upperBound || range.lowerBound == last.upperBound.next
      {
        self.ranges[self.ranges.count - 1] =
          last.lowerBound...max(last.upperBound, range.upperBound)
      } else {
        self.ranges.append(range)
      }
    }
  }

  package init(_ value: WideInteger) { ranges = [value...value] }

  package var isEmpty: Bool { ranges.isEmpty }

  package var bounds: ClosedRange<WideInteger>? {
    guard let first = ranges.first, let last = ranges.last else { return nil }
    return first.lowerBound...last.upperBound
  }

  package var onlyValue: WideInteger? {
    bounds.flatMap { $0.lowerBound == $0.upperBound ? $0.lowerBound : nil }
  }

  package func contains(_ value: WideInteger) -> Bool { ranges.contains { $0.contains(value) } }

  package func isSubset(of other: Self) -> Bool { intersection(other) == self }

  package func union(_ other: Self) -> Self { Self(ranges + other.ranges) }

  package func intersection(_ other: Self) -> Self {
    Self(ranges.flatMap { own in other.ranges.filter(own.overlaps).map(own.clamped) })
  }

  package func subtracting(_ other: Self) -> Self {
    Self(
      other.ranges.reduce(ranges) { left, hole in
        left.flatMap { range -> [ClosedRange<WideInteger>] in
          guard range.overlaps(hole) else { return [range] }
          return
            (range.lowerBound < hole.lowerBound
            ? [range.lowerBound...hole.lowerBound.previous] : [])
            + (hole.upperBound < range.upperBound ? [hole.upperBound.next...range.upperBound] : [])
        }
      })
  }

  package var description: String { describe { $0.description } }

  /// `-100 or 0...100`, with each bound spelled by `spell`.
  package func describe(_ spell: (WideInteger) -> String) -> String {
    ranges.map { range in
      range.lowerBound == range.upperBound
        ? spell(range.lowerBound) : "\(spell(range.lowerBound))...\(spell(range.upperBound))"
    }.joined(separator: " or ")
  }
}
