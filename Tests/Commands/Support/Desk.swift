import Foundation
import Testing
import WirejigAdapterSupport
import WirejigTestSupport

/// An empty folder in which a user works with the program.
struct Desk: Workshop {
  let folder: URL

  static func with(_ body: (Self) throws -> Void) throws {
    try Inputs.withScratchFolder { try body(Self(folder: $0)) }
  }

  /// What some shell lines print, which must all succeed.
  func output(of lines: String) throws -> String {
    let run = try Program.shell("set -e\n" + lines, in: folder)
    try #require(run.status == 0, "\(lines)\n\(run.errors)\(run.output)")
    return run.output
  }
}
