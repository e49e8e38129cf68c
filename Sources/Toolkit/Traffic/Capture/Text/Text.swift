import WirejigCore

/// Text as bytes, since logs are not always UTF-8. Taking from the front makes it a cursor.
typealias Text = ArraySlice<UInt8>

extension UInt8 {
  var isBlank: Bool { self == 0x20 || self == 0x09 }
  var isAlphanumeric: Bool { isLetter || isDigit }
  var isHexDigit: Bool { Hex.value(ofDigit: self) != nil }

  @inline(__always)
  func isOne(of characters: StaticString) -> Bool {
    characters.withUTF8Buffer { $0.contains(self) }
  }
}

extension ArraySlice<UInt8> {
  var string: String { String(decoding: self, as: UTF8.self) }

  var trimmed: Text {
    var text = drop(while: \.isJSONSpace)
    while text.last?.isJSONSpace == true { text = text.dropLast() }
    return text
  }

  /// Whether this has the dots that tools put in place of what they leave out.
  var hasEllipsis: Bool { has("...") || has("…") }

  /// Whether this is one whole, well-formed JSON value.
  var isJSON: Bool {
    withUnsafeBytes { bytes in
      var scanner = JSONScanner(bytes, keepsValues: false)
      return (try? scanner.skipValue()) != nil && (try? scanner.expectEnd()) != nil
    }
  }

  func begins(_ prefix: String) -> Bool { starts(with: prefix.utf8) }
  func ends(_ suffix: String) -> Bool { self.suffix(suffix.utf8.count).elementsEqual(suffix.utf8) }
  func has(_ part: String) -> Bool { start(of: part) != nil }

  func after(_ part: String) -> Text? { start(of: part).map { self[($0 + part.utf8.count)...] } }

  /// All of it if the part is not there.
  func before(_ part: String) -> Text { self[..<(start(of: part) ?? endIndex)] }

  func dropping(suffix: String) -> Text { ends(suffix) ? dropLast(suffix.utf8.count) : self }

  mutating func take(_ prefix: String) -> Bool {
    guard begins(prefix) else { return false }
    self = dropFirst(prefix.utf8.count)
    return true
  }

  mutating func take(while belongs: (UInt8) -> Bool) -> Text {
    let run = prefix(while: belongs)
    self = self[run.endIndex...]
    return run
  }

  /// Nil unless it is all digits, and few enough to add to without overflow.
  func number(radix: Int = 10) -> Int? {
    guard !isEmpty else { return nil }
    var value = 0
    for byte in self {
      guard let digit = Hex.value(ofDigit: byte), digit < radix, value < 1 << 52 else { return nil }
      value = value * radix + Int(digit)
    }
    return value
  }

  /// What follows as much of a logger's prefix as this has too, whatever the numbers in either.
  func dropping(prefixLike prefix: Text) -> Text {
    var (rest, model, end) = (self, prefix, startIndex)
    while let byte = model.first, let own = rest.first, byte == own || byte.isDigit && own.isDigit {
      model = byte.isDigit ? model.drop(while: \.isDigit) : model.dropFirst()
      rest = byte.isDigit ? rest.drop(while: \.isDigit) : rest.dropFirst()
      if byte.isBlank || model.isEmpty { end = rest.startIndex }
    }
    return self[end...]
  }

  /// The number that follows a label such as `Handle: 0x`.
  func number(after label: String, radix: Int = 10) -> Int? {
    after(label)?.prefix { radix == 16 ? $0.isHexDigit : $0.isDigit }.number(radix: radix)
  }

  func handle(after label: String) -> UInt16? {
    number(after: label, radix: 16).flatMap(UInt16.init(exactly:))
  }

  /// The length of the bracketed text that this opens with; nil if it is not closed.
  var bracketedLength: Int? {
    var nesting = Nesting()
    return firstIndex { nesting.add($0) == 0 }.map { $0 + 1 - startIndex }
  }

  private func start(of part: String) -> Int? {
    guard let first = part.utf8.first else { return startIndex }
    return withUnsafeBytes { bytes in
      var offset = 0
      while let found = bytes.find(first, from: offset) {
        if bytes.from(found).starts(with: part.utf8) { return startIndex + found }
        offset = found + 1
      }
      return nil
    }
  }
}

/// Counts the square and curly brackets that are open outside strings.
struct Nesting {
  private var (depth, isInString, isEscaped) = (0, false, false)

  mutating func add(_ byte: UInt8) -> Int {
    if isInString {
      isInString = isEscaped || byte != .ascii("\"")
      isEscaped = !isEscaped && byte == .ascii("\\")
    } else {
      isInString = byte == .ascii("\"")
      depth += byte | 0x20 == .ascii("{") ? 1 : byte | 0x20 == .ascii("}") ? -1 : 0
    }
    return depth
  }
}
