import WirejigCompiler
import WirejigCore

/// Regular expressions in the part of ECMA-262 that means the same to RE2 and Python.
enum RegularExpression {
  /// RE2 refuses a larger count, also as the product of nested ones.
  private static let mostCount = 1000

  static let uuid = "[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}"
  static let number = #"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"#
  static let numberWithExponent = #"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?[eE][+-]?[0-9]+"#
  /// It is found in any text that has more bytes than characters.
  static let beyondASCII = #"[^\x00-\x7f]"#

  static let date: String = {
    let days = [
      "(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])", "(?:0[13-9]|1[0-2])-(?:29|30)",
      "(?:0[13578]|1[02])-31",
    ]
    let leapYears = ["[0-9]{2}(?:0[48]|[2468][048]|[13579][26])", "(?:[02468][048]|[13579][26])00"]
    let clock = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"
    return choice(["[0-9]{4}-\(choice(days))", "\(choice(leapYears))-02-29"])
      + #"[Tt]\#(clock):[0-5][0-9](?:\.[0-9]{1,9})?(?:[Zz]|[+-]\#(clock))"#
  }()

  static let dataURIHead: String = {
    let (inType, inParameters) = (#"[!-+\--:<-~]"#, #"[!-+\--~]"#)
    return caseless("data:") + "(?:\(inType)+/\(inType)+)?(?:;\(inParameters)*)?"
      + caseless(";base64,")
  }()

  static func choice(_ options: [String]) -> String {
    guard let first = options.first else { return set([]) }
    return options.count == 1 ? first : "(?:\(options.joined(separator: "|")))"
  }

  /// The text, with its ASCII letters in either case.
  static func caseless(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      guard scalar.isASCII else { return String(scalar) }
      let byte = UInt8(scalar.value)
      return set(byte.isLetter ? [byte, byte ^ 0x20] : [byte])
    }.joined()
  }

  /// Base64 of so many bytes.
  static func base64(length: ClosedRange<Int>) -> String {
    let digit = "[A-Za-z0-9+/]"
    let tails = ["", "\(digit){2}==", "\(digit){3}="]
    guard length != anyLength else { return "(?:\(digit){4})*(?:\(tails[1])|\(tails[2]))?" }
    return choice(
      base64Groups(length: length).map { groups, extra in
        let most = groups.upperBound == .max ? nil : groups.upperBound
        return repeated(("(?:\(digit){4})", 4), groups.lowerBound, most).text + tails[extra]
      })
  }

  /// The whole groups of three that so many bytes may have, by how many bytes are left over.
  static func base64Groups(length: ClosedRange<Int>) -> [(groups: ClosedRange<Int>, extra: Int)] {
    (0..<3).compactMap { extra in
      guard length.upperBound >= extra else { return nil }
      let least = (max(length.lowerBound - extra, 0) + 2) / 3
      let most = length.upperBound == .max ? .max : (length.upperBound - extra) / 3
      return least > most ? nil : (least...most, extra)
    }
  }

  /// These integers as JSON spells them without an exponent.
  static func integers(_ integers: IntegerSet) -> String {
    var options = integers.contains(0) ? ["-0"] : []
    for range in integers.ranges {
      let (low, high) = (range.lowerBound, range.upperBound)
      if low.isNegative {
        options.append("-" + choice(digits((high.isNegative ? high.magnitude : 1)...low.magnitude)))
      }
      if !high.isNegative {
        options += digits((low.isNegative ? 0 : low.magnitude)...high.magnitude)
      }
    }
    return choice(options) + #"(?:\.0+)?"#
  }

  static func text(_ node: PatternNode) -> String { counted(node).text }

  /// An expression, and the largest product of the counts that are nested in it.
  private typealias Counted = (text: String, product: Int)

  private static func counted(_ node: PatternNode) -> Counted {
    switch node {
    case .symbols(let symbols): return (set(symbols), 1)
    case .sequence(let nodes), .choice(let nodes):
      let parts = nodes.map(counted)
      let (texts, product) = (parts.map { $0.text }, parts.map { $0.product }.max() ?? 1)
      return if case .choice = node { (choice(texts), product) } else { (texts.joined(), product) }
    case .repetition(let inner, let least, let most):
      var atom = counted(inner)
      switch inner {
      case .symbols: break
      case .choice(let options) where options.count > 1: break
      default: atom.text = "(?:\(atom.text))"
      }
      return repeated(atom, least, most)
    }
  }

  /// A count that is too large is taken in steps, with just one way to match each length.
  private static func repeated(_ atom: Counted, _ least: Int, _ most: Int?) -> Counted {
    let step = mostCount / atom.product
    guard most ?? least > step else {
      return (atom.text + count(least, most), atom.product * max(1, most ?? least))
    }
    let first = atom.text + count(step, step)
    let rest = repeated(atom, max(0, least - step), most.map { $0 - step }).text
    let text =
      least >= step ? first + rest : choice([first + rest, atom.text + count(least, step - 1)])
    return (text, atom.product * step)
  }

  /// Cuts a range into blocks such as `1[2-7][0-9]{3}`.
  private static func digits(_ range: ClosedRange<UInt64>) -> [String] {
    var blocks: [String] = []
    var start = range.lowerBound
    while true {
      let room = range.upperBound - start
      var (unit, places) = (UInt64(1), 0)
      while start / unit >= 10, start / unit % 10 == 0, unit * 10 - 1 <= room {
        (unit, places) = (unit * 10, places + 1)
      }
      let (head, first) = (start / unit / 10, start / unit % 10)
      let more = min(9 - first, (room - (unit - 1)) / unit)
      blocks.append(
        (head == 0 ? "" : "\(head)") + (more == 0 ? "\(first)" : "[\(first)-\(first + more)]")
          + (places == 0 ? "" : "[0-9]" + count(places, places)))
      let end = start + more * unit + (unit - 1)
      guard end < range.upperBound else { return blocks }
      start = end + 1
    }
  }

  private static func count(_ least: Int, _ most: Int?) -> String {
    switch (least, most) {
    case (0, nil): "*"
    case (1, nil): "+"
    case (0, 1): "?"
    case (1, 1): ""
    case (_, nil): "{\(least),}"
    case (_, let most?): least == most ? "{\(least)}" : "{\(least),\(most)}"
    }
  }

  /// Symbol 128 stands for all characters beyond ASCII.
  private static func set(_ symbols: Set<UInt8>) -> String {
    guard !symbols.isEmpty else { return #"[^\s\S]"# }
    guard symbols != PatternNode.everySymbol else { return #"[\s\S]"# }
    let isNegated = symbols.contains(128)
    let named = (isNegated ? PatternNode.everySymbol.subtracting(symbols) : symbols).sorted()
    guard isNegated || named.count > 1 else { return escaped(named[0], among: #"^$\.*+?()[]{}|"#) }
    let runs = IntegerSet(named.map { WideInteger($0)...WideInteger($0) }).ranges.map { range in
      let (low, high) = (UInt8(range.lowerBound.magnitude), UInt8(range.upperBound.magnitude))
      return (low == high ? [low] : [low, high]).map { escaped($0, among: #"^\[]-"#) }
        .joined(separator: high - low > 1 ? "-" : "")
    }
    return "[\(isNegated ? "^" : "")\(runs.joined())]"
  }

  private static func escaped(_ byte: UInt8, among special: String) -> String {
    guard (0x20..<0x7F).contains(byte) else { return #"\x"# + Hex.string([byte]) }
    return (special.utf8.contains(byte) ? "\\" : "") + String(Unicode.Scalar(byte))
  }
}
