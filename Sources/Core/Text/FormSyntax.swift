/// `application/x-www-form-urlencoded`: pairs joined by `&`, in UTF-8, with `+` for a space.
enum FormSyntax {
  /// A value is copied several times on its way through JSON.
  private static var largestSize: Int { 16 << 20 }

  static func transcript(of bytes: UnsafeRawBufferPointer, lists: [String]) throws(DecodeError)
    -> Transcript
  {
    guard bytes.count <= largestSize else {
      throw DecodeError(
        .tooLarge, at: 0, expected: "at most \(largestSize) bytes", found: "\(bytes.count)")
    }
    var transcript = Transcript()
    var repeated = lists.map { _ in [(text: String, source: Int)]() }
    let pairs = bytes.split(separator: .ascii("&"), maxSplits: Transcript.mostEntries)
    for (count, pair) in pairs.enumerated() {
      try Transcript.expectRoom(after: count, at: pair.startIndex)
      let name = pair.prefix { $0 != .ascii("=") }
      let key = try unescape(name)
      let value: String
      do { value = try unescape(pair.dropFirst(name.count + 1)) } catch {
        throw error.within(key: key)
      }
      if let index = lists.firstIndex(of: key) {
        repeated[index].append((value, pair.startIndex))
      } else {
        transcript.add(key, value, source: pair.startIndex)
      }
    }
    for (key, list) in zip(lists, repeated) { transcript.add(key, list: list) }
    return transcript
  }

  static func write(_ object: JSONObject, to output: inout ByteWriter) {
    let start = output.offset
    for member in object.members {
      let values = if case .array(let values) = member.value { values } else { [member.value] }
      for case .string(let value) in values {
        if output.offset > start { output.byte(.ascii("&")) }
        escape(member.key, to: &output)
        output.byte(.ascii("="))
        escape(value, to: &output)
      }
    }
  }

  private static func unescape(_ text: Slice<UnsafeRawBufferPointer>) throws(DecodeError) -> String
  {
    var utf8: [UInt8] = []
    utf8.reserveCapacity(text.count)
    var rest = text
    while let byte = rest.popFirst() {
      let offset = rest.startIndex - 1
      guard byte >= 0x20 else {
        throw DecodeError(
          .invalidFormat, at: offset, expected: "a % escape",
          found: "the control character \(Wording.hex(byte))")
      }
      guard byte == .ascii("%") else {
        utf8.append(byte == .ascii("+") ? .ascii(" ") : byte)
        continue
      }
      guard let high = rest.popFirst().flatMap(Hex.value(ofDigit:)),
        let low = rest.popFirst().flatMap(Hex.value(ofDigit:))
      else {
        throw DecodeError(
          .invalidFormat, at: offset, expected: "two hex digits after %", found: "something else")
      }
      utf8.append(high << 4 | low)
    }
    return try Transcript.text(utf8, at: text.startIndex)
  }

  private static func escape(_ text: String, to output: inout ByteWriter) {
    for byte in text.utf8 {
      if byte.isLetter || byte.isDigit || "*-._".utf8.contains(byte) {
        output.byte(byte)
      } else if byte == .ascii(" ") {
        output.byte(.ascii("+"))
      } else {
        output.byte(.ascii("%"))
        for digit in [Hex.digit(byte >> 4), Hex.digit(byte & 0x0F)] {
          output.byte(digit.isLetter ? digit - 0x20 : digit)
        }
      }
    }
  }
}
