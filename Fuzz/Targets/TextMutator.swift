import WirejigCore
import WirejigHarness

/// Changes text by whole lines and words, taken from examples. Those get past a parser far more
/// often than bytes do.
struct TextMutator {
  private let lines: [ArraySlice<UInt8>]
  private let words: [UInt8: [ArraySlice<UInt8>]]

  init(examples: [[UInt8]]) {
    let numbers = [
      "0", "1", "7", "64", "255", "65536", "4294967296", "18446744073709551615", "1e300",
    ]
    lines = examples.flatMap { $0.split(separator: .ascii("\n")) }.filter { $0.count < 300 }
    let all = Set(lines.flatMap(Self.words) + numbers.map { ArraySlice($0.utf8) })
    words = Dictionary(grouping: all.sorted { $0.lexicographicallyPrecedes($1) }, by: Self.kind)
  }

  var dictionary: [[UInt8]] { words[.ascii("@"), default: []].map(Array.init) }

  func mutate(_ text: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    mutation.mix(text) { mutation in
      var own = text.split(separator: .ascii("\n"), omittingEmptySubsequences: false)
      let index = mutation.chooser.number(in: 0...own.count - 1)
      guard let donor = mutation.chooser.pick(lines) else { return nil }
      switch mutation.chooser.number(in: 0...9) {
      case 0: own.remove(at: index)
      case 1: own.insert(own[index], at: mutation.chooser.number(in: 0...own.count))
      case 2, 3: own.insert(donor, at: index)
      default:
        guard let old = mutation.chooser.pick(Self.words(in: own[index])) else { return nil }
        // The text's own words are the names that mean something in it.
        let near = Self.words(in: text[...]).filter { Self.kind($0) == Self.kind(old) }
        let new = mutation.chooser.pick(
          mutation.chooser.oneIn(2) ? near : words[Self.kind(old)] ?? near)
        let tail = donor.drop { $0 != .ascii("@") }
        let put = mutation.chooser.oneIn(4) ? old + [.ascii(" ")] + tail : new ?? old
        return Array(text[..<old.startIndex] + put + text[old.endIndex...])
      }
      return Array(own.joined(separator: [.ascii("\n")]))
    }
  }

  static func words(in text: ArraySlice<UInt8>) -> [ArraySlice<UInt8>] {
    text.split { !$0.isLetter && !$0.isDigit && $0 != .ascii("@") && $0 != .ascii("_") }
  }

  /// Numbers, attributes, sized types such as `u16`, and names by the case of their first letter.
  private static func kind(_ word: ArraySlice<UInt8>) -> UInt8 {
    guard let first = word.first, first.isLetter else {
      return word.first?.isDigit == true ? 0 : word.first ?? 0
    }
    return first < .ascii("a") ? 1 : word.last?.isDigit == true ? 2 : 3
  }
}
