import WirejigCore

extension String {
  /// `GPSFix` becomes `gps_fix`. No underscore stands at an end or beside another.
  package var snakeCase: String {
    let bytes = Array(utf8)
    func isUpper(_ index: Int) -> Bool {
      bytes.indices.contains(index) && (0x41...0x5A).contains(bytes[index])
    }
    func isLower(_ index: Int) -> Bool {
      bytes.indices.contains(index) && (0x61...0x7A).contains(bytes[index])
    }
    var spelled: [UInt8] = []
    for (index, byte) in bytes.enumerated() {
      // The s of `UUIDs` starts no word.
      let isPlural = isLower(index + 1) && bytes[index + 1] == .ascii("s") && !isLower(index + 2)
      if isUpper(index), !isUpper(index - 1) || isLower(index + 1) && !isPlural {
        spelled.append(.ascii("_"))
      }
      spelled.append(byte.isLetter ? byte | 0x20 : byte.isDigit ? byte : .ascii("_"))
    }
    let parts = spelled.split(separator: .ascii("_")).map { String(decoding: $0, as: UTF8.self) }
    return parts.isEmpty ? "value" : parts.joined(separator: "_")
  }
}
