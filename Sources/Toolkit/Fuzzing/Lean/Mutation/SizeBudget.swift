/// Lets large inputs be tried, but keeps them to a part of the work. Small ones earn it for them.
struct SizeBudget {
  private static let (largestSmall, share) = (600, 7)
  /// A block takes about as long to allocate and free as so many bytes take to read.
  private static let blockCost = 32

  private var credit = 0
  private var lastSmall: [UInt8] = []

  /// How large the next input may be made.
  var room: Int { credit > 0 ? .max : Self.largestSmall }

  /// The input, or a small one in its place while nothing is left.
  mutating func affordable(_ input: [UInt8]) -> [UInt8] {
    if input.count <= Self.largestSmall { lastSmall = input }
    return input.count <= room || lastSmall.isEmpty ? input : lastSmall
  }

  /// Work is counted and not timed, so that one seed always gives the same inputs.
  mutating func note(size: Int, blocks: Int) {
    let work = size + Self.blockCost * blocks
    credit += size <= Self.largestSmall ? work / Self.share : -work
  }
}
