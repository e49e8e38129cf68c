/// A search makes its slow checks on only some new inputs. All stored inputs get them.
enum SpotChecks {
  /// Only a fuzzer sets it.
  nonisolated(unsafe) static var areOn = false
}

/// A number that follows from an input alone, so that what it decides happens again in a replay.
package struct InputHash {
  package let number: UInt64

  package init(_ bytes: UnsafeRawBufferPointer) {
    var chooser = Chooser(seed: bytes.reduce(0) { $0 &* 33 &+ UInt64($1) &+ 1 })
    number = chooser.next()
  }

  package func isOne(in count: UInt64) -> Bool { number % count == 0 }

  /// Whether to make a check that a search makes once in so many inputs.
  package func callsForCheck(oneIn count: UInt64) -> Bool { !SpotChecks.areOn || isOne(in: count) }
}
