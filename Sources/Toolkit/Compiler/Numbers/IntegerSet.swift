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

  package func contains(_ value: WideInteger) -> Bool {
    let index = ranges.firstIndex(reaching: value)
    return index < ranges.count && ranges[index].lowerBound <= value
  }

  package func isSubset(of other: Self) -> Bool { intersection(other) == self }

  package func union(_ other: Self) -> Self { Self(ranges + other.ranges) }

  /// It takes no time to add what lies past the end.
  mutating func formUnion(_ other: Self) {
    let kept = other.bounds.map { max(0, ranges.firstIndex(reaching: $0.lowerBound) - 1) } ?? 0
    ranges.replaceSubrange(kept..., with: Self(ranges[kept...] + other.ranges).ranges)
  }

  package func intersection(_ other: Self) -> Self {
    guard ranges.count <= other.ranges.count else { return other.intersection(self) }
    var common = Self([])
    for own in ranges {
      for index in other.ranges.indices(overlapping: own) {
        common.ranges.append(own.clamped(to: other.ranges[index]))
      }
    }
    return common
  }

  package func subtracting(_ other: Self) -> Self {
    var left = Self([])
    for own in ranges {
      var start = Optional(own.lowerBound)
      for hole in other.ranges[other.ranges.indices(overlapping: own)] {
        if let start, start < hole.lowerBound {
          left.ranges.append(start...hole.lowerBound.previous)
        }
        start = hole.upperBound < own.upperBound ? hole.upperBound.next : nil
      }
      if let start { left.ranges.append(start...own.upperBound) }
    }
    return left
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
