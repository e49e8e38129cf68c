import WirejigArchive

/// The paths that people give to a command.
enum Files {
  /// From the root of the git repository that holds it, if there is one.
  static func inRepository(_ path: String) -> String {
    let full = Disk.resolved(path)
    guard let root = PastTree.repository(of: full.folder), full.hasPrefix(root + "/") else {
      return path
    }
    return String(full.dropFirst(root.count + 1))
  }
}
