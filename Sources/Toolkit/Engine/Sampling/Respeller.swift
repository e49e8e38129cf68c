import WirejigCompiler
import WirejigCore

/// Makes what a reader must tolerate though our writers never make it. Each is only a guess, and is kept if the spec takes it.
package struct Respeller {
  let interpreter: Interpreter
  var chooser: Chooser
  /// The other spellings of each key and case.
  private(set) var aliases: [JSONValue: [JSONValue]] = [:]
  private(set) var optionalKeys: [String] = []

  package init(_ interpreter: Interpreter, seed: UInt64) {
    (self.interpreter, chooser) = (interpreter, Chooser(seed: seed))
    let types = ([interpreter.schema] + interpreter.schema.everyImport).flatMap(\.types).flatMap {
      [$0] + $0.caseStructs
    }
    for layout in types.flatMap(\.layouts).compactMap({ $0 }) {
      let fields = layout.jsonStruct?.fields ?? []
      var groups =
        fields.map { $0.keys.map(JSONValue.string) }
        + (layout.enumeration?.cases.map(\.spellings) ?? [])
      if case .jsonUnion(let union) = layout.body { groups += union.cases.map(\.spellings) }
      for group in groups where group.count > 1 { aliases[group[0]] = Array(group.dropFirst()) }
      optionalKeys += fields.filter { !$0.isRequired }.map(\.key)
    }
  }

  /// Valid messages that differ from a sample in one way each.
  package mutating func respellings(of value: JSONValue, _ bytes: [UInt8]) -> [[UInt8]] {
    let spellings: [Spelling] = [.literal, .wide, .paddedVarints, .otherCase]
    var guesses = spellings.compactMap { try? interpreter.encode(value, $0) }
    switch interpreter.syntax?.kind {
    case nil: guesses += binaryGuesses(for: bytes)
    case .json: guesses += JSONQuirk.allCases.compactMap { json(bytes, with: $0) }
    case .cbor: guesses += (0..<4).compactMap { _ in cbor(bytes) }
    case .protobuf: guesses += protobufGuesses(for: bytes)
    default: guesses += textGuesses(for: bytes)
    }
    var seen: Set = [bytes]
    return guesses.filter {
      seen.insert($0).inserted && interpreter.decode($0, detail: .problems).errors.isEmpty
    }
  }

  private mutating func binaryGuesses(for bytes: [UInt8]) -> [[UInt8]] {
    let decoding = interpreter.decode(bytes, detail: .spans)
    let spans = decoding.spans.filter { !$0.bytes.isEmpty && $0.bytes.upperBound <= bytes.count }
    var guesses = [bytes + chooser.bytes(count: chooser.number(in: 1...3))]
    if let filler = interpreter.reference.layout.filler {
      guesses.append([filler, filler] + bytes)
    }
    for span in spans.filter({ $0.kind == .ignored }).shuffled(using: &chooser).prefix(4) {
      for _ in 0..<(span.bits == nil ? 2 : 4) {
        // Which end of a group of bits comes first is not known here.
        let bit = chooser.pick(span.bits ?? 0..<8 * span.bytes.count) ?? 0
        let index =
          chooser.oneIn(2) ? span.bytes.lowerBound + bit / 8 : span.bytes.upperBound - 1 - bit / 8
        var changed = bytes
        if span.bytes.contains(index) { changed[index] ^= 1 << (bit % 8) }
        guesses.append(changed)
      }
    }
    // More at the end of what a length covers, as a later version might send.
    for length in spans.filter({ $0.kind == .derived }).shuffled(using: &chooser).prefix(3) {
      for end in spans.map(\.bytes.upperBound).filter({ $0 >= length.bytes.upperBound }).suffix(3) {
        var changed = bytes
        changed[chooser.oneIn(2) ? length.bytes.lowerBound : length.bytes.upperBound - 1] &+= 1
        changed.insert(UInt8(truncatingIfNeeded: chooser.next()), at: end)
        guesses.append(changed)
      }
    }
    // Digits and names may have another letter case.
    if interpreter.isText {
      guesses.append(
        bytes.map { "abcdefABCDEF".utf8.contains($0) && chooser.oneIn(3) ? $0 ^ 0x20 : $0 })
    }
    return guesses.map(interpreter.mendingChecksums)
  }

  private mutating func textGuesses(for bytes: [UInt8]) -> [[UInt8]] {
    let pairs = bytes.split(separator: .ascii("&")).map(Array.init)
    let escaped = bytes.flatMap {
      $0.isLetter && chooser.oneIn(4) ? Array("%\(Hex.string([$0]))".utf8) : [$0]
    }
    return [
      Array(pairs.shuffled(using: &chooser).joined(separator: [.ascii("&")])),
      bytes + "&unlisted=1".utf8, escaped,
      bytes.flatMap { $0 == .ascii("+") ? Array("%20".utf8) : [$0] },
      bytes.filter { $0 != .ascii("\r") },
    ]
  }
}

extension Interpreter {
  package func mendingChecksums(_ bytes: [UInt8]) -> [UInt8] {
    bytes.mendingChecksums { decode($0, detail: .problems).errors.first }
  }
}
