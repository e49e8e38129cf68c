enum Fish: Shell {
  static let name = "fish"

  static func script(for commands: [Usage], _ vocabulary: Vocabulary) -> String {
    let names = commands.map(\.name).joined(separator: " ")
    return #"""
      # Completions for wirejig, written by 'wirejig completions fish'.

      function __wirejig_names --argument-names kind
          set -l names
          set -l head ''
          set -l word (commandline -ct | string replace -r -- '^--[a-z-]+=' '' | string replace -ra "[\"']" '')
          if test $kind = bindings
              set head (string match -r -- '^.*=' $word); or return
              set kind types
          end
          switch $kind
      \#(vocabulary.lines { "        case \($0.rawValue)\n            set names \($1)" })
          end
          if test $kind = types; and not string match -qr -- '@[^=]*$' "$word"
              set names (string match -v '*@*' $names)
          end
          printf '%s\n' $head$names
      end

      # Whether the command is this one.
      function __wirejig_in --argument-names command
          set -l words (commandline -opc)
          test "$words[2]" = $command
      end

      # Whether one of these words follows the command.
      function __wirejig_has
          for word in (commandline -opc)[3..-1]
              contains -- $word $argv; and return
          end
          return 1
      end

      complete -c wirejig -e
      complete -c wirejig -f
      complete -c wirejig -n '__wirejig_in ""' -l help -d 'List the commands'
      complete -c wirejig -n '__wirejig_in ""' -l version -d 'Print the version'
      complete -c wirejig -n '__wirejig_in ""' -a help -d 'Explain a command'
      complete -c wirejig -n '__wirejig_in help; and not __wirejig_has \#(names)' -a '\#(names)'
      \#(commands.flatMap(lines).joined(separator: "\n"))
      """#
  }

  private static func lines(for usage: Usage) -> [String] {
    func line(if condition: String, _ options: [String]) -> String {
      (["complete -c wirejig -n", quoted(condition)] + options).joined(separator: " ")
    }
    let inside = "__wirejig_in \(usage.name)"
    var lines = [line(if: #"__wirejig_in """#, ["-a", usage.name, "-d", quoted(usage.summary)])]
    lines += (usage.flags + [.help]).map { flag in
      let value = flag.value == nil ? [] : ["-r"] + options(for: flag.offer)
      return line(
        if: inside, ["-l", String(flag.name.dropFirst(2))] + value + ["-d", quoted(flag.help)])
    }
    guard !usage.subcommands.isEmpty else {
      return lines + [line(if: inside, options(for: usage.offer))]
    }
    let chosen = "__wirejig_has \(usage.subcommands.joined(separator: " "))"
    return lines + [
      line(if: "\(inside); and not \(chosen)", options(for: Offer(words: usage.subcommands))),
      line(if: "\(inside); and \(chosen)", options(for: usage.offer)),
    ]
  }

  private static func options(for offer: Offer) -> [String] {
    let words =
      offer.words + (offer.names.map { ["(__wirejig_names \($0.rawValue))"] } ?? [])
      + (offer.paths == .folders
        ? [
          "(__fish_complete_directories (commandline -ct | string replace -r -- '^--[a-z-]+=' ''))"
        ] : [])
    return [offer.paths == .files ? "-F" : "-f"]
      + (words.isEmpty ? [] : ["-a", quoted(words.joined(separator: " "))])
  }

  private static func quoted(_ text: String) -> String { "'\(text.escaping(#"'\"#))'" }
}
