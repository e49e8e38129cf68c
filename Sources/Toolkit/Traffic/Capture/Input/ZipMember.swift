import WirejigCore

/// One file of a zip, given as gzip, which has the same deflated data and checksum.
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
      header, input, Self.gzipHeader[...]
    )
  }

  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int? {
    if added.isEmpty, case let data = nextData(atMost: min(buffer.count, 0xFFFF)), !data.isEmpty {
      guard !header.isDeflated else {
        buffer.copyMemory(from: data)
        return data.count
      }
      added = (Self.storedBlock(of: data.count, isLast: false) + data)[...]
    }
    let piece = added.prefix(buffer.count)
    buffer.copyBytes(from: piece)
    added = added.dropFirst(piece.count)
    return piece.count
  }

  private static func storedBlock(of count: Int, isLast: Bool) -> [UInt8] {
    [isLast ? 1 : 0, count, count >> 8, ~count, ~count >> 8].map(UInt8.init(truncatingIfNeeded:))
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
    if isOver, let sizes = header.sizes, sizes.packed == passed {
      let lastBlock = header.isDeflated ? [] : Self.storedBlock(of: 0, isLast: true)
      added =
        lastBlock[...]
        + ByteWriter.collect {
          for value in [sizes.checksum, sizes.whole] { $0.integer(value, byteCount: 4, .little) }
        }
    }
    return next
  }

  /// A descriptor is known by its mark, or else by the header after it, and by the size that it states, which is that of all before it.
  private func dataBeforeDescriptor(atMost most: Int) -> Bytes {
    guard input.peek(Self.reach) != nil else { return input.available.upTo(most) }
    let bytes = input.available
    let end = min(most, bytes.count - Self.reach + 1)
    var offset = 0
    func isHeader(at offset: Int) -> Bool {
      [0x0403_4B50, 0x0201_4B50].contains(bytes.uint32(offset, .little))
    }
    while let found = bytes.upTo(end + 12).find(0x50, from: offset) {
      offset = found + 1
      let isMarked = bytes.uint32(found, .little) == Self.descriptorMark
      let (start, fields) = isMarked ? (found, found + 4) : (found - 12, found - 12)
      guard (0..<end).contains(start), isMarked || isHeader(at: found),
        bytes.uint32(fields + 4, .little) == (passed + start) & 0xFFFF_FFFF
      else { continue }
      guard start == 0 else { return bytes.upTo(start) }
      let isShort = isHeader(at: fields + 12)
      header.sizes = (
        bytes.uint32(fields, .little) ?? 0, passed,
        bytes.uint32(fields + (isShort ? 8 : 12), .little) ?? 0
      )
      input.consume(fields + (isShort ? 12 : 20))
      return .empty
    }
    return bytes.upTo(end)
  }
}
