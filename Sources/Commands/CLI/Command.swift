/// One verb of the program.
protocol Command: Sendable {
  static var usage: Usage { get }

  /// Throws for wrong usage and for input that cannot be read.
  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus
}

/// What a command takes. Both parsing and help are read off this.
struct Usage {
  var name: String
  var operands: String
  var summary: String
  var details: String
  var flags: [Flag]
  var examples: [String]
}

enum ExitStatus: Int32 {
  case fine
  /// An invalid message, or a spec that fails.
  case findings
  /// Wrong usage, or unreadable input.
  case usage
  /// No findings, but not all that was asked could be checked or decided.
  case undecided
}
