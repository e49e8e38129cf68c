import WirejigCore

/// Plain files to and from the tar format. It reads what GNU, BSD and POSIX tar write.
package enum Tar {
  package typealias File = (path: String, bytes: [UInt8])

  package static func write(_ files: [File]) -> [UInt8] {
    var tar: [UInt8] = []
    func append(_ name: [UInt8], _ bytes: [UInt8], kind: Unicode.Scalar) {
      tar += TarHeader(name: name, size: bytes.count, kind: UInt8(ascii: kind)).block + bytes
      tar += repeatElement(0, count: padded(bytes.count) - bytes.count)
    }
    for (path, bytes) in files {
      if path.utf8.count > TarHeader.longestName {
        append(Array("PaxHeader".utf8), paxRecord(" path=\(path)\n"), kind: "x")
      }
      append(Array(path.utf8), bytes, kind: "0")
    }
    return tar + repeatElement(0, count: 2 * TarHeader.blockSize)
  }

  /// Passes over folders, and refuses links and devices.
  package static func read(_ tar: [UInt8]) throws(ArchiveError) -> [File] {
    var (files, offset) = ([File](), 0)
    var longName: [UInt8]?
    while true {
      let start = offset + TarHeader.blockSize
      guard start <= tar.count else {
        throw ArchiveError("the tar file ends at offset \(tar.count), before its end mark")
      }
      let block = Array(tar[offset..<start])
      guard block.contains(where: { $0 != 0 }) else { break }
      let header = try TarHeader(parsing: block, at: offset)
      let name = longName ?? header.name
      let path = String(decoding: name, as: UTF8.self)
      guard header.size <= tar.count - start else {
        throw ArchiveError("the tar file ends inside \(Wording.quote(path))")
      }
      let content = tar[start..<start + header.size]
      switch Unicode.Scalar(header.kind) {
      case "x": longName = try paxPath(in: content) ?? longName
      case "L": longName = Array(content.prefix { $0 != 0 })
      case "g": break
      case "5": longName = nil
      case "0", "\0":
        guard path.utf8.elementsEqual(name) else {
          throw ArchiveError("the name \(Wording.quote(path)) is not UTF-8")
        }
        files.append((path, Array(content)))
        longName = nil
      default: throw ArchiveError("\(Wording.quote(path)) is a link or a device, not a plain file")
      }
      offset = start + padded(header.size)
    }
    if let stray = tar[offset...].firstIndex(where: { $0 != 0 }) {
      throw ArchiveError("the tar file goes on after its end mark, at offset \(stray)")
    }
    return files
  }

  /// The same bytes with the checksum of each header made right, so that a fuzzer gets past it.
  package static func sealed(_ tar: [UInt8]) -> [UInt8] {
    var (tar, offset) = (tar, 0)
    while case let end = offset + TarHeader.blockSize, end <= tar.count,
      tar[offset..<end].contains(where: { $0 != 0 })
    {
      let block = TarHeader.sealed(Array(tar[offset..<end]))
      tar.replaceSubrange(offset..<end, with: block)
      offset = end + padded((try? TarHeader(parsing: block, at: offset))?.size ?? 0)
    }
    return tar
  }

  private static func padded(_ size: Int) -> Int {
    (size + TarHeader.blockSize - 1) / TarHeader.blockSize * TarHeader.blockSize
  }

  /// A record starts with its own length, digits included.
  private static func paxRecord(_ text: String) -> [UInt8] {
    let guess = text.utf8.count + String(text.utf8.count).count
    return Array("\(text.utf8.count + String(guess).count)\(text)".utf8)
  }

  private static func paxPath(in records: ArraySlice<UInt8>) throws(ArchiveError) -> [UInt8]? {
    var (rest, path) = (records, [UInt8]?.none)
    while !rest.isEmpty {
      let digits = rest.prefix(while: \.isDigit)
      guard let length = Int(String(decoding: digits, as: UTF8.self)), length <= rest.count,
        length >= digits.count + 2
      else { throw ArchiveError("the pax record at offset \(rest.startIndex) has a wrong length") }
      let record = rest.prefix(length - 1).dropFirst(digits.count + 1)
      // Both would change what the entry's bytes are.
      guard !record.starts(with: "size=".utf8), !record.starts(with: "GNU.sparse.".utf8) else {
        throw ArchiveError("the entry at offset \(records.startIndex) is sparse or huge")
      }
      if record.starts(with: "path=".utf8) { path = Array(record.dropFirst(5)) }
      rest = rest.dropFirst(length)
    }
    return path
  }
}
