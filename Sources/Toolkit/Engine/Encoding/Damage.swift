import WirejigCompiler
import WirejigCore

/// Has the encoder write one thing wrong, and the sizes and checksums around it right.
///
/// The encoder asks at each place where it could go wrong, and gets nil at all but one. It also
/// leaves `require` rules and size limits unchecked. It lives for one call of the encoder.
final class Damage {
  /// Lengths beyond this are not worth breaking.
  static let longest = 1 << 13

  /// How many places have asked.
  private(set) var places = 0
  private let target: Int?
  private let changeBytes: (([UInt8]) -> [UInt8])?
  var chooser: Chooser

  init(at target: Int?, seed: UInt64 = 0, changeBytes: (([UInt8]) -> [UInt8])? = nil) {
    (self.target, self.changeBytes, chooser) = (target, changeBytes, Chooser(seed: seed))
  }

  func strikes() -> Bool {
    places += 1
    return places - 1 == target
  }

  /// Bits that fit where the integer is stored.
  func integer(_ raw: WideInteger, _ type: IntegerType, _ storage: IntegerStorage) -> WideInteger? {
    guard strikes() else { return nil }
    var room = type.kind.range
    if case .bytes(let count, _) = storage {
      room = IntegerKind(bits: 8 * count, isSigned: type.kind.isSigned).range
    } else if case .varint = storage, type.kind.bits < 64 {
      // Its last group has room for more than its type.
      room = IntegerKind(bits: type.kind.bits + 1, isSigned: type.kind.isSigned).range
    }
    let flipped = WideInteger(raw.bitPattern ^ 1 << chooser.number(in: 0...type.kind.bits - 1))
    let options =
      IntegerSet(raw).neighbours + type.allowed.neighbours
      + [flipped, room.lowerBound, room.upperBound]
    return chooser.pick(options.filter { room.contains($0) && $0 != raw })
  }

  /// How many empty groups to add to a varint: one, or one more than its format allows.
  func padding(of size: Int, _ format: Varint) -> Int? {
    strikes() ? chooser.pick([1, (format.bits + 6) / 7 + 1 - size]) : nil
  }

  /// Adds a byte that a coding has no meaning for.
  func spoil(_ coding: Coding, in output: inout ByteWriter) {
    let wrong: UInt8? =
      switch coding.kind {
      case .escaped(let escape, _, _, _): escape
      case .cobs: 0xFF
      case .base64, .hex: .ascii("!")
      case .trimmedZeros, .trimmedSign, .shuffled, .halfFloat: nil
      }
    guard let wrong, strikes() else { return }
    output.byte(wrong)
  }

  func float(_ type: FloatType) -> Double? {
    guard let allowed = type.allowed, strikes() else { return nil }
    let outside = allowed.flatMap { [$0.lowerBound - 1, $0.upperBound + 1] } + [.nan, .infinity]
    return chooser.pick(outside.filter { !type.allows($0) })
  }

  /// Too short, too long, or with a byte that texts often rule out.
  func bytes(_ original: some Collection<UInt8>, _ length: ClosedRange<Int>) -> [UInt8]? {
    guard strikes() else { return nil }
    var bytes = Array(original)
    if let changeBytes, !chooser.oneIn(4) { return changeBytes(bytes) }
    if chooser.oneIn(2), let resized = resized(bytes, past: length, filler: .ascii("a")) {
      return resized
    }
    let odd = chooser.pick([0x00, 0xFF, 0xC3, 0x80] + Array(" !#+/Z".utf8)) ?? 0
    if let index = chooser.pick(bytes.indices) { bytes[index] = odd } else { bytes = [odd] }
    return bytes
  }

  /// Too short, too long, or with an element twice.
  func list(_ elements: [JSONValue], _ length: ClosedRange<Int>) -> [JSONValue]? {
    guard let last = elements.last, strikes() else { return nil }
    return (chooser.oneIn(2) ? resized(elements, past: length, filler: last) : nil) ?? elements + [
      last
    ]
  }

  func resized<Element>(_ elements: [Element], past length: ClosedRange<Int>, filler: Element)
    -> [Element]?
  {
    let counts = [length.lowerBound - 1, min(length.upperBound, Self.longest) + 1]
    return chooser.pick(counts.filter { (0...Self.longest).contains($0) }).map {
      Array(elements.prefix($0)) + repeatElement(filler, count: max(0, $0 - elements.count))
    }
  }
}

extension IntegerSet {
  /// The integers just outside each range.
  var neighbours: [WideInteger] {
    ranges.flatMap { range in
      [range.lowerBound.previous]
        + (range.upperBound < WideInteger(UInt64.max) ? [range.upperBound.next] : [])
    }
  }
}

extension Interpreter {
  /// The bytes of a value with one place written wrong. They may happen to be valid.
  /// - Parameter changeBytes: A fuzzer's own way to change a string or `bytes`.
  package func encodeDamaged(
    _ value: JSONValue, _ chooser: inout Chooser, changeBytes: (([UInt8]) -> [UInt8])? = nil
  ) -> [UInt8]? {
    guard let place = chooser.pick(placesToDamage(in: value)) else { return nil }
    return try? encode(
      value, [], damage: Damage(at: place, seed: chooser.next(), changeBytes: changeBytes))
  }

  /// The same for each place in turn, or for so many of them.
  package func damagedEncodings(of value: JSONValue, atMost most: Int, _ chooser: inout Chooser)
    -> [[UInt8]]
  {
    placesToDamage(in: value).shuffled(using: &chooser).prefix(most).compactMap {
      try? encode(value, [], damage: Damage(at: $0, seed: chooser.next()))
    }
  }

  private func placesToDamage(in value: JSONValue) -> Range<Int> {
    let survey = Damage(at: nil)
    return (try? encode(value, [], damage: survey)) == nil ? 0..<0 : 0..<survey.places
  }

  /// The bytes of a value that may break `require` rules and size limits.
  package func encodeIgnoringRules(_ value: JSONValue, _ spelling: Spelling = []) -> [UInt8]? {
    try? encode(value, spelling, damage: Damage(at: nil))
  }
}
