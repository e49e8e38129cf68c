#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// A path that gives no spec.
package struct UnreadableSpec: Error, CustomStringConvertible {
  package let description: String
}

extension SpecLibrary {
  /// The specs that are built into the program.
  package static func builtIn() -> SpecLibrary { SpecLibrary(named: builtInFiles) }

  private static let builtInFiles = builtInSpecs.map {
    ($0.name, SourceFile(path: "Specs/\($0.name).wire", text: $0.text))
  }

  /// Reads `.wire` files, and folders of them, on top of the built-in specs. An import is looked for
  /// among those given, then beside the file that asks for it, then among the built-in ones.
  package convenience init(paths: [String]) throws(UnreadableSpec) {
    var files: [SourceFile] = []
    var seen: Set<FileIdentity> = []
    for path in paths {
      let inFolder = Folder.files(in: path)?.filter {
        $0.hasSuffix(".wire") || FileIdentity(path: $0)?.isFolder == true
      }
      guard inFolder?.isEmpty != true else {
        throw UnreadableSpec(description: "\(path) holds no .wire file")
      }
      for path in inFolder ?? [path]
      where FileIdentity(path: path).map({ seen.insert($0).inserted }) != false {
        files.append(try SourceFile(contentsOf: path))
      }
    }
    self.init(files: files)
  }

  /// The same for files that have been read already.
  package convenience init(files: [SourceFile]) {
    self.init(files, parent: .builtIn()) { _, importer in
      let folder = importer.path.lastIndex(of: "/").map { String(importer.path[...$0]) } ?? "."
      return (Folder.paths(in: folder) ?? []).filter { $0.hasSuffix(".wire") }.compactMap {
        try? SourceFile(contentsOf: $0)
      }
    }
  }
}

extension SourceFile {
  private static let largestSize = 16 << 20

  package convenience init(contentsOf path: String) throws(UnreadableSpec) {
    func unreadable() -> UnreadableSpec {
      let reason = errno == ENOENT ? "there is no such file" : String(cString: strerror(errno))
      return UnreadableSpec(description: "cannot read \(path): \(reason)")
    }
    // A pipe has no size to ask for.
    guard let file = fopen(path, "rb") else { throw unreadable() }
    defer { fclose(file) }
    var (bytes, piece) = ([UInt8](), [UInt8](repeating: 0, count: 1 << 14))
    while case let count = fread(&piece, 1, piece.count, file), count > 0 {
      bytes += piece.prefix(count)
      guard bytes.count <= Self.largestSize else {
        throw UnreadableSpec(
          description: "\(path) is larger than the \(Self.largestSize >> 20) MB that a spec may be")
      }
    }
    guard ferror(file) == 0 else { throw unreadable() }
    self.init(path: path, bytes: bytes)
  }
}
