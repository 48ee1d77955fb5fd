import Foundation

/// Completion scripts, written from the table of commands.
enum Shell: String, CaseIterable {
  case bash, zsh, fish

  var completions: String {
    switch self {
    case .bash: Self.bashScript
    case .zsh: Self.zshScript
    case .fish: Self.fishScript
    }
  }

  private static func quoted(_ text: String) -> String {
    "'" + text.replacingOccurrences(of: "'", with: #"'"'"'"#) + "'"
  }

  private static var bashScript: String {
    func reply(_ completion: Completion) -> String {
      switch completion {
      case .nothing: "words=''"
      case .files: "files=yes"
      case .list(let words): "list=yes words=\(quoted(words.joined(separator: " ")))"
      case .words(let words): "words=\(quoted(words.joined(separator: " ")))"
      }
    }
    let cases = Program.commands.map { command in
      let values = command.flags.filter { !$0.values.isEmpty }.map {
        "        --\($0.name):*) \(reply($0.completion)) ;;"
      }
      return """
            \(command.name))
              case "$previous:$current" in
        \((values + ["        *:-*) \(reply(.words(command.flags.map { "--" + $0.name } + ["--help"]))) ;;"]).joined(separator: "\n"))
                *) \(reply(command.operands.completion)) ;;
              esac ;;
        """
    }
    return """
      # shellcheck shell=bash
      _launchdb() {
        local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words='' word files='' list='' chosen=''
        COMPREPLY=()
        if [ "$COMP_CWORD" -eq 1 ]; then
          \(reply(.words(Program.commands.map(\.name) + ["--help", "--version"])))
        else
          case ${COMP_WORDS[1]} in
      \(cases.joined(separator: "\n"))
          esac
        fi
        if [ -n "$files" ]; then
          while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$current")
          compopt -o filenames 2>/dev/null
          return 0
        fi
        if [ -n "$list" ] && [[ $current == *,* ]]; then chosen=${current%,*},; fi
        for word in $words; do
          if [[ $chosen$word == "$current"* ]]; then COMPREPLY+=("$chosen$word"); fi
        done
        # The bash that macOS comes with has no compopt.
        if [[ ${COMPREPLY[0]:-} == *= ]]; then compopt -o nospace 2>/dev/null; fi
        return 0
      }
      complete -F _launchdb launchdb

      """
  }

  private static var zshScript: String {
    func action(_ completion: Completion) -> String {
      switch completion {
      case .nothing: " "
      case .files: "_files"
      case .words(let words) where words.first?.last == "=": "{compadd -S \"\" \(words.joined(separator: " "))}"
      case .words(let words): "(\(words.joined(separator: " ")))"
      case .list(let words): "_values -s , value \(words.joined(separator: " "))"
      }
    }
    let cases = Program.commands.map { command in
      let flags = command.flags.map { flag in
        let help = flag.help.replacingOccurrences(of: ":", with: "\\:")
        let values = flag.values.map { ":\($0):\(action(flag.completion))" }.joined()
        return "\(flag.mayRepeat ? "*" : "")--\(flag.name)[\(help)]\(values)"
      }
      let operands = command.operands.count.upperBound > 0 ? ["*:argument:\(action(command.operands.completion))"] : []
      let specs = (flags + ["--help[Show help.]"] + operands).map(quoted).joined(separator: " \\\n      ")
      return "  \(command.name))\n    _arguments \(specs) ;;"
    }
    return """
      #compdef launchdb
      if (( CURRENT == 2 )); then
        local -a subcommands=(
          \(Program.commands.map { quoted("\($0.name):\($0.summary)") }.joined(separator: "\n    "))
        )
        _describe command subcommands
        return
      fi
      shift words
      (( CURRENT-- ))
      case $words[1] in
      \(cases.joined(separator: "\n"))
      esac

      """
  }

  private static var fishScript: String {
    func options(_ completion: Completion) -> String {
      switch completion {
      case .nothing: " -f"
      case .files: " -F"
      case .list(let words):
        " -f -a " + quoted("(string replace -r '[^,]*$' '' -- (commandline -ct)){\(words.joined(separator: ","))}")
      case .words(let words): " -f -a \(quoted(words.joined(separator: " ")))"
      }
    }
    return Program.commands.flatMap { command in
      let within = "complete -c launchdb -n '__fish_seen_subcommand_from \(command.name)'"
      return [
        "complete -c launchdb -n __fish_use_subcommand -f -a \(command.name) -d \(quoted(command.summary))",
        within + options(command.operands.completion),
      ]
        + command.flags.map {
          "\(within) -l \($0.name)\($0.values.isEmpty ? "" : " -r" + options($0.completion)) -d \(quoted($0.help))"
        }
    }.joined(separator: "\n") + "\n"
  }
}
