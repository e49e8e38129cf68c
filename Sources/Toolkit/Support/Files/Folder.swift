#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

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
