import WirejigCore

/// A packet from `hcidump --raw`, which prints it in rows of 20 bytes after an arrow.
final class HCIDump: TextBlock {
  private let output: TextOutput
  private let size: Int
  private let side: Side
  private var bytes: [UInt8] = []

  /// Other logs have arrows too, so the packet's own length must agree with the row.
  init?(_ line: Text, _ output: TextOutput) {
    let rest = line.drop { $0.isDigit || $0.isOne(of: "-:. ") }
    guard rest.begins("> 0") || rest.begins("< 0"), let row = HexText.read(rest.dropFirst())?.bytes,
      let size = row.withUnsafeBytes(Self.size), row.count == min(size, 20),
      !output.sink.accepts(row)
    else { return nil }
    (self.output, self.size) = (output, size)
    (bytes, side) = (row, rest.begins("<") ? .first : .second)
  }

  func take(_ line: Text) -> BlockStep {
    if !line.trimmed.isEmpty {
      guard let row = HexText.read(line)?.bytes else { return .notMine }
      bytes += row
    }
    return bytes.count < size ? .wantsMore : .wasLast
  }

  func finish() {
    guard bytes.count != size else { return output.emit(packet: bytes, from: side) }
    output.emit(.bytes(bytes), about: Subject(count: size))
  }

  private static func size(of packet: Bytes) -> Int? {
    switch packet.first {
    case 1: packet.uint8(3).map { $0 + 4 }
    case 2: packet.uint16(3, .little).map { $0 + 5 }
    case 4: packet.uint8(2).map { $0 + 3 }
    default: nil
    }
  }
}
