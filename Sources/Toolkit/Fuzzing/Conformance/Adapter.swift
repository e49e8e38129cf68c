import WirejigProcesses

/// A program that speaks the adapter protocol. It is started again whenever it has derailed.
package final class Adapter {
  /// A runtime may take this long to start.
  private static let firstPatience = 10.0

  /// In seconds.
  let timeout: Double
  /// The longest that an answer has taken, other than a program's first.
  private(set) var slowest = 0.0
  package private(set) var hasAnswered = false
  private let command: [String]
  private let environment: [String: String]
  private var process: PipedProcess?
  private var isFresh = true
  private var startup: Double?

  package init(_ command: [String], environment: [String: String] = [:], timeout: Double) {
    (self.command, self.environment, self.timeout) = (command, environment, timeout)
  }

  /// Enough to tell a hang from an answer, where one has been seen already.
  var briefTimeout: Double { min(timeout, max(0.05, 10 * slowest)) }

  func send(_ line: [UInt8]) throws {
    if process == nil {
      (process, isFresh) = (try PipedProcess(command, environment: environment), true)
    }
    process?.send(line)
  }

  /// The answer to the oldest question. After one that derails, all others are forgotten.
  func receive(within patience: Double) -> Answer {
    guard let process else { return .hang }
    let start = Uptime.now
    let answer: Answer =
      switch process.next(
        within: patience + (isFresh ? startup.map { 2 * $0 } ?? Self.firstPatience : 0))
      {
      case .line(let line): Answer(line: line)
      case .ended(let ending): .crash(ending, errors: process.errors)
      case .silence: .hang
      case .flood: .garbled("has no end")
      }
    guard !answer.derails else {
      self.process = nil
      return answer
    }
    let wait = Uptime.now - start
    if isFresh { startup = max(startup ?? 0, wait) } else { slowest = max(slowest, wait) }
    (isFresh, hasAnswered) = (false, true)
    return answer
  }

  func ask(_ line: [UInt8], within patience: Double) throws -> Answer {
    try send(line)
    return receive(within: patience)
  }

  /// Lets the program see the end of its input.
  /// - Returns: Whether it had written more lines than there were questions.
  @discardableResult
  package func close() -> Bool {
    defer { process = nil }
    let hasMore = if case .line? = process?.next(within: 0.02) { true } else { false }
    _ = process?.end(grace: 0.5)
    return hasMore
  }
}
