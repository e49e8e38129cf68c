import WirejigCore

/// The block that stands before each entry of a tar file (POSIX.1-2001, ustar).
struct TarHeader {
  static let blockSize = 512
  static let longestName = 100

  private static let (mode, owner, group) = (100..<108, 108..<116, 116..<124)
  private static let (sizeField, time, checksum) = (124..<136, 136..<148, 148..<156)
  private static let (kindOffset, magic, prefix) = (156, 257..<265, 345..<500)
  private static let posixMagic = Array("ustar\u{0}00".utf8)

  var name: [UInt8]
  var size: Int
  var kind: UInt8

  /// With a fixed mode, owner and time, so that equal files give equal bytes.
  var block: [UInt8] {
    var block = [UInt8](repeating: 0, count: Self.blockSize)
    func put(_ value: Int, in field: Range<Int>) {
      let digits = String(value, radix: 8).utf8
      let zeros = repeatElement(UInt8.ascii("0"), count: field.count - 1 - digits.count)
      block.replaceSubrange(field, with: Array(zeros) + digits + [0])
    }
    let shortName = name.prefix(Self.longestName)
    block.replaceSubrange(0..<shortName.count, with: shortName)
    put(0o644, in: Self.mode)
    for field in [Self.owner, Self.group, Self.time] { put(0, in: field) }
    put(size, in: Self.sizeField)
    block[Self.kindOffset] = kind
    block.replaceSubrange(Self.magic, with: Self.posixMagic)
    put(Self.sum(of: block), in: Self.checksum)
    return block
  }

  /// A header counts its own checksum field as spaces.
  static func sum(of block: [UInt8]) -> Int {
    block.indices.reduce(0) { $0 + Int(checksum.contains($1) ? .ascii(" ") : block[$1]) }
  }

  /// Gives a changed header its right checksum again.
  static func sealed(_ block: [UInt8]) -> [UInt8] {
    let digits = String(0o10_000_000 + sum(of: block), radix: 8).utf8.dropFirst()
    return block[..<checksum.lowerBound] + digits + [0] + block[checksum.upperBound...]
  }
}

extension TarHeader {
  init(parsing block: [UInt8], at offset: Int) throws(ArchiveError) {
    func octal(_ field: Range<Int>) -> Int? {
      let text = block[field].drop { $0 == .ascii(" ") }.prefix { $0 != 0 && $0 != .ascii(" ") }
      return text.allSatisfy(\.isDigit) ? Int(String(decoding: text, as: UTF8.self), radix: 8) : nil
    }
    guard octal(Self.checksum) == Self.sum(of: block) else {
      throw ArchiveError(
        offset == 0
          ? "it holds no tar file" : "the tar header at offset \(offset) has a wrong checksum")
    }
    guard let size = octal(Self.sizeField) else {
      throw ArchiveError("the tar header at offset \(offset) has no readable size")
    }
    // GNU tar keeps other things where POSIX has the prefix.
    let folder = block[Self.magic] == Self.posixMagic[...] ? block[Self.prefix] : []
    let parts = [folder, block[..<Self.longestName]].map { $0.prefix { $0 != 0 } }
    let name = parts[0].isEmpty ? parts[1] : parts[0] + [.ascii("/")] + parts[1]
    self.init(name: Array(name), size: size, kind: block[Self.kindOffset])
  }
}
