import WirejigArchive

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// The paths that people give to a command.
///
/// It avoids `attributesOfItem`, which looks up owners' names, for which a static glibc loads libraries.
enum Files {
  static func isRegular(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
  }

  /// From the root, and through no link.
  static func resolved(_ path: String) -> String {
    guard let real = realpath(path, nil) else { return path }
    defer { free(real) }
    return String(cString: real)
  }

  /// From the root of the git repository that holds it, if there is one.
  static func inRepository(_ path: String) -> String {
    let full = resolved(path)
    let root = full.indices.last { full[$0] == "/" && Disk.exists(full[..<$0] + "/.git") }
    return root.map { String(full[$0...].dropFirst()) } ?? path
  }

  /// The files in and below a folder, in order, without hidden ones. Nil if it is no folder.
  static func list(in folder: String) -> [String]? {
    guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
      return nil
    }
    let prefix = folder.hasSuffix("/") ? folder : folder + "/"
    return names.filter { !$0.hasPrefix(".") }.sorted().flatMap { name -> [String] in
      let path = prefix + name
      var status = stat()
      switch lstat(path, &status) == 0 ? status.st_mode & S_IFMT : 0 {
      case S_IFDIR: return list(in: path) ?? [path]
      case S_IFREG: return [path]
      // A link to a folder may lead in a circle.
      case S_IFLNK: return Disk.exists(path + "/.") ? [] : [path]
      default: return []
      }
    }
  }
}
