import WirejigCore

/// Makes messages that are one change away from valid, each with the rule that it breaks.
/// The sizes and checksums around the change are right, so a receiver has to get as far as the rule.
package struct NearMisses {
  package typealias Miss = (bytes: [UInt8], error: DecodeError)

  private static let (samplesPerRound, changesPerSample) = (40, 12)

  private let interpreter: Interpreter
  private var sampler: Sampler
  private var mutator = ValueMutator()
  private var chooser: Chooser
  private var waiting: ArraySlice<Miss> = []
  private var rulesShown: Set<String> = []

  package init(_ interpreter: Interpreter, seed: UInt64) {
    self.interpreter = interpreter
    sampler = Sampler(interpreter, seed: seed)
    chooser = Chooser(seed: ~seed)
  }

  /// A rule comes again only when a search finds no new one. Nil if no change breaks any.
  package mutating func next() -> Miss? {
    if waiting.isEmpty {
      let found = search()
      if found.allSatisfy({ rulesShown.contains($0.error.ruleName) }) { rulesShown = [] }
      let new = found.filter { rulesShown.insert($0.error.ruleName).inserted }
      waiting = Self.takingTurns(new)[...]
    }
    return waiting.popFirst()
  }

  /// Shortest first, as those are the easiest to read.
  private mutating func search() -> [Miss] {
    var misses: [Miss] = []
    for _ in 0..<Self.samplesPerRound {
      guard let (value, valid) = sampler.next() else { break }
      mutator.learn(value, &chooser)
      for _ in 0..<Self.changesPerSample {
        guard let bytes = change(value, valid), !bytes.isEmpty else { continue }
        // Another text in place of the whole is not near.
        guard !interpreter.isJSON || bytes.first == valid.first || valid.count < 20 else {
          continue
        }
        // Whoever reads text by lines would mend a line end, or find two messages.
        guard !interpreter.isText || interpreter.isJSON || bytes.hasLineEnds(of: valid) else {
          continue
        }
        let errors = interpreter.decode(bytes, detail: .problems).errors
        if errors.count == 1 { misses.append((bytes, errors[0])) }
      }
    }
    return misses.sorted { $0.bytes.count < $1.bytes.count }
  }

  private mutating func change(_ value: JSONValue, _ bytes: [UInt8]) -> [UInt8]? {
    switch chooser.number(in: 0...15) {
    case 0: bytes.dropLast()
    case 1: bytes + [interpreter.isText ? .ascii("x") : 0]
    // An encoder of these cannot be made to break their syntax.
    case 7...8 where interpreter.syntax?.hasItems == true: flippingOneBit(of: bytes)
    case 2...6: interpreter.encodeIgnoringRules(mutator.mutate(value, &chooser))
    default: interpreter.encodeDamaged(value, &chooser)
    }
  }

  private mutating func flippingOneBit(of bytes: [UInt8]) -> [UInt8] {
    var bytes = bytes
    if let index = chooser.pick(bytes.indices) { bytes[index] ^= 1 << chooser.number(in: 0...7) }
    return bytes
  }

  /// One of each code in turn, so that even the first few differ in kind.
  private static func takingTurns(_ misses: [Miss]) -> [Miss] {
    var turns: [ErrorCode: Int] = [:]
    return misses.map { miss in
      turns[miss.error.code, default: 0] += 1
      return (turn: turns[miss.error.code] ?? 0, miss: miss)
    }.sorted { $0.turn < $1.turn }.map(\.miss)
  }
}

extension DecodeError {
  /// Equal for errors that break one rule of a spec.
  package var ruleName: String {
    "\(code) \(path.withoutIndices) \(code == .brokenRule ? message : "")"
  }
}

extension String {
  /// The same field of another element is the same place in a spec.
  package var withoutIndices: String {
    let parts = split(separator: "[", omittingEmptySubsequences: false)
    return (parts.prefix(1) + parts.dropFirst().map { $0.drop(while: \.isNumber) }).joined(
      separator: "[")
  }
}

extension [UInt8] {
  fileprivate func hasLineEnds(of other: Self) -> Bool {
    func isLineEnd(_ byte: UInt8) -> Bool { byte == 0x0A || byte == 0x0D }
    return filter(isLineEnd) == other.filter(isLineEnd)
      && last.map(isLineEnd) == other.last.map(isLineEnd)
  }
}
