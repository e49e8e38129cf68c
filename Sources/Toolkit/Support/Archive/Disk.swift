import WirejigFiles

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// Whole files and folders, with errors that name the path and the cause.
package enum Disk {
  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  package static func read(_ path: String, limit: Int = Corpus.defaultLimit) throws(ArchiveError)
    -> [UInt8]
  {
    do { return try WholeFile.read(path, limit: limit) } catch {
      throw ArchiveError(error.description)
    }
  }

  package static func text(_ path: String) throws(ArchiveError) -> String {
    String(decoding: try read(path), as: UTF8.self)
  }

  /// The relative paths of the files in and below a folder, in order. A link to a file counts.
  package static func files(in folder: String) throws(ArchiveError) -> [String] {
    guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
      throw ArchiveError("cannot read \(folder): it is no folder, or cannot be opened")
    }
    var paths: [String] = []
    for name in names.sorted() {
      let path = "\(folder)/\(name)"
      var status = stat()
      if lstat(path, &status) == 0, status.st_mode & S_IFMT == S_IFDIR {
        paths += try files(in: path).map { "\(name)/\($0)" }
      } else if stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG {
        paths.append(name)
      } else {
        throw ArchiveError("cannot read \(path): it is no plain file")
      }
    }
    return paths
  }

  package static func makeFolder(_ path: String) throws(ArchiveError) {
    do {
      try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    } catch { throw ArchiveError("cannot create the folder \(path)") }
  }

  /// Removes a file or a whole folder, if it is there.
  package static func remove(_ path: String) { try? FileManager.default.removeItem(atPath: path) }

  package static func move(_ path: String, to destination: String) throws(ArchiveError) {
    guard rename(path, destination) == 0 else { throw failure("write", destination) }
  }

  /// Keeps the file's permissions, and shares its storage where the file system can.
  package static func copy(_ path: String, to destination: String) throws(ArchiveError) {
    unlink(destination)
    guard link(path, destination) != 0 else { return }
    do { try FileManager.default.copyItem(atPath: path, toPath: destination) } catch {
      throw ArchiveError("cannot copy \(path) to \(destination)")
    }
  }

  /// Writes beside the file and then renames, so that a reader sees the old one or the new one.
  /// A file that is there keeps its permissions, and a link stays a link to it.
  package static func replace(_ path: String, with bytes: some Sequence<UInt8>) throws(ArchiveError)
  {
    try makeFolder(URL(fileURLWithPath: path).deletingLastPathComponent().path)
    let target = resolved(path)
    var old = stat()
    let mode = stat(target, &old) == 0 ? old.st_mode & 0o7777 : nil
    guard mode == nil || old.st_mode & S_IFMT == S_IFREG else {
      throw ArchiveError("cannot write \(path): it is no plain file")
    }
    let draft = "\(target).\(getpid()).tmp"
    guard mode == nil || access(target, W_OK) == 0,
      create(draft, in: AT_FDCWD, Array(bytes), mode: mode, syncs: true), rename(draft, target) == 0
    else {
      defer { unlink(draft) }
      throw failure("write", path)
    }
  }

  /// Waits until no other process holds the folder that a file is in, and holds it until this one ends.
  /// A lock on the file would not outlast ``replace``.
  package static func lockFolder(of path: String) throws(ArchiveError) {
    let folder = URL(fileURLWithPath: resolved(path)).deletingLastPathComponent().path
    try makeFolder(folder)
    guard flock(open(folder, O_RDONLY | O_CLOEXEC), LOCK_EX) == 0 else {
      throw failure("lock", folder)
    }
  }

  /// From the root, and through no link.
  package static func resolved(_ path: String) -> String {
    guard let real = realpath(path, nil) else { return path }
    defer { free(real) }
    return String(cString: real)
  }

  /// Follows no link below `folder`, so that one which is already there cannot lead out of it.
  static func write(_ bytes: [UInt8], at parts: [String], inside folder: String)
    throws(ArchiveError)
  {
    var (place, path) = (open(folder, O_RDONLY | O_DIRECTORY), folder)
    guard place >= 0 else { throw failure("open", folder) }
    defer { close(place) }
    for part in parts.dropLast() {
      path += "/\(part)"
      mkdirat(place, part, 0o777)
      let inner = openat(place, part, O_RDONLY | O_DIRECTORY | O_NOFOLLOW)
      guard inner >= 0 else {
        throw ArchiveError("cannot write into \(path): it is a link, a file, or locked")
      }
      close(place)
      place = inner
    }
    guard let name = parts.last, !create(name, in: place, bytes, syncs: false) else { return }
    throw failure("write", "\(path)/\(name)")
  }

  private static func create(
    _ name: String, in folder: Int32, _ bytes: [UInt8], mode: mode_t? = nil, syncs: Bool
  ) -> Bool {
    unlinkat(folder, name, 0)
    let descriptor = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL, mode ?? 0o666)
    guard descriptor >= 0, let file = fdopen(descriptor, "wb") else { return false }
    let isWritten =
      fwrite(bytes, 1, bytes.count, file) == bytes.count && fflush(file) == 0
      && mode.map { fchmod(descriptor, $0) == 0 } != false && (!syncs || fsync(descriptor) == 0)
    return fclose(file) == 0 && isWritten
  }

  private static func failure(_ verb: String, _ path: String) -> ArchiveError {
    ArchiveError("cannot \(verb) \(path): \(String(cString: strerror(errno)))")
  }
}
