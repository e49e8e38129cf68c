import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness

/// One message in one version, with the questions that are asked about it.
package final class Subject {
  /// So many samples, each with all that is near it, come before any mutation.
  private static let openingRounds = 24
  private static let mostKept = 256

  package let interpreter: Interpreter
  /// As `NAME=VALUE`.
  package let arguments: [String]
  /// How many answers there were for valid messages, and for invalid ones.
  package internal(set) var (valid, invalid) = (0, 0)
  /// The rules that those broke.
  package internal(set) var brokenRules: Set<String> = []
  /// What the valid samples have exercised.
  package let trace = Trace()

  private let (head, tail): ([UInt8], [UInt8])
  private var chooser: Chooser
  private var sampler: Sampler?
  private lazy var respeller = Respeller(interpreter, seed: chooser.next())
  private lazy var mutator = MessageMutator(interpreter)
  private lazy var tokens = interpreter.schema.tokens
  private var values = ValueMutator()
  private var waiting: ArraySlice<[UInt8]>
  private var kept: [[UInt8]] = []
  private var rounds = 0

  package init(_ interpreter: Interpreter, arguments: [String] = [], seed: UInt64) {
    let reference = interpreter.reference
    (self.interpreter, self.arguments, chooser) = (interpreter, arguments, Chooser(seed: ~seed))
    head = Array("\(reference.type.qualifiedName) \(reference.versionName) ".utf8)
    tail = Array((arguments.map { " " + $0 }.joined() + "\n").utf8)
    sampler = Sampler(interpreter, seed: seed, effort: 200_000)
    waiting =
      (reference.testBytes + [[]])[...]
    if let first = sampler?.next()?.bytes { waiting.insert(first, at: 0) }
  }

  /// Whether it has had enough samples for a case that none had to be worth a note.
  package var hasOpened: Bool { rounds >= Self.openingRounds }

  /// `Lamp.Frame@v1`.
  package var label: String { interpreter.reference.label }

  package func line(asking bytes: [UInt8]) -> [UInt8] {
    head + (bytes.isEmpty ? "-" : Hex.string(bytes)).utf8 + tail
  }

  package func nextQuestion() -> [UInt8] {
    if waiting.isEmpty, rounds < Self.openingRounds || chooser.oneIn(400) { waiting = round()[...] }
    return waiting.popFirst() ?? mutate(chooser.pick(kept) ?? [])
  }

  /// One sample, its other spellings, and its near misses.
  func round() -> [[UInt8]] {
    rounds += 1
    guard let (value, bytes) = sampler?.next() else {
      sampler = nil
      return []
    }
    values.learn(value, &chooser)
    _ = interpreter.decode(bytes, detail: .problems, trace: trace)
    let others = respeller.respellings(of: value, bytes)
    for message in [bytes] + others.prefix(2) { keep(message) }
    var misses = interpreter.damagedEncodings(of: value, atMost: 32, &chooser)
    misses += (0..<4).compactMap { _ in
      interpreter.encodeIgnoringRules(values.mutate(value, &chooser))
    }
    // One step past a boundary, in whichever byte holds it.
    for index in interpreter.isJSON ? [] : bytes.indices.shuffled(using: &chooser).prefix(16) {
      var changed = bytes
      changed[index] &+= 1
      misses.append(interpreter.mendingChecksums(changed))
    }
    let cuts =
      bytes.count <= 24
      ? Array(bytes.indices)
      : [bytes.count - 1] + (0..<4).compactMap { _ in chooser.pick(bytes.indices) }
    return [bytes] + others + misses + cuts.map { Array(bytes[..<$0]) } + [
      bytes + [interpreter.isText ? .ascii("x") : 0]
    ]
  }

  /// Offers a message for later mutations to start from.
  func keep(_ bytes: [UInt8]) {
    guard bytes.count <= 4096 else { return }
    if kept.count < Self.mostKept {
      kept.append(bytes)
    } else {
      kept[chooser.number(in: 0...kept.count - 1)] = bytes
    }
  }

  /// - Parameter byValue: Decodes and encodes it, which is slower and goes deeper.
  package func mutate(_ bytes: [UInt8], byValue: Bool? = nil) -> [UInt8] {
    var dice = Chooser(seed: chooser.next())
    let tokens = tokens
    if byValue ?? chooser.oneIn(6) {
      var mutation = Mutation(seed: chooser.next()) { $0.changed(&dice, tokens: tokens) }
      guard let changed = mutator.changeValue(of: bytes, &mutation) else {
        return bytes.changed(&dice, tokens: tokens)
      }
      if chooser.oneIn(8), changed.count < 300,
        interpreter.decode(changed, detail: .problems).errors.isEmpty
      {
        keep(changed)
      }
      return changed
    }
    let changed = bytes.changed(&dice, tokens: tokens)
    return interpreter.isJSON || chooser.oneIn(8) ? changed : interpreter.mendingChecksums(changed)
  }
}

extension [UInt8] {
  fileprivate func changed(_ chooser: inout Chooser, tokens: [[UInt8]]) -> [UInt8] {
    guard let index = chooser.pick(indices) else {
      return chooser.bytes(count: chooser.number(in: 1...4))
    }
    var bytes = self
    let run = index..<Swift.min(count, index + (1 << chooser.number(in: 0...3)))
    switch chooser.number(in: 0...9) {
    case 0, 1: bytes[index] ^= 1 << chooser.number(in: 0...7)
    case 2: bytes[index] = UInt8(truncatingIfNeeded: chooser.next())
    case 3: bytes[index] &+= chooser.oneIn(2) ? 1 : 0xFF
    case 4:
      bytes.replaceSubrange(
        run, with: repeatElement(chooser.pick([0, 0x7F, 0x80, 0xFF]) ?? 0, count: run.count))
    case 5: bytes.removeSubrange(run)
    case 6:
      bytes.insert(
        contentsOf: chooser.oneIn(2) ? chooser.bytes(count: 1) : Array(self[run]), at: index)
    case 7: bytes.removeSubrange(index...)
    default:
      let token = chooser.pick(tokens) ?? chooser.bytes(count: 2)
      bytes.replaceSubrange(
        index..<Swift.min(count, index + (chooser.oneIn(3) ? 0 : token.count)), with: token)
    }
    return bytes
  }
}
