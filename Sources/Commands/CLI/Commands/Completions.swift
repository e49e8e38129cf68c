import WirejigValidator

enum Completions: Command {
  private static let shells: [any Shell.Type] = [Bash.self, Zsh.self, Fish.self]
  private static var names: [String] { shells.map { $0.name } }

  static let usage = Usage(
    name: "completions", operands: names.joined(separator: "|"),
    summary: "Print the script that completes commands, flags and types in a shell",
    details:
      "Load it from the shell's start-up file, or save it where the shell looks for such scripts.",
    flags: [],
    examples: [
      "wirejig completions bash > ~/.local/share/bash-completion/completions/wirejig",
      "wirejig completions zsh > \"${fpath[1]}/_wirejig\"",
      "wirejig completions fish > ~/.config/fish/completions/wirejig.fish",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard let name = invocation.operands.first, invocation.operands.count == 1 else {
      throw invocation.misuse("name one shell")
    }
    guard let shell = shells.first(where: { $0.name == name }) else {
      throw UsageError("no completions for", name, among: names)
    }
    console.output.lines(shell.script(for: Wirejig.commands.map { $0.usage }, Vocabulary()))
    return .fine
  }
}
