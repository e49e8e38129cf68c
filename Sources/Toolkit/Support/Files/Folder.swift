#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// Tells files apart, whatever paths and links lead to them.
package struct FileIdentity: Hashable {
  private let device: dev_t
  private let node: ino_t
  package let isFolder: Bool
  package let isRegular: Bool

  package init?(path: String) { self.init { stat(path, &$0) } }

  package init?(descriptor: Int32) { self.init { fstat(descriptor, &$0) } }

  /// It avoids `attributesOfItem`, which looks up owners' names, for which a static glibc loads libraries.
  private init?(_ ask: (inout stat) -> Int32) {
    var status = stat()
    guard ask(&status) == 0 else { return nil }
    (device, node) = (status.st_dev, status.st_ino)
    (isFolder, isRegular) = (status.st_mode & S_IFMT == S_IFDIR, status.st_mode & S_IFMT == S_IFREG)
  }
}

package enum Folder {
  /// The files in and below a folder, in order, without hidden ones. Nil if it is no folder.
  ///
  /// Links are followed, but no folder is entered twice. A folder that cannot be opened and a link
  /// that leads nowhere are listed like files, so that reading them fails aloud.
  package static func files(in folder: String) -> [String]? {
    guard let root = FileIdentity(path: folder), root.isFolder else { return nil }
    var entered: Set = [root]
    func files(below folder: String) -> [String] {
      paths(in: folder)?.flatMap { path -> [String] in
        guard let file = FileIdentity(path: path), !file.isRegular else { return [path] }
        return file.isFolder && entered.insert(file).inserted ? files(below: path) : []
      } ?? [folder]
    }
    return files(below: folder)
  }

  /// What lies directly in a folder.
  package static func paths(in folder: String) -> [String]? {
    let prefix = folder.hasSuffix("/") ? folder : folder + "/"
    return (try? FileManager.default.contentsOfDirectory(atPath: folder))?
      .filter { !$0.hasPrefix(".") }.sorted().map { prefix + $0 }
  }
}
