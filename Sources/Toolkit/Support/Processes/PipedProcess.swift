#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// A program that is written to and read from by lines, with neither end ever waiting on a full pipe.
package final class PipedProcess {
  package enum Event {
    case line(ArraySlice<UInt8>)
    /// It closed its output, or ended. The text says how.
    case ended(String)
    case silence
    /// A line is past the limit.
    case flood
  }

  private static let (longestLine, keptErrors) = (16 << 20, 1 << 14)

  /// The start and the end of what it has written to standard error.
  package var errors: String { String(decoding: firstErrors + lastErrors, as: UTF8.self) }
  private var identifier = pid_t()
  /// Its input, output and errors. Each is -1 once it is closed.
  private var descriptors: [Int32] = []
  private var (outgoing, sent) = ([UInt8](), 0)
  private var (incoming, start, searched) = ([UInt8](), 0, 0)
  private var (firstErrors, lastErrors) = ([UInt8](), [UInt8]())
  private var piece = [UInt8](repeating: 0, count: 1 << 16)
  private var ending: String?

  package init(_ arguments: [String], environment: [String: String] = [:]) throws(Subprocess
    .Failure)
  {
    #if canImport(Glibc)
      var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
    #else
      var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?)
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    // A group of its own lets a script be ended together with what it has started.
    var defaults = sigset_t()
    sigemptyset(&defaults)
    posix_spawnattr_setsigmask(&attributes, &defaults)
    sigaddset(&defaults, SIGPIPE)
    posix_spawnattr_setsigdefault(&attributes, &defaults)
    posix_spawnattr_setflags(
      &attributes, Int16(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK))
    var theirs: [Int32] = []
    let variables = ProcessInfo.processInfo.environment.merging(environment) { $1 }
    let (words, pairs) = (arguments.map { strdup($0) }, variables.map { strdup("\($0)=\($1)") })
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for text in words + pairs { free(text) }
      for descriptor in theirs { close(descriptor) }
    }
    for number in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] {
      var ends: [Int32] = [0, 0]
      guard pipe(&ends) == 0 else {
        throw Subprocess.Failure(
          description: "cannot make a pipe: \(String(cString: strerror(errno)))")
      }
      if number == STDIN_FILENO { ends.reverse() }
      for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
      _ = fcntl(ends[0], F_SETFL, O_NONBLOCK)
      posix_spawn_file_actions_adddup2(&actions, ends[1], number)
      descriptors.append(ends[0])
      theirs.append(ends[1])
    }
    let fault = posix_spawnp(
      &identifier, arguments[0], &actions, &attributes, words + [nil], pairs + [nil])
    guard fault == 0 else {
      ending = ""
      throw Subprocess.Failure(
        description: "cannot run \(arguments[0]): \(String(cString: strerror(fault)))")
    }
  }

  deinit {
    _ = end(grace: 0)
    for index in descriptors.indices { shut(index) }
  }

  package func send(_ bytes: some Sequence<UInt8>) { outgoing += bytes }

  private func flush() {
    guard sent < outgoing.count else { return }
    let count = outgoing[sent...].withUnsafeBytes {
      write(descriptors[0], $0.baseAddress, $0.count)
    }
    sent = count >= 0 ? sent + count : errno == EAGAIN || errno == EINTR ? sent : outgoing.count
    guard 2 * sent >= outgoing.count else { return }
    outgoing.removeFirst(sent)
    sent = 0
  }

  /// - Parameter patience: In seconds. A signal ends the wait too.
  package func next(within patience: Double) -> Event {
    var deadline: Double?
    while true {
      if let end = incoming[searched...].firstIndex(of: 0x0A) {
        defer { (start, searched) = (end + 1, end + 1) }
        return .line(incoming[start..<end])
      }
      incoming.removeFirst(start)
      (start, searched) = (0, incoming.count)
      guard incoming.count <= Self.longestLine else { return .flood }
      guard descriptors[1] >= 0 else { return .ended(end(grace: 1)) }
      flush()
      let left = deadline.map { $0 - Uptime.now } ?? patience
      deadline = deadline ?? Uptime.now + patience
      guard left > 0, !Signals.wasInterrupted else { return .silence }
      wait(min(left, 0.2))
    }
  }

  /// Closes its input, and ends it if it does not end by itself in time.
  /// - Returns: How it ended.
  package func end(grace: Double) -> String {
    if let ending { return ending }
    shut(0)
    var (status, hasEnded) = (Int32(0), false)
    for _ in 0...Int(grace * 500) where !hasEnded {
      if grace > 0 { wait(0.002) }
      incoming = Array(incoming.prefix(searched))
      hasEnded = waitpid(identifier, &status, WNOHANG) != 0
    }
    kill(-identifier, SIGKILL)
    if !hasEnded { while waitpid(identifier, &status, 0) < 0 && errno == EINTR {} }
    for _ in 0..<4 { take(2) }
    let (signal, code) = (status & 0x7F, status >> 8 & 0xFF)
    ending =
      !hasEnded
      ? "closed its output"
      : signal != 0
        ? "ended with signal \(signal) (\(String(cString: strsignal(signal))))"
        : "exited with status \(code)"
    return ending ?? ""
  }

  private func wait(_ seconds: Double) {
    let events = [sent < outgoing.count ? POLLOUT : 0, POLLIN, POLLIN]
    var watched = zip(descriptors, events).map {
      pollfd(fd: $1 == 0 ? -1 : $0, events: Int16($1), revents: 0)
    }
    poll(&watched, 3, Int32((seconds * 1000).rounded(.up)))
    for index in 1...2 where watched[index].revents != 0 { take(index) }
  }

  private func take(_ index: Int) {
    let count = read(descriptors[index], &piece, piece.count)
    if count == 0 { shut(index) }
    guard count > 0 else { return }
    guard index == 2 else { return incoming.append(contentsOf: piece[..<count]) }
    let head = piece[..<count].prefix(Self.keptErrors - firstErrors.count)
    firstErrors += head
    lastErrors = Array((lastErrors + piece[head.count..<count]).suffix(Self.keptErrors))
  }

  private func shut(_ index: Int) {
    if descriptors[index] >= 0 { close(descriptors[index]) }
    descriptors[index] = -1
  }
}
