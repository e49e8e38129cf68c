import Foundation

/// Files and programs that tests need. Those from outside the repository may be absent, and their
/// tests are then skipped, unless `WIREJIG_REQUIRE_INPUTS` is set: then they run, and fail.
package enum Inputs {
  package static let repository = URL(fileURLWithPath: #filePath)
    .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent()

  /// The folder of captures, tables and fact sheets that lies beside the repository.
  package static let shared = repository.deletingLastPathComponent()
    .appendingPathComponent("shared")

  private static let environment = ProcessInfo.processInfo.environment
  private static let areRequired = environment["WIREJIG_REQUIRE_INPUTS"] != nil

  /// For `.enabled(if:)` on a test that reads the shared folder.
  package static var usesShared: Bool {
    areRequired && environment["WIREJIG_WITHOUT_SHARED"] == nil
      || FileManager.default.fileExists(atPath: shared.appendingPathComponent("data").path)
  }

  /// For `.enabled(if:)` on a test that runs a program.
  package static func uses(program name: String) -> Bool { areRequired || program(name) != nil }

  package static func program(_ name: String) -> URL? {
    guard !name.contains("/") else {
      return FileManager.default.isExecutableFile(atPath: name) ? URL(fileURLWithPath: name) : nil
    }
    let folders = (environment["PATH"] ?? "").split(separator: ":").map(String.init)
    return (folders + ["/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin"])
      .map { URL(fileURLWithPath: $0).appendingPathComponent(name) }
      .first { FileManager.default.isExecutableFile(atPath: $0.path) }
  }

  package static func sharedPath(_ path: String) -> String {
    shared.appendingPathComponent(path).path
  }

  package static func sharedBytes(_ path: String) throws -> [UInt8] {
    [UInt8](try Data(contentsOf: shared.appendingPathComponent(path)))
  }

  /// The names of the files in a folder of the shared one, sorted.
  package static func sharedFiles(in path: String) throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: sharedPath(path)).sorted()
  }

  /// The rows of a tab-separated file in the shared folder, by the names in its first row.
  package static func sharedTable(_ path: String) throws -> [[String: String]] {
    let rows = try sharedBytes(path).split(separator: 0x0A).map { line in
      line.split(separator: 0x09, omittingEmptySubsequences: false)
        .map { String(decoding: $0, as: UTF8.self) }
    }
    return rows.dropFirst().map { Dictionary(uniqueKeysWithValues: zip(rows[0], $0)) }
  }

  /// Lends `body` an empty folder, and removes it afterwards.
  package static func withScratchFolder<Value>(_ body: (URL) throws -> Value) throws -> Value {
    let folder = FileManager.default.temporaryDirectory
      .appendingPathComponent("wirejig-\(UUID().uuidString)")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    return try body(folder)
  }
}
