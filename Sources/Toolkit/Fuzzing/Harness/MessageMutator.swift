import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Decodes a message, changes its value and encodes it, so that lengths and checksums stay right.
package final class MessageMutator {
  private static let (mostRemembered, attempts, effort) = (32, 4, 200_000)

  private let interpreter: Interpreter
  private var values = ValueMutator()
  private var sampler: Sampler?
  /// Valid values to go on from when the input is not one.
  private var remembered: [JSONValue] = []

  /// - Parameter samples: False where random values are of no use, and only inputs should teach it.
  package init(_ interpreter: Interpreter, samples: Bool = true) {
    self.interpreter = interpreter
    sampler = samples ? Sampler(interpreter, seed: 1, effort: Self.effort) : nil
  }

  /// The spec's own test vectors, and samples.
  package func seeds() -> [[UInt8]] {
    let type = interpreter.reference.type
    var sampler = Sampler(interpreter, seed: 0, effort: Self.effort)
    let count = type.isMessage ? max(8, 2 * type.shape.cases.count) : 2
    var samples: [[UInt8]] = []
    while samples.count < count, let sample = sampler.next() { samples.append(sample.bytes) }
    return interpreter.reference.testBytes + (samples.isEmpty ? [[]] : samples)
  }

  package func mutate(_ bytes: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    mutation.mix(bytes, oneIn: 4) { mutation in
      (interpreter.isText && mutation.chooser.oneIn(5) ? mutation.respellNumber(in: bytes) : nil)
        ?? changeValue(of: bytes, &mutation)
    }
  }

  package func changeValue(of bytes: [UInt8], _ mutation: inout Mutation) -> [UInt8]? {
    guard let value = start(from: bytes, &mutation.chooser) else { return nil }
    let changeBytes =
      mutation.chooser.oneIn(5)
      ? mutation.stretching(inMessageOf: bytes.count) : mutation.changeBytes
    if mutation.chooser.oneIn(3) {
      return interpreter.encodeDamaged(value, &mutation.chooser, changeBytes: changeBytes)
    }
    let others: [Spelling] = [.literal, .wide, .paddedVarints, .otherCase]
    let spelling = (mutation.chooser.oneIn(4) ? mutation.chooser.pick(others) : nil) ?? []
    for _ in 0..<Self.attempts {
      let changed = values.mutate(value, &mutation.chooser, changeBytes: changeBytes)
      if let bytes = interpreter.encodeIgnoringRules(changed, spelling) { return bytes }
    }
    return nil
  }

  private func start(from bytes: [UInt8], _ chooser: inout Chooser) -> JSONValue? {
    var value = interpreter.decode(bytes).value
    if sampler != nil, remembered.isEmpty || chooser.oneIn(50) {
      value = sampler?.next()?.value
      // A search that fails is long, and would fail again.
      if value == nil { sampler = nil }
    }
    guard let value else { return chooser.pick(remembered) }
    if remembered.count < Self.mostRemembered || chooser.oneIn(8) {
      values.learn(value, &chooser)
      remembered = remembered.suffix(Self.mostRemembered - 1) + [value]
    }
    return value
  }
}
