import WirejigCore

/// The bytes of one file in a zip. A deflated one is given as gzip, which has the same data and checksum.
final class ZipMember: ByteSource {
  struct Header {
    let name: String
    let isDeflated: Bool
    /// Why it cannot be read, if so.
    let obstacle: String?
    /// Nil where a descriptor after the data has them.
    fileprivate var sizes: (checksum: Int, packed: Int, whole: Int)?

    init?(_ fixed: Bytes, name: Bytes, extra: Bytes) {
      guard let flags = fixed.uint16(6, .little), let method = fixed.uint16(8, .little),
        let checksum = fixed.uint32(14, .little), var packed = fixed.uint32(18, .little),
        var whole = fixed.uint32(22, .little)
      else { return nil }
      (self.name, isDeflated) = (String(decoding: name.upTo(512), as: UTF8.self), method == 8)
      obstacle =
        flags & 1 != 0
        ? "is encrypted" : method == 0 || method == 8 ? nil : "is packed with method \(method)"
      var fields = extra
      while let kind = fields.uint16(0, .little), let size = fields.uint16(2, .little) {
        if kind == 1, size >= 16, packed == 0xFFFF_FFFF, let long = fields.uint64(12, .little) {
          (packed, whole) = (Int(clamping: long), fields.uint32(4, .little) ?? 0)
        }
        fields = fields.from(4 + size)
      }
      if flags & 8 == 0 { sizes = (checksum, packed, whole) }
    }
  }

  private static let gzipHeader: [UInt8] = GzipSource.magic + [8, 0, 0, 0, 0, 0, 0, 0]
  private static let descriptorMark = 0x0807_4B50
  /// A descriptor with sizes of 8 bytes, or one with sizes of 4 and the start of the header after it.
  private static let reach = 24

  let size: Int? = nil
  private let input: InputBuffer
  private var header: Header
  private var added: ArraySlice<UInt8>
  private var passed = 0
  private var isOver = false

  init(_ header: Header, in input: InputBuffer) {
    (self.header, self.input, added) = (
      header, input, header.isDeflated ? Self.gzipHeader[...] : []
    )
  }

  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int? {
    if added.isEmpty, case let data = nextData(atMost: buffer.count), !data.isEmpty {
      buffer.copyMemory(from: data)
      return data.count
    }
    let piece = added.prefix(buffer.count)
    buffer.copyBytes(from: piece)
    added = added.dropFirst(piece.count)
    return piece.count
  }

  func skipRest() { while !nextData(atMost: .max).isEmpty {} }

  /// It is empty at the end.
  private func nextData(atMost most: Int) -> Bytes {
    guard !isOver else { return .empty }
    let next =
      header.sizes.map {
        $0.packed == passed || input.peek(1) == nil
          ? .empty : input.available.upTo(min(most, $0.packed - passed))
      }
      ?? dataBeforeDescriptor(atMost: most)
    input.consume(next.count)
    passed += next.count
    isOver = next.isEmpty
    if isOver, header.isDeflated, let sizes = header.sizes, sizes.packed == passed {
      added =
        ByteWriter.collect {
          for value in [sizes.checksum, sizes.whole] { $0.integer(value, byteCount: 4, .little) }
        }[...]
    }
    return next
  }

  /// A descriptor is known by its mark and by the size that it states, which is that of all before it.
  private func dataBeforeDescriptor(atMost most: Int) -> Bytes {
    guard input.peek(Self.reach) != nil else { return input.available.upTo(most) }
    let bytes = input.available
    let end = min(most, bytes.count - Self.reach + 1)
    var offset = 0
    while let found = bytes.upTo(end).find(0x50, from: offset) {
      offset = found + 1
      guard bytes.uint32(found, .little) == Self.descriptorMark,
        bytes.uint32(found + 8, .little) == (passed + found) & 0xFFFF_FFFF
      else { continue }
      guard found == 0 else { return bytes.upTo(found) }
      let isShort =
        bytes.uint16(16, .little) == 0x4B50 && [0x0403, 0x0201].contains(bytes.uint16(18, .little))
      header.sizes = (
        bytes.uint32(4, .little) ?? 0, passed, bytes.uint32(isShort ? 12 : 16, .little) ?? 0
      )
      input.consume(isShort ? 16 : 24)
      return .empty
    }
    return bytes.upTo(end)
  }
}
