import WirejigCore

/// A secret to look for in output. It is hex digits, as some tokens must be.
enum Marker {
  static let text = "c0ffeeBADdecafF00Dfade"
  static let bytes = Array(text.utf8)

  /// The lines with any six of its characters in a row, as they are or in hex.
  static func leaks(in output: String) -> [String] {
    let pieces = (0...bytes.count - 6).map { Array(bytes[$0..<$0 + 6]) }
    let starts = Set((pieces + pieces.map { Array(Hex.string($0).utf8) }).map(key))
    return output.utf8.split(separator: 0x0A).filter { line in
      var window: UInt64 = 0
      let dense = line.filter { $0 != 0x20 }
      return dense.indices.contains { index in
        window = (window << 8 | UInt64(dense[index])) & 0xFFFF_FFFF_FFFF
        guard starts.contains(window) else { return false }
        let rest = dense[(index - 5)...]
        return pieces.contains { rest.starts(with: $0) || rest.starts(with: Hex.string($0).utf8) }
      }
    }.map { String(decoding: $0.prefix(1500), as: UTF8.self) }
  }

  private static func key(_ piece: [UInt8]) -> UInt64 {
    piece.prefix(6).reduce(0) { $0 << 8 | UInt64($1) }
  }
}
