import WirejigEngine

/// What a target may use to change one input.
package struct Mutation {
  package var chooser: Chooser
  /// Makes one of the fuzzing engine's own changes, which know its dictionary and comparisons.
  package let changeBytes: ([UInt8]) -> [UInt8]
  /// False to change bytes alone, which shows what knowing the structure gains.
  private let usesStructure: Bool

  package init(
    seed: UInt64, usesStructure: Bool = true, changeBytes: @escaping ([UInt8]) -> [UInt8]
  ) {
    (chooser, self.usesStructure, self.changeBytes) = (
      Chooser(seed: seed), usesStructure, changeBytes
    )
  }

  /// Repeats content up to about a size at which a length needs one more bit.
  mutating func stretching() -> ([UInt8]) -> [UInt8] {
    let size = 1 << chooser.number(in: 4...8) - chooser.number(in: 0...2)
    return { bytes in (0..<size).map { bytes.isEmpty ? .ascii("a") : bytes[$0 % bytes.count] } }
  }

  /// Half of the time what `structured` makes, if anything; else the input with bytes changed.
  package mutating func mix(_ input: [UInt8], _ structured: (inout Mutation) -> [UInt8]?) -> [UInt8]
  {
    (usesStructure && chooser.oneIn(2) ? structured(&self) : nil) ?? changeBytes(input)
  }
}
