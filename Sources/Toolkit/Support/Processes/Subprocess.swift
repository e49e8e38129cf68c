import WirejigArchive

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// A program that runs with its output in a file. Foundation's `Process` would add 50 MB to `wirejig`.
package struct Subprocess: Equatable {
  package struct Ending {
    package let succeeded: Bool
    package let output: String
  }

  package struct Failure: Error, CustomStringConvertible {
    package let description: String
  }

  private let identifier: pid_t
  private let log: String

  /// - Parameters:
  ///   - environment: Variables to add to this process's own.
  ///   - result: A file for standard output alone, which otherwise goes to the log too.
  package init(
    _ arguments: [String], environment: [String: String] = [:], log: String, result: String? = nil
  ) throws {
    for case let path? in [log, result] { try Disk.replace(path, with: []) }
    #if canImport(Glibc)
      var actions = posix_spawn_file_actions_t()
    #else
      var actions: posix_spawn_file_actions_t?
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
    for (descriptor, path) in [(STDOUT_FILENO, result ?? log), (STDERR_FILENO, log)] {
      posix_spawn_file_actions_addopen(&actions, descriptor, path, O_WRONLY | O_APPEND, 0)
    }

    let variables = ProcessInfo.processInfo.environment.merging(environment) { $1 }
    let (words, pairs) = (arguments.map { strdup($0) }, variables.map { strdup("\($0)=\($1)") })
    defer {
      posix_spawn_file_actions_destroy(&actions)
      for text in words + pairs { free(text) }
    }
    var identifier = pid_t()
    let fault = posix_spawnp(&identifier, arguments[0], &actions, nil, words + [nil], pairs + [nil])
    guard fault == 0 else {
      throw Failure(description: "cannot run \(arguments[0]): \(String(cString: strerror(fault)))")
    }
    (self.identifier, self.log) = (identifier, log)
  }

  /// Runs a program to its end.
  package static func run(_ arguments: [String], environment: [String: String] = [:], log: String)
    throws -> Ending
  {
    try Subprocess(arguments, environment: environment, log: log).awaitEnding()
  }

  package func awaitEnding() throws -> Ending {
    while true {
      if let ending = try ending(waits: true) { return ending }
    }
  }

  /// Nil while it runs.
  func ending(waits: Bool = false) throws -> Ending? {
    var status: Int32 = 0
    let ended = waitpid(identifier, &status, waits ? 0 : WNOHANG)
    guard ended != 0, ended > 0 || errno != EINTR else { return nil }
    return Ending(succeeded: ended > 0 && status == 0, output: try Disk.text(log))
  }

  /// The last few lines that it has written so far.
  package var latestOutput: String {
    let file = open(log, O_RDONLY | O_CLOEXEC)
    defer { close(file) }
    var bytes = [UInt8](repeating: 0, count: 4096)
    let count = pread(file, &bytes, bytes.count, max(0, lseek(file, 0, SEEK_END) - 4096))
    return String(decoding: bytes.prefix(max(0, count)), as: UTF8.self)
  }

  package func interrupt() { kill(identifier, SIGTERM) }
}

extension String {
  /// As one word of a command that a user can paste.
  package var quotedForShell: String {
    guard isEmpty || contains(where: { !$0.isLetter && !$0.isNumber && !"/._-@+".contains($0) })
    else { return self }
    return "'\(map { $0 == "'" ? #"'\''"# : String($0) }.joined())'"
  }
}
