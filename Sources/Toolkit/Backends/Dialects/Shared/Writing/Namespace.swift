import WirejigCompiler

/// Names that must differ from each other and from some reserved words.
final class Namespace {
  private var taken: Set<String>
  private var known: [String: String] = [:]
  private var numbers: [String: Int] = [:]

  init(avoiding reserved: Set<String>) { taken = reserved }

  /// Gives each of some names its spelling. Those that need no change choose first.
  convenience init(_ names: [String], avoiding reserved: Set<String>, _ spell: (String) -> String) {
    self.init(avoiding: reserved)
    for name in names.filter({ spell($0) == $0 }) + names { _ = self.name(for: name, spell(name)) }
  }

  subscript(key: String) -> String { known[key] ?? key }

  func has(_ name: String) -> Bool { taken.contains(name) }

  /// The same name for the same key: the wanted one, with underscores after it where that is taken.
  func name(for key: String, _ wanted: String) -> String {
    if let name = known[key] { return name }
    var name = wanted
    while !taken.insert(name).inserted { name += "_" }
    known[key] = name
    return name
  }

  /// A new name, with a number after it where the wanted one is taken.
  func numbered(_ wanted: String) -> String {
    var name = wanted
    while !taken.insert(name).inserted {
      numbers[wanted, default: 1] += 1
      name = "\(wanted)_\(numbers[wanted] ?? 0)"
    }
    return name
  }
}

/// Keeps what has been worked out for each type or protocol.
final class Cache<Value> {
  private var values: [ObjectIdentifier: Value] = [:]

  func value(for owner: AnyObject, _ make: () -> Value) -> Value {
    if let value = values[ObjectIdentifier(owner)] { return value }
    let value = make()
    values[ObjectIdentifier(owner)] = value
    return value
  }
}

extension String {
  var wordSet: Set<String> { Set(split(whereSeparator: \.isWhitespace).map(String.init)) }

  /// `gps_fix` becomes `GpsFix`, and `GPSFix` stays.
  var upperCamelCase: String {
    let name = split { !$0.isASCII || !$0.isLetter && !$0.isNumber }
      .map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
    return name.first?.isLetter == true ? name : "Value" + name
  }

  /// `GPSFix` becomes `gpsFix`.
  var lowerCamelCase: String {
    let name = upperCamelCase
    let count = name.snakeCase.prefix { $0 != "_" }.count
    return name.prefix(count).lowercased() + name.dropFirst(count)
  }

  var isPlainIdentifier: Bool {
    first?.isLetter == true
      && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_") }
  }

  var lowerSnakeCase: String { upperCamelCase.snakeCase }
  var upperSnakeCase: String { lowerSnakeCase.uppercased() }

  /// In double quotes, with all but printable ASCII escaped.
  /// - Parameter signs: What else needs a backslash before it.
  func quoted(escaping signs: String = "", _ escape: (Unicode.Scalar) -> String) -> String {
    let parts = unicodeScalars.map { scalar in
      switch scalar {
      case "\"", "\\": "\\\(scalar)"
      case "\n": "\\n"
      case " "..."~": (signs.unicodeScalars.contains(scalar) ? "\\" : "") + String(scalar)
      default: escape(scalar)
      }
    }
    return "\"\(parts.joined())\""
  }
}

extension Unicode.Scalar {
  /// As `\u` and four digits for each unit of UTF-16.
  var escapedUnits: String { utf16.map { "\\u" + $0.hexDigits(4) }.joined() }
}

extension BinaryInteger {
  func hexDigits(_ least: Int) -> String {
    let digits = String(self, radix: 16)
    return String(repeating: "0", count: max(0, least - digits.count)) + digits
  }
}
