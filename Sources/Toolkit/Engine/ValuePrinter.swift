import WirejigCore

/// Writes a value as compact JSON while it is being decoded, in small pieces, and masks what it must.
package final class ValuePrinter {
  /// What stands for a masked value, however long that is.
  package static let mask = Wording.mask
  /// What stands for the two digits of a masked byte.
  package static let byteMask = "••"

  private static let pieceSize = 4096

  private let hides: (Range<Int>) -> Bool
  private let masksSecrets: Bool
  private let write: (String) -> Void
  private var needsComma = false
  /// How many lists and objects are open inside one that a mask stands for.
  private var maskedDepth = 0

  /// - Parameter hides: Whether any of these bytes of the message are masked. Nil shows all.
  package init(hides: ((Range<Int>) -> Bool)?, write: @escaping (String) -> Void) {
    (self.hides, masksSecrets, self.write) = (hides ?? { _ in false }, hides != nil, write)
  }

  func openList(isSecret: Bool) { open("[", isSecret: isSecret) }
  func openObject(isSecret: Bool) { open("{", isSecret: isSecret) }
  func closeList() { close("]") }
  func closeObject() { close("}") }

  func openCase(_ name: String, isSecret: Bool) {
    openObject(isSecret: isSecret)
    key(name)
  }

  func key(_ name: String, at bytes: Range<Int> = 0..<0) {
    leaf(.string(name), at: bytes, isSecret: false)
    endKey()
  }

  func leaf(_ value: JSONValue, at bytes: Range<Int>, isSecret: Bool) {
    guard startValue(at: bytes, isSecret: isSecret) else { return }
    guard case .string(let text) = value, text.utf8.count > Self.pieceSize else {
      return write(value.description)
    }
    write("\"")
    text.utf8.withRawBytes { utf8 in
      inPieces(utf8[...]) { piece in
        let quoted = JSONValue.string(piece).description.utf8
        write(String(decoding: quoted.dropFirst().dropLast(), as: UTF8.self))
      }
    }
    write("\"")
  }

  /// Bytes that stand in the message as they are get a mask each, and so keep their length.
  func hex(_ content: UnsafeRawBufferPointer, at bytes: Range<Int>, isSecret: Bool) {
    let isVerbatim = bytes.count == content.count
    guard startValue(at: isVerbatim ? 0..<0 : bytes, isSecret: isSecret) else { return }
    write("\"")
    for start in stride(from: 0, to: content.count, by: Self.pieceSize) {
      let piece = content[start...].prefix(Self.pieceSize)
      let place = bytes.lowerBound + start
      guard isVerbatim, hides(place..<place + piece.count) else {
        write(Hex.string(piece))
        continue
      }
      let shown = zip(place..., piece).lazy.map { [hides] in hides($0..<$0 + 1) ? nil : $1 }
      write(Hex.string(shown, mask: Self.byteMask))
    }
    write("\"")
  }

  func dataURI(_ uri: DataURI, at bytes: Range<Int>, isSecret: Bool) {
    openObject(isSecret: isSecret || hides(bytes))
    key("mediaType")
    leaf(.string(uri.mediaType), at: bytes, isSecret: false)
    key("data")
    uri.data.withUnsafeBytes { hex($0, at: bytes, isSecret: false) }
    closeObject()
  }

  /// Copies well-formed JSON, without its white space.
  /// - Parameter places: Turns offsets of the text into those of the message.
  func json(
    _ text: Slice<UnsafeRawBufferPointer>, places: (Range<Int>) -> Range<Int>, isSecret: Bool
  ) {
    for (kind, token) in JSONTokens(text) {
      let sign = String(Unicode.Scalar(text[token.lowerBound]))
      switch kind {
      case .open: open(sign, isSecret: isSecret)
      case .close: close(sign)
      case .key, .value:
        if startValue(at: places(token), isSecret: isSecret) { inPieces(text[token], write) }
        if kind == .key { endKey() }
      }
    }
  }

  /// - Returns: False if the value is not to be written, as a mask stands for it.
  private func startValue(at bytes: Range<Int>, isSecret: Bool) -> Bool {
    guard maskedDepth == 0 else { return false }
    if needsComma { write(",") }
    needsComma = true
    guard isSecret && masksSecrets || hides(bytes) else { return true }
    write("\"\(Self.mask)\"")
    return false
  }

  private func endKey() {
    guard maskedDepth == 0 else { return }
    write(":")
    needsComma = false
  }

  private func open(_ bracket: String, isSecret: Bool) {
    guard startValue(at: 0..<0, isSecret: isSecret) else {
      maskedDepth += 1
      return
    }
    write(bracket)
    needsComma = false
  }

  private func close(_ bracket: String) {
    if maskedDepth == 0 { write(bracket) } else { maskedDepth -= 1 }
    needsComma = true
  }

  /// Cuts only between characters.
  private func inPieces(_ utf8: Slice<UnsafeRawBufferPointer>, _ body: (String) -> Void) {
    var rest = utf8
    while !rest.isEmpty {
      let end = rest.dropFirst(Self.pieceSize).drop { $0 & 0xC0 == 0x80 }.startIndex
      body(String(decoding: UnsafeRawBufferPointer(rebasing: rest[..<end]), as: UTF8.self))
      rest = rest[end...]
    }
  }
}

extension Hex {
  /// Two digits a byte, and `mask` for each that is nil.
  package static func string(_ bytes: some Sequence<UInt8?>, mask: String, separator: String = "")
    -> String
  {
    var text: [UInt8] = []
    for byte in bytes {
      if !text.isEmpty, !separator.isEmpty { text += separator.utf8 }
      guard let byte else {
        text += mask.utf8
        continue
      }
      text.append(digit(byte >> 4))
      text.append(digit(byte & 0x0F))
    }
    return String(decoding: text, as: UTF8.self)
  }
}
