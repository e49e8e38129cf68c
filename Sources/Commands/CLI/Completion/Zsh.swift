/// The script works both from `fpath` and when it is sourced.
enum Zsh: Shell {
  static let name = "zsh"

  static func script(for commands: [Usage], _ vocabulary: Vocabulary) -> String {
    let summaries = commands.map { "    " + "\($0.name):\($0.summary)".singleQuoted }
    return #"""
      #compdef wirejig
      # Completions for wirejig, written by 'wirejig completions zsh'.

      _wirejig_names() {
        local kind=${@[-1]} expl
        local -a names
        if [[ $kind == bindings ]]; then
          compset -P '*=' || return 1
          kind=types
        fi
        case $kind in
      \#(vocabulary.lines { "    \($0.rawValue)) names=(\($1)) ;;" })
        esac
        [[ $kind != types || $PREFIX == *@* ]] || names=(${names:#*@*})
        _wanted $kind expl $kind compadd -a names
      }

      _wirejig_commands() {
        local -a commands=(
      \#(summaries.joined(separator: "\n"))
          'help:Explain a command'
        )
        _describe command commands
      }

      _wirejig() {
        if ((CURRENT == 2)); then
          if [[ $PREFIX == -* ]]; then compadd -- --help --version; else _wirejig_commands; fi
          return
        fi
        shift words
        ((CURRENT--))
        case $words[1] in
      \#(commands.map(branch).joined(separator: "\n"))
          help) _arguments '1:command:_wirejig_commands' ;;
        esac
      }

      if [[ $funcstack[1] == _wirejig ]]; then _wirejig "$@"; else compdef _wirejig wirejig; fi
      """#
  }

  private static func branch(for usage: Usage) -> String {
    var specs = (usage.flags + [.help]).map { flag in
      let value = flag.value.map { ":\($0.escaping(":")):\(action(for: flag.offer))" } ?? ""
      return (flag.repeats ? "*" : "") + flag.name + (value.isEmpty ? "" : "=")
        + "[\(flag.help.escaping(#"[]\"#))]\(value)"
    }
    if !usage.subcommands.isEmpty {
      specs.append("1:subcommand:\(action(for: Offer(words: usage.subcommands)))")
    }
    if case let action = action(for: usage.offer), action != " " {
      specs.append("*:operand:\(action)")
    }
    let lines = ["    \(usage.name)) _arguments -S"] + specs.map { "      \($0.singleQuoted)" }
    return lines.joined(separator: " \\\n") + " ;;"
  }

  private static func action(for offer: Offer) -> String {
    guard offer.words.isEmpty else { return "(\(offer.words.joined(separator: " ")))" }
    let names = offer.names.map { "_wirejig_names \($0.rawValue)" }
    let paths = offer.paths == .none ? nil : offer.paths == .files ? "_files" : "_files -/"
    guard let names, let paths else { return names ?? paths ?? " " }
    return "{_alternative 'names:name:\(names)' 'files:file:\(paths)'}"
  }
}
