/// Offsets in a message, at one bit for each byte.
struct OffsetSet {
  private let bounds: Range<Int>
  /// Empty until there is a member.
  private var words: [UInt64] = []

  init(count: Int) { bounds = 0..<count }

  var isEmpty: Bool { words.allSatisfy { $0 == 0 } }

  func contains(_ offset: Int) -> Bool {
    !words.isEmpty && bounds.contains(offset) && words[offset / 64] >> (offset % 64) & 1 == 1
  }

  func containsAny(of range: Range<Int>) -> Bool {
    !words.isEmpty && masks(of: range).contains { words[$0] & $1 != 0 }
  }

  mutating func insert(_ range: Range<Int>) {
    for (index, mask) in masks(of: range) {
      if words.isEmpty { words = Array(repeating: 0, count: bounds.count / 64 + 1) }
      words[index] |= mask
    }
  }

  mutating func remove(_ range: Range<Int>) {
    guard !words.isEmpty else { return }
    for (index, mask) in masks(of: range) { words[index] &= ~mask }
  }

  /// The members, with neighbours joined.
  var runs: some Sequence<Range<Int>> {
    sequence(state: 0) { end in
      let start = next(from: end, isMember: true)
      end = next(from: start, isMember: false)
      return start < end ? start..<end : nil
    }
  }

  /// Adds the members of a set whose offsets count from `start`.
  mutating func formUnion(_ other: OffsetSet, at start: Int = 0) {
    for run in other.runs { insert(start + run.lowerBound..<start + run.upperBound) }
  }

  private func next(from offset: Int, isMember: Bool) -> Int {
    guard !words.isEmpty else { return bounds.count }
    for (index, mask) in masks(of: offset..<bounds.count) {
      let found = (isMember ? words[index] : ~words[index]) & mask
      if found != 0 { return 64 * index + found.trailingZeroBitCount }
    }
    return bounds.count
  }

  private func masks(of range: Range<Int>) -> some Sequence<(Int, UInt64)> {
    let range = range.clamped(to: bounds)
    let touched = range.isEmpty ? 0..<0 : range.lowerBound / 64..<(range.upperBound + 63) / 64
    return touched.lazy.map { index in
      let low: UInt64 = .max << max(0, range.lowerBound - 64 * index)
      let high: UInt64 = .max >> max(0, 64 * (index + 1) - range.upperBound)
      return (index, low & high)
    }
  }
}
