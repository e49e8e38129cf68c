import WirejigCompiler
import WirejigFuzzing
import WirejigProcesses
import WirejigReport
import WirejigValidator

@main
enum Wirejig {
  static let version = "0.2.0"
  static let commands: [any Command.Type] = [
    Validate.self, Decode.self, Encode.self, Sample.self, Compat.self, Check.self, Generate.self,
    List.self, Conform.self, Fuzz.self, CorpusCommand.self, Completions.self,
  ]

  static func main() {
    Signals.ignoreClosedPipes()
    let console = Console()
    let status = run(Array(CommandLine.arguments.dropFirst()), console)
    console.exit(with: status)
  }

  private static func run(_ words: [String], _ console: Console) -> ExitStatus {
    do {
      return try dispatch(words, console)
    } catch let faults as SpecFaults {
      for diagnostic in faults.diagnostics { console.errors.lines(diagnostic.description) }
      return .findings
    } catch let error as FuzzError {
      // It may quote a compiler.
      console.errors.lines("wirejig: \(error)")
      return .usage
    } catch {
      console.complain("\(error)")
      return .usage
    }
  }

  private static func dispatch(_ words: [String], _ console: Console) throws -> ExitStatus {
    switch (words.first, words.dropFirst().first) {
    case (nil, _):
      Help.overview(of: commands, to: console.errors)
      return .usage
    case ("--version", _): console.output.line("wirejig \(version)")
    case ("help", let name?): Help.page(for: try command(named: name), to: console.output)
    case ("--help", _), ("-h", _), ("help", _): Help.overview(of: commands, to: console.output)
    case (let name?, _):
      let command = try command(named: name)
      let invocation = try Invocation(words.dropFirst(), for: command.usage)
      guard invocation.has(.help) else { return try command.run(invocation, console) }
      Help.page(for: command, to: console.output)
    }
    return .fine
  }

  private static func command(named name: String) throws(UsageError) -> any Command.Type {
    if let command = commands.first(where: { $0.usage.name == name }) { return command }
    if name.hasPrefix("-") {
      let meant = Suggestion.closest(to: name, among: ["--help", "--version"])
      let advice = meant.map { "did you mean '\($0)'?" } ?? "flags go after the command"
      throw UsageError("expected a command, found '\(name)'; \(advice)")
    }
    throw UsageError("no command named", name, among: commands.map { $0.usage.name })
  }
}
