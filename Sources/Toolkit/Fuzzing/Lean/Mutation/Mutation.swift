/// What a target may use to change one input.
package struct Mutation {
  package var chooser: Chooser
  /// Makes one of the fuzzing engine's own changes, which know its dictionary and comparisons.
  package let changeBytes: ([UInt8]) -> [UInt8]
  /// About how large an input may be made.
  package var room = 1024
  /// False to change bytes alone, which shows what knowing the structure gains.
  let usesStructure: Bool

  package init(
    seed: UInt64, usesStructure: Bool = true, changeBytes: @escaping ([UInt8]) -> [UInt8]
  ) {
    (chooser, self.usesStructure, self.changeBytes) = (
      Chooser(seed: seed), usesStructure, changeBytes
    )
  }

  /// Once in so many times what `structured` makes, if anything; else the input with bytes changed.
  package mutating func mix(
    _ input: [UInt8], oneIn times: Int = 2, _ structured: (inout Mutation) -> [UInt8]?
  ) -> [UInt8] {
    (usesStructure && chooser.oneIn(times) ? structured(&self) : nil) ?? changeAnyhow(input)
  }

  /// A change that needs to know no format.
  package mutating func changeAnyhow(_ input: [UInt8]) -> [UInt8] {
    (chooser.oneIn(4) ? meetBoundary(in: input) : nil) ?? changeBytes(input)
  }
}
