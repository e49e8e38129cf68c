import WirejigArchive
import WirejigSpec
import WirejigValidator

/// One protocol as it is, and as a commit had it.
struct SpecHistory {
  var earlier: Schema?
  var current: Schema?

  /// - Parameter paths: Files and folders. A protocol that has left one of them counts too.
  static func all(of paths: [String], since reference: String) throws -> [SpecHistory] {
    guard !paths.contains("-") else {
      throw UsageError("--against needs files, as standard input has no history")
    }
    // A gate that passed over a subfolder would pass its breaks too.
    let library = try SpecLibrary(
      paths: paths.flatMap { path in
        Folder.files(in: path).map { $0.filter { $0.hasSuffix(".wire") } }.flatMap {
          $0.isEmpty ? nil : $0
        } ?? [path]
      })
    let schemas = library.compileAll()
    guard library.diagnostics.isEmpty else { throw SpecFaults(diagnostics: library.diagnostics) }
    let files = schemas.map { Disk.resolved($0.place.file.path) }
    let archive = try Archive(reference, folders: files.map(\.folder))
    var histories = try zip(schemas, files).map { schema, path in
      // A file may have been renamed in its folder, or moved to another.
      let gone = archive.specs.filter {
        !Disk.exists($0.path)
          && ($0.path.folder == path.folder || $0.path.fileName == path.fileName)
      }
      let candidates = archive.specs.filter { $0.path == path } + gone
      return SpecHistory(
        earlier: try archive.schema(among: candidates) { $0 == schema.name }, current: schema)
    }
    let named = paths.map(Disk.resolved)
    for file in archive.specs
    where named.contains(where: {
      file.path == $0
        || file.path.hasPrefix($0 + "/") && !file.path.dropFirst($0.count).contains("/.")
    }) {
      let lost = try archive.schema(among: [file]) { !library.ownNames.contains($0) }
      if let lost { histories.append(SpecHistory(earlier: lost)) }
    }
    return histories
  }

  /// The specs at the reference, in each repository that holds one of some folders.
  private struct Archive {
    let reference: String
    let folders: [String]
    private var commits: [GitCommit] = []

    init(_ reference: String, folders: [String]) throws {
      (self.reference, self.folders) = (reference, folders)
      for folder in Set(folders).sorted() {
        let commit = try GitCommit(reference, in: folder)
        if !commits.contains(where: { $0.root == commit.root }) { commits.append(commit) }
      }
    }

    var specs: [GitCommit.File] { commits.flatMap(\.specs) }

    func schema(among candidates: [GitCommit.File], isWanted: (String) -> Bool) throws -> Schema? {
      for file in candidates {
        let library = SpecLibrary([try source(file)], parent: .builtIn()) { _, _ in
          ([file.path.folder] + folders).lazy.flatMap { folder in
            specs.filter { $0.path.folder == folder }
          }
          .reduce(into: [GitCommit.File]()) { files, next in
            if !files.contains(where: { $0.path == next.path }) { files.append(next) }
          }
          .compactMap { try? source($0) }
        }
        guard library.ownNames.allSatisfy(isWanted) else { continue }
        guard let schema = library.compileAll().first, library.diagnostics.isEmpty else {
          let fault = library.diagnostics.first.map { "\($0.place): \($0.message)" } ?? ""
          throw UsageError("the earlier spec does not compile, so it cannot be compared: \(fault)")
        }
        return schema
      }
      return nil
    }

    private func source(_ file: GitCommit.File) throws -> SourceFile {
      let commit = commits.first { $0.specs.contains { $0.path == file.path } } ?? commits[0]
      return SourceFile(
        path: "\(reference):\(file.path.dropFirst(commit.root.count + 1))",
        bytes: try commit.contents(of: file))
    }
  }
}

extension String {
  fileprivate var folder: String { String(self[..<(lastIndex(of: "/") ?? startIndex)]) }

  fileprivate var fileName: Substring { split(separator: "/").last ?? "" }
}
