/// The script keeps to bash 3.2, and does not need the bash-completion package.
enum Bash: Shell {
  static let name = "bash"

  static func script(for commands: [Usage], _ vocabulary: Vocabulary) -> String {
    let names = commands.map(\.name).joined(separator: " ")
    return #"""
      # Completions for wirejig, written by 'wirejig completions bash'.

      # Sets what a command takes: its flags, those with a value, and its subcommands.
      _wirejig_command() {
        case $1 in
      \#(commands.map(branch).joined(separator: "\n"))
          help) subcommands='\#(names)' ;;
        esac
      }

      # Sets what may stand after a command and a flag, or else as an operand.
      _wirejig_offer() {
        case $1 in
      \#(commands.flatMap(offers).joined(separator: "\n"))
        esac
        case $names in
      \#(vocabulary.lines { "    \($0 == .types ? "types | bindings" : $0.rawValue)) words='\($1)' ;;" })
        esac
      }

      _wirejig() {
        local flags='' valued='' subcommands='' words='' names='' paths=''
        local line=${COMP_LINE:0:COMP_POINT} typed=() word index flag='' operands=0 ended='' head=''
        COMPREPLY=()

        # Bash also breaks words at @, = and :, so join what no space divides.
        for ((index = 0; index <= COMP_CWORD; index++)); do
          word=${line#"${line%%[![:space:]]*}"}
          if ((index == 0)) || [[ $word != "$line" ]]; then typed+=(''); fi
          line=$word
          ((index == COMP_CWORD)) || word=${COMP_WORDS[index]}
          typed[${#typed[@]} - 1]+=$word
          line=${line:${#word}}
        done
        local last=$((${#typed[@]} - 1))
        local current=${typed[last]} command=${typed[1]-}

        _wirejig_command "$command"
        for ((index = 2; index < last; index++)); do
          word=${typed[index]}
          if [[ $flag ]]; then flag=''
          elif [[ $ended || $word != -?* ]]; then operands=$((operands + 1))
          elif [[ $word == -- ]]; then ended=yes
          elif [[ " $valued " == *" $word "* ]]; then flag=$word
          fi
        done
        if [[ ! $flag && ! $ended && $current == --*=* ]]; then
          flag=${current%%=*} head=${current%%=*}=
        fi

        if ((last == 1)); then
          words='\#(names) help'
          [[ $current != -* ]] || words='--help --version'
        elif [[ $flag ]]; then _wirejig_offer "$command $flag"
        elif [[ ! $ended && $current == -* ]]; then words=$flags
        elif [[ $subcommands ]] && ((operands == 0)); then words=$subcommands
        else _wirejig_offer "$command"
        fi
        if [[ $names == bindings ]]; then
          [[ ${current:${#head}} == *=* ]] || return 0
          head=${current%=*}=
        fi
        [[ ${current:${#head}:1} != [\"\'] ]] || head=${current:0:${#head}+1}

        # Only $2, the part after the last break, gets replaced.
        local stem=${current:${#head}} kept=$((${#current} - ${#2}))
        for word in $words; do
          [[ $word == "$stem"* ]] || continue
          [[ $names == versions || $word != *@* || $stem == *@* ]] || continue
          word=$head$word
          COMPREPLY+=("${word:kept}")
        done
        compopt +o default 2>/dev/null
        if [[ $paths == folders ]]; then compopt -o dirnames 2>/dev/null
        elif [[ $paths == files ]] && ((${#COMPREPLY[@]} == 0)); then compopt -o default 2>/dev/null
        elif [[ $paths == files && $stem != *@* ]]; then
          while IFS= read -r word; do
            COMPREPLY+=("$word")
            compopt -o filenames 2>/dev/null
          done < <(compgen -f -- "$2")
        fi
        return 0
      }

      complete -o default -F _wirejig wirejig
      """#
  }

  private static func branch(for usage: Usage) -> String {
    let lists = [
      ("flags", (usage.flags + [.help]).map(\.name)),
      ("valued", usage.flags.filter { $0.value != nil }.map(\.name)),
      ("subcommands", usage.subcommands),
    ]
    return "    \(usage.name)) \(assignments(lists)) ;;"
  }

  private static func offers(of usage: Usage) -> [String] {
    ([(usage.name, usage.offer)] + usage.flags.map { ("\(usage.name) \($0.name)", $0.offer) })
      .compactMap { place, offer in
        let text = assignments([
          ("words", offer.words), ("names", offer.names.map { [$0.rawValue] } ?? []),
          ("paths", offer.paths == .none ? [] : [offer.paths.rawValue]),
        ])
        return text.isEmpty ? nil : "    \(place.singleQuoted)) \(text) ;;"
      }
  }

  private static func assignments(_ lists: [(name: String, words: [String])]) -> String {
    lists.filter { !$0.words.isEmpty }
      .map { "\($0.name)=\($0.words.joined(separator: " ").singleQuoted)" }.joined(separator: " ")
  }
}
