import WirejigFiles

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
    do { self.init(path: path, bytes: try WholeFile.read(path, limit: Self.largestSize)) } catch {
      throw UnreadableSpec(description: error.description)
    }
  }
}
