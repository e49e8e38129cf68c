import WirejigBinary

/// Finds a leak of even one block. LeakSanitizer cannot be used: Swift keeps enum tags in the top
/// bits of pointers, which makes live objects look lost to it.
package struct LeakCheck {
  /// A cache may grow on the first runs of an input, but not on all.
  private static let runs = 5

  private let liveBlocks: () -> Int

  /// - Parameter liveBlocks: How many more blocks have been allocated than freed.
  package init(liveBlocks: @escaping () -> Int) { self.liveBlocks = liveBlocks }

  package func watch(_ body: () throws -> Void) throws {
    var kept = 0
    for _ in 0..<Self.runs {
      let before = liveBlocks()
      try body()
      kept = liveBlocks() - before
      guard kept > 0 else { return }
    }
    throw OracleFailure("each run of this input leaks \(Wording.count(kept, "block")) of memory")
  }
}
