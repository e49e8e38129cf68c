import WirejigArchive

/// The paths that people give to a command.
enum Files {
  /// From the root of the git repository that holds it, if there is one.
  static func inRepository(_ path: String) -> String {
    let full = Disk.resolved(path)
    let root = full.indices.last { full[$0] == "/" && Disk.exists(full[..<$0] + "/.git") }
    return root.map { String(full[$0...].dropFirst()) } ?? path
  }
}
