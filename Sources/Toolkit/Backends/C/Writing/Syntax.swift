import WirejigCompiler
import WirejigCore

/// How loosely the text of a C expression holds together. Binary operators have a space on each side.
enum Looseness: Comparable {
  case primary, unary, arithmetic, bits, comparison, and, or, ternary
}

extension UInt8 {
  var isInName: Bool { isLetter || isDigit || self == .ascii("_") }
}

extension String {
  /// Each byte outside literals and comments, with the number of brackets around it.
  func forEachCodeByte(_ body: (_ offset: Int, _ byte: UInt8, _ depth: Int) -> Void) {
    let bytes = Array(utf8)
    var (offset, depth) = (0, 0)
    while offset < bytes.count {
      let byte = bytes[offset]
      if byte == .ascii("\"") || byte == .ascii("'") {
        repeat {
          offset += bytes[offset] == .ascii("\\") ? 2 : 1
        } while offset < bytes.count && bytes[offset] != byte
      } else if bytes[offset...].starts(with: "/*".utf8) {
        while offset < bytes.count, !bytes[offset...].starts(with: "*/".utf8) { offset += 1 }
        offset += 1
      } else {
        if ")]}".utf8.contains(byte) { depth -= 1 }
        body(offset, byte, depth)
        if "([{".utf8.contains(byte) { depth += 1 }
      }
      offset += 1
    }
  }

  var spaces: [(offset: Int, depth: Int)] {
    var found: [(offset: Int, depth: Int)] = []
    forEachCodeByte { if $1 == .ascii(" ") { found.append(($0, $2)) } }
    return found
  }

  /// The names in it that are no members, each with whether it is being assigned to.
  var mentions: [(name: String, isAssigned: Bool)] {
    let bytes = Array(utf8)
    var found: [(name: String, isAssigned: Bool)] = []
    forEachCodeByte { offset, byte, _ in
      let before = offset > 0 ? bytes[offset - 1] : 0
      guard byte.isInName, !before.isInName, before != .ascii("."), before != .ascii(">") else {
        return
      }
      let name = bytes[offset...].prefix(while: \.isInName)
      let isAssigned = before != .ascii("*") && bytes[name.endIndex...].starts(with: " = ".utf8)
      found.append((String(decoding: name, as: UTF8.self), isAssigned))
    }
    return found
  }

  var looseness: Looseness {
    guard !utf8.allSatisfy(\.isInName) else { return .primary }
    var outside: [UInt8] = []
    forEachCodeByte { if $2 == 0 { outside.append($1) } }
    let words = outside.split(separator: .ascii(" ")).map { String(decoding: $0, as: UTF8.self) }
    let isCast =
      outside.starts(with: "()".utf8) && outside.count > 2 && !".{[".utf8.contains(outside[2])
    let least: Looseness =
      isCast || outside.first.map("-!*&~".utf8.contains) == true ? .unary : .primary
    return words.compactMap { Self.operators[$0] }.max() ?? least
  }

  private static let operators: [String: Looseness] = [
    "+": .arithmetic, "-": .arithmetic, "*": .arithmetic, "/": .arithmetic, "%": .arithmetic,
    "&": .bits, "|": .bits, "^": .bits, "<<": .bits, ">>": .bits,
    "==": .comparison, "!=": .comparison, "<": .comparison, "<=": .comparison, ">": .comparison,
    ">=": .comparison,
    "&&": .and, "||": .or, "?": .ternary,
  ]

  /// In parentheses if it is looser than this.
  func grouped(above most: Looseness = .unary) -> String { looseness > most ? "(\(self))" : self }

  /// What it points to, if it is of the form `*pointer`.
  private var pointer: String? { hasPrefix("*") && looseness == .unary ? String(dropFirst()) : nil }

  func member(_ name: String) -> String {
    pointer.map { "\($0.grouped(above: .primary))->\(name)" }
      ?? "\(grouped(above: .primary)).\(name)"
  }

  var address: String { pointer ?? "&\(self)" }
  var pointee: String { hasPrefix("&") ? String(dropFirst()) : "*\(self)" }

  /// Whether it only names a variable or a part of one.
  var isPlace: Bool {
    utf8.allSatisfy { $0.isInName || ".->*[]".utf8.contains($0) }
      && utf8.first.map { $0.isDigit || $0.isLetter && $0 < .ascii("a") || $0 == .ascii("-") }
        == false
  }
}

/// The text of a condition, and of its opposite.
struct Test: Equatable {
  let yes: String
  let no: String
  /// Set if it asks whether an integer is in a set. Compilers warn of two such that contradict each other.
  var membership: (integer: Value.Box, set: IntegerSet)?

  static func == (left: Self, right: Self) -> Bool { left.yes == right.yes }

  static let always = Self(yes: "true", no: "false")
  static let never = always.negated

  init(yes: String, no: String) { (self.yes, self.no) = (yes, no) }
  init(_ text: String) { self.init(yes: text, no: "!" + text.grouped()) }
  init(_ truth: Bool) { self = truth ? .always : .never }

  /// For operands that are never NaN.
  init(_ left: String, _ symbol: String, _ right: String) {
    let opposites = ["==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"]
    let (left, right) = (left.grouped(above: .arithmetic), right.grouped(above: .arithmetic))
    self.init(yes: "\(left) \(symbol) \(right)", no: "\(left) \(opposites[symbol] ?? "") \(right)")
  }

  var negated: Self {
    var opposite = Self(yes: no, no: yes)
    opposite.membership = membership.map { ($0, IntegerSet([$0.value.bounds]).subtracting($1)) }
    return opposite
  }

  var isConstant: Bool { self == .always || self == .never }

  static func all(_ parts: [Self]) -> Self {
    var open: [Self] = []
    for part in parts where part != .always {
      guard let (integer, set) = part.membership,
        let index = open.firstIndex(where: {
          $0.membership?.integer.value.text == integer.value.text
        }), let other = open[index].membership
      else {
        open.append(part)
        continue
      }
      open[index] = integer.value.isIn(set.intersection(other.set))
    }
    guard !open.contains(.never) else { return .never }
    guard open.count > 1 else { return open.first ?? .always }
    return Self(
      yes: open.map { $0.yes.grouped(above: .and) }.joined(separator: " && "),
      no: open.map { $0.no.looseness == .or ? $0.no : $0.no.grouped(above: .comparison) }.joined(
        separator: " || "))
  }

  static func any(_ parts: [Self]) -> Self { all(parts.map(\.negated)).negated }

  func choosing(_ first: String, _ second: String) -> String {
    guard !isConstant, first != second else { return self == .never ? second : first }
    return "\(yes.grouped(above: .or)) ? \(first.grouped(above: .or)) : \(second)"
  }

  func choosing(_ first: Self, _ second: Self) -> Self {
    if first == second { return first }
    if first.isConstant {
      return first == .always ? .any([self, second]) : .all([negated, second])
    }
    if second.isConstant {
      return second == .always ? .any([negated, first]) : .all([self, first])
    }
    return isConstant ? (self == .always ? first : second) : Self(choosing(first.yes, second.yes))
  }
}
