#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

package struct UnreadableFile: Error, CustomStringConvertible {
  package let description: String
}

package enum WholeFile {
  /// Foundation asks a file for its size, which a pipe lacks, and knows no limit.
  package static func read(_ path: String, limit: Int) throws(UnreadableFile) -> [UInt8] {
    func unreadable(_ reason: String? = nil) -> UnreadableFile {
      let cause = errno == ENOENT ? "there is no such file" : String(cString: strerror(errno))
      return UnreadableFile(description: "cannot read \(path): \(reason ?? cause)")
    }
    guard let file = fopen(path, "rb") else { throw unreadable() }
    defer { fclose(file) }
    var (bytes, piece) = ([UInt8](), [UInt8](repeating: 0, count: 1 << 14))
    while case let count = fread(&piece, 1, piece.count, file), count > 0 {
      bytes += piece.prefix(count)
      guard bytes.count <= limit else { throw unreadable("it is larger than \(limit) bytes") }
    }
    guard ferror(file) == 0 else { throw unreadable() }
    return bytes
  }
}
