/// One message in hex or base64, wrapped over all the lines that follow.
final class JoinedLines: TextBlock {
  private let output: TextOutput
  private var text = Text()

  init(_ output: TextOutput) { self.output = output }

  func take(_ line: Text) -> BlockStep {
    if line.trimmed.isEmpty || line.isComment { return .wantsMore }
    // A title above the message is passed over.
    if text.isEmpty && (read(line) == nil || !isHex && line.has(" ")) { return .notMine }
    if output.allows(size: text.count + line.count) { text += line.trimmed + (isHex ? [0x20] : []) }
    return .wantsMore
  }

  func finish() {
    output.emit(
      read(text)
        ?? (text.hasEllipsis ? .elided : .unreadable("it is not all \(isHex ? "hex" : "base64")")))
  }

  private var isHex: Bool { output.options.input == .hexBlock }

  private func read(_ text: Text) -> Reading? {
    isHex ? HexText.read(text) : PastedBase64.bytes(text).map(Reading.bytes)
  }
}
