import WirejigCore

/// Hands out an input's bytes as arguments, and zeros once there are none.
struct Material {
  private var bytes: ArraySlice<UInt8>

  init(_ bytes: [UInt8]) { self.bytes = bytes[...] }

  var isEmpty: Bool { bytes.isEmpty }
  var rest: [UInt8] { Array(bytes) }
  var text: String { String(decoding: bytes, as: UTF8.self) }

  mutating func byte() -> UInt8 { bytes.popFirst() ?? 0 }

  mutating func take(_ count: Int) -> [UInt8] { (0..<count).map { _ in byte() } }

  mutating func flag() -> Bool { byte() % 2 == 1 }

  mutating func order() -> ByteOrder { flag() ? .big : .little }

  mutating func word(bytes count: Int = 8) -> UInt64 {
    (0..<count).reduce(0) { $0 | UInt64(byte()) << (8 * $1) }
  }

  mutating func signed() -> Int64 { Int64(Int32(truncatingIfNeeded: word(bytes: 4))) }

  mutating func number(in range: ClosedRange<Int>) -> Int {
    range.lowerBound + Int(word(bytes: range.count > 256 ? 2 : 1)) % range.count
  }
}
