import WirejigArchive
import WirejigCompiler
import WirejigValidator

/// The files at a git reference, in each repository that holds one of some folders.
final class PastTree {
  private static let mostLinks = 40

  let reference: String
  private(set) var commits: [GitCommit] = []
  private var protocols: [String: SourceFile.Declared] = [:]

  init(_ reference: String, folders: [String]) throws {
    self.reference = reference
    for folder in Set(folders.map { Self.repository(of: $0) ?? $0 }).sorted() {
      guard !commits.contains(where: { $0.root == folder }) else { continue }
      for commit in try GitCommit.all(reference, around: folder)
      where !commits.contains(where: { $0.root == commit.root }) {
        commits.append(commit)
      }
    }
  }

  /// The nearest folder on the way up that has a `.git`, so that git is asked once for each.
  static func repository(of folder: String) -> String? {
    sequence(first: folder) { $0.isEmpty ? nil : $0.folder }.first { Disk.exists($0 + "/.git") }
  }

  /// Where a path from the root led, through the links of that time.
  func resolved(_ path: String) throws -> String {
    var (done, rest, followed) = ("", path.split(separator: "/")[...], 0)
    while let name = rest.popFirst() {
      let next = name == "." ? done : name == ".." ? done.folder : "\(done)/\(name)"
      guard let commit = commits.first(where: { $0.links[next] != nil }), followed < Self.mostLinks
      else {
        // What lies outside the repositories has no past, and is taken as it is.
        done =
          commits.contains { next.hasPrefix($0.root + "/") } || next.isEmpty
          ? next : Disk.resolved(next)
        continue
      }
      let target = String(decoding: try commit.contents(of: next), as: UTF8.self)
      if target.hasPrefix("/") { done = "" }
      (rest, followed) = (target.split(separator: "/")[...] + rest, followed + 1)
    }
    return done
  }

  func hasFile(_ path: String) -> Bool { commits.contains { $0.files[path] != nil } }

  /// The file at a path, or the specs in and below that folder. Each has its path as a command would
  /// have met it, and where that led.
  func specs(at path: String) throws -> [(path: String, file: String)] {
    var (found, waiting, seen) = ([(path: String, file: String)](), [path][...], Set<String>())
    while let next = waiting.popFirst() {
      let real = try resolved(next)
      guard seen.insert(real).inserted else { continue }
      if hasFile(real), next == path || next.hasSuffix(".wire") { found.append((next, real)) }
      func inside(_ paths: [String]) -> [String] {
        paths.filter { $0.hasPrefix(real + "/") }.map { String($0.dropFirst(real.count)) }
          .filter { !$0.contains("/.") }.sorted()
      }
      found += inside(everySpec).map { (next + $0, real + $0) }
      waiting += inside(commits.flatMap(\.links.keys)).map { next + $0 }
    }
    return found
  }

  private(set) lazy var everySpec = commits.flatMap(\.files.keys).filter { $0.hasSuffix(".wire") }

  func source(_ file: String) throws -> SourceFile {
    let commit = commits.first { $0.files[file] != nil } ?? commits[0]
    return SourceFile(
      path: "\(reference):\(file.dropFirst(commit.root.count + 1))",
      bytes: try commit.contents(of: file))
  }

  func declared(in file: String) throws -> SourceFile.Declared {
    let declared = try protocols[file] ?? source(file).declared
    protocols[file] = declared
    return declared
  }
}

extension SourceFile {
  /// The protocol that a text names, if any, and whether all of it has the syntax of a spec.
  typealias Declared = (name: String?, isSpec: Bool)

  var declared: Declared {
    let library = SpecLibrary([self])
    return (library.ownNames.first, library.diagnostics.isEmpty)
  }
}

extension String {
  var folder: String { String(self[..<(lastIndex(of: "/") ?? startIndex)]) }
  var fileName: String { String(split(separator: "/").last ?? "") }
}
