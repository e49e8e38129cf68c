import WirejigArchive
import WirejigProcesses
import WirejigValidator

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The specs of one commit, as the `git` program gives them.
final class GitCommit {
  struct File {
    /// Where it would lie in the work tree.
    let path: String
    fileprivate let object: String
  }

  private(set) var root = ""
  private(set) var specs: [File] = []
  private var blobs: [String: [UInt8]] = [:]
  private var result: String { log + "-result" }
  private let log = FileManager.default.temporaryDirectory.appendingPathComponent(
    "wirejig-\(UUID().uuidString)"
  ).path

  /// - Parameter folder: Any in the repository.
  init(_ reference: String, in folder: String) throws {
    root = folder
    guard let top = try lines("rev-parse", "--show-toplevel")?.last else {
      throw UsageError(
        "--against needs \(folder) to be in a git repository; git says: \(try complaint())")
    }
    root = top
    guard
      let commit = try lines(
        "rev-parse", "--verify", "--quiet", "--end-of-options", reference + "^{commit}")?.last
    else {
      let isShallow = try lines("rev-parse", "--is-shallow-repository")?.last == "true"
      let advice =
        isShallow ? "; this clone is shallow, so fetch it first (fetch-depth: 0 on GitHub)" : ""
      throw UsageError("the repository at \(root) has no commit named '\(reference)'\(advice)")
    }
    guard let listing = try run(["ls-tree", "-r", "-z", commit]) else {
      throw UsageError("git cannot list the files of '\(reference)': \(try complaint())")
    }
    // Each entry is "MODE blob OBJECT", a tab and the path. Links have another mode.
    for entry in listing.split(separator: 0) where entry.starts(with: "100".utf8) {
      let parts = entry.split(separator: 0x09, maxSplits: 1).map {
        String(decoding: $0, as: UTF8.self)
      }
      let words = parts[0].split(separator: " ")
      guard parts.count == 2, parts[1].hasSuffix(".wire"), words.count == 3 else { continue }
      specs.append(File(path: "\(root)/\(parts[1])", object: String(words[2])))
    }
  }

  deinit { for path in [log, result] { Disk.remove(path) } }

  func contents(of file: File) throws -> [UInt8] {
    guard let bytes = try blobs[file.object] ?? run(["cat-file", "blob", file.object]) else {
      throw UsageError("git cannot read \(file.path): \(try complaint())")
    }
    blobs[file.object] = bytes
    return bytes
  }

  /// Nil if git fails.
  private func run(_ arguments: [String]) throws -> [UInt8]? {
    let git = try Subprocess(
      ["git", "-C", root] + arguments, environment: ["GIT_TRACE": "0"], log: log, result: result)
    return try git.awaitEnding().succeeded ? try Disk.read(result) : nil
  }

  private func lines(_ arguments: String...) throws -> [String]? {
    try run(arguments)?.split(separator: 0x0A).map { String(decoding: $0, as: UTF8.self) }
  }

  private func complaint() throws -> Substring {
    try Disk.text(log).split(separator: "\n").first ?? "nothing"
  }
}
