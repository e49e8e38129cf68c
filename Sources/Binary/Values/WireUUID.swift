/// A UUID, without Foundation. Its text is read in either case and written in lower case.
public struct WireUUID: Hashable, Sendable, LosslessStringConvertible {
  /// The first eight bytes, in printed order.
  public var high: UInt64
  /// The last eight bytes.
  public var low: UInt64

  /// Joins the two halves.
  @inlinable
  public init(high: UInt64, low: UInt64) {
    self.high = high
    self.low = low
  }

  /// Reads the 8-4-4-4-12 form.
  public init?(_ text: String) { self.init(utf8: text.utf8) }

  package init?(utf8: some Collection<UInt8>) {
    guard utf8.count == 36 else { return nil }
    self.init(high: 0, low: 0)
    for (index, byte) in utf8.enumerated() {
      if Self.isHyphen(at: index) {
        guard byte == .ascii("-") else { return nil }
        continue
      }
      guard let digit = Hex.value(ofDigit: byte) else { return nil }
      high = high << 4 | low >> 60
      low = low << 4 | UInt64(digit)
    }
  }

  /// The 8-4-4-4-12 form, in lower case.
  public var description: String {
    String(decoding: ByteWriter.collect { write(to: &$0, upperCase: false) }, as: UTF8.self)
  }

  package func write(to output: inout ByteWriter, upperCase: Bool) {
    var rest = self
    for index in 0..<36 {
      if Self.isHyphen(at: index) {
        output.byte(.ascii("-"))
        continue
      }
      output.byte(Hex.digit(UInt8(rest.high >> 60), upperCase: upperCase))
      rest = Self(high: rest.high << 4 | rest.low >> 60, low: rest.low << 4)
    }
  }

  private static func isHyphen(at index: Int) -> Bool {
    index == 8 || index == 13 || index == 18 || index == 23
  }
}

@_documentation(visibility: internal)
extension ByteReader {
  /// Reads 16 bytes: big-endian is the printed order, little-endian its reverse.
  @inlinable
  public mutating func uuid(_ order: ByteOrder) throws(DecodeError) -> WireUUID {
    try require(16)
    let (first, second) = (try integer(UInt64.self, order), try integer(UInt64.self, order))
    return order == .big ? WireUUID(high: first, low: second) : WireUUID(high: second, low: first)
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes 16 bytes: big-endian is the printed order, little-endian its reverse.
  @inlinable
  public mutating func uuid(_ value: WireUUID, _ order: ByteOrder) {
    integer(order == .big ? value.high : value.low, order)
    integer(order == .big ? value.low : value.high, order)
  }
}
