import WirejigCore

/// A regular expression over 129 symbols: the ASCII characters, and one for all others.
package indirect enum PatternNode {
  case symbols(Set<UInt8>)
  case sequence([PatternNode])
  case choice([PatternNode])
  case repetition(PatternNode, least: Int, most: Int?)

  package static let everySymbol = Set<UInt8>(0...128)
}

struct PatternFault: Error {
  let message: String
}

struct PatternParser {
  private var rest: ArraySlice<UInt8>
  private var depth = 0

  static func parse(_ source: String) throws(PatternFault) -> PatternNode {
    guard source.utf8.allSatisfy({ $0 < 0x80 }) else {
      throw PatternFault(message: "a pattern can name only ASCII characters")
    }
    var parser = PatternParser(rest: Array(source.utf8)[...])
    // The whole text must match, so anchors at the ends say nothing new.
    _ = parser.take("^")
    let node = try parser.choice()
    guard parser.rest.isEmpty else { throw PatternFault(message: "a ')' closes nothing") }
    return node
  }

  private mutating func take(_ character: Unicode.Scalar) -> Bool {
    rest.first == .ascii(character) && rest.popFirst() != nil
  }

  private mutating func choice() throws(PatternFault) -> PatternNode {
    var choices: [PatternNode] = []
    repeat {
      var parts: [PatternNode] = []
      while let next = rest.first, next != .ascii("|"), next != .ascii(")") {
        if rest.count == 1 && take("$") { break }
        parts.append(try repetition(of: atom()))
      }
      choices.append(.sequence(parts))
    } while take("|")
    return .choice(choices)
  }

  private mutating func repetition(of node: PatternNode) throws(PatternFault) -> PatternNode {
    if take("*") { return .repetition(node, least: 0, most: nil) }
    if take("+") { return .repetition(node, least: 1, most: nil) }
    if take("?") { return .repetition(node, least: 0, most: 1) }
    guard take("{") else { return node }
    let least = number()
    let most = take(",") ? number() : least
    guard let least, take("}"), least <= most ?? least else {
      throw PatternFault(message: "a count looks like {4}, {1,} or {1,8}")
    }
    return .repetition(node, least: least, most: most)
  }

  private mutating func number() -> Int? {
    let digits = rest.prefix(while: \.isDigit).prefix(6)
    rest.removeFirst(digits.count)
    return Int(String(decoding: digits, as: UTF8.self))
  }

  private mutating func atom() throws(PatternFault) -> PatternNode {
    if take(".") { return .symbols(PatternNode.everySymbol) }
    if take("[") { return .symbols(try set()) }
    if take("(") {
      if rest.starts(with: "?:".utf8) { rest.removeFirst(2) }
      depth += 1
      defer { depth -= 1 }
      guard depth < 32 else { throw PatternFault(message: "the groups nest too deep") }
      let inner = try choice()
      guard take(")") else { throw PatternFault(message: "a '(' is never closed") }
      return inner
    }
    if let next = rest.first, "*+?{^$".utf8.contains(next) {
      throw PatternFault(message: "'\(Unicode.Scalar(next))' needs a backslash before it here")
    }
    return .symbols(try character())
  }

  private mutating func set() throws(PatternFault) -> Set<UInt8> {
    let isNegated = take("^")
    var symbols: Set<UInt8> = []
    while !take("]") {
      var next = try character()
      if next.count == 1, rest.dropFirst().first != .ascii("]"), take("-") {
        guard let low = next.first, case let end = try character(), end.count == 1,
          let high = end.first, low <= high
        else { throw PatternFault(message: "a range looks like a-z") }
        next = Set(low...high)
      }
      symbols.formUnion(next)
    }
    return isNegated ? PatternNode.everySymbol.subtracting(symbols) : symbols
  }

  private mutating func character() throws(PatternFault) -> Set<UInt8> {
    let isEscaped = take("\\")
    guard let next = rest.popFirst() else { throw PatternFault(message: "the pattern ends early") }
    guard isEscaped, next.isLetter || next.isDigit else { return [next] }
    switch Unicode.Scalar(next) {
    case "d": return PatternNode.everySymbol.filter(\.isDigit)
    case "w":
      return PatternNode.everySymbol.filter { $0.isDigit || $0.isLetter || $0 == .ascii("_") }
    case "s": return PatternNode.everySymbol.filter(\.isJSONSpace)
    case "n": return [0x0A]
    case "r": return [0x0D]
    case "t": return [0x09]
    case "x":
      guard let byte = Hex.bytes(String(decoding: rest.prefix(2), as: UTF8.self))?.first,
        byte < 0x80
      else { throw PatternFault(message: "\\x takes two hex digits, up to 7f") }
      rest.removeFirst(2)
      return [byte]
    case let other: throw PatternFault(message: "there is no escape \\\(other)")
    }
  }
}

extension TextPattern {
  /// The expression as a tree. Every pattern in a `Schema` has one.
  package var tree: PatternNode { (try? PatternParser.parse(source)) ?? .choice([]) }
}
