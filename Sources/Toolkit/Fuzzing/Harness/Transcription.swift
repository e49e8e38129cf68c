import WirejigCore

extension TextSyntax {
  /// Holds the JSON that a reader is given to the one whose offsets lead back to the message.
  package func checkTranscription(of bytes: UnsafeRawBufferPointer) throws {
    guard hasItems else { return }
    let given = try? read(bytes, keepsValues: false, packsFloats: false) {
      input throws(DecodeError) in
      try input.skipValue()
      return Array(input.text(from: 0))
    }
    guard let given else { return }
    let transcript = try transcript(of: bytes)
    try require(
      transcript?.fault == nil && transcript?.json == given, "the shortcut gives other JSON")
  }
}
