import WirejigCore

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A corpus on disk, as an archive or as a folder.
extension Corpus {
  package init(contentsOf path: String, limit: Int = defaultLimit) throws(ArchiveError) {
    let archive = try Disk.read(path, limit: limit)
    do { try self.init(archive: archive, limit: limit) } catch {
      throw ArchiveError("cannot read \(path): \(error)")
    }
  }

  /// The files in and below a folder.
  /// - Parameter skipped: A file to leave out, such as the archive that is about to be written.
  package init(folder: String, without skipped: String? = nil, limit: Int = defaultLimit)
    throws(ArchiveError)
  {
    self.init()
    let skipped = skipped.map { URL(fileURLWithPath: $0).standardizedFileURL.path }
    var room = limit
    for path in try Disk.files(in: folder) {
      let file = "\(folder)/\(path)"
      guard URL(fileURLWithPath: file).standardizedFileURL.path != skipped else { continue }
      let bytes = try Disk.read(file, limit: limit)
      room -= bytes.count
      guard room >= 0 else { throw ArchiveError("\(folder) holds more than \(limit) bytes") }
      try insert(bytes, at: path)
    }
  }

  /// Replaces the file in one step. It writes nothing that reading with `limit` would refuse.
  package func save(to path: String, limit: Int = defaultLimit) throws(ArchiveError) {
    let tar = Tar.write(files)
    guard tar.count <= limit else {
      throw ArchiveError("cannot write \(path): it would unpack to more than \(limit) bytes")
    }
    try Disk.replace(path, with: Gzip.compress(tar))
  }

  /// Whether a file is an archive just as ``save`` writes them, and so not someone's other work.
  package static func wasSaved(at path: String, limit: Int) -> Bool {
    guard let tar = try? Gzip.decompress(Disk.read(path, limit: limit), limit: limit),
      let files = try? Tar.read(tar)
    else { return false }
    return Tar.write(files) == tar
  }

  /// It writes nothing if that would change a file which is there.
  package func unpack(into folder: String) throws(ArchiveError) {
    for (path, bytes) in files where Disk.exists("\(folder)/\(path)") {
      guard (try? Disk.read("\(folder)/\(path)", limit: bytes.count)) == bytes else {
        throw ArchiveError(
          "\(folder)/\(path) is there already with other content; unpack into another folder")
      }
    }
    try Disk.makeFolder(folder)
    for (path, bytes) in files { try Disk.write(bytes, at: Self.parts(of: path), inside: folder) }
  }
}
