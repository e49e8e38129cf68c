import WirejigCompiler
import WirejigCore

extension ByteReader {
  /// Reads an integer and undoes its code. `group` holds the bits of the enclosing bit group.
  mutating func raw(
    _ integer: IntegerType, _ storage: IntegerStorage, group: (bits: UInt64, offset: Int) = (0, 0)
  )
    throws(DecodeError) -> WideInteger
  {
    var (start, width) = (offset, integer.kind.bits)
    var word: UInt64
    switch storage {
    case .varint(let format):
      return integer.kind.isSigned
        ? WideInteger(try self.integer(Int64.self, format))
        : WideInteger(try self.integer(UInt64.self, format))
    case .bytes(let count, let order):
      (word, width) = (try self.integer(UInt64.self, byteCount: count, order), 8 * count)
    case .bits(let shift):
      (word, start) = (group.bits.bitField(UInt64.self, shift: shift, width: width), group.offset)
    }
    if integer.code == .bcd { word = try BCD.value(of: word, at: start) }
    guard integer.kind.isSigned else { return WideInteger(word) }
    let signed = word.bitField(Int64.self, shift: 0, width: width)
    return WideInteger(
      integer.code == .signMagnitude ? SignMagnitude.value(of: signed, width: width) : signed)
  }
}

extension Measure {
  func length(statedBy raw: WideInteger, at offset: Int) throws(DecodeError) -> Int {
    raw.isNegative
      ? try length(statedBy: Int64(bitPattern: raw.bitPattern), at: offset)
      : try length(statedBy: raw.magnitude, at: offset)
  }
}
