import Foundation
import WirejigTestSupport

/// The README and the pages under docs/.
enum Manual {
  static func page(_ path: String) throws -> String {
    try String(contentsOf: Inputs.repository.appendingPathComponent(path), encoding: .utf8)
  }

  /// The fenced blocks that are marked `wire`.
  static func specs() throws -> [(path: String, text: String)] {
    let paths = try ["", "docs/", "docs/guide/"].flatMap { folder in
      try FileManager.default
        .contentsOfDirectory(atPath: Inputs.repository.appendingPathComponent(folder).path)
        .filter { $0.hasSuffix(".md") }.sorted().map { folder + $0 }
    }
    return try paths.flatMap { path in
      try page(path).components(separatedBy: "```wire\n").dropFirst().map {
        (path, $0.components(separatedBy: "```")[0])
      }
    }
  }
}
