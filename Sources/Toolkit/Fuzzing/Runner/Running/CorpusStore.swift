import WirejigArchive

/// A folder with `TARGET.tar.gz` for each target, and `TARGET/` for its inputs that once failed.
package struct CorpusStore {
  package let folder: String

  package init(_ folder: String) { self.folder = folder }

  package func archive(of target: String) -> String { "\(folder)/\(target).tar.gz" }

  /// The loose files, then the archive's, each under a name that says where it is.
  package func files(of target: String) throws(ArchiveError) -> [Tar.File] {
    let (loose, archive) = ("\(folder)/\(target)", archive(of: target))
    let named = Disk.exists(loose) ? try Corpus(folder: loose).files : []
    let packed = Disk.exists(archive) ? try Corpus(contentsOf: archive).files : []
    return named.map { ("\(loose)/\($0)", $1) } + packed.map { ("\($0) in \(archive)", $1) }
  }
}
