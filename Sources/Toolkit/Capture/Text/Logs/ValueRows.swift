/// The rows of 16 bytes, with no offsets, in which bluetoothctl prints a value.
final class ValueRows: TextBlock {
  private let output: TextOutput
  private let deliver: ([UInt8]) -> Void
  private var bytes: [UInt8] = []

  init(_ output: TextOutput, deliver: @escaping ([UInt8]) -> Void) {
    (self.output, self.deliver) = (output, deliver)
  }

  /// BlueZ names a characteristic by the handle of its declaration, which its value follows.
  static func access(inHeading line: Text) -> GATTAccess? {
    guard line.ends(" Value:"), let path = line.after("Attribute /") else { return nil }
    let handle = path.handle(after: "/desc") ?? path.handle(after: "/char").map { $0 &+ 1 }
    return GATTAccess(operation: .update, handle: handle)
  }

  func take(_ line: Text) -> BlockStep {
    var text = line.trimmed
    if text.begins("[") { text = (text.after("]#") ?? text.after("]>") ?? text).trimmed }
    if text.isEmpty { return .wantsMore }
    guard text.count < 128, text.prefix(while: \.isHexDigit).count == 2,
      let row = DumpRow.columns(text)?.bytes, output.allows(size: bytes.count)
    else { return .notMine }
    bytes += row
    return row.count == 16 ? .wantsMore : .wasLast
  }

  func finish() { deliver(bytes) }
}
