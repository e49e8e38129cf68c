/// A first line, `Name: value` lines, an empty line and perhaps a JSON body. Lines are written with
/// CR LF and read with a bare LF too.
package enum EnvelopeSyntax {
  // No header's name can hold a parenthesis.
  package static var firstLineKey: String { "(line)" }
  package static var bodyKey: String { "(body)" }

  static func transcript(of bytes: UnsafeRawBufferPointer, headers: [String]) throws(DecodeError)
    -> Transcript
  {
    var transcript = Transcript()
    var rest = bytes[...]
    let first = try line(from: &rest)
    transcript.add(firstLineKey, try Transcript.text(first, at: 0), source: 0)
    var count = 1
    while case let header = try line(from: &rest), !header.isEmpty {
      let start = header.startIndex
      try Transcript.expectRoom(after: count, at: start)
      count += 1
      let name = header.prefix(while: isNameCharacter)
      guard !name.isEmpty, header.dropFirst(name.count).first == .ascii(":") else {
        throw DecodeError(
          .invalidFormat, at: start, expected: "a line 'Name: value' or an empty line",
          found: Wording.quote(String(decoding: header, as: UTF8.self)))
      }
      var value = header.dropFirst(name.count + 1).drop(while: { $0.isJSONSpace })
      while value.last?.isJSONSpace == true { value.removeLast() }
      let key =
        headers.first { name.equalsIgnoringCase($0.utf8) } ?? String(decoding: name, as: UTF8.self)
      transcript.add(key, try Transcript.text(value, at: start), source: start)
    }
    guard !rest.allSatisfy({ $0.isJSONSpace }) else { return transcript }
    var body = JSONScanner(UnsafeRawBufferPointer(rebasing: rest), keepsValues: false)
    do {
      try body.skipValue()
      try body.expectEnd()
    } catch {
      throw error.moved(to: rest.startIndex + error.offset).within(key: bodyKey)
    }
    transcript.add(bodyKey, verbatim: rest)
    return transcript
  }

  static func write(_ object: JSONObject, to output: inout ByteWriter) throws(EncodeError) {
    if case .string(let line)? = object[firstLineKey] { output.text(line) }
    output.text("\r\n")
    for member in object.members where member.key != firstLineKey && member.key != bodyKey {
      if case .string(let value) = member.value { output.text("\(member.key): \(value)\r\n") }
    }
    output.text("\r\n")
    if let body = object[bodyKey] { try output.jsonValue(body) }
  }

  package static func isNameCharacter(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || "!#$%&'*+-.^_`|~".utf8.contains(byte)
  }

  private static func line(from rest: inout Slice<UnsafeRawBufferPointer>) throws(DecodeError)
    -> Slice<UnsafeRawBufferPointer>
  {
    guard let end = rest.firstIndex(of: .ascii("\n")) else {
      throw DecodeError(
        .truncated, at: rest.endIndex, expected: "an empty line after the headers",
        found: "the end of the input")
    }
    let line = rest[..<end]
    rest = rest[(end + 1)...]
    return line.dropLast(line.last == .ascii("\r") ? 1 : 0)
  }
}
