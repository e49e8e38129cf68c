import WirejigReport

/// The pages of `--help`.
enum Help {
  static func overview(of commands: [any Command.Type], to output: Output) {
    output.lines(
      """
      Checks captures and messages against protocol specs, and turns specs into codecs.

      Usage: wirejig COMMAND [FLAGS]

      Commands:
      """)
    output.table(commands.map { [$0.usage.name, $0.usage.summary] })
    output.lines("\nExamples:")
    for example in commands.prefix(3).compactMap({ $0.usage.examples.first }) {
      output.line("  \(example)")
    }
    output.lines(
      """

      'wirejig COMMAND --help' explains a command, and 'wirejig --version' prints the version.
      Exit status: 0 fine, 1 findings, 2 wrong usage or unreadable input, 3 undecided or nothing to check.
      """)
  }

  static func page(for command: any Command.Type, to output: Output) {
    let usage = command.usage
    output.lines(
      """
      \(usage.summary).

      Usage: wirejig \(usage.name) \(usage.operands)

      \(usage.details)

      Flags:
      """)
    output.table(
      (usage.flags + [.help]).map { flag in
        [
          flag.name + (flag.value.map { " \($0)" } ?? ""),
          flag.help + (flag.repeats ? "; repeatable" : ""),
        ]
      })
    output.lines("\nExamples:")
    for example in usage.examples { output.line("  \(example)") }
  }
}
