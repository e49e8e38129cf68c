extension JSONScanner {
  /// The error for a next value of another type, or for its syntax if it is no value at all.
  @inline(never)
  package func wrongType(expected: String) -> DecodeError {
    var ahead = self
    ahead.keepsValues = true
    let start = ahead.startOfValue()
    do {
      let found =
        switch try ahead.peekKind() {
        case _ where ahead.isAtItem: ahead.itemPhrase ?? "another item"
        case .array: JSONKind.array.phrase
        case .object: source.objectPhrase
        // JSON that was put into a string by mistake may hold secrets.
        case .string where ahead.byte(at: start + 1) | 0x20 == .ascii("{"): JSONKind.string.phrase
        default: try ahead.value().phrase
        }
      return DecodeError(.wrongType, at: start, expected: expected, found: found)
    } catch {
      return error
    }
  }

  @usableFromInline @inline(never)
  func syntaxError(expected: String, at offset: Int) -> DecodeError {
    guard input.peek(at: offset) != nil else {
      return DecodeError(.truncated, at: offset, expected: expected, found: "the end of the input")
    }
    return DecodeError(.invalidJSON, at: offset, expected: expected, found: stranger(at: offset))
  }

  @inline(never)
  func missingOpening(_ bracket: UInt8) -> DecodeError {
    wrongType(expected: bracket == .ascii("[") ? "an array" : source.objectPhrase)
  }

  @inline(never)
  func missingKey() -> DecodeError { syntaxError(expected: "a key in double quotes", at: position) }

  @usableFromInline @inline(never)
  func missingComma(before bracket: UInt8) -> DecodeError {
    syntaxError(expected: "',' or '\(Unicode.Scalar(bracket))'", at: position)
  }

  @usableFromInline @inline(never)
  func trailingComma(at offset: Int, before bracket: UInt8) -> DecodeError {
    DecodeError(
      .invalidJSON, at: offset, expected: "no comma", found: "a trailing comma",
      message: "JSON allows no trailing comma before '\(Unicode.Scalar(bracket))'")
  }

  /// Names what stands at `offset`, knowing the things that people commonly take for JSON.
  private func stranger(at offset: Int) -> String {
    let ahead = input.bytes(from: offset, to: offset + 20)
    let word = ahead.prefix(while: { $0.isLetter })
    if ahead.starts(with: [0xEF, 0xBB, 0xBF]) { return "a byte order mark" }
    if ahead.starts(with: "//".utf8) || ahead.starts(with: "/*".utf8) { return "a comment" }
    if ahead.starts(with: "“".utf8) || ahead.starts(with: "”".utf8) { return "a curly quote" }
    if ahead.starts(with: [0xC2, 0xA0]) { return "a no-break space" }
    if !word.isEmpty { return "'\(String(decoding: word, as: UTF8.self))'" }
    switch byte(at: offset) {
    case .ascii("'"): return "a single quote"
    case let visible where (0x20..<0x7F).contains(visible): return "'\(Unicode.Scalar(visible))'"
    case let other: return "the byte \(Wording.hex(other))"
    }
  }
}

extension DecodeError {
  @usableFromInline @inline(never)
  static func tooDeep(at offset: Int) -> Self {
    Self(
      .tooDeep, at: offset, expected: "at most \(JSONScanner.maximumDepth) levels of nesting",
      found: "more")
  }

  /// Whether the text is not JSON at all from here on, so that reading cannot go on.
  package var endsScanning: Bool {
    [.truncated, .invalidJSON, .invalidUTF8, .tooDeep].contains(code)
  }
}
