import WirejigArchive
import WirejigProcesses
import WirejigValidator

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// The files of one commit, as the `git` program gives them. Each goes by the path where it would lie
/// in the work tree.
final class GitCommit {
  private(set) var root = ""
  /// The objects of plain files, and of symbolic links.
  private(set) var files: [String: String] = [:]
  private(set) var links: [String: String] = [:]
  private var submodules: [String: String] = [:]
  private var commit: String?
  private var blobs: [String: [UInt8]] = [:]
  private var result: String { log + "-result" }
  private let log = FileManager.default.temporaryDirectory.appendingPathComponent(
    "wirejig-\(UUID().uuidString)"
  ).path

  /// The commit of the repository that holds a folder, then those of the repositories around that.
  static func all(_ reference: String, around folder: String) throws -> [GitCommit] {
    let own = try GitCommit(in: folder)
    // Seen from outside, a submodule was at the commit that the repository around it names.
    guard !(Disk.resolved(".") + "/").hasPrefix(own.root + "/"),
      let outer = try own.lines("rev-parse", "--show-superproject-working-tree")?.last,
      case let others = try all(reference, around: outer)
    else {
      try own.load(reference)
      return [own]
    }
    if let pinned = others[0].submodules[own.root] { try own.load(pinned) }
    return [own] + others
  }

  private init(in folder: String) throws {
    // Git sets this for its hooks, and then takes any folder for the top of the work tree.
    if getenv("GIT_WORK_TREE") == nil { unsetenv("GIT_DIR") }
    root = folder
    guard let top = try lines("rev-parse", "--show-toplevel")?.last else {
      throw UsageError(
        "--against needs \(folder) to be in a git repository; git says: \(try complaint())")
    }
    root = top
  }

  deinit { for path in [log, result] { Disk.remove(path) } }

  private func load(_ reference: String) throws {
    commit = try lines(
      "rev-parse", "--verify", "--quiet", "--end-of-options", reference + "^{commit}")?.last
    guard let commit else {
      let isShallow = try lines("rev-parse", "--is-shallow-repository")?.last == "true"
      let advice =
        isShallow ? "; this clone is shallow, so fetch it first (fetch-depth: 0 on GitHub)" : ""
      throw UsageError("the repository at \(root) has no commit named '\(reference)'\(advice)")
    }
    guard let listing = try run(["ls-tree", "-r", "-z", commit]) else {
      throw UsageError("git cannot list the files of '\(reference)': \(try complaint())")
    }
    // Each entry is "MODE TYPE OBJECT", a tab and the path.
    for entry in listing.split(separator: 0) {
      let parts = entry.split(separator: 0x09, maxSplits: 1).map {
        String(decoding: $0, as: UTF8.self)
      }
      guard parts.count == 2, let object = parts[0].split(separator: " ").last.map(String.init)
      else { continue }
      switch parts[0].prefix(3) {
      case "120": links["\(root)/\(parts[1])"] = object
      case "160": submodules["\(root)/\(parts[1])"] = object
      default: files["\(root)/\(parts[1])"] = object
      }
    }
  }

  /// A file's bytes, or where a link leads.
  func contents(of path: String) throws -> [UInt8] {
    guard let object = files[path] ?? links[path],
      let bytes = try blobs[object] ?? run(["cat-file", "blob", object])
    else { throw UsageError("git cannot read \(path): \(try complaint())") }
    blobs[object] = bytes
    return bytes
  }

  /// The files with a line that may declare one of some protocols.
  func files(naming protocols: [String]) throws -> [String] {
    guard let commit, !protocols.isEmpty else { return [] }
    let pattern = "protocol[[:space:]]+(\(protocols.joined(separator: "|")))"
    // It fails if there are none.
    let found = try run(["grep", "--no-color", "-l", "-z", "-w", "-E", pattern, commit]) ?? []
    return found.split(separator: 0).map {
      "\(root)/\(String(decoding: $0.dropFirst(commit.utf8.count + 1), as: UTF8.self))"
    }
  }

  /// The specs in the work tree now, tracked or not.
  func presentSpecs() throws -> [String] {
    let found =
      try run(["ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.wire"]) ?? []
    return found.split(separator: 0).map { "\(root)/\(String(decoding: $0, as: UTF8.self))" }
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
