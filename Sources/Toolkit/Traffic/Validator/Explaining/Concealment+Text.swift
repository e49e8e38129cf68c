import WirejigCore
import WirejigEngine

/// In text, a secret is also known by its key, wherever that stands and whatever surrounds it.
extension Concealment {
  func hideInText(_ range: Range<Int>, _ syntax: TextSyntax) {
    guard !syntax.hasItems else { return hideInItems(range.clamped(to: bytes.indices), syntax) }
    let text = TextEntries(bytes[range.clamped(to: bytes.indices)], syntax)
    for entry in text.entries {
      let key = bytes[entry.key ?? entry.start..<entry.start]
      let whole = entry.start..<entry.value.upperBound
      if keys.isContinued(by: key), cover(of: entry.value) != .typed {
        hide(whole)
      } else {
        hideValue(entry.value, isUnderSecretKey: keys.contains(key))
      }
      if hidesAny(of: whole) { mutedOffsets.insert(entry.start..<entry.start + 1) }
    }
    if !text.json.isEmpty { hideInJSON(text.json) }
  }

  /// For bytes that may or may not be text.
  func hideInUnknownText(_ range: Range<Int>) {
    guard !keys.isEmpty else { return }
    let text = bytes[range.clamped(to: bytes.indices)]
    let first = text.first { !$0.isJSONSpace }
    if text.count > 4, first == .ascii("{") || first == .ascii("[") {
      hideInJSON(text.indices)
    } else if let start = keys.firstValue(in: text) {
      hide(start..<text.endIndex)
    }
  }

  private func hideInJSON(_ range: Range<Int>) {
    guard isWary || !keys.isEmpty else { return }
    hideTokens(of: bytes[range]) { $0 }
    // Past a fault of syntax, there is no telling a key from a value.
    guard let fault = Validator.syntaxFault(in: UnsafeRawBufferPointer(rebasing: bytes[range]))
    else { return }
    let place = min(range.lowerBound + fault.offset, range.upperBound)
    guard let start = isWary ? place : keys.firstValue(in: bytes[range]) else { return }
    hide(max(start, place)..<range.upperBound)
  }

  /// CBOR and protobuf are judged by the JSON that stands for them.
  private func hideInItems(_ range: Range<Int>, _ syntax: TextSyntax) {
    guard isWary || !keys.isEmpty else { return }
    func place(_ item: Range<Int>) -> Range<Int> {
      range.lowerBound + item.lowerBound..<range.lowerBound + item.upperBound
    }
    guard
      let transcript = try? syntax.transcript(of: UnsafeRawBufferPointer(rebasing: bytes[range])),
      transcript.fault == nil
    else {
      if isWary || keys.occur(in: bytes[range]) { hide(range) }
      return
    }
    for item in transcript.unread where isWary { hide(place(item)) }
    transcript.json.withUnsafeBytes { json in
      hideTokens(of: json[...], hidesStrangeKeys: isWary && isInDoubt) {
        place(transcript.item(at: $0.lowerBound) ?? 0..<0)
      }
    }
  }

  /// - Parameters:
  ///   - hidesStrangeKeys: A secret map may not have been read as one.
  ///   - place: Gives the bytes of the message that a token stands for.
  private func hideTokens(
    of json: Slice<UnsafeRawBufferPointer>, hidesStrangeKeys: Bool = false,
    place: (Range<Int>) -> Range<Int>
  ) {
    var depth = 0
    /// The depth of the secret's key whose value is being passed.
    var secretDepth: Int?
    for (kind, token) in JSONTokens(json) {
      switch kind {
      case .open: depth += 1
      case .close: depth -= 1
      case .key where depth > secretDepth ?? .max: hide(place(token))
      case .key:
        let key = content(of: json[token])
        secretDepth = keys.contains(key) ? depth : nil
        if hidesStrangeKeys, depth > 1, key.first != .ascii("#"), key.first != .ascii("$"),
          !declared.contains(String(decoding: key, as: UTF8.self))
        {
          hide(place(token))
        }
      case .value: hideValue(place(token), isUnderSecretKey: secretDepth != nil)
      }
      if kind == .close || kind == .value, depth <= secretDepth ?? .min { secretDepth = nil }
    }
  }

  private func hideValue(_ range: Range<Int>, isUnderSecretKey: Bool) {
    guard !bytes[range].elementsEqual("null".utf8) else { return }
    let isSuspect =
      switch cover(of: range) {
      case .typed: false
      case .free: isUnderSecretKey
      case .nothing: isUnderSecretKey || isWary
      }
    if isSuspect || wrapsSecret(range) { hide(range) }
  }

  /// Whether a string holds JSON or a form with a secret's key, as it is or in base64.
  private func wrapsSecret(_ range: Range<Int>) -> Bool {
    guard !keys.isEmpty, range.count > 2 else { return false }
    var input = JSONScanner(UnsafeRawBufferPointer(rebasing: bytes[range]))
    return keys.firstValue(in: content(of: bytes[range])) != nil
      || keys.firstValue(in: (try? input.base64()) ?? []) != nil
  }

  /// A string with its escapes undone, or else the bytes as they are.
  private func content(of token: Slice<UnsafeRawBufferPointer>) -> String.UTF8View {
    let text = UnsafeRawBufferPointer(rebasing: token)
    let string = text.first == .ascii("\"") ? (try? JSONValue(decoding: text))?.string : nil
    return (string ?? String(decoding: text, as: UTF8.self)).utf8
  }
}
