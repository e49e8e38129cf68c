import WirejigBinary

/// Changes that land on the numbers and sizes at which code takes another path.
extension Mutation {
  mutating func meetBoundary(in bytes: [UInt8]) -> [UInt8]? {
    guard let index = chooser.pick(bytes.indices) else { return nil }
    switch chooser.number(in: 0...9) {
    case 0, 1: return Array(bytes[..<index])
    case 2:
      let run = bytes[index...].prefix(chooser.number(in: 1...(chooser.oneIn(2) ? 2 : 12)))
      let size = edgeSize(inMessageOf: bytes.count, partOf: run.count)
      return bytes[..<index] + run.repeated(to: size / run.count * run.count)
        + bytes[run.endIndex...]
    case 3, 4: return bytes[index].isDigit ? respellNumber(in: bytes) : respellText(in: bytes)
    default:
      let width = min(bytes.count - index, chooser.pick([1, 1, 2, 2, 3, 4, 8]) ?? 1)
      let (order, rest) = (chooser.oneIn(2) ? ByteOrder.big : .little, bytes[(index + width)...])
      let old = try? ByteReader.readWhole(bytes[index..<index + width]) {
        input throws(DecodeError) in try input.integer(UInt64.self, byteCount: width, order)
      }
      let near = [old ?? 0, UInt64(rest.count), edgeNumber(bits: 8 * width)]
      let new = near[chooser.number(in: 0...2)] &+ UInt64(chooser.number(in: 0...4)) &- 2
      return bytes[..<index] + ByteWriter.collect { $0.integer(new, byteCount: width, order) }
        + rest
    }
  }

  /// A power of two or of ten, or its negative in two's complement.
  package mutating func edgeNumber(bits: Int = 64) -> UInt64 {
    let power: UInt64 =
      chooser.oneIn(4)
      ? (0..<chooser.number(in: 0...bits * 3 / 10)).reduce(1) { power, _ in power * 10 }
      : 1 << chooser.number(in: 0...bits)
    return chooser.oneIn(6) ? 0 &- power : power
  }

  /// A size for one part, such that it, or the message without its first few bytes, is about a power of two.
  package mutating func edgeSize(inMessageOf whole: Int = 0, partOf part: Int = 0) -> Int {
    // Lengths of one and two bytes, and varints, end at these.
    let large = room > 1 << 17 ? [9, 10, 11, 12, 13, 14, 14, 15, 16, 16, 16, 17] : []
    let edge = 1 << (chooser.pick(large) ?? chooser.pick([3, 4, 4, 5, 5, 6, 7, 7, 8, 8]) ?? 0)
    let others = chooser.oneIn(2) ? 0 : max(0, whole - part - chooser.number(in: 0...4))
    return max(0, edge + (chooser.pick([-2, -1, -1, 0, 0, 1]) ?? 0) - others)
  }

  /// Repeats whatever part of a message it is given, up to such a size.
  package mutating func stretching(inMessageOf whole: Int) -> ([UInt8]) -> [UInt8] {
    let start = self
    _ = chooser.next()
    return { part in
      var own = start
      return part[...].repeated(to: own.edgeSize(inMessageOf: whole, partOf: part.count))
    }
  }
}

extension ArraySlice<UInt8> {
  fileprivate func repeated(to size: Int) -> [UInt8] {
    var bytes = isEmpty ? [.ascii("a")] : Array(self)
    while bytes.count < size { bytes += bytes }
    bytes.removeLast(bytes.count - size)
    return bytes
  }
}
