import WirejigCore
import WirejigZlib

/// Writes zip files with no compression, which is how fuzzing services take their seeds.
package enum Zip {
  package static func write(_ files: [Tar.File]) throws(ArchiveError) -> [UInt8] {
    guard files.count < 0xFFFF, files.map(\.bytes.count).reduce(0, +) < 1 << 31 else {
      throw ArchiveError("\(Wording.count(files.count, "file")) of this size do not fit a zip file")
    }
    var (body, directory) = ([UInt8](), [UInt8]())
    for (path, bytes) in files {
      let (version, utf8Names, newYear1980) = (10, 0x800, 0x21)
      let check = Int(crc32(0, bytes, uInt(bytes.count)))
      let shared =
        short(version, utf8Names, 0, 0, newYear1980) + long(check, bytes.count, bytes.count)
        + short(path.utf8.count, 0)
      directory += long(0x0201_4B50) + short(version) + shared + short(0, 0, 0)
      directory += long(0, body.count) + path.utf8
      body += long(0x0403_4B50) + shared + path.utf8 + bytes
    }
    let end = long(0x0605_4B50) + short(0, 0, files.count, files.count)
    return body + directory + end + long(directory.count, body.count) + short(0)
  }

  private static func short(_ values: Int...) -> [UInt8] { integers(values, size: 2) }

  private static func long(_ values: Int...) -> [UInt8] { integers(values, size: 4) }

  private static func integers(_ values: [Int], size: Int) -> [UInt8] {
    ByteWriter.collect { for value in values { $0.integer(value, byteCount: size, .little) } }
  }
}
