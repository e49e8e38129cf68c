import WirejigCompiler
import WirejigCore

extension Checksum {
  /// Says which common slip in the spec would explain a checksum that does not match.
  func hint(for stored: UInt64, of bytes: UnsafeRawBufferPointer, in storage: IntegerStorage)
    -> String?
  {
    guard bytes.count <= 1 << 16 else { return nil }
    var swapped: UInt64?
    if case .bytes(let count, _) = storage, count > 1 {
      swapped = stored.byteSwapped >> (64 - 8 * count)
    }
    if value(of: bytes) == swapped {
      return "its bytes are swapped, so check the field's byte order"
    }
    for (rival, advice) in rivals {
      let value = rival.value(of: bytes)
      if value == stored { return "it would match \(advice)" }
      if value == swapped { return "it would match \(advice), in the other byte order" }
    }
    return nil
  }

  private var rivals: [(Checksum, String)] {
    guard case .crc(let polynomial, let reflectsInput, _) = method, width >= 8 else { return [] }
    func crc(_ polynomial: UInt64, reflected: Bool) -> Self {
      .crc(
        width: width, polynomial: polynomial, initial: initial, reflected: reflected,
        finalXOR: finalXOR)
    }
    let mirror = (0..<width).reduce(UInt64(0)) { $0 << 1 | polynomial >> $1 & 1 }
    let own = [
      (
        crc(mirror, reflected: true),
        "with 'polynomial: \(Wording.hex(mirror)), reflectIn: true', as "
          + "\(Wording.hex(polynomial)) is the reflected form"
      ),
      (crc(polynomial, reflected: !reflectsInput), "with 'reflectIn: \(!reflectsInput)'"),
    ]
    // With fewer bits, one of so many would often fit by chance.
    let named = ChecksumCatalog.fixed.filter { width >= 16 && $0.value.width == width }
    return own + named.sorted { $0.key < $1.key }.map { ($0.value, "as \($0.key)") }
  }
}
